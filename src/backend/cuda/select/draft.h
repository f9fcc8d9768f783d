// The inside of a candidate, for the code that generates, times and stores it.
#ifndef TN_CUDA_DRAFT_H
#define TN_CUDA_DRAFT_H

#include "backend/cuda/compiler.h"
#include "backend/cuda/recipe.h"
#include "backend/cuda/select/candidate.h"

typedef enum tn_cuda_role { TN_READS, TN_WRITES, TN_WEIGHTS, TN_SCRATCH } tn_cuda_role;

struct tn_cuda_operand {
    tn_cuda_role role;
    uint32_t index;
    const tn_value *value; // that is read or written
    tn_dim size;           // of weights or scratch, in bytes
    void (*pack)(const void *context, void *data);
    const void *context;
    tn_cuda_operand *next;
};

typedef struct tn_cuda_link {
    const void *item;
    struct tn_cuda_link *next;
} tn_cuda_link;

struct tn_cuda_kernel {
    tn_cuda_candidate *candidate;
    const char *name;
    tn_cuda_geometry geometry;
    tn_recipe_kernel record;
    tn_cuda_kernel *next;

    // Until the kernel is sealed: the three parts of its layer.cuh, and its recipe's arrays.
    tn_buffer constants, members, helpers;
    tn_buffer arguments, maps;
    tn_cuda_link *sizes; // the dynamic dimensions that views use
    bool needs_wide_index;

    // From then on.
    tn_cuda_unit *unit;
    tn_blob sealed_arguments, sealed_maps;
};

struct tn_cuda_candidate {
    const char *name;
    tn_graph *graph;
    tn_arena *arena;
    tn_cuda_kernel *kernels;
    tn_cuda_operand *operands;
    tn_cuda_link *params, *covered; // of tn_dim and of tn_node
    uint32_t operand_count, param_count, covered_count;
    tn_cuda_candidate *next;
};

// Walks a list whose items have a `next`.
#define TN_EACH_LINKED(item, first)                                                                \
    for (__typeof__(*(first)) *item = (first); item; item = item->next)

// Finishes the source of every kernel that was offered. It must follow, even after a failure.
tn_status tn_cuda_seal(tn_cuda_offers *offers, tn_cuda_compiler *compiler);

tn_status tn_cuda_request_all(tn_cuda_compiler *compiler, const tn_cuda_candidate *candidate,
                              int architecture);

// Where a recipe's code goes: `keep` returns the index of the blob.
typedef struct tn_cuda_blob_store {
    size_t (*keep)(void *context, const void *bytes, size_t size);
    void *context;
} tn_cuda_blob_store;

// Appends the candidate's recipe, with the code that has been compiled for it.
tn_status tn_cuda_write_recipe(const tn_cuda_compiler *compiler, const tn_cuda_candidate *candidate,
                               bool starts_early, tn_cuda_blob_store store, tn_buffer *out);

// ---- For generated code ----

// The device's name for a stored type, and for one that arithmetic runs in.
const char *tn_cuda_stored_type(tn_dtype dtype);
const char *tn_cuda_computed_type(tn_dtype dtype);

// Appends a literal of a computed type.
void tn_cuda_print_scalar(tn_buffer *out, tn_dtype dtype, tn_scalar value);

// `args.name`, of the dimension's own computed type even if that is INT64.
void tn_cuda_scalar(tn_cuda_kernel *kernel, const char *name, tn_dim dim);

// `args.fault`, for a kernel that checks indices.
void tn_cuda_fault(tn_cuda_kernel *kernel);

// Appends an expression for a dimension to the kernel's helpers.
void tn_cuda_print_size(tn_cuda_kernel *kernel, tn_dim dim);

#endif
