// How a family of kernels offers to run a node.
//
// A candidate is one or more kernels that run in turn. Each is a file in kernels/, compiled with a
// generated "layer.cuh" that holds what the calls below declare; kernels/prelude.cuh has the
// device's side of the contract. Nothing is compiled or packed until a candidate is timed or
// chosen.
//
// Failure is sticky and is kept in the graph: after one, these calls accept and return null.
#ifndef TN_CUDA_CANDIDATE_H
#define TN_CUDA_CANDIDATE_H

#include "ir/type.h"

// See tn_target.stem_channels.
enum { TN_CUDA_STEM_CHANNELS = 4 };

// What every GPU that the plan is for can do.
typedef struct tn_cuda_target {
    int oldest, newest;     // compute capabilities, such as 86; wgmma needs both to be 90
    int processors;         // the device's multiprocessors, or a guess
    size_t shared_limit;    // bytes of shared memory for one block
    size_t workspace_limit; // a candidate with more scratch is dropped; 0: no limit
    bool allow_tf32;
    bool has_clusters; // whose blocks can send each other data
    bool is_timed; // the plan is for this GPU alone, where a candidate that fails to launch loses
    int level;     // 0 to 5. At 0 only the first candidate is used; higher levels may offer more
} tn_cuda_target;

typedef struct tn_cuda_candidate tn_cuda_candidate;
typedef struct tn_cuda_kernel tn_cuda_kernel;

// The candidates for one node. A family adds none if it cannot run the node.
typedef struct tn_cuda_offers {
    tn_graph *graph;
    tn_node *node;
    const tn_cuda_target *target;
    tn_arena *arena; // lasts until selection ends
    tn_cuda_candidate *first, *last;
} tn_cuda_offers;

// Adds a candidate, whose name must differ from the others'. Offer the likeliest winner first.
tn_cuda_candidate *tn_cuda_offer(tn_cuda_offers *offers, const char *format, ...) TN_PRINTF(2);

// Makes the candidate do an earlier node's work too. It then competes with the sum of its parts;
// where nothing is timed, it wins. Nodes outside the candidate may read only what it writes.
void tn_cuda_cover(tn_cuda_candidate *candidate, tn_node *earlier);

typedef struct tn_cuda_geometry {
    tn_dim grid[3];      // null is 1. With no blocks, the kernel is skipped for those shapes
    int threads;         // in a block, which has one axis; the kernel sees it as THREADS
    int cluster[3];      // blocks in a cluster (9.0 and later); 0 is 1
    size_t shared_bytes; // behind shared_memory()
    bool needs_sm_90a;
} tn_cuda_geometry;

// Adds the function tn_NAME of kernels/NAME.cu, to run after those added before.
tn_cuda_kernel *tn_cuda_add_kernel(tn_cuda_candidate *candidate, const char *name,
                                   const tn_cuda_geometry *geometry);

// ---- Declarations in layer.cuh. All names are copied ----

// `constexpr int NAME`, and `using Name`.
void tn_cuda_define(tn_cuda_kernel *kernel, const char *name, int64_t value);
void tn_cuda_define_type(tn_cuda_kernel *kernel, const char *name, tn_dtype dtype);
// A macro that is 0 or 1, for a kernel whose variants use different names.
void tn_cuda_define_flag(tn_cuda_kernel *kernel, const char *name, bool value);

// `args.name`: a static constexpr member if the dimension is constant, and else an argument. It is
// an Index if the dimension is INT64, and otherwise has the dimension's own type.
void tn_cuda_number(tn_cuda_kernel *kernel, const char *name, tn_dim dim);
void tn_cuda_real(tn_cuda_kernel *kernel, const char *name, float value);
// Always an argument, so that layers which differ only in it share their kernels and timings.
void tn_cuda_real_argument(tn_cuda_kernel *kernel, const char *name, float value);

// `args.name`: the typed address of the value's first element. See tn_cuda_stride.
void tn_cuda_read(tn_cuda_kernel *kernel, const char *name, const tn_value *value);
void tn_cuda_write(tn_cuda_kernel *kernel, const char *name, const tn_value *value);

// Memory of a candidate's own, which any of its kernels may name. It is aligned to 256 bytes.
typedef struct tn_cuda_operand tn_cuda_operand;

// Packed weights. `pack` is called for the winner only, with zeroed memory and a copy of `context`.
// Timing uses random numbers in their place, so they must hold no indices.
tn_cuda_operand *tn_cuda_weights(tn_cuda_candidate *candidate, size_t size,
                                 void (*pack)(const void *context, void *data), const void *context,
                                 size_t context_size);
// Bytes that hold nothing before the candidate's first kernel.
tn_cuda_operand *tn_cuda_scratch(tn_cuda_candidate *candidate, tn_dim size);
// A value that the candidate reads, or writes.
tn_cuda_operand *tn_cuda_operand_of(tn_cuda_candidate *candidate, const tn_value *value,
                                    bool written);

// `args.name`: the operand's address, as a pointer to `dtype`.
void tn_cuda_pointer(tn_cuda_kernel *kernel, const char *name, tn_cuda_operand *operand,
                     tn_dtype dtype);

// The arguments of cuTensorMapEncodeTiled, or of cuTensorMapEncodeIm2col if `pixels` is not 0.
// Axes are innermost first, and what lies outside the tensor reads as zero.
typedef struct tn_cuda_tensor_map {
    tn_dtype dtype;
    int rank;
    tn_dim dims[5], strides[5]; // strides are in elements; the first is 1, and is ignored
    int box[5];                 // im2col: only box[0], the channels of a pixel
    int steps[5];               // 0 is 1
    int swizzle;                // 0, 32, 64 or 128 bytes
    int pixels, lower_corner[3], upper_corner[3];
} tn_cuda_tensor_map;

// `args.name`: a TensorMap for bulk copies (9.0 and later).
void tn_cuda_map_tensor(tn_cuda_kernel *kernel, const char *name, tn_cuda_operand *operand,
                        const tn_cuda_tensor_map *map);

// ---- Views and epilogues ----

enum { TN_BATCH, TN_ROW, TN_COLUMN, TN_COORDINATE_COUNT };

// A shape seen as three coordinates, each of which runs over some of its axes, outermost first.
// An axis that none runs over stays at 0.
typedef struct tn_cuda_space {
    tn_type shape;
    int axes[TN_COORDINATE_COUNT][TN_MAX_RANK];
    int counts[TN_COORDINATE_COUNT];
} tn_cuda_space;

// Bit i of each mask is axis i. For a convolution with a flat list of pixels: 0, ~2U, 2.
tn_cuda_space tn_cuda_space_of(const tn_type *shape, uint32_t batch, uint32_t row, uint32_t column);
tn_dim tn_cuda_length(tn_graph *graph, const tn_cuda_space *space, int coordinate);

// `struct Name`: a view of a value that broadcasts to the space, for load<Name, N> and
// store<Name, N>. It works for any strides, and uses vectors where they allow.
void tn_cuda_input(tn_cuda_kernel *kernel, const char *name, const tn_value *value,
                   const tn_cuda_space *space);
void tn_cuda_output(tn_cuda_kernel *kernel, const char *name, const tn_value *value,
                    const tn_cuda_space *space);

// `template <int N> struct Name`: the node's epilogue, which may be empty, and the store of its
// output, over a space of the output's shape. It declares the operands that it needs.
void tn_cuda_epilogue(tn_cuda_kernel *kernel, const char *name, const tn_node *node,
                      const tn_cuda_space *space);
// The same without the store, for a covered node whose output never reaches memory.
void tn_cuda_inner_epilogue(tn_cuda_kernel *kernel, const char *name, const tn_node *node,
                            const tn_cuda_space *space);

// About how many instructions a node's epilogue spends on each element.
int tn_cuda_epilogue_cost(const tn_node *node);

// The stride, in elements, that a kernel sees: for a constant, as the plan stores it.
tn_dim tn_cuda_stride(tn_graph *graph, const tn_value *value, int axis);

// How many columns of the space provably form one aligned vector in `value`: a power of two, and
// at most 16 bytes' worth.
int tn_cuda_vector_width(tn_graph *graph, const tn_value *value, const tn_cuda_space *space);

#endif
