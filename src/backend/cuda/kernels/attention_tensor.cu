// Attention on tensor cores, for 16-bit floats whose rows are whole chunks of 16 bytes.
//
// A warp holds WARP_QUERIES queries in registers, and takes WARP_KEYS keys of each round from
// a ring of STAGES buffers. SLICES teams of warps share out a round's keys, and join their results
// at the end.
#include "attention.cuh"

#include "ptx_matrix.cuh"

using Operand = Queries::Element;

constexpr int DOWN = WARP_QUERIES / 16, ROUND_KEYS = SLICES * WARP_KEYS, TEAM = THREADS / SLICES;
constexpr int DEPTH_STEPS = ceil_div(Arguments::depth, 32);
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

// The rows' pitches spread the banks.
struct Stage {
    uint4 keys[ROUND_KEYS][4 * (DEPTH_STEPS | 1)], values[ROUND_KEYS][2 * COLUMN_STEPS + 1];
};

__device__ int lane() {
    return threadIdx.x % WARP;
}

template <class View, int CHUNKS, int PITCH>
__device__ void stage_rows(const Arguments &args, uint4 (&rows)[ROUND_KEYS][PITCH],
                           const Head &head, Index first_key, Index length) {
#pragma unroll
    for (int first = 0; first < ROUND_KEYS * CHUNKS; first += THREADS) {
        const unsigned i = first + threadIdx.x, row = i / CHUNKS, chunk = i % CHUNKS;
        if (ROUND_KEYS * CHUNKS % THREADS != 0 && row >= ROUND_KEYS) break;
        const Index key = first_key + row, column = chunk * 8;
        copy_async(&rows[row][chunk], View::at(args, head.group, key, column),
                   key < args.keys && column < length);
    }
}

__device__ void stage_round(const Arguments &args, Stage &stage, const Head &head, Index key) {
    if (key < head.key_count) {
        stage_rows<Keys, 4 * DEPTH_STEPS>(args, stage.keys, head, key, args.depth);
        stage_rows<Values, 2 * COLUMN_STEPS>(args, stage.values, head, key, args.columns);
    }
    commit_copies();
}

// A lane holds chunk t of a step of 64 bytes. That is not the hardware's order along the depth, but
// it is the same for queries and keys.
using Fragments = uint4[2 * DEPTH_STEPS];

__device__ void load_queries(const Arguments &args, const Head &head, Index query,
                             Fragments &fragments) {
#pragma unroll
    for (int step = 0; step < DEPTH_STEPS; step++) {
        const int position = step * 32 + lane() % 4 * 8;
        uint4 top = {}, bottom = {};
        if (position < args.depth && query < args.queries)
            top = *(const uint4 *)Queries::at(args, head.number, query, position);
        if (position < args.depth && query + 8 < args.queries)
            bottom = *(const uint4 *)Queries::at(args, head.number, query + 8, position);
        fragments[2 * step] = {top.x, bottom.x, top.y, bottom.y};
        fragments[2 * step + 1] = {top.z, bottom.z, top.w, bottom.w};
    }
}

// A lane's part of 16 queries, in the layout of multiply_add: it has two of them, one in each half.
struct Progress {
    float peaks[2], totals[2], sums[2 * COLUMN_STEPS][4];

    // Makes what has been summed relative to a new peak.
    __device__ void raise(int half, float peak) {
        const float fade = quick_exp2((peaks[half] - baseline(peak)) * POWER_UNIT);
        peaks[half] = peak;
        totals[half] *= fade;
#pragma unroll
        for (auto &tile : sums) tile[2 * half] *= fade, tile[2 * half + 1] *= fade;
    }

    // Turns scores into weights.
    __device__ void weigh(float (&scores)[WARP_KEYS / 8][4]) {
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

using Scores = float[DOWN][WARP_KEYS / 8][4];

__device__ void multiply_keys(Scores &scores, const Fragments (&queries)[DOWN], const Stage &stage,
                              int first) {
#pragma unroll
    for (int step = 0; step < DEPTH_STEPS; step++)
#pragma unroll
        for (int j = 0; j < WARP_KEYS / 8; j++) {
            const uint4 b = stage.keys[first + j * 8 + lane() / 4][4 * step + lane() % 4];
#pragma unroll
            for (int i = 0; i < DOWN; i++) {
                multiply_add<Operand>(scores[i][j], queries[i][2 * step], b.x, b.y);
                multiply_add<Operand>(scores[i][j], queries[i][2 * step + 1], b.z, b.w);
            }
        }
}

template <bool IS_OPEN>
__device__ void settle_scores(const Arguments &args, const Head &head, Scores &scores, Index query,
                              Index key) {
#pragma unroll
    for (int i = 0; i < DOWN; i++)
#pragma unroll
        for (int j = 0; j < WARP_KEYS / 2; j++) {
            float &score = scores[i][j / 4][j % 4];
            score =
                score_of(args, head, query + i * 16 + j / 2 % 2 * 8,
                         key + j / 4 * 8 + lane() % 4 * 2 + j % 2, score * EARLY_SCALE, IS_OPEN);
        }
}

__device__ void add_values(Progress (&progress)[DOWN], const Scores &weights, const Stage &stage,
                           int first) {
#pragma unroll
    for (int j = 0; j < WARP_KEYS / 8; j += 2) {
        uint4 a[DOWN];
#pragma unroll
        for (int i = 0; i < DOWN; i++) {
            const float *left = weights[i][j], *right = weights[i][j + 1];
            a[i] = {pack_pair<Operand>(left[0], left[1]), pack_pair<Operand>(left[2], left[3]),
                    pack_pair<Operand>(right[0], right[1]), pack_pair<Operand>(right[2], right[3])};
        }
#pragma unroll
        for (int step = 0; step < COLUMN_STEPS; step++) {
            const uint4 b = load_matrices<true>(
                &stage.values[first + j * 8 + lane() % 16][2 * step + lane() / 16]);
#pragma unroll
            for (int i = 0; i < DOWN; i++) {
                multiply_add<Operand>(progress[i].sums[2 * step], a[i], b.x, b.y);
                multiply_add<Operand>(progress[i].sums[2 * step + 1], a[i], b.z, b.w);
            }
        }
    }
}

// Leaves the whole result with the first slice.
__device__ void join_slices(Progress (&progress)[DOWN]) {
    struct alignas(16) Slot {
        Progress progress;
    };
    Slot *slots = shared_memory<Slot>();
#pragma unroll
    for (int i = 0; i < DOWN; i++) {
        __syncthreads();
        if (threadIdx.x >= TEAM) slots[threadIdx.x - TEAM].progress = progress[i];
        __syncthreads();
#pragma unroll
        for (int other = 0; other < SLICES - 1; other++)
            if (threadIdx.x < TEAM) progress[i].join(slots[other * TEAM + threadIdx.x].progress);
    }
}

__device__ void store(const Arguments &args, const Head &head, const Progress &progress,
                      Index first) {
#pragma unroll
    for (int half = 0; half < 2; half++) {
        float total = progress.totals[half];
        total += __shfl_xor_sync(ALL_LANES, total, 1);
        const float factor = reciprocal_or_zero(total + __shfl_xor_sync(ALL_LANES, total, 2));
        const Index query = first + half * 8;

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

KERNEL_FITTING(attention_tensor, RESIDENT) {
    constexpr int AHEAD = HOLDS_ALL ? STAGES : STAGES - 1;
    Stage *stages = shared_memory<Stage>();
    const Head head = find_head(args, blockIdx.x);
    const Index warp_query = head.first_query + threadIdx.x % TEAM / WARP * WARP_QUERIES;
    const Index query = warp_query + lane() / 4;
    const int own_key = threadIdx.x / TEAM * WARP_KEYS;
    await_inputs();
#pragma unroll
    for (int s = 0; s < AHEAD; s++) stage_round(args, stages[s], head, s * ROUND_KEYS);

    Fragments queries[DOWN];
    Progress progress[DOWN] = {};
#pragma unroll
    for (int i = 0; i < DOWN; i++) {
        progress[i].peaks[0] = progress[i].peaks[1] = lowest<float>();
        load_queries(args, head, query + i * 16, queries[i]);
    }

#pragma unroll 1
    for (Index round = 0; round < head.key_count; round += ROUND_KEYS) {
        const int current = Natural(round) / ROUND_KEYS % STAGES;
        await_copies<AHEAD - 1>();
        __syncthreads();
        if constexpr (HOLDS_ALL) commit_copies();
        else
            stage_round(args, stages[(current + AHEAD) % STAGES], head, round + AHEAD * ROUND_KEYS);
        const Index key = round + own_key;
        if (warp_query >= args.queries || key >= head.key_count) continue;

        Scores scores = {};
        multiply_keys(scores, queries, stages[current], own_key);
        if (key + WARP_KEYS <= args.keys &&
            (!CAUSAL || key + WARP_KEYS <= warp_query + args.causal_offset))
            settle_scores<true>(args, head, scores, query, key);
        else settle_scores<false>(args, head, scores, query, key);
#pragma unroll
        for (int i = 0; i < DOWN; i++) progress[i].weigh(scores[i]);
        add_values(progress, scores, stages[current], own_key);
    }

    if constexpr (SLICES > 1) join_slices(progress);
    if (threadIdx.x >= TEAM) return;
#pragma unroll
    for (int i = 0; i < DOWN; i++) store(args, head, progress[i], query + i * 16);
}
