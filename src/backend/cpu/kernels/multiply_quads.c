// Products of unsigned bytes and signed ones, four to a lane, by VNNI. It does not saturate.
#include "backend/cpu/kernels/narrow_entries.h"

#if HAS_QUADS

INLINE vec multiply_add(vec element, vec weights, vec sum) {
#if defined(TN_FOR_AVX512)
    __asm__ volatile("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(element), "v"(weights));
    return sum;
#elif defined(TN_FOR_AVX2)
    __asm__ volatile("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum) : "x"(element), "x"(weights));
    return sum;
#else
    typedef uint16_t unsigned_pairs __attribute__((vector_size(sizeof(vec))));
    typedef int16_t pairs __attribute__((vector_size(sizeof(vec))));
    const unsigned_pairs x = (unsigned_pairs)element, w = (unsigned_pairs)weights;
    const uvec even = accumulate_pairs((uvec)sum, (ivec)(x & 255), (ivec)((pairs)(w << 8) >> 8));
    return (vec)accumulate_pairs(even, (ivec)(x >> 8), (ivec)((pairs)w >> 8));
#endif
}

#include "backend/cpu/kernels/narrow_multiply.h"

void KERNEL(multiply_quads)(const tn_cpu_narrow_panel *panel) {
    multiply_panel(panel);
}

// Folds lanes that are `distance` apart, and keeps those of `a` where that bit of the lane's number
// is clear and those of `b` where it is set.
INLINE vec fold_both(vec a, vec b, int distance) {
    const ivec takes_b = (lane_numbers() & distance) != 0;
    return (vec)((uvec)vec_select(takes_b, b, a) +
                 (uvec)vec_exchange(vec_select(takes_b, a, b), distance));
}

// A vector of rows at a time, so that they share the work of adding their lanes up.
void KERNEL(sum_rows)(const tn_cpu_narrow_rows *rows, uint32_t zero_point, uint32_t *sums) {
    const vec ones = (vec)((uvec){0} + 0x01010101);
    const uint32_t zeros = zero_point * 4 * (uint32_t)(rows->segment_count * rows->depth);
    for (int64_t row = 0; row < rows->count; row += LANES) {
        const float *starts[LANES];
        vec totals[LANES];
        UNROLLED for (int r = 0; r < LANES; r++) {
            starts[r] = rows->starts[TN_MIN(row + r, rows->count - 1)];
            totals[r] = (vec){0};
        }
        for (int64_t segment = 0; segment < rows->segment_count; segment++) {
            EACH_VECTOR(k, lanes, rows->depth, {
                const int64_t at = rows->segments[segment] + k;
                UNROLLED for (int r = 0; r < LANES; r++) {
                    totals[r] = multiply_add(vec_load_upto(starts[r] + at, lanes), ones, totals[r]);
                }
            })
        }
        UNROLLED for (int distance = LANES / 2; distance > 0; distance /= 2) {
            UNROLLED for (int r = 0; r < LANES / 2; r++) {
                if (r < distance) totals[r] = fold_both(totals[r], totals[r + distance], distance);
            }
        }
        vec_store(sums + row, (vec)((uvec)totals[0] - zeros));
    }
}

#endif
