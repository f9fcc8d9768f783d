// Reductions along a row, and across rows.
#include "backend/cpu/kernels/fold.h"

float KERNEL(reduce)(tn_combine combine, const float *x, int64_t count) {
    if (combine == TN_COMBINE_MIN) return fold_row(x, count, 0, FOLD_MIN);
    if (combine == TN_COMBINE_MAX) return fold_row(x, count, 0, FOLD_MAX);
    return (float)sum_row(x, count, 0, FOLD_SUM);
}

// `vectors` vectors from `offset` on in each row, of `count` lanes each.
INLINE void combine_strip(const tn_cpu_stack *stack, int64_t offset, int vectors, int64_t count,
                          float *y, fold_kind kind) {
    vec totals[4];
    UNROLLED for (int v = 0; v < vectors; v++) totals[v] = vec_of(neutral(kind));
    for (int64_t r = 0; r < stack->row_count; r++) {
        const float *row = stack->rows[r] + offset;
        UNROLLED for (int v = 0; v < vectors; v++) {
            totals[v] = fold(totals[v], vec_load_upto(row + v * LANES, count), kind);
        }
    }
    UNROLLED for (int v = 0; v < vectors; v++) {
        vec_store_upto(y + v * LANES, totals[v] * stack->scale, count);
    }
}

INLINE void combine_as(tn_cpu_stack stack, fold_kind kind) {
    for (int64_t i = 0; i < stack.repeats; i++) {
        const int64_t offset = stack.offset + i * stack.step;
        float *y = stack.y + i * stack.y_step;
        int64_t at = 0;
        for (; at + 4 * LANES <= stack.columns; at += 4 * LANES)
            combine_strip(&stack, offset + at, 4, LANES, y + at, kind);
        for (; at + LANES <= stack.columns; at += LANES)
            combine_strip(&stack, offset + at, 1, LANES, y + at, kind);
        if (at < stack.columns)
            combine_strip(&stack, offset + at, 1, stack.columns - at, y + at, kind);
    }
}

void KERNEL(combine)(tn_combine combine, const tn_cpu_stack *stack) {
    if (combine == TN_COMBINE_MIN) combine_as(*stack, FOLD_MIN);
    else if (combine == TN_COMBINE_MAX) combine_as(*stack, FOLD_MAX);
    else combine_as(*stack, FOLD_SUM);
}

// With their sign bits flipped, signed bytes are in the order of unsigned ones.
INLINE void greatest_strip(const tn_cpu_stack *stack, int64_t offset, int count, uint8_t flip,
                           uint8_t *y) {
    uint8_t greatest[sizeof(vec)] = {0};
    for (int64_t r = 0; r < stack->row_count; r++) {
        const uint8_t *row = (const uint8_t *)stack->rows[r] + offset;
        for (int i = 0; i < count; i++) greatest[i] = TN_MAX(greatest[i], (uint8_t)(row[i] ^ flip));
    }
    for (int i = 0; i < count; i++) greatest[i] ^= flip;
    memcpy(y, greatest, (size_t)count);
}

void KERNEL(greatest_bytes)(const tn_cpu_stack *shared, bool is_signed) {
    const tn_cpu_stack stack = *shared;
    const uint8_t flip = is_signed ? 0x80 : 0;
    for (int64_t i = 0; i < stack.repeats; i++) {
        const int64_t offset = stack.offset + i * stack.step;
        uint8_t *y = (uint8_t *)stack.y + i * stack.y_step;
        int64_t at = 0;
        for (; at + 4 * LANES <= stack.columns; at += 4 * LANES)
            greatest_strip(&stack, offset + at, 4 * LANES, flip, y + at);
        for (; at + 16 <= stack.columns; at += 16)
            greatest_strip(&stack, offset + at, 16, flip, y + at);
        if (at < stack.columns)
            greatest_strip(&stack, offset + at, (int)(stack.columns - at), flip, y + at);
    }
}
