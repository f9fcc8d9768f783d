// An answer is the time in nanoseconds, "early" or "after", and the winner's name.
#include "backend/cuda/select/answers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/cuda/device.h"
#include "base/hash.h"

enum { ANSWER_CAPACITY = 160 };

static uint64_t hash_candidate(uint64_t hash, const tn_cuda_candidate *candidate) {
    hash = tn_hash_text(hash, candidate->name);
    TN_EACH_LINKED (kernel, candidate->kernels)
        hash = tn_hash(hash, &kernel->unit->hash, sizeof kernel->unit->hash);
    TN_EACH_LINKED (link, candidate->params) {
        const tn_dim param = link->item;
        if (!tn_dtype_is_float(param->dtype))
            hash = tn_hash(hash, &param->typical, sizeof(int64_t));
    }
    return hash;
}

// The candidates' source stands for the shapes, the types and the release that wrote them.
const char *tn_cuda_problem_of(tn_cuda_selector *selector, const tn_cuda_choice *choice) {
    uint64_t hash = 0;
    for (size_t i = 0; i < choice->count; i++) hash = hash_candidate(hash, choice->candidates[i]);
    return tn_arena_printf(&selector->arena, "%s: %s %016" PRIx64,
                           tn_cuda_device_of(selector->selection->device)->name,
                           tn_primitive_of(choice->node->operation.primitive)->name, hash);
}

bool tn_cuda_recall(tn_timings *timings, tn_cuda_choice *choice) {
    char answer[ANSWER_CAPACITY], *rest = NULL;
    if (!tn_timings_find(timings, choice->problem, answer, sizeof answer)) return false;
    const long long nanoseconds = strtoll(answer, &rest, 10);
    const size_t mode = strlen(" early ");
    for (size_t i = 0; i < choice->count && strlen(rest) > mode; i++) {
        if (strcmp(rest + mode, choice->candidates[i]->name) != 0) continue;
        choice->winner = (tn_cuda_outcome){i, strncmp(rest, " early ", mode) == 0, nanoseconds};
        return true;
    }
    return false;
}

tn_status tn_cuda_remember(tn_timings *timings, const tn_cuda_choice *choice) {
    char answer[ANSWER_CAPACITY];
    (void)snprintf(answer, sizeof answer, "%" PRId64 " %s %s", choice->winner.nanoseconds,
                   choice->winner.starts_early ? "early" : "after",
                   tn_cuda_winner_of(choice)->name);
    return tn_timings_add(timings, choice->problem, answer);
}
