// Candidates for kernels/attention_tensor.cu.
#include <math.h>

#include "backend/cuda/select/attention.h"
#include "base/checked.h"

enum { RING_BYTES = 48 << 10, MOST_STAGES = 4 };

typedef struct schedule {
    int warp_queries, warps, warp_keys, slices, stages;
    tn_demand demand;
    double cycles;
} schedule;

static const int warp_queries[] = {16, 32}, warps[] = {1, 2, 4, 7, 8};
static const int warp_keys[] = {16, 32, 48, 64}, slices[] = {1, 2, 4};

static void estimate(const tn_cuda_offers *offers, schedule *s) {
    const tn_dim keys = tn_attention_dims(offers, TN_KEYS)[2];
    const int depth = (int)TN_ROUND_UP(tn_attention_dims(offers, TN_KEYS)[3]->low, 32);
    const int columns = (int)TN_ROUND_UP(tn_attention_dims(offers, TN_VALUES)[3]->low, 16);
    const int down = s->warp_queries / 16, round_keys = s->warp_keys * s->slices;
    const double rounds = ceil((double)tn_planned_length(keys) / round_keys),
                 all_warps = s->warps * s->slices;
    const double loads = s->warp_keys / 16.0 * (depth + columns) / 16;
    const int stage =
        round_keys * (4 * TN_CHUNK_BYTES * (depth / 32 | 1) + 2 * columns + TN_CHUNK_BYTES);
    const int64_t useful = TN_MAX(TN_CEIL_DIV(keys->high, round_keys), 1);
    s->stages = (int)TN_MIN(useful, TN_MAX(TN_MIN(RING_BYTES / stage, MOST_STAGES), 2));
    const int slots = 32 * s->warps * (s->slices - 1) * (TN_CHUNK_BYTES + 2 * columns);

    s->demand = (tn_demand){
        .blocks = (double)tn_planned_length(tn_attention_tiles(offers, s->warps * s->warp_queries)),
        .threads = 32 * s->warps * s->slices,
        .registers = 40 + down * (depth / 4 + columns / 2 + s->warp_keys / 2),
        .shared_bytes = (size_t)TN_MAX(s->stages * stage, slots),
        .latency =
            TN_MEMORY_LATENCY + (300 + 20 * s->warp_keys * down) * rounds + 150 * (s->slices - 1),
        .instructions = all_warps * rounds *
                        (60 + loads * (1 + 2 * down) + down * (3.5 * s->warp_keys + columns / 2.0)),
        .arithmetic = ceil(all_warps / 4) * rounds * loads * 2 * down * 6,
        .local = all_warps * rounds * loads * 4 + rounds * stage / 128,
        .bytes = rounds * stage};
    s->cycles = s->demand.threads > 32 && s->demand.threads <= 512
                    ? tn_estimate_cycles(offers->target, &s->demand)
                    : INFINITY;
}

static void offer_tensor(tn_cuda_offers *offers, const schedule *s) {
    const int tile_queries = s->warps * s->warp_queries;
    const tn_cuda_geometry geometry = {.grid = {tn_attention_tiles(offers, tile_queries)},
                                       .threads = s->demand.threads,
                                       .shared_bytes = s->demand.shared_bytes};
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "attention_%dx%d_w%d_k%d", tile_queries,
                                                 s->warp_keys, s->warp_queries, s->slices);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "attention_tensor", &geometry);
    tn_cuda_define(kernel, "WARP_QUERIES", s->warp_queries);
    tn_cuda_define(kernel, "WARP_KEYS", s->warp_keys);
    tn_cuda_define(kernel, "STAGES", s->stages);
    tn_cuda_define(kernel, "HOLDS_ALL",
                   tn_attention_dims(offers, TN_KEYS)[2]->high <=
                       s->stages * s->warp_keys * s->slices);
    tn_cuda_define(kernel, "SLICES", s->slices);
    tn_cuda_define(kernel, "RESIDENT", tn_resident_with_margin(offers->target, s->demand));
    tn_attention_declare(offers, tile_queries, kernel);
}

int tn_offer_tensor_attention(tn_cuda_offers *offers) {
    schedule all[TN_COUNT_OF(warp_queries) * TN_COUNT_OF(warps) * TN_COUNT_OF(warp_keys) *
                 TN_COUNT_OF(slices)];
    schedule *end = all;
    for (size_t q = 0; q < TN_COUNT_OF(warp_queries); q++)
        for (size_t w = 0; w < TN_COUNT_OF(warps); w++)
            for (size_t k = 0; k < TN_COUNT_OF(warp_keys); k++)
                for (size_t s = 0; s < TN_COUNT_OF(slices); s++) {
                    *end = (schedule){.warp_queries = warp_queries[q],
                                      .warps = warps[w],
                                      .warp_keys = warp_keys[k],
                                      .slices = slices[s]};
                    estimate(offers, end++);
                }

    int offered = 0;
    for (; offered < TN_CEIL_DIV(tn_candidate_quota(offers->target) * 2, 3); offered++) {
        schedule *best = all;
        for (schedule *s = all; s < end; s++)
            if (s->cycles < best->cycles) best = s;
        if (isinf(best->cycles)) break;
        offer_tensor(offers, best);
        best->cycles = INFINITY;
        for (schedule *s = all; s < end; s++)
            if (s->warps == best->warps && s->warp_queries == best->warp_queries) s->cycles *= 1.1;
    }
    return offered;
}
