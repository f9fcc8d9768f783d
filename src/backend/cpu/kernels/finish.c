// The common epilogues, on sums that lie in memory.
#include "backend/cpu/kernels/entries.h"
#include "backend/cpu/kernels/functions.h"

INLINE vec activate(vec x, tn_cpu_activation activation, const tn_cpu_store *store, vec slope) {
    switch (activation) {
    case TN_ACTIVATION_CLAMP: return vec_clamp(x, store->low, store->high);
    case TN_ACTIVATION_LEAKY: return vec_leaky(x, slope);
    case TN_ACTIVATION_HARD_SWISH: return vec_hard_swish(x);
    case TN_ACTIVATION_SILU: return vec_silu(x);
    case TN_ACTIVATION_GELU: return vec_gelu(x);
    case TN_ACTIVATION_LOGISTIC: return vec_sigmoid(x);
    default: return x;
    }
}

// One vector of `count` columns, down all the rows. A `lean` store reads nothing but a bias.
INLINE void finish_strip(const float *sums, int64_t pitch, int64_t rows, int64_t column,
                         int64_t count, const tn_cpu_store *store, tn_cpu_activation activation,
                         bool lean) {
    const vec bias = store->bias ? vec_load_upto(store->bias + column, count) : vec_of(-0.0f);
    const vec slope =
        activation == TN_ACTIVATION_LEAKY ? vec_load_upto(store->slopes + column, count) : bias;
    for (int64_t row = 0; row < rows; row++) {
        float *y = store->y + row * store->pitch + column;
        vec x = vec_load_upto(sums + row * pitch + column, count), residual = {0};
        if (!lean && store->accumulates) x += vec_load_upto(y, count);
        x += bias;
        if (!lean && store->residual) {
            residual = vec_load_upto(store->residual + row * store->residual_pitch + column, count);
            if (!store->residual_last) x += residual;
        }
        x = activate(x, activation, store, slope);
        if (!lean && store->residual_last) x += residual;
        vec_store_upto(y, x, count);
    }
}

INLINE void finish_with(const float *sums, int64_t pitch, int64_t rows, int64_t columns,
                        const tn_cpu_store *shared, tn_cpu_activation activation) {
    const tn_cpu_store store = *shared; // so that writes to y cannot be thought to change it
    int64_t column = 0;
    if (!store.accumulates && !store.residual)
        for (; column + LANES <= columns; column += LANES)
            finish_strip(sums, pitch, rows, column, LANES, &store, activation, true);
    for (; column + LANES <= columns; column += LANES)
        finish_strip(sums, pitch, rows, column, LANES, &store, activation, false);
    if (column < columns)
        finish_strip(sums, pitch, rows, column, columns - column, &store, activation, false);
}

void KERNEL(finish)(const float *sums, int64_t pitch, int64_t rows, int64_t columns,
                    const tn_cpu_store *store) {
#define CASE(activation)                                                                           \
    case activation: finish_with(sums, pitch, rows, columns, store, activation); break;
    switch (store->activation) {
        CASE(TN_ACTIVATION_NONE)
        CASE(TN_ACTIVATION_CLAMP)
        CASE(TN_ACTIVATION_HARD_SWISH)
        CASE(TN_ACTIVATION_SILU)
        CASE(TN_ACTIVATION_GELU)
        CASE(TN_ACTIVATION_LOGISTIC)
        CASE(TN_ACTIVATION_LEAKY)
    }
#undef CASE
}
