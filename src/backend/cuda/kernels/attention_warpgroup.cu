// Attention on Hopper's warpgroup instructions. Each warpgroup takes 64 queries, and all share the
// keys and values, which bulk copies bring in rounds of WARP_KEYS to a ring of STAGES buffers.
//
// Nothing overlaps within a warpgroup: the others on the multiprocessor fill the gaps.
#include "attention_fragments.cuh"

#include "ptx_warpgroup.cuh"

static_assert(Arguments::depth == Arguments::columns, "one size of line serves all three");
constexpr int LINE = LINE_BYTES / sizeof(Operand), PANELS = Arguments::depth / LINE;

// Rows that are longer than a line are cut into panels.
template <int ROWS> struct alignas(1024) Panels {
    uint8 lines[PANELS][ROWS][LINE_BYTES];

    __device__ void copy(const TensorMap &map, Index row, Index head, Index heads,
                         Barrier &barrier) {
#pragma unroll
        for (int panel = 0; panel < PANELS; panel++)
            copy_box(lines[panel], map, panel * LINE, row, head % heads, head / heads, &barrier);
    }

    // The rows from `row` on, 16 deep from `position`.
    __device__ uint64 operand(int row, int position) const {
        return advance_operand(describe_operand<LINE_BYTES>(lines[0][row]),
                               position / LINE * sizeof lines[0] +
                                   position % LINE * sizeof(Operand));
    }
};

struct Shared {
    Panels<TILE_QUERIES> queries;
    Panels<WARP_KEYS> keys[STAGES], values[STAGES];
    Barrier has_queries, has_round[STAGES];
};
static_assert(sizeof(Shared) <= SHARED_BYTES);

__device__ void copy_round(const Arguments &args, const Head &head, int stage, Index key) {
    if (key >= head.key_count) return;
    Shared &shared = *shared_memory<Shared>();
    shared.has_round[stage].arrive_expecting(2 * sizeof shared.keys[0].lines);
    shared.keys[stage].copy(args.key_map, key, head.group, args.groups, shared.has_round[stage]);
    shared.values[stage].copy(args.value_map, key, head.group, args.groups,
                              shared.has_round[stage]);
}

__device__ void begin_copies(const Arguments &args, const Head &head) {
    Shared &shared = *shared_memory<Shared>();
    shared.has_queries.arrive_expecting(sizeof shared.queries.lines);
    shared.queries.copy(args.query_map, head.first_query, head.number,
                        args.groups * args.heads_in_group, shared.has_queries);
#pragma unroll
    for (int stage = 0; stage < STAGES; stage++) copy_round(args, head, stage, stage * WARP_KEYS);
}

__device__ void multiply_keys(Scores &scores, int first_query, int stage) {
    const Shared &shared = *shared_memory<Shared>();
    pin(scores);
    begin_products();
#pragma unroll
    for (int position = 0; position < Arguments::depth; position += 16)
        issue_product<Operand, false>(scores, shared.queries.operand(first_query, position),
                                      shared.keys[stage].operand(0, position));
    commit_products();
    await_products<0>();
    pin(scores);
}

__device__ void add_values(Progress &progress, const Scores &scores, int stage) {
    const auto &lines = shared_memory<Shared>()->values[stage].lines;
    const uint64 values = describe_operand<LINE_BYTES>(lines, 8 * LINE_BYTES, sizeof lines[0]);
    uint4 weights[WARP_KEYS / 16];
#pragma unroll
    for (int step = 0; step < WARP_KEYS / 16; step++) {
        weights[step] = pack_weights(scores, step);
        settle(weights[step].x), settle(weights[step].y), settle(weights[step].z),
            settle(weights[step].w);
    }
    pin(progress.sums);
    begin_products();
#pragma unroll
    for (int step = 0; step < WARP_KEYS / 16; step++)
        issue_product<Operand>(progress.sums, weights[step],
                               advance_operand(values, step * 16 * LINE_BYTES));
    commit_products();
    await_products<0>();
    pin(progress.sums);
}

KERNEL_FITTING(attention_warpgroup, RESIDENT) {
    Shared &shared = *shared_memory<Shared>();
    const Head head = find_head(args, blockIdx.x);
    const unsigned warp = __shfl_sync(ALL_LANES, threadIdx.x / WARP, 0); // provably uniform
    const Index query = head.first_query + warp * 16;
    if (threadIdx.x == 0) {
        shared.has_queries.start(1);
        for (Barrier &barrier : shared.has_round) barrier.start(1);
        publish_barriers();
        prefetch_map(args.query_map), prefetch_map(args.key_map), prefetch_map(args.value_map);
    }
    __syncthreads();
    await_inputs();
    if (warp == 0 && elect_one()) begin_copies(args, head);
    __syncwarp();

    Progress progress;
    shared.has_queries.wait(0);
#pragma unroll 1
    for (Index key = 0; key < head.key_count; key += WARP_KEYS) {
        const unsigned round = Natural(key) / WARP_KEYS, stage = round % STAGES;
        shared.has_round[stage].wait(round / STAGES % 2);
        Scores scores = {};
        multiply_keys(scores, warp / 4 * 64, stage);
        if (query < args.queries) {
            settle_scores(args, head, scores, query, key);
            progress.weigh(scores);
        }
        add_values(progress, scores, stage);
        if (!HOLDS_ALL && key + STAGES * WARP_KEYS < head.key_count) {
            __syncthreads();
            if (warp == 0 && elect_one()) copy_round(args, head, stage, key + STAGES * WARP_KEYS);
            __syncwarp();
        }
    }
    store(args, head, progress, query);
}
