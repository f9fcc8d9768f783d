#include "backend/timings.h"

#include <stdlib.h>
#include <string.h>

bool tn_timings_find(tn_timings *timings, const char *problem, char *winner, size_t capacity) {
    if (!timings) return false;
    tn_mutex_lock(&timings->mutex);
    const char *found = tn_table_find_text(&timings->winners, problem);
    const bool fits = found && strlen(found) < capacity;
    if (fits) memcpy(winner, found, strlen(found) + 1);
    tn_mutex_unlock(&timings->mutex);
    return fits;
}

static tn_status add_locked(tn_timings *timings, const char *problem, const char *winner) {
    if (tn_table_find_text(&timings->winners, problem)) return TN_OK;
    const tn_timing entry = {tn_arena_strdup(&timings->strings, problem),
                             tn_arena_strdup(&timings->strings, winner)};
    if (!entry.problem || !entry.winner) return tn_out_of_memory("timings");
    TN_TRY(TN_LIST_RESERVE(&timings->entries, timings->entries.count + 1));
    TN_TRY(tn_table_put_text(&timings->winners, entry.problem, (void *)entry.winner));
    timings->entries.items[timings->entries.count++] = entry;
    return TN_OK;
}

tn_status tn_timings_add(tn_timings *timings, const char *problem, const char *winner) {
    if (!timings) return TN_OK;
    tn_mutex_lock(&timings->mutex);
    const tn_status status = add_locked(timings, problem, winner);
    tn_mutex_unlock(&timings->mutex);
    return status;
}

static int compare_problems(const void *a, const void *b) {
    return strcmp(((const tn_timing *)a)->problem, ((const tn_timing *)b)->problem);
}

tn_status tn_timings_list(tn_timings *timings, tn_timing **entries, size_t *count) {
    tn_mutex_lock(&timings->mutex);
    tn_timing *copy = tn_zalloc_array(timings->entries.count, sizeof *copy);
    *count = copy ? timings->entries.count : 0;
    for (size_t i = 0; i < *count; i++) copy[i] = timings->entries.items[i];
    tn_mutex_unlock(&timings->mutex);
    *entries = copy;
    if (!copy) return tn_out_of_memory("timings");
    qsort(copy, *count, sizeof *copy, compare_problems);
    return TN_OK;
}

void tn_timings_release(tn_timings *timings) {
    tn_arena_release(&timings->strings);
    tn_table_release(&timings->winners);
    tn_free(timings->entries.items);
    *timings = (tn_timings){.mutex = TN_MUTEX_INIT};
}
