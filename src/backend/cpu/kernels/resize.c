// The two passes of a resize: along a row, and between rows.
#include "backend/cpu/kernels/entries.h"

INLINE vec mix(vec a, vec b, vec fraction) {
    return vec_fma(a, 1 - fraction, b * fraction);
}

INLINE void blend_run(const float *a, const float *b, float fraction, int64_t count, float *y,
                      bool streams) {
    EACH_VECTOR(i, lanes, count, {
        const vec first = vec_load_upto(a + i, lanes), second = vec_load_upto(b + i, lanes);
        if (streams) fetch_to_write(y + i, STREAM_LEAD);
        vec_store_upto(y + i, mix(first, second, vec_of(fraction)), lanes);
    })
}

void KERNEL(blend)(const float *a, const float *b, float fraction, int64_t count, float *y) {
    blend_run(a, b, fraction, count, y, true);
}

static void stretch_pixels(tn_cpu_stretch plan, const float *x, float *y) {
    for (int64_t at = 0; at < plan.count; at++, y += plan.channels) {
        const float *first = x + plan.starts[at];
        if (plan.fractions) {
            blend_run(first, x + plan.seconds[at], plan.fractions[at], plan.channels, y, false);
            continue;
        }
        EACH_VECTOR(i, lanes, plan.channels,
                    { vec_store_upto(y + i, vec_load_upto(first + i, lanes), lanes); })
    }
}

static void stretch_windows(tn_cpu_stretch plan, const float *x, float *y) {
    for (int64_t i = 0; i < plan.count; i += LANES) {
        const vec window = vec_load(x + plan.starts[i / LANES]);
        vec result = vec_permute(window, (ivec)vec_load(plan.first_lanes + i));
        if (plan.fractions)
            result = mix(result, vec_permute(window, (ivec)vec_load(plan.second_lanes + i)),
                         vec_load(plan.fractions + i));
        vec_store(y + i, result);
    }
}

void KERNEL(stretch)(const tn_cpu_stretch *plan, const float *x, float *y) {
    if (plan->first_lanes) stretch_windows(*plan, x, y);
    else stretch_pixels(*plan, x, y);
}
