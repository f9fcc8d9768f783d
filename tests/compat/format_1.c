// Format 1 stores these enums by number and these structs by their bytes. A new member goes at the
// end; any other change needs a new format version.
#include "backend/cuda/recipe.h"
#include "backend/program.h"
#include "ir/operation.h"

#define FROZEN(value, number) _Static_assert((value) == (number), "frozen in plan format 1")

FROZEN(TN_OP_SELECT, 55);
FROZEN(TN_EXIT, 21);
FROZEN(TN_COMBINE_ARGMAX, 7);
FROZEN(TN_POOL_PADDED_MEAN, 4);
FROZEN(TN_ALIGN_CORNERS, 2);
FROZEN(TN_SAMPLE_HALF_UP, 4);
FROZEN(TN_RMS, 3);
FROZEN(TN_HOME_OUTPUT, 4);
FROZEN(TN_ACCESS_PACKED, 4);
FROZEN(TN_LAYER_EXIT, 7);
FROZEN(sizeof(tn_scalar), 8);
FROZEN(sizeof(tn_term), 16);
FROZEN(offsetof(tn_term, index), 5);
FROZEN(sizeof(tn_window), 144);

// The last field of each primitive's attributes. One that follows reads as zero from older plans.
FROZEN(offsetof(tn_attrs, conv.transposed), 152);
FROZEN(offsetof(tn_attrs, pool.kind), 144);
FROZEN(offsetof(tn_attrs, view.steps), 32);
FROZEN(offsetof(tn_attrs, index.combine), 32);
FROZEN(offsetof(tn_attrs, reduce.last_wins), 8);
FROZEN(offsetof(tn_attrs, scan.reverse), 12);
FROZEN(offsetof(tn_attrs, resize.sampling), 4);
FROZEN(offsetof(tn_attrs, normalise.epsilon), 8);
FROZEN(offsetof(tn_attrs, attention.causal), 4);
FROZEN(offsetof(tn_attrs, sort.descending), 4);
FROZEN(offsetof(tn_attrs, loop.carried_count), 0);

// A lean CUDA plan cannot be rebuilt, so its launches must be read as they are for good. These
// structs cannot even grow: a later form of recipe needs its own, and a reader beside this one's.
FROZEN(sizeof(tn_recipe_header), 12);
FROZEN(sizeof(tn_recipe_kernel), 88);
FROZEN(sizeof(tn_recipe_image), 12);
FROZEN(sizeof(tn_recipe_argument), 16);
FROZEN(sizeof(tn_recipe_map), 124);
FROZEN(TN_IMAGE_PTX, 2);
FROZEN(TN_ARGUMENT_FAULT, 4);
FROZEN(TN_TENSOR_MAP_BYTES, 128);
FROZEN(TN_TENSOR_ALIGNMENT % 256, 0); // stored kernels rely on it
