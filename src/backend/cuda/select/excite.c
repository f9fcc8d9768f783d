// Squeeze-and-excite: a map of x and gates, where the gates are two dense layers on x's mean.
#include "backend/cuda/select/covering.h"
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum {
    WIDTH = 8,
    THREADS = 512,
    PORTABLE_CLUSTER = 8,
    LARGEST_CLUSTER = 16,
    MOST_WEIGHT_BYTES = 256, // in one thread's registers
    MOST_PIXEL_BYTES = 160,
    SMALL = 1 << 18, // elements
};

typedef struct excitation {
    tn_node *mean, *squeeze, *excite;
    const tn_value *x;
    int64_t channels, hidden;
} excitation;

static tn_node *dense_layer(const tn_value *value, const tn_node *reader) {
    tn_node *conv = tn_cuda_private_producer(value, TN_CONV, reader);
    return conv && tn_cuda_is_pointwise(conv) ? conv : NULL;
}

static bool find_excitation(const tn_node *map, const tn_value *gates, excitation *found) {
    tn_node *excite = dense_layer(gates, map);
    tn_node *squeeze = excite ? dense_layer(excite->inputs[0], excite) : NULL;
    tn_node *mean =
        squeeze ? tn_cuda_private_producer(squeeze->inputs[0], TN_REDUCE, squeeze) : NULL;
    if (!mean || mean->operation.expr.count ||
        mean->operation.attrs.reduce.combine != TN_COMBINE_MEAN)
        return false;
    const tn_value *x = mean->inputs[0];
    *found = (excitation){
        mean, squeeze, excite, x, x->type.dims[1]->high, squeeze->outputs[0]->type.dims[1]->high};
    const uint32_t pixel_axes = (1U << x->type.rank) - 4;
    return mean->operation.attrs.reduce.axes == pixel_axes &&
           gates->type.dims[1] == x->type.dims[1] &&
           tn_type_same_shape(&x->type, &map->outputs[0]->type) && !x->constant &&
           tn_dim_is_constant(x->type.dims[1]) && found->channels % WIDTH == 0 &&
           tn_is_contiguous(x, 1) && tn_dtype_computed_as(x->type.dtype) == TN_FLOAT32;
}

typedef struct packing {
    const tn_tensor *weights;
    tn_dtype dtype;
    int unit_axis;
    int64_t pitch;
} packing;

static void pack(const void *context, void *data) {
    const packing *p = context;
    tn_tensor packed = tn_tensor_dense(data, p->dtype, p->weights->rank, p->weights->dims);
    packed.strides[p->unit_axis] = p->pitch;
    packed.strides[1 - p->unit_axis] = 1;
    tn_tensor_copy(&packed, p->weights);
}

static void add_weights(tn_cuda_candidate *candidate, tn_cuda_kernel *kernel, const char *name,
                        packing p) {
    const size_t count = (size_t)(p.weights->dims[p.unit_axis] * p.pitch);
    tn_cuda_pointer(kernel, name,
                    tn_cuda_weights(candidate, count * tn_dtype_size(p.dtype), pack, &p, sizeof p),
                    p.dtype);
}

// The map as an epilogue whose result is the gate.
static void add_map(tn_cuda_kernel *kernel, const tn_node *map, const tn_value *gates,
                    const tn_cuda_space *space) {
    tn_term terms[TN_MAX_TERMS];
    tn_node fed = *map;
    fed.operation.expr.terms = terms;
    fed.operation.result_type = TN_FLOAT32;
    for (int i = 0; i < map->operation.expr.count; i++) {
        terms[i] = map->operation.expr.terms[i];
        if (terms[i].op == TN_OP_INPUT && map->inputs[terms[i].index] == gates)
            terms[i] = (tn_term){.op = TN_OP_RESULT, .dtype = terms[i].dtype};
    }
    tn_cuda_epilogue(kernel, "Epilogue", &fed, space);
}

static void offer_with(tn_cuda_offers *offers, const excitation *e, int slots) {
    const int64_t own = slots * WIDTH, blocks = TN_CEIL_DIV(e->channels, own);
    const int64_t lanes = THREADS / slots, units = 4 * TN_CEIL_DIV(e->hidden, 4 * lanes);
    const tn_dtype dtype = e->x->type.dtype;
    const int64_t vector_bytes = WIDTH * (int64_t)tn_dtype_size(dtype);
    if (blocks < 2 || blocks > LARGEST_CLUSTER || 2 * units * vector_bytes > MOST_WEIGHT_BYTES)
        return;

    // Each cluster reads all the weights, which with many images costs more than the steps save.
    if (e->x->type.dims[0]->typical * blocks > offers->target->processors) return;

    const tn_cuda_space space = tn_cuda_space_of(&e->x->type, 1, ~3U, 2);
    const tn_dim pixels = tn_cuda_length(offers->graph, &space, TN_ROW);
    const bool keeps = pixels->high <= MOST_PIXEL_BYTES / vector_bytes * lanes;
    const int64_t floats = blocks * TN_ROUND_UP(e->hidden, 4) + (THREADS / TN_CUDA_WARP + 1) * own;
    const tn_cuda_geometry geometry = {.grid = {tn_dim_times(e->x->type.dims[0], blocks)},
                                       .threads = THREADS,
                                       .cluster = {(int)blocks},
                                       .shared_bytes = (size_t)floats * sizeof(float) + 16};
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "excite_%d_blocks", (int)blocks);
    tn_cuda_cover(candidate, e->mean);
    tn_cuda_cover(candidate, e->squeeze);
    tn_cuda_cover(candidate, e->excite);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "excite", &geometry);
    tn_cuda_define(kernel, "SHARED_BYTES", (int64_t)geometry.shared_bytes);
    tn_cuda_define(kernel, "BLOCKS", blocks);
    tn_cuda_define(kernel, "SLOTS", slots);
    tn_cuda_define(kernel, "UNITS", units);
    tn_cuda_define(kernel, "CHANNELS", e->channels);
    tn_cuda_define(kernel, "HIDDEN", e->hidden);
    tn_cuda_define(kernel, "KEPT", keeps ? TN_CEIL_DIV(pixels->high, lanes) : 0);
    tn_cuda_number(kernel, "pixels", pixels);
    add_weights(candidate, kernel, "squeezing",
                (packing){e->squeeze->inputs[1]->constant, dtype, 0, blocks * own});
    add_weights(candidate, kernel, "exciting",
                (packing){e->excite->inputs[1]->constant, dtype, 1, blocks * own});

    const tn_cuda_space units_space = tn_cuda_space_of(&e->squeeze->outputs[0]->type, 1, 0, 2);
    const tn_cuda_space gate_space = tn_cuda_space_of(&e->excite->outputs[0]->type, 1, 0, 2);
    tn_cuda_input(kernel, "Input", e->x, &space);
    tn_cuda_inner_epilogue(kernel, "Hidden", e->squeeze, &units_space);
    tn_cuda_inner_epilogue(kernel, "Gate", e->excite, &gate_space);
    add_map(kernel, offers->node, e->excite->outputs[0], &space);
}

void tn_cuda_offer_excite(tn_cuda_offers *offers) {
    const tn_node *map = offers->node;
    excitation found;
    for (size_t i = 0; i < map->input_count && offers->target->has_clusters; i++) {
        if (!find_excitation(map, map->inputs[i], &found)) continue;
        // Untimed, it is taken on trust, and a few multiprocessors are too slow for a large image.
        if (!offers->target->is_timed && tn_type_typical_count(&found.x->type) > SMALL) return;
        const int slots = tn_cuda_power_of_two(
            TN_CEIL_DIV(found.channels, WIDTH * PORTABLE_CLUSTER), 1, TN_CUDA_WARP);
        if (found.channels <= slots * WIDTH * PORTABLE_CLUSTER) offer_with(offers, &found, slots);
        // Not every GPU can place a larger cluster, which only timing it shows.
        if (offers->target->is_timed && slots > 1) offer_with(offers, &found, slots / 2);
        return;
    }
}
