#include "backend/cuda/select/schedule.h"

#include <math.h>

#include "base/checked.h"
#include "ir/build.h"

enum { RANKING_CAPACITY = 96, MOST_WORKERS = 512, LARGEST_CLUSTER = 8, TILES_IN_BAND = 8 };
enum { SUM_BYTES = 4 };

// Blocks of one warp would only repeat what those of two offer.
enum { LEAST_WORKERS = 64 };

static const tn_tiling *const tilings[] = {&tn_direct_tiling, &tn_staged_tiling, &tn_scalar_tiling,
                                           &tn_warpgroup_tiling, &tn_patch_tiling};

// The best schedule for each tile and cluster, as those that share both behave much alike.
struct tn_ranking {
    const tn_cuda_target *target;
    tn_schedule schedules[RANKING_CAPACITY];
    int count;
};

static bool are_alike(const tn_schedule *a, const tn_schedule *b) {
    return a->tiling == b->tiling && a->rows == b->rows && a->columns == b->columns &&
           a->cluster == b->cluster && (a->workers >= 256) == (b->workers >= 256);
}

void tn_schedule_rank(tn_ranking *ranking, tn_schedule schedule, const tn_demand *demand) {
    schedule.cycles = tn_estimate_cycles(ranking->target, demand);
    if (isinf(schedule.cycles)) return;
    tn_schedule *rival = ranking->schedules;
    bool found = false;
    for (int i = 0; i < ranking->count && !found; i++) {
        found = are_alike(&ranking->schedules[i], &schedule);
        if (found || ranking->schedules[i].cycles > rival->cycles) rival = &ranking->schedules[i];
    }
    if (!found && ranking->count < RANKING_CAPACITY)
        ranking->schedules[ranking->count++] = schedule;
    else if (schedule.cycles < rival->cycles) *rival = schedule;
}

int tn_schedule_run(const tn_product *product, const tn_schedule *schedule) {
    if (!product->packed || schedule->tiling == &tn_scalar_tiling) return 2;
    const int each = schedule->warp_columns / (schedule->tiling == &tn_direct_tiling ? 8 : 4);
    const bool stores_bytes = tn_dtype_is_byte(product->finisher->outputs[0]->type.dtype);
    if (stores_bytes && each % 16 == 0) return 16;
    return each % 8 == 0 ? 8 : each % 4 == 0 ? 4 : 2;
}

bool tn_schedule_has_bands(const tn_product *product, const tn_schedule *schedule) {
    return product->columns->typical > TILES_IN_BAND * schedule->columns &&
           schedule->tiles > 4 * product->offers->target->processors;
}

// ---- Shared memory: the buffers or the slices' sums, then the barriers, then the inbox ----

static bool is_split(const tn_schedule *schedule) {
    return schedule->slices * schedule->cluster > 1;
}

static int barrier_offset(const tn_schedule *schedule) {
    const int sums = SUM_BYTES * schedule->slices * schedule->rows * (schedule->columns + 4);
    return TN_MAX(schedule->buffer_bytes, is_split(schedule) ? sums : 0);
}

static int inbox_offset(const tn_schedule *schedule) {
    return barrier_offset(schedule) + schedule->barrier_bytes;
}

int tn_schedule_inbox_bytes(const tn_schedule *schedule) {
    return schedule->cluster > 1 ? SUM_BYTES * schedule->rows * schedule->columns + TN_CHUNK_BYTES
                                 : 0;
}

static size_t shared_size(const tn_schedule *schedule) {
    return (size_t)inbox_offset(schedule) + (size_t)tn_schedule_inbox_bytes(schedule);
}

void tn_schedule_add_output(const tn_product *product, const tn_schedule *schedule,
                            tn_demand *demand) {
    const double sums = schedule->rows * schedule->columns, owned = sums / schedule->cluster;
    const int terms = tn_cuda_epilogue_cost(product->finisher);
    const int run = is_split(schedule) || schedule->tiling == &tn_scalar_tiling
                        ? 4
                        : tn_schedule_run(product, schedule);
    const double bytes = owned * (double)tn_dtype_size(product->finisher->outputs[0]->type.dtype);

    demand->blocks = schedule->tiles * schedule->cluster;
    demand->threads = schedule->threads;
    demand->shared_bytes = shared_size(schedule);
    demand->instructions += owned / 32 * (2 + terms + 8.0 / run) + schedule->workers / 32.0 * 30;
    demand->local += owned / run / 4;
    demand->bytes += bytes * (run == 2 ? 2 : 1);
    if (is_split(schedule)) {
        demand->instructions += schedule->slices * sums / 32 * 1.5;
        demand->latency += 120;
        demand->serial += schedule->slices * sums * SUM_BYTES * 2 / 128;
    }
    if (schedule->cluster > 1) {
        // Whole clusters leave some multiprocessors of each group unused.
        demand->blocks *= schedule->cluster > 2 ? 1.12 : 1;
        demand->latency += 400 + 20 * schedule->cluster;
        demand->serial += sums * SUM_BYTES / 14 * (1 - 1.0 / schedule->cluster);
    }
}

// ---- Enumeration ----

static int count_of(const tn_choices *choices) {
    int count = 0;
    while (count < (int)TN_COUNT_OF(choices->values) && choices->values[count]) count++;
    return count;
}

// Takes one digit of `number`, which is 0 in the end only if it named a combination.
static int pick(const tn_choices *choices, int *number) {
    const int count = count_of(choices), value = choices->values[*number % count];
    *number /= count;
    return value;
}

// Whether whole warps along one side of a tile would have nothing to do.
static bool is_too_large(int64_t length, int warp_length, int warps, int least_warp,
                         int least_warps) {
    return (warps > least_warps && length <= warp_length * warps / 2) ||
           (warp_length > least_warp && length <= warp_length * warps / 2);
}

static void rank_splits(const tn_product *product, tn_schedule schedule, tn_ranking *ranking) {
    const tn_cuda_target *target = product->offers->target;
    const int team = schedule.row_warps * schedule.column_warps * 32;
    const int largest_cluster = target->has_clusters ? LARGEST_CLUSTER : 1;
    for (int i = 0; i < count_of(&schedule.tiling->slices); i++) {
        schedule.slices = schedule.tiling->slices.values[i];
        schedule.threads = schedule.workers = team * schedule.slices;
        if (schedule.workers > MOST_WORKERS) break;
        if (schedule.workers < LEAST_WORKERS) continue;
        for (schedule.cluster = 1; schedule.cluster <= largest_cluster; schedule.cluster *= 2) {
            if (schedule.cluster > 1 && schedule.tiles * schedule.cluster > 3 * target->processors)
                break;
            schedule.tiling->complete(product, schedule, ranking);
        }
    }
}

static void rank_tiling(const tn_product *product, const tn_tiling *tiling, tn_ranking *ranking) {
    const int64_t rows = product->planned_rows, columns = TN_MAX(product->columns->typical, 1);
    for (int number = 0;; number++) {
        int rest = number;
        tn_schedule schedule = {.tiling = tiling};
        schedule.warp_rows = pick(&tiling->warp_rows, &rest);
        schedule.warp_columns = pick(&tiling->warp_columns, &rest);
        schedule.row_warps = pick(&tiling->row_warps, &rest);
        schedule.column_warps = pick(&tiling->column_warps, &rest);
        if (rest > 0) return;
        if (is_too_large(rows, schedule.warp_rows, schedule.row_warps, tiling->warp_rows.values[0],
                         tiling->row_warps.values[0]) ||
            is_too_large(TN_MAX(columns, product->packed ? 0 : 64), schedule.warp_columns,
                         schedule.column_warps, tiling->warp_columns.values[0], 1))
            continue;
        schedule.rows = schedule.warp_rows * schedule.row_warps;
        schedule.columns = schedule.warp_columns * schedule.column_warps;
        schedule.tiles = fmax((double)product->batches->typical, 1) *
                         ceil((double)rows / schedule.rows) *
                         ceil((double)columns / schedule.columns);
        rank_splits(product, schedule, ranking);
    }
}

// ---- Offering ----

static tn_dim count_row_tiles(const tn_product *product, const tn_schedule *schedule) {
    tn_graph *graph = product->offers->graph;
    const tn_dim *dims = product->node->outputs[0]->type.dims;
    if (!schedule->patch_rows)
        return tn_dim_ceil_div(product->rows, tn_dim_in(graph, schedule->rows));
    const tn_dim down = tn_dim_ceil_div(dims[2], tn_dim_in(graph, schedule->patch_rows));
    const tn_dim across = tn_dim_ceil_div(dims[3], tn_dim_in(graph, schedule->patch_columns));
    return tn_dim_mul(dims[0], tn_dim_mul(down, across));
}

static tn_dim count_blocks(const tn_product *product, const tn_schedule *schedule) {
    tn_graph *graph = product->offers->graph;
    const tn_dim down = count_row_tiles(product, schedule);
    const tn_dim across = tn_dim_ceil_div(product->columns, tn_dim_in(graph, schedule->columns));
    const tn_dim tiles = tn_dim_mul(product->batches, tn_dim_mul(down, across));
    if (!schedule->persistent) return tn_dim_times(tiles, schedule->cluster);
    return tn_dim_min(tiles,
                      tn_dim_in(graph, product->offers->target->processors * schedule->resident));
}

static void declare_schedule(const tn_product *product, const tn_schedule *schedule,
                             tn_cuda_kernel *kernel) {
    tn_cuda_define(kernel, "WARP_ROWS", schedule->warp_rows);
    tn_cuda_define(kernel, "WARP_COLUMNS", schedule->warp_columns);
    tn_cuda_define(kernel, "ROW_WARPS", schedule->row_warps);
    tn_cuda_define(kernel, "COLUMN_WARPS", schedule->column_warps);
    tn_cuda_define(kernel, "SLICES", schedule->slices);
    tn_cuda_define(kernel, "CLUSTER", schedule->cluster);
    tn_cuda_define(kernel, "STAGES", schedule->stages);
    tn_cuda_define(kernel, "RESIDENT", schedule->resident);
    tn_cuda_define(kernel, "BAND",
                   tn_schedule_has_bands(product, schedule) ? 2 * TILES_IN_BAND : 1);
    tn_cuda_define(kernel, "BARRIER_OFFSET", barrier_offset(schedule));
    tn_cuda_define(kernel, "INBOX_OFFSET", inbox_offset(schedule));
    tn_cuda_define(kernel, "COLUMN_UNIT", tn_power_dividing(product->columns, 16));
    if (!product->packed) tn_cuda_define(kernel, "PACKED_RUN", tn_schedule_run(product, schedule));
    tn_cuda_number(kernel, "row_tiles", count_row_tiles(product, schedule));
    tn_cuda_define_flag(kernel, "PATCH_TILES", schedule->patch_rows > 0);
    tn_cuda_define_flag(kernel, "PACKED", product->packed);
    tn_cuda_define_flag(kernel, "ADDEND_APART", tn_product_keeps_addend_apart(product));
}

static void offer(const tn_product *product, const tn_schedule *s) {
    tn_cuda_candidate *candidate =
        tn_cuda_offer(product->offers, "%s_%dx%dx%d_w%dx%d_k%dx%d_s%d_r%d%s", s->tiling->name,
                      s->rows, s->columns, s->line_bytes, s->warp_rows, s->warp_columns, s->slices,
                      s->cluster, s->stages, s->resident, product->addend ? "_joined" : "");
    if (product->addend) {
        const bool is_last = product->node == product->offers->node;
        tn_cuda_cover(candidate, (tn_node *)(is_last ? product->addend->node : product->node));
    }
    const tn_cuda_geometry geometry = {.grid = {count_blocks(product, s)},
                                       .threads = s->threads,
                                       .cluster = {s->cluster},
                                       .shared_bytes = shared_size(s),
                                       .needs_sm_90a = s->tiling == &tn_warpgroup_tiling ||
                                                       s->tiling == &tn_patch_tiling};
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, s->tiling->kernel, &geometry);
    const int64_t step_depth = s->line_bytes / TN_CHUNK_BYTES * tn_product_chunk(product);
    tn_product_declare(product, step_depth * s->slices * s->cluster, kernel);
    tn_product_declare_epilogue(product, kernel);
    tn_product_declare_starts(product, candidate, kernel);
    declare_schedule(product, s, kernel);
    s->tiling->declare(product, s, candidate, kernel);
}

int tn_offer_schedules(const tn_product *product) {
    if (product->rows->high == 0 || product->columns->high == 0 || product->depth->high == 0)
        return 0;
    tn_ranking ranking = {.target = product->offers->target};
    for (size_t i = 0; i < TN_COUNT_OF(tilings); i++)
        if ((!product->addend || tilings[i] == &tn_warpgroup_tiling) && tilings[i]->serves(product))
            rank_tiling(product, tilings[i], &ranking);

    // The model errs alike on schedules that are alike, so each choice counts against its kin.
    const int quota = TN_CEIL_DIV(tn_candidate_quota(ranking.target), product->addend ? 2 : 1);
    int offered = 0;
    double hopeless = INFINITY;
    for (; offered < quota && ranking.count > 0; offered++) {
        tn_schedule *best = ranking.schedules, *end = best + ranking.count;
        for (tn_schedule *s = best; s < end; s++)
            if (s->cycles < best->cycles) best = s;
        const tn_schedule chosen = *best;
        if (offered == 0) hopeless = chosen.cycles * (1.2 + 0.2 * pow(ranking.target->level, 2));
        if (chosen.cycles > hopeless) break;
        *best = ranking.schedules[--ranking.count];
        offer(product, &chosen);
        for (tn_schedule *s = ranking.schedules; s < end; s++)
            if (s->tiling == chosen.tiling) s->cycles *= s->cluster == chosen.cluster ? 1.07 : 1.03;
    }
    return offered;
}
