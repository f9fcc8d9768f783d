// Format 1 stores these enums by number and these structs by their bytes. A new member goes at the
// end; any other change needs a new format version.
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
FROZEN(sizeof(tn_term), 16);
FROZEN(sizeof(tn_window), 144);
