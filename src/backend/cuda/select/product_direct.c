// Schedules for kernels/product_direct.cu.
#include <math.h>

#include "backend/cuda/select/schedule.h"
#include "base/checked.h"

enum { STEP_BYTES = 64, MOST_STAGES = 9, MMA_CYCLES = 8 };

static bool serves(const tn_product *product) {
    return product->packed &&
           (tn_product_is_quantised(product) || tn_product_has_short_floats(product));
}

static void estimate(const tn_product *product, const tn_schedule *s, tn_demand *demand) {
    const double warps = s->workers / 32.0, steps = (double)s->steps;
    const int down = s->warp_rows / 8, across = s->warp_columns / 16;
    const int gathers = tn_product_chunk(product) / product->gather;
    const double row_loads = down * gathers, late = 1 - s->stages / steps;
    const double weight_bytes = steps * s->slices * s->columns * STEP_BYTES;

    // A lone block has worked its first addresses out by the end of the wait.
    const bool starts_early = s->tiles * s->cluster <= 2 * product->offers->target->processors;
    const double exposed = starts_early ? late : 1;
    const double addressing = product->axes ? 14.0 * gathers + 4 * row_loads : row_loads;

    // The taps of neighbouring windows mostly meet in L1.
    const double fresh = product->taps > 1 ? 0.5 : 1;
    const double rows = fmin(s->rows, (double)product->planned_rows);

    demand->latency = TN_MEMORY_LATENCY * ceil(steps / s->stages);
    demand->instructions =
        warps * steps *
        (addressing * (gathers > 1 ? 1 : exposed) + row_loads + 2 * across * (exposed + down));
    if (!starts_early) demand->instructions += warps * down * (4 + 15 * product->axes);
    demand->arithmetic = ceil(warps / 4) * steps * 2 * down * across * MMA_CYCLES;
    demand->local =
        warps * steps * (row_loads * (gathers > 1 ? 4 : 8) + across * 8 * fmax(exposed, 0.2));
    demand->bytes = fresh * rows * steps * s->slices * STEP_BYTES + late * weight_bytes;
    demand->early_bytes = (1 - late) * weight_bytes;
}

static void complete(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const int parts = schedule.slices * schedule.cluster;
    const int64_t all_steps = TN_CEIL_DIV(product->depth->typical, 4 * tn_product_chunk(product));
    schedule.line_bytes = STEP_BYTES;
    schedule.steps = TN_CEIL_DIV(all_steps, parts);
    if ((parts - schedule.cluster) * schedule.steps >= all_steps || parts > all_steps) return;

    const int down = schedule.warp_rows / 8, across = schedule.warp_columns / 16;
    const int sums = 4 * down * across, gathered = tn_product_has_whole_chunks(product) ? 1 : 3;
    const int fixed = 20 + sums + (parts > 1 ? 8 : TN_MIN(sums, 32)) + 3 * down +
                      (product->has_zero_points ? 4 * (down + across) : 0);
    for (schedule.stages = 1; schedule.stages <= TN_MIN(schedule.steps, MOST_STAGES);
         schedule.stages++) {
        tn_demand demand = {.registers =
                                fixed + schedule.stages * (4 * down * gathered + 8 * across)};
        if (demand.registers > tn_registers_allowed(schedule.threads, 1)) return;
        estimate(product, &schedule, &demand);
        tn_schedule_add_output(product, &schedule, &demand);
        schedule.resident = tn_resident_with_margin(product->offers->target, demand);
        tn_schedule_rank(ranking, schedule, &demand);
    }
}

static void declare(const tn_product *product, const tn_schedule *schedule,
                    tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    const tn_packing packing = {.dtype = product->weight,
                                .strip = schedule->columns,
                                .line_bytes = STEP_BYTES,
                                .steps = schedule->steps * schedule->slices * schedule->cluster,
                                .order = TN_PACK_FRAGMENTS,
                                .run = tn_schedule_run(product, schedule)};
    tn_cuda_define(kernel, "STEPS", schedule->steps);
    tn_product_pack(product, &packing, candidate, kernel);
}

const tn_tiling tn_direct_tiling = {
    .name = "direct",
    .kernel = "product_direct",
    .warp_rows = {{8, 16, 32, 40, 56, 64}},
    .warp_columns = {{16, 32, 48, 64, 80}},
    .row_warps = {{1, 2, 4}},
    .column_warps = {{1, 2, 4}},
    .slices = {{1, 2, 3, 4, 6, 8, 9, 12, 16}},
    .serves = serves,
    .complete = complete,
    .declare = declare,
};
