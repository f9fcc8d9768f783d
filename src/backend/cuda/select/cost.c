#include "backend/cuda/select/cost.h"

#include <math.h>

#include "base/checked.h"

enum {
    SCHEDULERS = 4,
    SCHEDULER_REGISTERS = 512, // for each lane
    MOST_REGISTERS = 255,
    MOST_WARPS = 64,
    MOST_BLOCKS = 32,
    LEAST_BLOCK_LIMIT = 16, // of any architecture
    RESERVED_SHARED_BYTES = 1024,
    L2_BYTES_A_CYCLE = 40,
    BLOCK_START = 60,
    UNBOUNDED_GROWTH = 4,
};

int tn_registers_allowed(int threads, int resident) {
    const int warps = TN_CEIL_DIV(threads / 32 * resident, SCHEDULERS);
    return TN_MIN(SCHEDULER_REGISTERS / warps / 8 * 8, MOST_REGISTERS);
}

// The blocks that fit a multiprocessor at once; 0 if the block is too large.
static int resident_blocks(const tn_cuda_target *target, const tn_demand *demand) {
    if (demand->shared_bytes > target->shared_limit || demand->registers > MOST_REGISTERS) return 0;
    const int warps = SCHEDULER_REGISTERS / TN_ROUND_UP(demand->registers, 8) * SCHEDULERS;
    const int by_warps = TN_MIN(warps, MOST_WARPS) / (demand->threads / 32);
    const int by_memory = (int)((target->shared_limit + RESERVED_SHARED_BYTES) /
                                (demand->shared_bytes + RESERVED_SHARED_BYTES));
    return TN_MIN(TN_MIN(by_warps, by_memory), MOST_BLOCKS);
}

int tn_resident_with_margin(const tn_cuda_target *target, tn_demand demand) {
    demand.registers = TN_MAX(demand.registers + 8, 64);
    const int resident = resident_blocks(target, &demand);
    return TN_MAX(TN_MIN(resident, LEAST_BLOCK_LIMIT), 1);
}

double tn_estimate_cycles(const tn_cuda_target *target, const tn_demand *demand) {
    const int resident = resident_blocks(target, demand);
    if (resident == 0) return INFINITY;
    const double each = fmax(ceil(demand->blocks / target->processors), 1);
    const double waves = ceil(each / resident), late = 1 - 1 / waves;

    // The units overlap, though never perfectly.
    const double units[] = {demand->instructions / SCHEDULERS + BLOCK_START, demand->arithmetic,
                            demand->local,
                            (demand->bytes + late * demand->early_bytes) / L2_BYTES_A_CYCLE};
    double most = 0, all = 0;
    for (size_t i = 0; i < TN_COUNT_OF(units); i++) most = fmax(most, units[i]), all += units[i];
    const double busy = 0.6 * most + 0.4 * all + demand->serial;

    // A warp issues no more than every other cycle, so a few warps cannot use all schedulers.
    const double alone = fmax(busy, 2 * demand->instructions * 32 / demand->threads);
    const double in_turn = waves * (demand->latency + alone) - demand->latency;
    const double shared = each * busy;

    // Early loads hide behind the kernel before, if there is room beside it.
    const double exposed = 2 * each <= resident ? 0.15 : 0.7;
    const double early = exposed * each / waves * demand->early_bytes / L2_BYTES_A_CYCLE;
    return early + demand->latency + 0.8 * fmax(shared, in_turn) + 0.2 * (shared + in_turn);
}

bool tn_take_cheapest(double *cycles, size_t count, size_t *position) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (cycles[i] < cycles[best]) best = i;
    if (isinf(cycles[best])) return false;
    cycles[best] = INFINITY;
    *position = best;
    return true;
}

int64_t tn_planned_length(tn_dim length) {
    const int64_t typical = TN_MAX(length->typical, 1);
    return length->high < TN_DIM_LIMIT ? typical : TN_MIN(typical, TN_DIM_LIMIT) * UNBOUNDED_GROWTH;
}

int tn_candidate_quota(const tn_cuda_target *target) {
    static const int quotas[] = {1, 4, 8, 14, 28, 48};
    return quotas[target->level];
}
