#include "backend/cpu/routines/routine.h"

#include <string.h>

static const tn_cpu_routine *const routines[] = {
    &tn_cpu_argmax,        &tn_cpu_attention, &tn_cpu_conv,     &tn_cpu_depthwise,
    &tn_cpu_gather,        &tn_cpu_map,       &tn_cpu_matmul,   &tn_cpu_narrow_conv,
    &tn_cpu_narrow_matmul, &tn_cpu_normalise, &tn_cpu_pooling,  &tn_cpu_range,
    &tn_cpu_reduce,        &tn_cpu_reference, &tn_cpu_resize,   &tn_cpu_scatter,
    &tn_cpu_staged_conv,   &tn_cpu_top,       &tn_cpu_winograd,
};

const tn_cpu_routine *tn_cpu_find_routine(const char *kernel) {
    const size_t length = strcspn(kernel, " ");
    for (size_t i = 0; i < TN_COUNT_OF(routines); i++)
        if (strncmp(routines[i]->name, kernel, length) == 0 && !routines[i]->name[length])
            return routines[i];
    return NULL;
}

size_t tn_cpu_reserve(tn_cpu_step *step, int64_t size) {
    const size_t offset = step->workspace_size;
    step->workspace_size += TN_ROUND_UP((size_t)size, TN_CPU_LINE);
    return offset;
}

int64_t tn_cpu_task_goal(const tn_cpu_step *step, double cycles) {
    enum { LEAST_SHARED = 4000, WORTH_BALANCING = 30000, MOST_PER_THREAD = 8 };
    const int64_t threads = step->machine->thread_count;
    if (threads == 1) return 1;
    if (cycles < (double)threads * LEAST_SHARED) return TN_MAX((int64_t)cycles / LEAST_SHARED, 1);
    const double per_thread = cycles / (double)threads / WORTH_BALANCING;
    return threads * (per_thread < 1 ? 1 : (int64_t)TN_MIN(per_thread, MOST_PER_THREAD));
}

tn_cpu_cut tn_cpu_cut_into(int64_t length, int64_t pieces, int64_t unit) {
    enum { MOST_PIECES = INT32_MAX }; // so that their square does not overflow
    const int64_t units = TN_CEIL_DIV(TN_MAX(length, 1), unit);
    const int64_t count = TN_MAX(TN_MIN(TN_MIN(pieces, units), MOST_PIECES), 1);
    return (tn_cpu_cut){.length = length,
                        .count = length > 0 ? count : 0,
                        .size = TN_CEIL_DIV(units, count) * unit,
                        .unit = unit,
                        .units = units};
}

// A thread that takes rows needs all the weights, and must have enough rows to hide their fetching.
bool tn_cpu_divides_rows(const tn_cpu_step *step, int64_t rows, int64_t columns) {
    enum { ENOUGH_ROWS = 128 };
    return rows > columns || rows >= ENOUGH_ROWS * step->machine->thread_count;
}

int64_t tn_cpu_shared_evenly(const tn_cpu_step *step, int64_t pieces) {
    return TN_ROUND_UP(pieces, (int64_t)step->machine->thread_count);
}
