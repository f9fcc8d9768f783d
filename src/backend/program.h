// A program: what a build decided, as plain data that holds no pointer into the graph.
//
// A block is a list of steps. A step is either a segment, which is a run of kernel layers that the
// back end launches as one list, or a single layer that the engine carries out itself. Every size
// is a formula, so one program serves all shapes. Plans store these enumerators: add at the end.
#ifndef TN_BACKEND_PROGRAM_H
#define TN_BACKEND_PROGRAM_H

#include "backend/backend.h"
#include "backend/weight_pool.h"

// An array that the program's arena owns.
#define TN_SPAN(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
    }

// Bounds the memory planner's work on one segment, which is quadratic.
enum { TN_MAX_SEGMENT_LAYERS = 1024 };

typedef uint32_t tn_formula_id;
typedef TN_SPAN(tn_formula_id) tn_formula_ids;

// A stored tn_dim. Its operands come before it.
typedef struct tn_formula {
    tn_opcode op;
    tn_dtype dtype;
    tn_formula_id operands[TN_MAX_ARITY];
    tn_scalar value;   // of a constant
    int64_t low, high; // bounds; plans keep `low` only for a symbol
    const char *name;  // of a symbol
    bool early;        // the shapes of the main block's inputs decide it
} tn_formula;

// Where an area lies, and what its `index` means there.
typedef enum tn_home {
    TN_HOME_WEIGHTS, // a byte offset in the plan's weights
    TN_HOME_ARENA,   // nothing: it lives in one segment, and the memory planner places it
    TN_HOME_SLOT,    // which of the context's growing blocks; it outlives a step
    TN_HOME_INPUT,   // which input of the main block
    TN_HOME_OUTPUT,  // which output of the main block
} tn_home;

// A run of memory that operands lie in.
typedef struct tn_area {
    tn_home home;
    size_t index;
    tn_dtype dtype;
    tn_formula_id count; // of elements
} tn_area;

typedef enum tn_access {
    TN_ACCESS_READ,
    TN_ACCESS_WRITE,   // elements of its area that no earlier layer has touched
    TN_ACCESS_REWRITE, // elements that an earlier layer may have
    TN_ACCESS_SCRATCH,
    TN_ACCESS_PACKED, // weights in the back end's own form
} tn_access;

typedef struct tn_operand {
    const char *name; // the model's, or null
    size_t area;
    tn_access access;
    tn_dtype dtype;
    int rank;
    tn_formula_id offset, dims[TN_MAX_RANK], strides[TN_MAX_RANK];
    uint32_t binds; // bit i: dims[i] is a symbol that takes the length of the tensor put here
} tn_operand;

// But for a kernel, a layer's operands are its node's inputs and then its outputs.
typedef enum tn_layer_kind {
    TN_LAYER_KERNEL,
    TN_LAYER_REFERENCE,
    TN_LAYER_PLUGIN,
    TN_LAYER_READ, // its params are the symbols that it binds
    TN_LAYER_IF,
    TN_LAYER_LOOP,
    TN_LAYER_ENTRY, // writes the inputs of its block
    TN_LAYER_EXIT,  // reads the outputs
} tn_layer_kind;

typedef struct tn_layer {
    tn_layer_kind kind;
    bool falls_back;  // to the host, for want of a kernel
    const char *name; // unique in the program
    const char *kernel;
    TN_SPAN(const char *) nodes; // the model's
    TN_SPAN(tn_operand) operands;
    size_t input_count; // not for a kernel
    tn_formula_ids params;
    tn_formula_id flops;
    tn_blob config;
    tn_operation operation; // of a reference or a loop; of the others, only the primitive
    size_t bodies[2];       // blocks
    size_t first_stack;     // of a loop: the first of the slots where it stacks values
} tn_layer;

typedef struct tn_shape_check {
    tn_formula_id condition;
    const char *origin, *message;
    tn_formula_ids shown;
} tn_shape_check;

typedef struct tn_step {
    size_t first_layer, layer_count;
    tn_formula_ids symbols;         // all that its sizes may depend on
    tn_formula_ids formulas;        // those that it needs and that are not early, in order
    TN_SPAN(tn_shape_check) checks; // to pass before it runs
} tn_step;

// Runs from an entry to an exit. The second step holds the checks that the inputs alone decide.
typedef struct tn_block {
    size_t first_step, step_count;
} tn_block;

typedef struct tn_program {
    TN_SPAN(tn_formula) formulas;
    TN_SPAN(tn_area) areas;
    TN_SPAN(tn_layer) layers;
    TN_SPAN(tn_step) steps;
    TN_SPAN(tn_block)
    blocks; // a body comes before the block that runs it; the last is the main one
    TN_SPAN(tn_blob) blobs;
    size_t slot_count;
} tn_program;

static inline const tn_block *tn_main_block(const tn_program *program) {
    return &program->blocks.items[program->blocks.count - 1];
}

static inline const tn_layer *tn_step_layer(const tn_program *program, size_t step) {
    return &program->layers.items[program->steps.items[step].first_layer];
}

static inline const tn_layer *tn_block_entry(const tn_program *program, const tn_block *block) {
    return tn_step_layer(program, block->first_step);
}

static inline const tn_layer *tn_block_exit(const tn_program *program, const tn_block *block) {
    return tn_step_layer(program, block->first_step + block->step_count - 1);
}

static inline bool tn_operand_is_written(const tn_operand *operand) {
    return operand->access != TN_ACCESS_READ && operand->access != TN_ACCESS_PACKED;
}

// Has `backend` cover a rewritten graph, and makes the program. `request` is complete but for its
// nodes. The program lives in the graph's module.
tn_status tn_program_build(const tn_backend_calls *backend, const tn_selection *request,
                           tn_weight_pool *weights, tn_program *out);

#endif
