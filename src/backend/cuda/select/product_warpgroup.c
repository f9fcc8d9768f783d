// Schedules for kernels/product_warpgroup.cu, and the tensor maps that feed it.
#include <math.h>

#include "backend/cuda/select/schedule.h"
#include "base/checked.h"
#include "ir/build.h"

enum {
    WARPGROUP = 128,
    PANEL_COLUMNS = 64,
    MOST_STAGES = 24,
    MOST_RESIDENT = 4,
    PRODUCER_REGISTERS = 40,
    MOST_WORKER_REGISTERS = 232,
    // The limits of a map of windows.
    CORNER_LIMIT = 127,
    STRIDE_LIMIT = 8,
};

// The one stride at which a coordinate runs through a value: 0 if it repeats, and null if its axes
// do not merge.
static tn_dim merged_stride(tn_graph *graph, const tn_value *value, const tn_cuda_space *space,
                            int coordinate) {
    tn_dim stride = NULL, next = NULL;
    for (int i = space->counts[coordinate] - 1; i >= 0; i--) {
        const int axis = space->axes[coordinate][i];
        const tn_dim length = space->shape.dims[axis];
        if (tn_dim_is(length, 1)) continue;
        const tn_dim own = tn_broadcast_stride(value, axis, length);
        if (stride && own != next) return NULL;
        if (!stride) stride = own;
        next = tn_dim_mul(own, length);
    }
    return stride ? stride : tn_dim_in(graph, 0);
}

// Maps a matrix whose lines run along `inner`. An operand that is not batched has one batch.
static bool map_matrix(const tn_product *product, const tn_value *value, const tn_cuda_space *space,
                       int inner, tn_cuda_tensor_map *map) {
    tn_graph *graph = product->offers->graph;
    const int outer = inner == TN_COLUMN ? TN_ROW : TN_COLUMN;
    const tn_dim pitch = merged_stride(graph, value, space, outer);
    const tn_dim batch_pitch = merged_stride(graph, value, space, TN_BATCH);
    if (!pitch || !batch_pitch || pitch->low < 1 || batch_pitch->low < 0) return false;
    const bool batched = !tn_dim_is(batch_pitch, 0);
    *map = (tn_cuda_tensor_map){
        .dtype = product->operand,
        .rank = 3,
        .dims = {tn_cuda_length(graph, space, inner), tn_cuda_length(graph, space, outer),
                 batched ? product->batches : tn_dim_in(graph, 1)},
        .strides = {tn_dim_in(graph, 1), pitch, batched ? batch_pitch : pitch},
        .box = {1, 1, 1}};
    return !batched || batch_pitch->low > 0;
}

static bool map_windows(const tn_product *product, tn_cuda_tensor_map *map) {
    tn_graph *graph = product->offers->graph;
    const tn_node *node = product->node;
    const tn_window *window = &node->operation.attrs.conv.window;
    if (product->axes != 2 || product->transposed || !product->packed ||
        !tn_dim_is(product->batches, 1) || !tn_is_channels_last(product->input))
        return false;

    const tn_dim *dims = product->input->type.dims, pitch = tn_pixel_pitch(product->input);
    const tn_dim row_pitch = tn_dim_mul(pitch, dims[3]);
    const tn_dim image_pitch =
        tn_dim_is(dims[0], 1) ? tn_dim_mul(row_pitch, dims[2]) : product->input->place.strides[0];
    *map = (tn_cuda_tensor_map){.dtype = product->operand,
                                .rank = 4,
                                .dims = {dims[1], dims[3], dims[2], dims[0]},
                                .strides = {tn_dim_in(graph, 1), pitch, row_pitch, image_pitch}};
    bool fits = tn_dim_is_multiple(pitch, 8) && pitch->low > 0 && image_pitch->low >= 0 &&
                !tn_dim_is(image_pitch, 0);
    for (int i = 0; i < 2 && fits; i++) {
        const tn_dim before = node->params[i], after = node->params[2 + i];
        const int64_t reach = (window->size[i] - 1) * window->dilation[i];
        const tn_dim span =
            tn_dim_plus(tn_dim_add(dims[2 + i], tn_dim_add(before, after)), -reach - 1);
        const tn_dim outputs =
            tn_dim_plus(tn_dim_div(span, tn_dim_in(graph, window->stride[i])), 1);
        fits = tn_dim_is_constant(before) && tn_dim_is_constant(after) && before->low >= 0 &&
               after->low >= 0 && before->low + after->low + reach <= CORNER_LIMIT &&
               window->stride[i] <= STRIDE_LIMIT && outputs == node->outputs[0]->type.dims[2 + i];
        map->lower_corner[1 - i] = (int)-before->low;
        map->upper_corner[1 - i] = (int)(after->low - reach);
        map->steps[2 - i] = (int)window->stride[i];
    }
    return fits;
}

static bool map_input(const tn_product *product, tn_cuda_tensor_map *map) {
    if (product->input->constant || !tn_product_has_whole_chunks(product)) return false;
    if (product->axes > 0) return map_windows(product, map);
    return map_matrix(product, product->input, &product->input_space, TN_COLUMN, map);
}

static bool lines_run_by_columns(const tn_product *product) {
    return !product->packed && !tn_product_second_has_whole_chunks(product, false);
}

static bool map_second(const tn_product *product, tn_cuda_tensor_map *map) {
    const bool by_columns = lines_run_by_columns(product);
    return !product->second->constant && tn_product_second_has_whole_chunks(product, by_columns) &&
           map_matrix(product, product->second, &product->second_space,
                      by_columns ? TN_COLUMN : TN_ROW, map);
}

static bool serves(const tn_product *product) {
    const tn_cuda_target *target = product->offers->target;
    tn_cuda_tensor_map map;

    // Copies have 32-bit coordinates. With 64 columns, more rows would not fit a GPU's memory.
    const bool is_short = product->rows->high <= INT32_MAX || product->columns->low >= 64;
    return target->oldest == 90 && target->newest == 90 && tn_dtype_is_half(product->operand) &&
           is_short && tn_dim_is_constant(product->depth) && tn_dim_is_constant(product->columns) &&
           product->channels->low >= 16 && product->rows->typical > 16 &&
           map_input(product, &map) && (product->packed || map_second(product, &map));
}

// What a worker may use if the producer's warpgroup gives up its registers.
static int regrown_registers(const tn_schedule *s) {
    const int groups = s->workers / WARPGROUP;
    const int all = tn_registers_allowed(s->workers + WARPGROUP, s->resident) * (groups + 1);
    return TN_MIN((all - PRODUCER_REGISTERS) / groups / 8 * 8, MOST_WORKER_REGISTERS);
}

static void estimate(const tn_product *product, const tn_schedule *s, tn_demand *demand) {
    const double steps = (double)s->steps, products = steps * s->rows / 64 * s->line_bytes / 32;
    const double weight_bytes = steps * s->columns * s->line_bytes;
    const double early = product->packed && !s->persistent ? fmin(s->stages / steps, 1) : 0;
    const double round_trips = s->persistent ? steps / (s->stages - 1) : ceil(steps / s->stages);

    demand->latency = 300 + (TN_MEMORY_LATENCY + 300) * round_trips * (s->persistent ? 0.3 : 1);
    demand->arithmetic = products * fmax(s->columns / 2.0, 16 + s->columns / 4.0) + 30 * steps;
    demand->bytes = steps * s->rows * fmax(s->line_bytes, 96) + (1 - early) * weight_bytes;
    demand->early_bytes = early * weight_bytes;
    if (s->persistent) demand->bytes *= 0.75;
}

static void rank_residencies(const tn_product *product, tn_schedule s, tn_ranking *ranking) {
    const tn_cuda_target *target = product->offers->target;
    const int sums = s.warp_rows * s.warp_columns / 32, wanted = sums + TN_MIN(sums, 48) + 24;
    const int stage_bytes = (s.rows + s.columns) * s.line_bytes;
    const int inbox = tn_schedule_inbox_bytes(&s);
    for (s.resident = 1; s.resident <= MOST_RESIDENT; s.resident++) {
        const bool regrows = wanted > tn_registers_allowed(s.workers + 32, s.resident);
        const int room = (int)target->shared_limit / s.resident - 2048;
        if ((regrows && wanted > regrown_registers(&s)) || room < inbox + stage_bytes) return;

        s.threads = s.workers + (regrows ? WARPGROUP : 32);
        s.persistent = s.cluster == 1 && s.tiles > target->processors * s.resident;
        const int64_t useful = s.persistent ? MOST_STAGES : TN_MIN(TN_MAX(s.steps, 2), MOST_STAGES);
        s.stages = (int)TN_MIN((room - inbox) / stage_bytes, useful);
        if (s.stages < TN_MIN(useful, 3)) return;
        s.buffer_bytes = s.stages * stage_bytes;
        s.barrier_bytes = 2 * (int)sizeof(uint64_t) * s.stages;

        tn_demand demand = {.registers = regrows || s.persistent
                                             ? tn_registers_allowed(s.threads, s.resident)
                                             : wanted};
        estimate(product, &s, &demand);
        tn_schedule_add_output(product, &s, &demand);

        // A block's tensor cores idle while it stores.
        demand.latency += 2 * demand.instructions * 32 / s.workers;
        tn_schedule_rank(ranking, s, &demand);
    }
}

static void complete(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const bool by_columns = lines_run_by_columns(product);
    if (by_columns && schedule.columns % PANEL_COLUMNS != 0) return;
    for (schedule.line_bytes = 128; schedule.line_bytes >= 32; schedule.line_bytes /= 2) {
        const int line = schedule.line_bytes / 2;
        const int64_t all_steps = product->taps * TN_CEIL_DIV(product->channels->low, line);
        schedule.steps = TN_CEIL_DIV(all_steps, schedule.cluster);
        if (all_steps >= schedule.cluster) rank_residencies(product, schedule, ranking);
        if (by_columns || product->channels->low % line == 0) return;
    }
}

static void declare_input(const tn_product *product, const tn_schedule *schedule,
                          tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    tn_cuda_tensor_map map = {0};
    map_input(product, &map);
    map.swizzle = schedule->line_bytes;
    map.box[0] = schedule->line_bytes / 2;
    if (product->axes > 0) map.pixels = schedule->rows;
    else map.box[1] = schedule->rows;
    tn_cuda_define(kernel, "INPUT_IS_BATCHED", product->axes == 0 && !tn_dim_is(map.dims[2], 1));
    tn_cuda_map_tensor(kernel, "input_map", tn_cuda_operand_of(candidate, product->input, false),
                       &map);
}

static void declare_second(const tn_product *product, const tn_schedule *schedule,
                           tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    tn_cuda_tensor_map map = {0};
    map_second(product, &map);
    map.swizzle = schedule->line_bytes;
    map.box[0] = schedule->line_bytes / 2;
    map.box[1] = lines_run_by_columns(product) ? PANEL_COLUMNS : schedule->columns;
    tn_cuda_define(kernel, "SECOND_IS_BATCHED", !tn_dim_is(map.dims[2], 1));
    tn_cuda_map_tensor(kernel, "second_map", tn_cuda_operand_of(candidate, product->second, false),
                       &map);
}

static void declare(const tn_product *product, const tn_schedule *schedule,
                    tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    const bool regrows = schedule->threads == schedule->workers + WARPGROUP;
    tn_cuda_define(kernel, "PERSISTENT", schedule->persistent);
    tn_cuda_define(kernel, "LINE_BYTES", schedule->line_bytes);
    tn_cuda_define(kernel, "BY_COLUMNS", lines_run_by_columns(product));
    tn_cuda_define(kernel, "PRODUCER_REGISTERS", PRODUCER_REGISTERS);
    tn_cuda_define(kernel, "WORKER_REGISTERS", regrows ? regrown_registers(schedule) : 0);
    declare_input(product, schedule, candidate, kernel);
    if (!product->packed) {
        declare_second(product, schedule, candidate, kernel);
        return;
    }
    const int line = schedule->line_bytes / 2;
    const int64_t per_tap = TN_CEIL_DIV(product->channels->low, line);
    const tn_packing packing = {.dtype = product->operand,
                                .strip = schedule->columns,
                                .line_bytes = schedule->line_bytes,
                                .steps = product->taps * per_tap,
                                .tap_pitch = per_tap * line,
                                .run = tn_schedule_run(product, schedule),
                                .order = TN_PACK_LINES};
    tn_product_pack(product, &packing, candidate, kernel);
}

const tn_tiling tn_warpgroup_tiling = {
    .name = "warpgroup",
    .kernel = "product_warpgroup",
    .warp_rows = {{16, 32}},
    .warp_columns = {{32, 64, 96, 128, 192, 256}},
    .row_warps = {{4, 8}},
    .column_warps = {{1}},
    .slices = {{1}},
    .serves = serves,
    .complete = complete,
    .declare = declare,
};
