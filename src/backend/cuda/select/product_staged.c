// Schedules for kernels/product_staged.cu, on tensor cores and on CUDA cores.
#include <math.h>

#include "backend/cuda/select/schedule.h"
#include "base/checked.h"

enum { LINE_BYTES = 128, MOST_STAGES = 9, LONGEST_RING = 4, MMA_CYCLES = 8 };

static int line_length(const tn_product *product) {
    return LINE_BYTES / (int)tn_dtype_size(product->operand);
}

// A convolution's weights must be packed.
static bool can_stage(const tn_product *product) {
    return product->packed || product->axes == 0;
}

static bool serves_on_tensor_cores(const tn_product *product) {
    if (tn_product_is_quantised(product)) return !product->has_zero_points;
    return can_stage(product) && tn_product_has_short_floats(product);
}

static bool serves_on_cuda_cores(const tn_product *product) {
    return can_stage(product) && product->operand == TN_FLOAT32;
}

static bool is_scalar(const tn_schedule *schedule) {
    return schedule->tiling == &tn_scalar_tiling;
}

// Tensor cores can transpose only 16-bit elements as they load them.
static bool lines_run_by_columns(const tn_product *product, const tn_schedule *schedule) {
    if (is_scalar(schedule)) return true;
    const int depth_axis = product->second_space.axes[TN_ROW][0];
    return !product->packed && tn_dtype_is_half(product->operand) &&
           !tn_dim_is(tn_cuda_stride(product->offers->graph, product->second, depth_axis), 1);
}

static void estimate(const tn_product *product, const tn_schedule *s, tn_demand *demand) {
    const double warps = s->workers / 32.0, steps = (double)s->steps;
    const double copies = (s->rows + s->columns) / 4.0 * s->slices;
    const double gathers = (double)tn_product_chunk(product) / product->gather;
    const double ahead = s->stages == s->steps ? steps : s->stages - 1;
    const double early = product->packed ? ahead / steps : 0;
    const double weight_bytes = steps * s->slices * s->columns * LINE_BYTES;
    const double loads = is_scalar(s) ? 2.0 * s->warp_rows + s->warp_columns
                                      : (s->warp_rows + s->warp_columns) / 4.0;
    const double products = s->warp_rows * s->warp_columns / (is_scalar(s) ? 1.0 : 32.0);

    demand->latency = TN_MEMORY_LATENCY * (gathers > 1 ? steps : ceil(steps / ahead)) + 80 * steps;
    demand->instructions =
        steps * (warps * (30 + loads + products) + copies * gathers * (product->axes ? 7 : 4));
    demand->arithmetic = is_scalar(s) ? 0 : ceil(warps / 4) * steps * products * MMA_CYCLES;
    demand->local = steps * (warps * loads * (is_scalar(s) ? 2 : 4) + copies * 4 * gathers);
    demand->bytes = (product->taps > 1 ? 0.6 : 1) * steps * s->slices * s->rows * LINE_BYTES +
                    (1 - early) * weight_bytes;
    demand->early_bytes = early * weight_bytes;
}

static void complete(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const int parts = schedule.slices * schedule.cluster;
    const int64_t all_steps = TN_CEIL_DIV(TN_MAX(product->depth->typical, 1), line_length(product));
    const int row_copies = TN_CEIL_DIV(schedule.rows * 8 * schedule.slices, schedule.workers);
    const bool whole = tn_product_has_whole_chunks(product);
    schedule.line_bytes = LINE_BYTES;
    schedule.steps = TN_CEIL_DIV(all_steps, parts);
    if (parts > all_steps || row_copies > (whole ? 8 : 4)) return;
    if (lines_run_by_columns(product, &schedule) && schedule.columns % line_length(product)) return;

    const int sums = schedule.warp_rows * schedule.warp_columns / 32;
    const int registers = (is_scalar(&schedule) ? 28 : 40) + sums + TN_MIN(sums, 32) / 2 +
                          row_copies * (2 + product->axes + (whole ? 0 : 8));
    const bool can_hold_all = tn_dim_is_constant(product->depth);
    for (schedule.stages = 1; schedule.stages <= MOST_STAGES; schedule.stages++) {
        const bool is_ring = schedule.stages >= 2 && schedule.stages <= LONGEST_RING;
        if (can_hold_all && schedule.stages > schedule.steps) return;
        if (!is_ring && !(can_hold_all && schedule.stages == schedule.steps)) continue;
        schedule.buffer_bytes =
            schedule.slices * schedule.stages * (schedule.rows + schedule.columns) * LINE_BYTES;
        tn_demand demand = {.registers = registers};
        estimate(product, &schedule, &demand);
        tn_schedule_add_output(product, &schedule, &demand);
        schedule.resident = tn_resident_with_margin(product->offers->target, demand);
        tn_schedule_rank(ranking, schedule, &demand);
    }
}

static void declare(const tn_product *product, const tn_schedule *schedule,
                    tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    const bool by_columns = lines_run_by_columns(product, schedule);
    tn_cuda_define_flag(kernel, "USES_TENSOR_CORES", !is_scalar(schedule));
    tn_cuda_define(kernel, "BY_COLUMNS", by_columns);
    tn_cuda_define(kernel, "HOLDS_ALL",
                   tn_dim_is_constant(product->depth) && schedule->stages == schedule->steps);
    if (!product->packed) {
        tn_cuda_define(kernel, "WHOLE_SECOND_CHUNKS",
                       tn_product_second_has_whole_chunks(product, by_columns));
        tn_product_declare_second(product, kernel);
        return;
    }
    const tn_packing packing = {.dtype = product->weight,
                                .strip = schedule->columns,
                                .line_bytes = LINE_BYTES,
                                .steps = schedule->steps * schedule->slices * schedule->cluster,
                                .run = tn_schedule_run(product, schedule),
                                .order = by_columns ? TN_PACK_PANELS : TN_PACK_LINES};
    tn_product_pack(product, &packing, candidate, kernel);
}

const tn_tiling tn_staged_tiling = {
    .name = "staged",
    .kernel = "product_staged",
    .warp_rows = {{16, 32, 64}},
    .warp_columns = {{16, 32, 48, 64}},
    .row_warps = {{1, 2, 4}},
    .column_warps = {{1, 2, 4}},
    .slices = {{1, 2, 3, 4}},
    .serves = serves_on_tensor_cores,
    .complete = complete,
    .declare = declare,
};

const tn_tiling tn_scalar_tiling = {
    .name = "scalar",
    .kernel = "product_staged",
    .warp_rows = {{4, 8, 16, 32}},
    .warp_columns = {{32, 64, 128}},
    .row_warps = {{1, 2, 4, 8}},
    .column_warps = {{1, 2, 4}},
    .slices = {{1, 2, 3, 4, 8}},
    .serves = serves_on_cuda_cores,
    .complete = complete,
    .declare = declare,
};
