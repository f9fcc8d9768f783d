// Schedules for kernels/product_warpgroup.cu, whose tiles are runs of rows or patches of an image.
#include <math.h>

#include "backend/cuda/select/product_maps.h"
#include "backend/cuda/select/schedule.h"
#include "base/checked.h"

enum {
    WARPGROUP = 128,
    PANEL_COLUMNS = 64,
    SWIZZLE_PERIOD = 1024,
    LONGEST_BOX = 256,
    MOST_PATCH_TAPS = 25,
    MOST_STAGES = 24,
    MOST_RESIDENT = 4,
    PRODUCER_REGISTERS = 40,
    MOST_WORKER_REGISTERS = 232,
};

static bool suits_warpgroups(const tn_product *product) {
    const tn_cuda_target *target = product->offers->target;

    // Copies have 32-bit coordinates. With 64 columns, more rows would not fit a GPU's memory.
    const bool is_short = product->rows->high <= INT32_MAX || product->columns->low >= 64;
    const bool has_instruction = tn_dtype_is_half(product->operand) ||
                                 (tn_product_is_quantised(product) && !product->has_zero_points);
    return target->oldest == 90 && target->newest == 90 && has_instruction && is_short &&
           tn_dim_is_constant(product->depth) && tn_dim_is_constant(product->columns) &&
           product->channels->low >= 16 && product->planned_rows > 16;
}

static bool serves_rows(const tn_product *product) {
    tn_cuda_tensor_map map;
    return suits_warpgroups(product) && tn_map_input(product, &map) &&
           (product->packed || tn_map_second(product, &map)) &&
           (!product->addend || tn_map_input(product->addend, &map));
}

// How many more inputs than outputs a patch has along an axis.
static int halo(const tn_product *product, int axis) {
    const tn_window *window = tn_product_window(product);
    const int64_t reach = (window->size[axis] - 1) * window->dilation[axis];
    return (int)TN_MIN(reach, LONGEST_BOX);
}

static bool serves_patches(const tn_product *product) {
    tn_cuda_tensor_map map;
    return suits_warpgroups(product) && tn_map_images(product, &map) && product->taps > 1 &&
           product->taps <= MOST_PATCH_TAPS && tn_product_window(product)->stride[0] == 1 &&
           tn_product_window(product)->stride[1] == 1;
}

// ---- The sizes of a step ----

static int step_taps(const tn_product *product, const tn_schedule *s) {
    return s->patch_rows ? (int)product->taps : 1;
}

static int line_length(const tn_product *product, const tn_schedule *s) {
    return s->line_bytes / (int)tn_dtype_size(product->operand);
}

static int64_t count_lines(const tn_product *product, const tn_schedule *s) {
    return product ? TN_CEIL_DIV(product->channels->low, line_length(product, s)) : 0;
}

static int64_t count_steps(const tn_product *product, const tn_schedule *s) {
    return product->taps / step_taps(product, s) * count_lines(product, s) +
           count_lines(product->addend, s);
}

static int patch_pitch(const tn_product *product, const tn_schedule *s) {
    return s->patch_rows ? s->patch_columns + halo(product, 1) : 0;
}

static int copied_lines(const tn_product *product, const tn_schedule *s) {
    return s->patch_rows ? (s->patch_rows + halo(product, 0)) * patch_pitch(product, s) : s->rows;
}

static int held_lines(const tn_product *product, const tn_schedule *s) {
    if (!s->patch_rows) return s->rows;
    const int read = s->rows + halo(product, 0) * patch_pitch(product, s) + halo(product, 1);
    return TN_ROUND_UP(read, SWIZZLE_PERIOD / s->line_bytes);
}

static bool keeps_weights(const tn_product *product, const tn_schedule *s) {
    const int64_t across = TN_CEIL_DIV(product->columns->low, s->columns);
    return product->packed && s->persistent && s->stages % s->steps == 0 &&
           product->offers->target->processors * s->resident % across == 0 &&
           !tn_schedule_has_bands(product, s);
}

// A small tile's residual is fetched before its sums, and held beside them.
static int wanted_registers(const tn_product *product, const tn_schedule *s) {
    const tn_node *node = product->finisher;
    const int sums = s->warp_rows * s->warp_columns / 32;
    const int matrices = 1 + tn_product_keeps_addend_apart(product);
    const int for_scales = tn_product_is_quantised(product) ? 8 * matrices : 0;
    int residual = 0;
    for (size_t i = node->operation.own_inputs; i < node->input_count; i++)
        if (!node->inputs[i]->constant &&
            sums <= (tn_dtype_is_byte(node->inputs[i]->type.dtype) ? 128 : 64))
            residual = sums / 4;
    return 24 + matrices * sums + TN_MIN(sums, 32) + for_scales + residual;
}

// What a worker may use if the producer's warpgroup gives up its registers.
static int regrown_registers(const tn_schedule *s) {
    const int groups = s->workers / WARPGROUP;
    const int all = tn_registers_allowed(s->workers + WARPGROUP, s->resident) * (groups + 1);
    return TN_MIN((all - PRODUCER_REGISTERS) / groups / 8 * 8, MOST_WORKER_REGISTERS);
}

// ---- Ranking ----

static void estimate(const tn_product *product, const tn_schedule *s, tn_demand *demand) {
    const double steps = (double)s->steps, lines = steps * step_taps(product, s);
    const double products = lines * s->rows / 64 * s->line_bytes / 32;
    const double weight_bytes = keeps_weights(product, s) ? 0 : lines * s->columns * s->line_bytes;
    const double early = product->packed && !s->persistent ? fmin(s->stages / steps, 1) : 0;
    const double round_trips = s->persistent ? steps / (s->stages - 1) : ceil(steps / s->stages);

    demand->latency = 300 + (TN_MEMORY_LATENCY + 300) * round_trips *
                                (s->persistent || s->steps > s->stages ? 0.2 : 1);
    demand->arithmetic = products * fmax(s->columns / 2.0, 16 + s->columns / 4.0) + 30 * steps;
    demand->bytes =
        steps * copied_lines(product, s) * fmax(s->line_bytes, 96) + (1 - early) * weight_bytes;
    demand->early_bytes = early * weight_bytes;
    if (s->persistent || s->steps > s->stages) demand->bytes *= 0.55;
    if (s->persistent && s->stages < 4 && !s->patch_rows) demand->arithmetic *= 1.15;
}

static void rank_residencies(const tn_product *product, tn_schedule s, tn_ranking *ranking) {
    const tn_cuda_target *target = product->offers->target;
    const int wanted = wanted_registers(product, &s);
    const int stage_bytes =
        TN_ROUND_UP((held_lines(product, &s) + step_taps(product, &s) * s.columns) * s.line_bytes,
                    SWIZZLE_PERIOD);
    for (s.resident = 1; s.resident <= MOST_RESIDENT; s.resident++) {
        const bool regrows = wanted > tn_registers_allowed(s.workers + 32, s.resident);
        if (regrows && wanted > regrown_registers(&s)) return;
        s.threads = s.workers + (regrows ? WARPGROUP : 32);
        // The assembler holds each instruction to the registers that the kernel starts with.
        if (s.warp_columns / 2 + 32 > tn_registers_allowed(s.threads, s.resident)) return;
        s.persistent = s.cluster == 1 && s.tiles > target->processors * s.resident;

        const int room =
            (int)target->shared_limit / s.resident - 1536 - tn_schedule_inbox_bytes(&s);
        const int useful = s.persistent ? MOST_STAGES : (int)TN_MIN(s.steps, MOST_STAGES);
        s.stages = TN_MIN(room / stage_bytes, useful);
        if (s.stages < TN_MIN(useful, s.patch_rows ? 2 : 3)) return;
        if (s.stages > s.steps && s.steps > 0) s.stages -= s.stages % (int)s.steps;
        s.buffer_bytes = s.stages * stage_bytes;
        s.barrier_bytes = 2 * (int)sizeof(uint64_t) * s.stages;

        const int allowed = tn_registers_allowed(s.threads, s.resident);
        tn_demand demand = {.registers = regrows || s.persistent ? allowed : wanted};
        estimate(product, &s, &demand);
        tn_schedule_add_output(product, &s, &demand);

        // A block's tensor cores idle while it stores.
        demand.latency += 2 * demand.instructions * 32 / s.workers;
        tn_schedule_rank(ranking, s, &demand);
    }
}

static void complete_rows(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const bool by_columns = tn_maps_by_columns(product);
    if (schedule.rows > LONGEST_BOX && !schedule.patch_rows) return;
    if (schedule.cluster > 1 && tn_product_keeps_addend_apart(product)) return;
    if (by_columns && schedule.columns % PANEL_COLUMNS != 0) return;
    for (schedule.line_bytes = 128; schedule.line_bytes >= 32; schedule.line_bytes /= 2) {
        const int64_t steps = count_steps(product, &schedule);
        schedule.steps = TN_CEIL_DIV(steps, schedule.cluster);
        if (steps >= schedule.cluster) rank_residencies(product, schedule, ranking);
        if (by_columns) return;
    }
}

// Takes the shape of patch that covers the images in the fewest tiles, then with the fewest inputs.
static void complete_patches(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const tn_dim *dims = product->node->outputs[0]->type.dims;
    const int64_t height = TN_MAX(dims[2]->typical, 1), width = TN_MAX(dims[3]->typical, 1);
    const int64_t across = TN_CEIL_DIV(product->columns->low, schedule.columns);
    tn_schedule best = {.tiles = INFINITY};
    for (int columns = 1; columns <= TN_MIN(width, schedule.rows); columns++) {
        const int pitch = columns + halo(product, 1);
        schedule.patch_columns = columns;
        schedule.patch_rows = (int)TN_MIN((schedule.rows + halo(product, 1)) / pitch, height);
        schedule.tiles =
            (double)(product->planned_rows / (height * width) * across *
                     TN_CEIL_DIV(height, schedule.patch_rows) * TN_CEIL_DIV(width, columns));
        if (pitch > LONGEST_BOX || schedule.patch_rows + halo(product, 0) > LONGEST_BOX) continue;
        if (schedule.tiles < best.tiles ||
            (schedule.tiles == best.tiles &&
             copied_lines(product, &schedule) < copied_lines(product, &best)))
            best = schedule;
    }
    if (!isinf(best.tiles)) complete_rows(product, best, ranking);
}

// ---- Declaring ----

// Returns whether the map has batches.
static bool declare_input(const tn_product *product, const tn_schedule *s, const char *name,
                          tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    tn_cuda_tensor_map map = {0};
    if (s->patch_rows) {
        tn_map_images(product, &map);
        map.box[1] = patch_pitch(product, s);
        map.box[2] = s->patch_rows + halo(product, 0);
        map.box[3] = 1;
    } else {
        tn_map_input(product, &map);
        *(product->axes > 0 ? &map.pixels : &map.box[1]) = s->rows;
    }
    map.swizzle = s->line_bytes;
    map.box[0] = line_length(product, s);
    tn_cuda_map_tensor(kernel, name, tn_cuda_operand_of(candidate, product->input, false), &map);
    return product->axes == 0 && !tn_dim_is(map.dims[2], 1);
}

static void declare_second(const tn_product *product, const tn_schedule *s,
                           tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    tn_cuda_tensor_map map = {0};
    tn_map_second(product, &map);
    map.swizzle = s->line_bytes;
    map.box[0] = line_length(product, s);
    map.box[1] = tn_maps_by_columns(product) ? PANEL_COLUMNS : s->columns;
    tn_cuda_define(kernel, "SECOND_IS_BATCHED", !tn_dim_is(map.dims[2], 1));
    tn_cuda_map_tensor(kernel, "second_map", tn_cuda_operand_of(candidate, product->second, false),
                       &map);
}

static void declare(const tn_product *product, const tn_schedule *s, tn_cuda_candidate *candidate,
                    tn_cuda_kernel *kernel) {
    const bool regrows = s->threads == s->workers + WARPGROUP;
    tn_cuda_define(kernel, "PERSISTENT", s->persistent);
    tn_cuda_define(kernel, "KEEPS_WEIGHTS", keeps_weights(product, s));
    tn_cuda_define(kernel, "LINE_BYTES", s->line_bytes);
    tn_cuda_define(kernel, "COPIED_LINES", copied_lines(product, s));
    tn_cuda_define(kernel, "HELD_LINES", held_lines(product, s));
    tn_cuda_define(kernel, "PATCH_ROWS", s->patch_rows);
    tn_cuda_define(kernel, "PATCH_COLUMNS", s->patch_columns);
    tn_cuda_define(kernel, "PATCH_PITCH", patch_pitch(product, s));
    tn_cuda_define(kernel, "BY_COLUMNS", tn_maps_by_columns(product));
    tn_cuda_define(kernel, "PRODUCER_REGISTERS", PRODUCER_REGISTERS);
    tn_cuda_define(kernel, "WORKER_REGISTERS", regrows ? regrown_registers(s) : 0);
    tn_cuda_define(kernel, "ADDEND_STEPS", count_lines(product->addend, s));
    tn_cuda_define_flag(kernel, "HAS_ADDEND", product->addend != NULL);
    tn_cuda_define(kernel, "INPUT_IS_BATCHED",
                   declare_input(product, s, "input_map", candidate, kernel));
    if (product->addend) declare_input(product->addend, s, "addend_map", candidate, kernel);
    if (!product->packed) {
        declare_second(product, s, candidate, kernel);
        return;
    }
    const tn_packing packing = {.dtype = product->weight,
                                .strip = s->columns,
                                .line_bytes = s->line_bytes,
                                .steps = count_steps(product, s) * step_taps(product, s),
                                .depth_order = TN_DEPTH_TAPS_FIRST,
                                .run = tn_schedule_run(product, s),
                                .order = TN_PACK_LINES};
    tn_product_pack(product, &packing, candidate, kernel);
}

#define WARPGROUP_TILING                                                                           \
    .kernel = "product_warpgroup", .warp_rows = {{16, 32}},                                        \
    .warp_columns = {{16, 32, 48, 64, 80, 96, 128, 144, 160, 192, 256}},                           \
    .row_warps = {{4, 8, 12}}, .column_warps = {{1}}, .slices = {{1}}, .declare = declare

const tn_tiling tn_warpgroup_tiling = {"warpgroup", WARPGROUP_TILING, .serves = serves_rows,
                                       .complete = complete_rows};
const tn_tiling tn_patch_tiling = {"patch", WARPGROUP_TILING, .serves = serves_patches,
                                   .complete = complete_patches};
