// Attention on tensor cores, for 16-bit floats whose rows are whole chunks of 16 bytes.
//
// A warp holds WARP_QUERIES queries in registers, and takes WARP_KEYS keys of each round from
// a ring of STAGES buffers. SLICES teams of warps share out a round's keys, and join their results
// at the end.
#include "attention_fragments.cuh"

constexpr int DOWN = WARP_QUERIES / 16, ROUND_KEYS = SLICES * WARP_KEYS, TEAM = THREADS / SLICES;
constexpr int DEPTH_STEPS = ceil_div(Arguments::depth, 32);

// The rows' pitches spread the banks.
struct Stage {
    uint4 keys[ROUND_KEYS][4 * (DEPTH_STEPS | 1)], values[ROUND_KEYS][2 * COLUMN_STEPS + 1];
};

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

__device__ void multiply_keys(Scores (&scores)[DOWN], const Fragments (&queries)[DOWN],
                              const Stage &stage, int first) {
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

__device__ void add_values(Progress (&progress)[DOWN], const Scores (&weights)[DOWN],
                           const Stage &stage, int first) {
#pragma unroll
    for (int j = 0; j < WARP_KEYS / 8; j += 2) {
        uint4 a[DOWN];
#pragma unroll
        for (int i = 0; i < DOWN; i++) a[i] = pack_weights(weights[i], j / 2);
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

KERNEL_FITTING(attention_tensor, RESIDENT) {
    constexpr int AHEAD = HOLDS_ALL ? STAGES : STAGES - 1;
    Stage *stages = shared_memory<Stage>();
    const Head head = find_head(args, blockIdx.x);
    const Index warp_query = head.first_query + threadIdx.x % TEAM / WARP * WARP_QUERIES;
    const int own_key = threadIdx.x / TEAM * WARP_KEYS;
    await_inputs();
#pragma unroll
    for (int s = 0; s < AHEAD; s++) stage_round(args, stages[s], head, s * ROUND_KEYS);

    Fragments queries[DOWN];
    Progress progress[DOWN];
#pragma unroll
    for (int i = 0; i < DOWN; i++)
        load_queries(args, head, warp_query + i * 16 + lane() / 4, queries[i]);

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

        Scores scores[DOWN] = {};
        multiply_keys(scores, queries, stages[current], own_key);
#pragma unroll
        for (int i = 0; i < DOWN; i++)
            settle_scores(args, head, scores[i], warp_query + i * 16, key);
#pragma unroll
        for (int i = 0; i < DOWN; i++) progress[i].weigh(scores[i]);
        add_values(progress, scores, stages[current], own_key);
    }

    if constexpr (SLICES > 1) join_slices(progress);
    if (threadIdx.x >= TEAM) return;
#pragma unroll
    for (int i = 0; i < DOWN; i++) store(args, head, progress[i], warp_query + i * 16);
}
