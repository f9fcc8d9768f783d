#include "backend/cuda/select/attention.h"

#include <math.h>

#include "backend/cuda/select/families.h"
#include "ir/build.h"

enum { LONGEST_ROW = 256, GENERAL_THREADS = 128, GENERAL_LINE_BYTES = 256 };

const tn_dim *tn_attention_dims(const tn_cuda_offers *offers, int input) {
    return offers->node->inputs[input]->type.dims;
}

static tn_cuda_space space_of(const tn_type *type) {
    return tn_cuda_space_of(type, 1 | 2, 4, 8);
}

tn_dim tn_attention_tiles(const tn_cuda_offers *offers, int tile_queries) {
    const tn_dim *dims = tn_attention_dims(offers, TN_QUERIES);
    return tn_dim_mul(tn_dim_mul(dims[0], dims[1]),
                      tn_dim_ceil_div(dims[2], tn_dim_in(offers->graph, tile_queries)));
}

void tn_attention_declare(const tn_cuda_offers *offers, int tile_queries, tn_cuda_kernel *kernel) {
    static const char *const names[] = {"Queries", "Keys", "Values", "Mask"};
    const tn_node *node = offers->node;
    const tn_attention_attrs *attrs = &node->operation.attrs.attention;
    const tn_dim *queries = tn_attention_dims(offers, TN_QUERIES),
                 *values = tn_attention_dims(offers, TN_VALUES);
    tn_cuda_define(kernel, "TILE_QUERIES", tile_queries);
    tn_cuda_define(kernel, "CAUSAL", attrs->causal);
    tn_cuda_define_flag(kernel, "HAS_MASK", node->operation.own_inputs > TN_MASK);
    tn_cuda_number(kernel, "queries", queries[2]);
    tn_cuda_number(kernel, "depth", queries[3]);
    tn_cuda_number(kernel, "keys", values[2]);
    tn_cuda_number(kernel, "columns", values[3]);
    tn_cuda_number(kernel, "heads_in_group", tn_dim_div(queries[1], values[1]));
    tn_cuda_number(kernel, "causal_offset",
                   attrs->causal ? node->params[0] : tn_dim_in(offers->graph, 0));
    tn_cuda_real(kernel, "scale", attrs->scale);

    tn_type scores = node->inputs[TN_QUERIES]->type;
    scores.dims[3] = values[2];
    for (uint32_t i = 0; i < node->operation.own_inputs; i++) {
        const tn_cuda_space space = space_of(i == TN_MASK ? &scores : &node->inputs[i]->type);
        tn_cuda_input(kernel, names[i], node->inputs[i], &space);
    }
    const tn_cuda_space space = space_of(&node->outputs[0]->type);
    tn_cuda_epilogue(kernel, "Epilogue", node, &space);
}

static void offer_general(tn_cuda_offers *offers, int tile_queries) {
    const int span = GENERAL_LINE_BYTES / (int)tn_dtype_size(offers->node->operation.result_type);
    const tn_dim strips =
        tn_dim_ceil_div(tn_attention_dims(offers, TN_VALUES)[3], tn_dim_in(offers->graph, span));
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_mul(tn_attention_tiles(offers, tile_queries), strips)},
        .threads = GENERAL_THREADS,
        .shared_bytes = 2 * (size_t)(tile_queries + span) * (GENERAL_LINE_BYTES + TN_CHUNK_BYTES)};
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "general_attention_%d", tile_queries);
    tn_attention_declare(offers, tile_queries,
                         tn_cuda_add_kernel(candidate, "attention_general", &geometry));
}

static bool suits_tensor_cores(const tn_cuda_offers *offers) {
    const tn_dtype dtype = offers->node->inputs[TN_QUERIES]->type.dtype;
    bool suits = dtype == TN_FLOAT16 || (dtype == TN_BFLOAT16 && offers->target->oldest >= 80);
    for (int i = TN_QUERIES; i <= TN_VALUES; i++) {
        const tn_value *value = offers->node->inputs[i];
        const tn_cuda_space space = space_of(&value->type);
        const tn_dim length = value->type.dims[3];
        suits &= value->type.dtype == dtype && tn_dim_is_constant(length) && length->low > 0 &&
                 length->low <= LONGEST_ROW &&
                 tn_cuda_vector_width(offers->graph, value, &space) == TN_CHUNK_BYTES / 2;
    }
    return suits && isfinite(offers->node->operation.attrs.attention.scale) &&
           tn_attention_dims(offers, TN_QUERIES)[3] == tn_attention_dims(offers, TN_KEYS)[3];
}

void tn_cuda_offer_attention(tn_cuda_offers *offers) {
    if (suits_tensor_cores(offers)) {
        // Warpgroups are the likelier winners only where there is enough to fill the GPU.
        const bool fills = tn_attention_tiles(offers, 64)->typical >= offers->target->processors;
        if (fills) tn_offer_warpgroup_attention(offers);
        const int offered = tn_offer_tensor_attention(offers);
        if (!fills) tn_offer_warpgroup_attention(offers);
        if (offered > 0) return;
    }
    const bool is_large = tn_attention_tiles(offers, 32)->typical >= offers->target->processors;
    offer_general(offers, is_large ? 32 : 8);
    offer_general(offers, 16);
}
