// Evaluates any expression over a grid, a chunk of elements at a time and a term at a time, so that
// each term is one vector loop over registers that stay in the first-level cache.
#ifndef TN_CPU_ROUTINES_EVALUATOR_H
#define TN_CPU_ROUTINES_EVALUATOR_H

#include "backend/cpu/routines/grid.h"

enum { TN_CPU_CHUNK = 1024 };

// Either end may be a buffer of the routine's instead of a tensor: RESULT terms read it, and if
// there is no output, it is written.
typedef struct tn_cpu_evaluator_spec {
    tn_expr expr;
    const int64_t *dims;
    tn_cpu_order order;
    const tn_tensor *output;
    tn_dtype buffer_type;

} tn_cpu_evaluator_spec;

typedef struct tn_cpu_instruction {
    tn_opcode op; // a PARAM has become a CONSTANT
    tn_dtype dtype;
    int arity, operands[TN_MAX_ARITY];
    bool is_uniform; // it has one value throughout, and fills one vector
    size_t offset;   // of its register, in the workspace
    tn_cpu_term_kernel *kernel;
    tn_cpu_term_call call;   // but for its addresses and sizes
    const tn_cpu_walk *walk; // INPUT, INDEX
    const void *constant;
} tn_cpu_instruction;

typedef struct tn_cpu_requantiser tn_cpu_requantiser;

typedef struct tn_cpu_evaluator {
    const tn_cpu_kernels *kernels;
    tn_cpu_grid grid;
    tn_cpu_walk *walks; // the output's, then those of the leaves in their order
    size_t walk_count;
    tn_cpu_instruction *instructions;
    int instruction_count;
    tn_dtype buffer_type;
    bool transposes; // some tensor is adjacent along the rows, and not along the columns
    bool only_copies;
    bool is_all_vector; // so operands need not be dense
    size_t spare_offset;
    const tn_cpu_requantiser *requantiser; // if not null, it does the instructions' work
} tn_cpu_evaluator;

// Reserves its registers in the step's workspace.
tn_status tn_cpu_evaluator_init(tn_cpu_evaluator *evaluator, tn_cpu_step *step,
                                const tn_cpu_evaluator_spec *spec);

// Makes one of the grid's later axes its axis 1, which renumbers the rows.
void tn_cpu_promote_axis(tn_cpu_evaluator *evaluator, int axis);

// An evaluator that copies operand `input`, broadcast to `dims`, into a buffer of floats.
tn_status tn_cpu_reader_init(tn_cpu_evaluator *reader, tn_cpu_step *step, int input,
                             const int64_t *dims, const tn_cpu_order *order);

// Part of a grid, and the buffer that goes with it.
typedef struct tn_cpu_region {
    tn_cpu_span rows, columns;
    int64_t skipped_rows; // of the grid, between one row of the region and the next
    void *buffer;
    int64_t pitch;
} tn_cpu_region;

void tn_cpu_evaluate(const tn_cpu_evaluator *evaluator, const tn_cpu_region *region,
                     char *workspace);

// For the terms that have no vector code; never null.
tn_cpu_term_kernel *tn_cpu_find_scalar_term(tn_opcode op, tn_dtype dtype, tn_dtype operand_type);

#endif
