#include "backend/cpu/routines/bytes.h"

enum { SIGN_BIT = 0x80 };

static bool has_zero_point(const tn_cpu_step *step) {
    return step->layer->stages[0].operation.own_inputs == 4;
}

tn_status tn_cpu_byte_reader_init(tn_cpu_evaluator *reader, tn_cpu_step *step,
                                  const tn_cpu_order *order) {
    const tn_tensor *x = &step->operands[0];
    static const tn_dtype staged_types[] = {TN_FLOAT32, TN_INT16, TN_UINT8};
    const tn_cpu_words words = step->layer->stages[0].words;
    const bool quads = words == TN_WORDS_QUADS;
    const bool subtracts = quads ? x->dtype == TN_INT8 : has_zero_point(step);
    const uint8_t dtype = (uint8_t)(subtracts ? TN_INT32 : x->dtype);
    tn_term terms[] = {{.op = TN_OP_INPUT, .dtype = dtype, .index = 0},
                       {.op = TN_OP_INPUT, .dtype = dtype, .index = 1},
                       {.op = TN_OP_SUB, .dtype = dtype, .operands = {0, 1}}};
    if (quads) terms[1] = (tn_term){.op = TN_OP_CONSTANT, .dtype = dtype, .constant.i = -SIGN_BIT};
    const tn_cpu_evaluator_spec spec = {.expr = {terms, subtracts ? 3 : 1},
                                        .dims = x->dims,
                                        .order = *order,
                                        .buffer_type = staged_types[words]};
    return tn_cpu_evaluator_init(reader, step, &spec);
}

uint8_t tn_cpu_staged_zero(const tn_cpu_step *step) {
    if (step->layer->stages[0].words != TN_WORDS_QUADS) return 0;
    const uint8_t zero = has_zero_point(step) ? *(const uint8_t *)step->operands[1].data : 0;
    return step->operands[0].dtype == TN_INT8 ? zero ^ SIGN_BIT : zero;
}

void tn_cpu_allow_for_zero(const tn_cpu_step *step, const tn_cpu_weights *weights, int64_t column,
                           tn_cpu_store *store) {
    const uint32_t zero = tn_cpu_staged_zero(step);
    if (zero == 0) return;
    store->bias = weights->data + tn_cpu_column_sums(step->machine->kernels, weights) + column;
    store->bias_factor = 0 - zero;
}
