// Candidates for kernels/stem.cu.
#include "backend/cuda/select/stem.h"

#include <math.h>

#include "backend/cuda/select/cost.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum {
    THREADS = 128,
    STEP_BYTES = 64,
    PIXEL_BYTES = 8,
    MOST_TAPS = 8, // along an axis
    LONGEST_STRIDE = 4,
    MOST_WEIGHT_REGISTERS = 128,
};

static const int tiles[][2] = {{4, 16}, {8, 16}, {16, 16}, {8, 32}, {16, 32}, {28, 16}, {16, 64}};

typedef struct stem {
    const tn_product *product;
    const tn_window *window;
    int steps, warp_columns, column_warps;
} stem;

static bool is_stem(const tn_product *product, const tn_window *window) {
    bool suits = product->axes == 2 && !product->transposed && product->packed &&
                 tn_dim_is(product->batches, 1) && tn_dtype_is_half(product->operand) &&
                 product->channels->low > 0 && product->channels->high <= TN_CUDA_STEM_CHANNELS &&
                 product->columns->low > 0 && tn_dim_is_multiple(product->columns, 8);
    for (int axis = 0; axis < 2 && suits; axis++)
        suits = window->size[axis] <= MOST_TAPS && window->stride[axis] <= LONGEST_STRIDE &&
                window->dilation[axis] == 1;
    return suits;
}

static int warp_rows(const stem *s, const int *tile) {
    return s->warp_columns == 16 && tile[1] % 32 == 0 ? 32 : 16;
}

static tn_dim count_blocks(const stem *s, const int *tile) {
    const tn_dim *dims = s->product->node->outputs[0]->type.dims;
    tn_dim blocks =
        tn_dim_times(dims[0], TN_CEIL_DIV(dims[1]->low, s->warp_columns * s->column_warps));
    for (int axis = 0; axis < 2; axis++)
        blocks =
            tn_dim_mul(blocks, tn_dim_ceil_div(dims[2 + axis],
                                               tn_cuda_constant(s->product->offers, tile[axis])));
    return blocks;
}

static tn_demand demand_of(const stem *s, const int *tile) {
    const int64_t height = (tile[0] - 1) * s->window->stride[0] + s->window->size[0];
    const int64_t width =
        TN_ROUND_UP((tile[1] - 1) * s->window->stride[1], 2) + TN_ROUND_UP(s->window->size[1], 2);
    const double pixels = (double)(height * width),
                 groups = tile[0] * tile[1] / 8.0 * s->column_warps;
    const int across = s->warp_columns / 16, down = warp_rows(s, tile) / 8;
    const double finishing = 4.0 * across * (2 + tn_cuda_epilogue_cost(s->product->node));
    return (tn_demand){
        .blocks = (double)count_blocks(s, tile)->typical,
        .threads = THREADS,
        .registers = 48 + 8 * across * s->steps + 4 * down * across,
        .shared_bytes = (size_t)(height * width * PIXEL_BYTES),
        .latency = TN_MEMORY_LATENCY * (1 + ceil(pixels / THREADS / 8)),
        .instructions =
            400 + pixels / TN_CUDA_WARP * 25 + groups * (finishing + s->steps * (3 + 2 * across)),
        .arithmetic = groups * s->steps * across * 4,
        .local = pixels / 4 + groups * (4 * s->steps + 4 * across) + 32 * across * s->steps,
        .bytes = pixels * PIXEL_BYTES + groups * 16 * s->warp_columns};
}

static void offer(const stem *s, const int *tile) {
    const tn_product *product = s->product;
    const tn_demand demand = demand_of(s, tile);
    const tn_cuda_geometry geometry = {
        .grid = {count_blocks(s, tile)}, .threads = THREADS, .shared_bytes = demand.shared_bytes};
    const tn_packing packing = {.dtype = product->operand,
                                .strip = s->warp_columns * s->column_warps,
                                .line_bytes = STEP_BYTES,
                                .steps = s->steps,
                                .depth_order = TN_DEPTH_PIXEL_PAIRS,
                                .run = s->warp_columns / 8,
                                .order = TN_PACK_FRAGMENTS};
    tn_cuda_candidate *candidate = tn_cuda_offer(product->offers, "stem_%dx%d", tile[0], tile[1]);
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "stem", &geometry);
    tn_product_declare(product, 1, kernel);
    tn_product_declare_epilogue(product, kernel);
    tn_product_pack(product, &packing, candidate, kernel);
    tn_cuda_define(kernel, "TILE_HEIGHT", tile[0]);
    tn_cuda_define(kernel, "TILE_WIDTH", tile[1]);
    tn_cuda_define(kernel, "WARP_ROWS", warp_rows(s, tile));
    tn_cuda_define(kernel, "WARP_COLUMNS", s->warp_columns);
    tn_cuda_define(kernel, "COLUMN_WARPS", s->column_warps);
    tn_cuda_define(kernel, "RESIDENT", tn_resident_with_margin(product->offers->target, demand));
}

int tn_offer_stem(const tn_product *product) {
    stem s = {product, tn_product_window(product), .warp_columns = 16};
    if (!is_stem(product, s.window)) return 0;
    s.steps = (int)TN_CEIL_DIV(s.window->size[0] * TN_CEIL_DIV(s.window->size[1], 2), 4);
    while (s.warp_columns < TN_MIN(product->columns->low, 64) &&
           s.warp_columns * s.steps <= MOST_WEIGHT_REGISTERS)
        s.warp_columns *= 2;
    s.column_warps = product->columns->low > s.warp_columns ? 2 : 1;

    double cycles[TN_COUNT_OF(tiles)];
    for (size_t i = 0; i < TN_COUNT_OF(tiles); i++) {
        const tn_demand demand = demand_of(&s, tiles[i]);
        cycles[i] = tn_estimate_cycles(product->offers->target, &demand);
    }
    int offered = 0;
    for (size_t best = 0; offered < TN_CEIL_DIV(tn_candidate_quota(product->offers->target), 2) &&
                          tn_take_cheapest(cycles, TN_COUNT_OF(tiles), &best);
         offered++)
        offer(&s, tiles[best]);
    return offered;
}
