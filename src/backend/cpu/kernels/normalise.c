// Softmax and the other normalisations of a row.
#include "backend/cpu/kernels/fold.h"
#include "backend/cpu/kernels/functions.h"

// x = (x - centre) * scale + shift
INLINE void rescale(float *x, int64_t count, float centre, float scale, float shift) {
    for (int64_t i = 0; i < count; i += LANES) {
        const vec centred = vec_load_upto(x + i, count - i) - centre;
        vec_store_upto(x + i, vec_fma(centred, vec_of(scale), vec_of(shift)), count - i);
    }
}

// The sum of exp(x - greatest). The terms go to y, unless it is null.
INLINE float exponentiate(const float *x, int64_t count, float greatest, float *y) {
    double sum = 0;
    for (int64_t begin = 0; begin < count; begin += SUM_BLOCK) {
        vec total = {0};
        for (int64_t i = begin; i < TN_MIN(begin + SUM_BLOCK, count); i += LANES) {
            const vec e =
                vec_exp_of_negative(vec_load_filled(x + i, count - i, -INFINITY) - greatest);
            if (y) vec_store_upto(y + i, e, count - i);
            total += e;
        }
        sum += fold_lanes(total, FOLD_SUM);
    }
    return (float)sum;
}

INLINE void normalise_row(const tn_normalise_attrs *attrs, float *x, int64_t count) {
    if (attrs->kind == TN_SOFTMAX) {
        const float sum = exponentiate(x, count, fold_row(x, count, 0, FOLD_ROUGH_MAX), x);
        rescale(x, count, 0, 1 / sum, 0);
    } else if (attrs->kind == TN_LOG_SOFTMAX) {
        const float greatest = fold_row(x, count, 0, FOLD_ROUGH_MAX);
        rescale(x, count, greatest, 1, -logf(exponentiate(x, count, greatest, NULL)));
    } else {
        const double length = (double)count;
        const float mean =
            attrs->kind == TN_RMS ? 0 : (float)(sum_row(x, count, 0, FOLD_SUM) / length);
        const double variance = sum_row(x, count, mean, FOLD_SQUARES) / length;
        rescale(x, count, mean, (float)(1 / sqrt(variance + attrs->epsilon)), 0);
    }
}

void KERNEL(normalise)(const tn_normalise_attrs *attrs, float *x, int64_t rows, int64_t columns) {
    for (int64_t r = 0; r < rows; r++) normalise_row(attrs, x + r * columns, columns);
}

float KERNEL(weigh)(float *scores, const float *mask, int64_t count, float scale,
                    tn_cpu_running_softmax *softmax) {
    if (mask) KERNEL(blend)(scores, scale, mask, 1, count, scores);
    else rescale(scores, count, 0, scale, 0);
    const float before = softmax->greatest, here = fold_row(scores, count, 0, FOLD_ROUGH_MAX);
    softmax->greatest = here > before ? here : before;

    // While every score is minus infinity, any finite centre gives the zeros that are wanted.
    const float centre = softmax->greatest == -INFINITY ? 0 : softmax->greatest;
    const float correction = vec_exp_of_negative(vec_of(before - centre))[0];
    softmax->sum = softmax->sum * correction + exponentiate(scores, count, centre, scores);
    return correction;
}
