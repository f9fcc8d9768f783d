// Attention's softmax, on scores and sums that lie as tensor cores leave them. A warp takes
// WARP_KEYS keys at a time.
#pragma once
#include "attention.cuh"

#include "ptx_matrix.cuh"
#include "ptx_pipeline.cuh"

using Operand = Queries::Element;
using Scores = float[WARP_KEYS / 8][4]; // of 16 queries

constexpr int COLUMN_STEPS = ceil_div(Arguments::columns, 16);

// With no mask to add, a positive scale joins the change to powers of two.
constexpr bool SCALES_LATE = !HAS_MASK && Arguments::scale > 0;
constexpr float EARLY_SCALE = SCALES_LATE ? 1 : Arguments::scale;
constexpr float POWER_UNIT = LOG2_E * (SCALES_LATE ? Arguments::scale : 1);

// A mask may hold numbers so large that they would overflow if multiplied first.
__device__ float weight_of(float score, float peak) {
    return quick_exp2(SCALES_LATE ? score * POWER_UNIT - baseline(peak) * POWER_UNIT
                                  : (score - baseline(peak)) * POWER_UNIT);
}

__device__ int lane() {
    return threadIdx.x % WARP;
}

template <bool IS_OPEN>
__device__ void scale_and_mask(const Arguments &args, const Head &head, Scores &scores, Index query,
                               Index key) {
#pragma unroll
    for (int j = 0; j < WARP_KEYS / 2; j++) {
        float &score = scores[j / 4][j % 4];
        score = score_of(args, head, query + lane() / 4 + j / 2 % 2 * 8,
                         key + j / 4 * 8 + lane() % 4 * 2 + j % 2, score * EARLY_SCALE, IS_OPEN);
    }
}

// Turns the products of the queries and keys from these on into scores.
__device__ void settle_scores(const Arguments &args, const Head &head, Scores &scores, Index query,
                              Index key) {
    if (key + WARP_KEYS <= args.keys && (!CAUSAL || key + WARP_KEYS <= query + args.causal_offset))
        scale_and_mask<true>(args, head, scores, query, key);
    else scale_and_mask<false>(args, head, scores, query, key);
}

// The weights of 16 keys, as the rows of a product.
__device__ uint4 pack_weights(const Scores &weights, int step) {
    const float *left = weights[2 * step], *right = weights[2 * step + 1];
    return {pack_pair<Operand>(left[0], left[1]), pack_pair<Operand>(left[2], left[3]),
            pack_pair<Operand>(right[0], right[1]), pack_pair<Operand>(right[2], right[3])};
}

// A lane's part of 16 queries, in the layout of multiply_add: it has two of them, one in each half.
struct Progress {
    float peaks[2] = {lowest<float>(), lowest<float>()}, totals[2] = {};
    float sums[2 * COLUMN_STEPS][4] = {};

    // Makes what has been summed relative to a new peak.
    __device__ void raise(int half, float peak) {
        const float fade = quick_exp2((peaks[half] - baseline(peak)) * POWER_UNIT);
        peaks[half] = peak;
        totals[half] *= fade;
#pragma unroll
        for (auto &tile : sums) tile[2 * half] *= fade, tile[2 * half + 1] *= fade;
    }

    // Turns scores into weights.
    __device__ void weigh(Scores &scores) {
#pragma unroll
        for (int half = 0; half < 2; half++) {
            float peak = peaks[half];
#pragma unroll
            for (auto &tile : scores) peak = fmaxf(peak, fmaxf(tile[2 * half], tile[2 * half + 1]));
            peak = fmaxf(peak, __shfl_xor_sync(ALL_LANES, peak, 1));
            raise(half, fmaxf(peak, __shfl_xor_sync(ALL_LANES, peak, 2)));
#pragma unroll
            for (int i = 0; i < WARP_KEYS / 4; i++) {
                float &score = scores[i / 2][2 * half + i % 2];
                score = weight_of(score, peaks[half]);
                totals[half] += score;
            }
        }
    }

    __device__ void join(Progress other) {
#pragma unroll
        for (int half = 0; half < 2; half++) {
            raise(half, fmaxf(peaks[half], other.peaks[half]));
            other.raise(half, peaks[half]);
            totals[half] += other.totals[half];
        }
#pragma unroll
        for (int i = 0; i < 8 * COLUMN_STEPS; i++) sums[i / 4][i % 4] += other.sums[i / 4][i % 4];
    }
};

__device__ void store(const Arguments &args, const Head &head, const Progress &progress,
                      Index first) {
#pragma unroll
    for (int half = 0; half < 2; half++) {
        float total = progress.totals[half];
        total += __shfl_xor_sync(ALL_LANES, total, 1);
        const float factor = reciprocal_or_zero(total + __shfl_xor_sync(ALL_LANES, total, 2));
        const Index query = first + lane() / 4 + half * 8;

        // Neighbouring lanes trade two columns, so that each has four to store together.
        const bool is_odd = lane() % 2;
#pragma unroll
        for (int j = 0; j < 2 * COLUMN_STEPS; j += 2) {
            float results[4];
#pragma unroll
            for (int e = 0; e < 2; e++) {
                const float left = progress.sums[j][2 * half + e] * factor;
                const float right = progress.sums[j + 1][2 * half + e] * factor;
                const float traded = __shfl_xor_sync(ALL_LANES, is_odd ? left : right, 1);
                results[e] = is_odd ? traded : left;
                results[2 + e] = is_odd ? right : traded;
            }
            const int column = (j + is_odd) * 8 + lane() % 4 / 2 * 4;
            if (query < args.queries && column < args.columns)
                finish<Epilogue, 4>(args, head.number, query, column, results);
        }
    }
}
