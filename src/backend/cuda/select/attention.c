// Candidates for kernels/attention_tensor.cu and kernels/attention_general.cu.
#include <math.h>

#include "backend/cuda/select/cost.h"
#include "backend/cuda/select/families.h"
#include "base/checked.h"
#include "ir/build.h"

enum { QUERIES, KEYS, VALUES, MASK };
enum { CHUNK_BYTES = 16, LONGEST_ROW = 256, GENERAL_THREADS = 128, GENERAL_LINE_BYTES = 256 };

enum { RING_BYTES = 48 << 10, MOST_STAGES = 4 };

typedef struct schedule {
    int warp_queries, warps, warp_keys, slices, stages;
    tn_demand demand;
    double cycles;
} schedule;

static const int warp_queries[] = {16, 32}, warps[] = {1, 2, 4, 7, 8};
static const int warp_keys[] = {16, 32, 48, 64}, slices[] = {1, 2, 4};

static const tn_dim *dims_of(const tn_cuda_offers *offers, int input) {
    return offers->node->inputs[input]->type.dims;
}

static tn_cuda_space space_of(const tn_type *type) {
    return tn_cuda_space_of(type, 1 | 2, 4, 8);
}

static tn_dim count_tiles(const tn_cuda_offers *offers, int tile_queries) {
    const tn_dim *dims = dims_of(offers, QUERIES);
    return tn_dim_mul(tn_dim_mul(dims[0], dims[1]),
                      tn_dim_ceil_div(dims[2], tn_dim_in(offers->graph, tile_queries)));
}

static void declare(const tn_cuda_offers *offers, int tile_queries, tn_cuda_kernel *kernel) {
    static const char *const names[] = {"Queries", "Keys", "Values", "Mask"};
    const tn_node *node = offers->node;
    const tn_attention_attrs *attrs = &node->operation.attrs.attention;
    const tn_dim *queries = dims_of(offers, QUERIES), *values = dims_of(offers, VALUES);
    tn_cuda_define(kernel, "TILE_QUERIES", tile_queries);
    tn_cuda_define(kernel, "CAUSAL", attrs->causal);
    tn_cuda_define_flag(kernel, "HAS_MASK", node->operation.own_inputs > MASK);
    tn_cuda_number(kernel, "queries", queries[2]);
    tn_cuda_number(kernel, "depth", queries[3]);
    tn_cuda_number(kernel, "keys", values[2]);
    tn_cuda_number(kernel, "columns", values[3]);
    tn_cuda_number(kernel, "heads_in_group", tn_dim_div(queries[1], values[1]));
    tn_cuda_number(kernel, "causal_offset",
                   attrs->causal ? node->params[0] : tn_dim_in(offers->graph, 0));
    tn_cuda_real(kernel, "scale", attrs->scale);

    tn_type scores = node->inputs[QUERIES]->type;
    scores.dims[3] = values[2];
    for (uint32_t i = 0; i < node->operation.own_inputs; i++) {
        const tn_cuda_space space = space_of(i == MASK ? &scores : &node->inputs[i]->type);
        tn_cuda_input(kernel, names[i], node->inputs[i], &space);
    }
    const tn_cuda_space space = space_of(&node->outputs[0]->type);
    tn_cuda_epilogue(kernel, "Epilogue", node, &space);
}

static void offer_general(tn_cuda_offers *offers, int tile_queries) {
    const int span = GENERAL_LINE_BYTES / (int)tn_dtype_size(offers->node->operation.result_type);
    const tn_dim strips =
        tn_dim_ceil_div(dims_of(offers, VALUES)[3], tn_dim_in(offers->graph, span));
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_mul(count_tiles(offers, tile_queries), strips)},
        .threads = GENERAL_THREADS,
        .shared_bytes = 2 * (size_t)(tile_queries + span) * (GENERAL_LINE_BYTES + CHUNK_BYTES)};
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "general_attention_%d", tile_queries);
    declare(offers, tile_queries, tn_cuda_add_kernel(candidate, "attention_general", &geometry));
}

static bool suits_tensor_cores(const tn_cuda_offers *offers) {
    const tn_dtype dtype = offers->node->inputs[QUERIES]->type.dtype;
    bool suits = dtype == TN_FLOAT16 || (dtype == TN_BFLOAT16 && offers->target->oldest >= 80);
    for (int i = QUERIES; i <= VALUES; i++) {
        const tn_value *value = offers->node->inputs[i];
        const tn_cuda_space space = space_of(&value->type);
        const tn_dim length = value->type.dims[3];
        suits &= value->type.dtype == dtype && tn_dim_is_constant(length) && length->low > 0 &&
                 length->low <= LONGEST_ROW &&
                 tn_cuda_vector_width(offers->graph, value, &space) == CHUNK_BYTES / 2;
    }
    return suits && isfinite(offers->node->operation.attrs.attention.scale) &&
           dims_of(offers, QUERIES)[3] == dims_of(offers, KEYS)[3];
}

static void estimate(const tn_cuda_offers *offers, schedule *s) {
    const tn_dim keys = dims_of(offers, KEYS)[2];
    const int depth = (int)TN_ROUND_UP(dims_of(offers, KEYS)[3]->low, 32);
    const int columns = (int)TN_ROUND_UP(dims_of(offers, VALUES)[3]->low, 16);
    const int down = s->warp_queries / 16, round_keys = s->warp_keys * s->slices;
    const double rounds = ceil((double)keys->typical / round_keys),
                 all_warps = s->warps * s->slices;
    const double loads = s->warp_keys / 16.0 * (depth + columns) / 16;
    const int stage = round_keys * (4 * CHUNK_BYTES * (depth / 32 | 1) + 2 * columns + CHUNK_BYTES);
    const int64_t useful = TN_MAX(TN_CEIL_DIV(keys->high, round_keys), 1);
    s->stages = (int)TN_MIN(useful, TN_MAX(TN_MIN(RING_BYTES / stage, MOST_STAGES), 2));
    const int slots = 32 * s->warps * (s->slices - 1) * (CHUNK_BYTES + 2 * columns);

    s->demand = (tn_demand){
        .blocks = (double)count_tiles(offers, s->warps * s->warp_queries)->typical,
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
    const tn_cuda_geometry geometry = {.grid = {count_tiles(offers, tile_queries)},
                                       .threads = s->demand.threads,
                                       .shared_bytes = s->demand.shared_bytes};
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "attention_%dx%d_w%d_k%d", tile_queries,
                                                 s->warp_keys, s->warp_queries, s->slices);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "attention_tensor", &geometry);
    tn_cuda_define(kernel, "WARP_QUERIES", s->warp_queries);
    tn_cuda_define(kernel, "WARP_KEYS", s->warp_keys);
    tn_cuda_define(kernel, "STAGES", s->stages);
    tn_cuda_define(kernel, "HOLDS_ALL",
                   dims_of(offers, KEYS)[2]->high <= s->stages * s->warp_keys * s->slices);
    tn_cuda_define(kernel, "SLICES", s->slices);
    tn_cuda_define(kernel, "RESIDENT", tn_resident_with_margin(offers->target, s->demand));
    declare(offers, tile_queries, kernel);
}

static int offer_on_tensor_cores(tn_cuda_offers *offers) {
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
    for (; offered < tn_candidate_quota(offers->target); offered++) {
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

void tn_cuda_offer_attention(tn_cuda_offers *offers) {
    if (suits_tensor_cores(offers) && offer_on_tensor_cores(offers) > 0) return;
    const bool is_large = count_tiles(offers, 32)->typical >= offers->target->processors;
    offer_general(offers, is_large ? 32 : 8);
    offer_general(offers, 16);
}
