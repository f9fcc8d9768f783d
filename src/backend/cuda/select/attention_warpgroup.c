// Candidates for kernels/attention_warpgroup.cu.
#include <math.h>

#include "backend/cuda/select/attention.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum {
    GROUP_QUERIES = 64,
    GROUP_THREADS = 128,
    MOST_GROUPS = 3,
    MOST_STAGES = 4,
    BARRIER_BYTES = 1024
};

static const int round_lengths[] = {48, 64, 80, 112, 128};

typedef struct schedule {
    int groups, round_keys, stages;
    tn_demand demand;
} schedule;

static int depth_of(const tn_cuda_offers *offers) {
    return (int)tn_attention_dims(offers, TN_KEYS)[3]->low;
}

static int line_bytes(const tn_cuda_offers *offers) {
    return TN_MIN(2 * depth_of(offers), 128);
}

static bool map_input(const tn_cuda_offers *offers, int input, int rows, tn_cuda_tensor_map *map) {
    const tn_value *value = offers->node->inputs[input];
    *map = (tn_cuda_tensor_map){.dtype = value->type.dtype,
                                .rank = 4,
                                .dims = {value->type.dims[3]},
                                .box = {line_bytes(offers) / 2, rows, 1, 1},
                                .swizzle = line_bytes(offers)};
    bool fits = !value->constant;
    for (int i = 1; i < 4 && fits; i++) {
        map->dims[i] = value->type.dims[3 - i];
        map->strides[i] = map->dims[i]->high <= 1 ? map->dims[0] : value->place.strides[3 - i];
        fits = map->dims[i]->high <= INT32_MAX && map->strides[i]->low > 0 &&
               tn_dim_is_multiple(map->strides[i], 8);
    }
    return fits;
}

static bool serves(const tn_cuda_offers *offers) {
    const tn_dim *queries = tn_attention_dims(offers, TN_QUERIES);
    const tn_dim *keys = tn_attention_dims(offers, TN_KEYS),
                 *values = tn_attention_dims(offers, TN_VALUES);
    const int depth = depth_of(offers);
    bool fits = offers->target->oldest == 90 && offers->target->newest == 90 &&
                (depth == 32 || depth == 64 || depth == 128) && values[3] == keys[3] &&
                keys[2]->low > 0 && values[2]->low > 0 && queries[2]->typical > GROUP_QUERIES / 2;
    tn_cuda_tensor_map map;
    for (int input = TN_QUERIES; input <= TN_VALUES; input++)
        fits = fits && map_input(offers, input, 1, &map);
    return fits;
}

static schedule schedule_of(const tn_cuda_offers *offers, int groups, int round_keys) {
    const tn_dim keys = tn_attention_dims(offers, TN_KEYS)[2];
    const int depth = depth_of(offers), stage_bytes = 4 * round_keys * depth;
    const int fixed_bytes = 2 * groups * GROUP_QUERIES * depth + BARRIER_BYTES;
    const double rounds = ceil((double)tn_planned_length(keys) / round_keys);
    const double scores = offers->node->operation.own_inputs > TN_MASK ? 4 : 2.5;
    schedule s = {
        groups, round_keys,
        .demand = {
            .blocks = (double)tn_planned_length(tn_attention_tiles(offers, groups * GROUP_QUERIES)),
            .threads = groups * GROUP_THREADS,
            .registers = 32 + depth / 2 + round_keys * 3 / 4,
            .latency = 3 * TN_MEMORY_LATENCY + (400 + 4 * round_keys) * rounds,
            .instructions =
                4 * groups * (200 + 3 * depth + rounds * (80 + scores * round_keys + depth / 2.0)),
            .arithmetic = groups * rounds * round_keys * depth / 16.0,
            .bytes = 2 * fixed_bytes + rounds * stage_bytes}};

    // The ring takes what shared memory the blocks that registers allow leave free.
    const int resident = tn_resident_with_margin(offers->target, s.demand);
    const int room = (int)offers->target->shared_limit / resident - 1024 - fixed_bytes;
    s.stages = (int)TN_MIN(TN_CEIL_DIV(keys->high, round_keys),
                           TN_MAX(TN_MIN(room / stage_bytes, MOST_STAGES), 2));
    s.demand.shared_bytes = (size_t)fixed_bytes + (size_t)(s.stages * stage_bytes);
    return s;
}

static void offer(tn_cuda_offers *offers, const schedule *s) {
    static const char *const names[] = {"query_map", "key_map", "value_map"};
    const int tile_queries = s->groups * GROUP_QUERIES;
    const tn_dim *keys = tn_attention_dims(offers, TN_KEYS);
    const tn_cuda_geometry geometry = {.grid = {tn_attention_tiles(offers, tile_queries)},
                                       .threads = s->demand.threads,
                                       .shared_bytes = s->demand.shared_bytes,
                                       .needs_sm_90a = true};
    tn_cuda_candidate *candidate =
        tn_cuda_offer(offers, "warpgroup_attention_%dx%d", tile_queries, s->round_keys);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "attention_warpgroup", &geometry);
    tn_cuda_define(kernel, "WARP_KEYS", s->round_keys);
    tn_cuda_define(kernel, "STAGES", s->stages);
    tn_cuda_define(kernel, "HOLDS_ALL", keys[2]->high <= s->stages * s->round_keys);
    tn_cuda_define(kernel, "LINE_BYTES", line_bytes(offers));
    tn_cuda_define(kernel, "SHARED_BYTES", (int64_t)geometry.shared_bytes);
    tn_cuda_define(kernel, "RESIDENT", tn_resident_with_margin(offers->target, s->demand));
    tn_cuda_number(kernel, "groups", keys[1]);
    tn_attention_declare(offers, tile_queries, kernel);
    for (int input = TN_QUERIES; input <= TN_VALUES; input++) {
        tn_cuda_tensor_map map;
        map_input(offers, input, input == TN_QUERIES ? tile_queries : s->round_keys, &map);
        tn_cuda_map_tensor(kernel, names[input],
                           tn_cuda_operand_of(candidate, offers->node->inputs[input], false), &map);
    }
}

void tn_offer_warpgroup_attention(tn_cuda_offers *offers) {
    if (!serves(offers)) return;
    schedule all[MOST_GROUPS * TN_COUNT_OF(round_lengths)];
    double cycles[TN_COUNT_OF(all)];
    for (size_t i = 0; i < TN_COUNT_OF(all); i++) {
        all[i] = schedule_of(offers, (int)(i % MOST_GROUPS) + 1, round_lengths[i / MOST_GROUPS]);
        cycles[i] = tn_estimate_cycles(offers->target, &all[i].demand);
    }
    int left = TN_CEIL_DIV(tn_candidate_quota(offers->target), 2);
    for (size_t best = 0; left > 0 && tn_take_cheapest(cycles, TN_COUNT_OF(all), &best); left--)
        offer(offers, &all[best]);
}
