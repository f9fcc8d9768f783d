// Candidates for kernels/expansion.cu: a pointwise convolution, then a depthwise one.
#include <math.h>

#include "backend/cuda/select/cost.h"
#include "backend/cuda/select/covering.h"
#include "backend/cuda/select/depthwise.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum {
    STEP_BYTES = 64,
    MOST_TAPS = 25,
    MOST_WEIGHT_REGISTERS = 96,
    LARGEST_IMAGE = 1 << 15,
    LONGEST_STRIDE = 4,
    MOST_OFFERS = 16,
};

static const int patch_shapes[][2] = {{1, 1}, {1, 2}, {2, 2}, {2, 4}};
static const int tile_lengths[] = {2, 4, 7, 8, 10, 14, 16, 20, 28};

typedef struct pair {
    tn_product pointwise;
    const tn_product *depthwise;
    int steps;
} pair;

typedef struct tiling {
    int lengths[2]; // of a tile's outputs
    int strip, threads, warp_rows;
    tn_depthwise_patch patch;
    tn_demand demand;
    double cycles;
} tiling;

typedef struct shortlist {
    tiling tilings[MOST_OFFERS];
    int count, capacity;
} shortlist;

static bool find_pair(const tn_product *depthwise, pair *found) {
    const tn_node *node = depthwise->node;
    const tn_node *before = tn_cuda_private_producer(depthwise->input, TN_CONV, node);
    if (!before || depthwise->taps > MOST_TAPS || depthwise->batches->low % 8 != 0) return false;
    *found = (pair){tn_product_of(depthwise->offers, before), depthwise, 0};
    const tn_product *pointwise = &found->pointwise;
    bool suits = pointwise->axes == 0 && pointwise->packed &&
                 tn_dtype_is_half(pointwise->operand) &&
                 depthwise->input->type.dtype == pointwise->operand &&
                 tn_product_has_whole_chunks(pointwise) && pointwise->channels->low > 0 &&
                 pointwise->channels->high <= MOST_WEIGHT_REGISTERS * 4;
    for (int axis = 0; axis < 2; axis++) {
        const tn_dim length = depthwise->input->type.dims[2 + axis];
        suits &= tn_dim_is_constant(length) && length->low > 0 && length->low <= LARGEST_IMAGE &&
                 tn_dim_is_constant(node->params[axis]) &&
                 tn_dim_is_constant(node->outputs[0]->type.dims[2 + axis]) &&
                 tn_product_window(depthwise)->stride[axis] <= LONGEST_STRIDE;
    }
    if (suits) found->steps = (int)TN_CEIL_DIV(pointwise->channels->low * 2, STEP_BYTES);
    return suits;
}

static int64_t output_length(const pair *p, int axis) {
    return p->depthwise->node->outputs[0]->type.dims[2 + axis]->low;
}

static int64_t window_length(const pair *p, const tiling *t, int axis) {
    const tn_window *window = tn_product_window(p->depthwise);
    return (t->lengths[axis] - 1) * window->stride[axis] +
           (window->size[axis] - 1) * window->dilation[axis] + 1;
}

static int64_t blocks_in_image(const pair *p, const tiling *t) {
    return TN_CEIL_DIV(p->depthwise->batches->low, t->strip) *
           TN_CEIL_DIV(output_length(p, 0), t->lengths[0]) *
           TN_CEIL_DIV(output_length(p, 1), t->lengths[1]);
}

static void estimate(const pair *p, tiling *t) {
    const tn_product *depthwise = p->depthwise;
    const tn_dim *dims = depthwise->input->type.dims;
    const int64_t height = window_length(p, t, 0), width = window_length(p, t, 1);
    const double live = (double)(TN_MIN(height, dims[2]->low) * TN_MIN(width, dims[3]->low));
    const int warps = t->threads / TN_CUDA_WARP,
              most_down = TN_MAX(TN_MIN(8 / p->steps, 128 / t->strip), 1);
    const int down = (int)fmin(ceil(live / warps / 8), TN_MIN(most_down, 4));
    const double rounds = ceil(live / (warps * down * 8)), groups = rounds * warps * down;
    const int across = t->strip / 16, outputs = t->patch.rows * t->patch.columns;
    const double turns = ceil((double)t->lengths[0] * t->lengths[1] / outputs * t->strip /
                              t->patch.width / t->threads);
    const double finishing = 40 + 4.0 * across * (1 + tn_cuda_epilogue_cost(p->pointwise.node));
    const double blocks = (double)(dims[0]->typical * blocks_in_image(p, t));
    const double start = blocks > 2 * depthwise->offers->target->processors ? 1 : 0.2;

    t->warp_rows = 8 * down;
    t->demand = (tn_demand){
        .blocks = blocks,
        .threads = t->threads,
        .registers = 36 + p->steps * (8 * across + 4 * down) + 4 * down * across +
                     (int)depthwise->taps * t->patch.width,
        .shared_bytes = (size_t)(height * width * (2 * t->strip + TN_CHUNK_BYTES)),
        .latency = TN_MEMORY_LATENCY * (0.5 + 0.5 * rounds + start) + 100,
        .instructions =
            groups * (finishing + p->steps * (2 + 2 * across)) +
            warps * (start * 120 + turns * tn_depthwise_instructions(depthwise, &t->patch)),
        .arithmetic = groups * p->steps * 2 * across * 1.5,
        .local = groups * (8 * p->steps + 2 * across) +
                 warps * (start * 8 * p->steps * across +
                          turns * (tn_depthwise_inputs(depthwise, &t->patch) * t->patch.width / 2 +
                                   4 * outputs)),
        .bytes = 2 * (live * (double)p->pointwise.channels->low +
                      t->lengths[0] * t->lengths[1] * TN_MAX(t->strip, 24)),
        .early_bytes = t->strip * (p->steps * STEP_BYTES + 4.0 * (double)depthwise->taps)};
    t->cycles = tn_estimate_cycles(depthwise->offers->target, &t->demand);
}

// Keeps the list in order, with only the best patch for each tile and block.
static void consider(shortlist *list, const tiling *t) {
    int at = 0;
    for (const tiling *other = list->tilings; at < list->count; at++, other++)
        if (other->lengths[0] == t->lengths[0] && other->lengths[1] == t->lengths[1] &&
            other->strip == t->strip && other->threads == t->threads)
            break;
    if (at == list->capacity) at--;
    if (isinf(t->cycles) || (at < list->count && list->tilings[at].cycles <= t->cycles)) return;
    list->count = TN_MAX(list->count, at + 1);
    for (; at > 0 && list->tilings[at - 1].cycles > t->cycles; at--)
        list->tilings[at] = list->tilings[at - 1];
    list->tilings[at] = *t;
}

static void consider_tile(const pair *p, int height, int width, shortlist *list) {
    for (size_t i = 0; i < TN_COUNT_OF(patch_shapes); i++) {
        tiling t = {
            .lengths = {height, width},
            .patch = {patch_shapes[i][0], patch_shapes[i][1], p->depthwise->taps > 9 ? 2 : 4}};
        for (int axis = 0; axis < 2; axis++) {
            const int unit = patch_shapes[i][axis] * (int)tn_depthwise_spacing(p->depthwise, axis);
            const int length = (int)TN_MIN(t.lengths[axis], TN_MAX(output_length(p, axis), 1));
            t.lengths[axis] = TN_ROUND_UP(length, unit);
        }
        for (t.strip = 16; t.strip <= 64 && t.strip / 2 * p->steps <= MOST_WEIGHT_REGISTERS;
             t.strip *= 2)
            for (t.threads = 128; t.threads <= 512; t.threads *= 2) {
                estimate(p, &t);
                consider(list, &t);
            }
    }
}

static void offer(const pair *p, const tiling *t) {
    tn_cuda_offers *offers = p->depthwise->offers;
    const tn_product *pointwise = &p->pointwise;
    const tn_dim *dims = p->depthwise->input->type.dims, *padding = p->depthwise->node->params;
    tn_cuda_candidate *candidate =
        tn_cuda_offer(offers, "expansion_%dx%dx%d_p%dx%d_t%d", t->lengths[0], t->lengths[1],
                      t->strip, t->patch.rows, t->patch.columns, t->threads);
    tn_cuda_cover(candidate, p->depthwise->input->producer);
    const tn_cuda_geometry geometry = {.grid = {tn_dim_times(dims[0], blocks_in_image(p, t))},
                                       .threads = t->threads,
                                       .shared_bytes = t->demand.shared_bytes};
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "expansion", &geometry);
    const tn_packing packing = {.dtype = pointwise->operand,
                                .strip = t->strip,
                                .line_bytes = STEP_BYTES,
                                .steps = p->steps,
                                .run = t->strip / 8,
                                .order = TN_PACK_FRAGMENTS};
    tn_product_declare(pointwise, STEP_BYTES / 2, kernel);
    tn_product_pack(pointwise, &packing, candidate, kernel);
    tn_cuda_inner_epilogue(kernel, "Expanded", pointwise->node, &pointwise->output_space);
    tn_depthwise_declare(p->depthwise, &t->patch, candidate, kernel);
    tn_cuda_define(kernel, "STEPS", p->steps);
    tn_cuda_define(kernel, "STRIP", t->strip);
    tn_cuda_define(kernel, "WARP_ROWS", t->warp_rows);
    tn_cuda_define(kernel, "TILE_HEIGHT", t->lengths[0]);
    tn_cuda_define(kernel, "TILE_WIDTH", t->lengths[1]);
    tn_cuda_define(kernel, "INPUT_HEIGHT", dims[2]->low);
    tn_cuda_define(kernel, "INPUT_WIDTH", dims[3]->low);
    tn_cuda_define(kernel, "PADDING_ABOVE", padding[0]->low);
    tn_cuda_define(kernel, "PADDING_LEFT", padding[1]->low);
    tn_cuda_define(kernel, "RESIDENT", tn_resident_with_margin(offers->target, t->demand));
}

void tn_offer_expansion(const tn_product *depthwise) {
    pair p;
    if (!find_pair(depthwise, &p)) return;
    shortlist list = {.capacity = TN_CEIL_DIV(tn_candidate_quota(depthwise->offers->target), 2)};
    list.capacity = TN_MIN(list.capacity, MOST_OFFERS);
    for (size_t i = 0; i < TN_COUNT_OF(tile_lengths); i++)
        for (size_t j = i; j < TN_COUNT_OF(tile_lengths); j++)
            consider_tile(&p, tile_lengths[i], tile_lengths[j], &list);
    for (int i = 0; i < list.count; i++) offer(&p, &list.tilings[i]);
}
