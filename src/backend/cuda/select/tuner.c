// Times each choice's candidates as they will run: back to back in a graph, each starting early.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/cuda/device.h"
#include "backend/cuda/select/choice.h"
#include "base/checked.h"
#include "base/hash.h"
#include "base/thread.h"

enum { MOST_COPIES = 20, PATTERN_BYTES = 1 << 20 };
static const double chain_seconds = 150e-6;     // a chain this long hides the cost of starting it
static const double long_enough_to_wait = 6e-6; // a shorter kernel always gains by starting early
static const double warm_up_seconds = 0.05;     // for an idle GPU's clock to rise

typedef struct tuner {
    tn_cuda_selector *selector;
    tn_native_device *device;
    int architecture; // the device's position among the compiler's
    TN_LIST(tn_cuda_choice *) open;
    char *pools[2]; // what candidates read, and what they write
    size_t pool_sizes[2];
    bool is_warm;
} tuner;

// ---- Problems and their stored answers ----

static uint64_t hash_candidate(uint64_t hash, const tn_cuda_candidate *candidate) {
    hash = tn_hash_text(hash, candidate->name);
    TN_EACH_LINKED (kernel, candidate->kernels)
        hash = tn_hash(hash, &kernel->unit->hash, sizeof kernel->unit->hash);
    TN_EACH_LINKED (link, candidate->params)
        hash = tn_hash(hash, &((tn_dim)link->item)->typical, sizeof(int64_t));
    return hash;
}

// The candidates' source stands for the shapes, the types and the release that wrote them.
static const char *problem_of(tuner *t, const tn_cuda_choice *choice) {
    uint64_t hash = 0;
    for (size_t i = 0; i < choice->count; i++) hash = hash_candidate(hash, choice->candidates[i]);
    return tn_arena_printf(&t->selector->arena, "%s: %s %016" PRIx64,
                           tn_cuda_device_of(t->device)->name,
                           tn_primitive_of(choice->node->operation.primitive)->name, hash);
}

// An answer is the time in nanoseconds, "early" or "after", and the winner's name.
static bool recall(tn_timings *timings, tn_cuda_choice *choice) {
    char answer[160], *rest = NULL;
    if (!tn_timings_find(timings, choice->problem, answer, sizeof answer)) return false;
    const long long nanoseconds = strtoll(answer, &rest, 10);
    const size_t mode = strlen(" early ");
    for (size_t i = 0; i < choice->count && strlen(rest) > mode; i++) {
        if (strcmp(rest + mode, choice->candidates[i]->name) != 0) continue;
        choice->winner = i;
        choice->starts_early = strncmp(rest, " early ", mode) == 0;
        choice->seconds = (double)nanoseconds / 1e9;
        return true;
    }
    return false;
}

static tn_status remember(tn_timings *timings, tn_cuda_choice *choice) {
    char answer[160];
    const long long nanoseconds = llround(choice->seconds * 1e9) + 1;
    choice->seconds = (double)nanoseconds / 1e9; // just as a later build will read it
    (void)snprintf(answer, sizeof answer, "%lld %s %s", nanoseconds,
                   choice->starts_early ? "early" : "after",
                   choice->candidates[choice->winner]->name);
    return tn_timings_add(timings, choice->problem, answer);
}

static bool checks_hold(const tn_graph *graph) {
    for (const tn_check *check = graph ? graph->checks : NULL; check; check = check->next)
        if (!check->condition->typical) return false;
    return true;
}

// Whether the dimensions' typical values are shapes that the graph could really run with.
static bool typical_shapes_are_valid(const tn_selection *selection) {
    for (size_t i = 0; i < selection->node_count; i++)
        if (!checks_hold(selection->nodes[i]->bodies[0]) ||
            !checks_hold(selection->nodes[i]->bodies[1]))
            return false;
    return checks_hold(selection->graph);
}

static bool can_be_timed(const tn_cuda_choice *choice, bool dynamic_too) {
    TN_EACH_LINKED (operand, choice->candidates[0]->operands) {
        const tn_value *value = operand->value;
        if (value && tn_type_typical_count(&value->type) == 0) return false;
        if (value && !dynamic_too && !tn_type_is_static(&value->type)) return false;
    }
    return true;
}

static tn_status pose_problems(tuner *t, tn_table *posed) {
    tn_cuda_selector *selector = t->selector;
    const bool dynamic_too = typical_shapes_are_valid(selector->selection);
    for (size_t i = 0; i < selector->choices.count; i++) {
        tn_cuda_choice *choice = selector->choices.items[i];
        if (!choice->needs_time || !can_be_timed(choice, dynamic_too)) continue;
        choice->problem = problem_of(t, choice);
        if (!choice->problem) return tn_out_of_memory("tuning");
        choice->twin = tn_table_find_text(posed, choice->problem);
        if (choice->twin) continue;
        TN_TRY(tn_table_put_text(posed, choice->problem, choice));
        if (!recall(selector->selection->timings, choice)) TN_TRY(TN_LIST_PUSH(&t->open, choice));
    }
    return TN_OK;
}

// ---- Memory to run on ----

static int pool_of(const tn_cuda_operand *operand) {
    return operand->role == TN_WRITES || operand->role == TN_SCRATCH;
}

// The bytes of a pool that the candidate's operands before `end` take.
static size_t taken_before(const tn_cuda_candidate *candidate, const tn_cuda_operand *end,
                           int pool) {
    size_t size = 0;
    for (const tn_cuda_operand *operand = candidate->operands; operand != end;
         operand = operand->next)
        if (pool_of(operand) == pool)
            size += TN_ROUND_UP(tn_cuda_operand_size(operand), TN_TENSOR_ALIGNMENT);
    return size;
}

static void *locate(void *context, const tn_cuda_candidate *candidate,
                    const tn_cuda_operand *operand) {
    const tuner *t = context;
    return t->pools[pool_of(operand)] + taken_before(candidate, operand, pool_of(operand));
}

// Small numbers of both signs in any floating type. Zeros would run faster than real data does.
static tn_status fill_randomly(tuner *t, char *pool, size_t size) {
    uint16_t *pattern = tn_alloc(PATTERN_BYTES);
    if (!pattern) return tn_out_of_memory("tuning");
    uint32_t state = 1;
    for (size_t i = 0; i < PATTERN_BYTES / sizeof *pattern; i++) {
        state = state * 1664525 + 1013904223;
        pattern[i] = (uint16_t)((state >> 16 & 0x87ff) | 0x3000);
    }
    const tn_device_calls *calls = t->device->calls;
    tn_status status = calls->copy(t->device, pool, pattern, TN_MIN(size, PATTERN_BYTES), NULL);
    for (size_t done = PATTERN_BYTES; done < size && status == TN_OK; done *= 2)
        status = calls->copy(t->device, pool + done, pool, TN_MIN(done, size - done), NULL);
    if (status == TN_OK) status = calls->stream_finish(t->device, NULL);
    tn_free(pattern);
    return status;
}

static tn_status make_pools(tuner *t) {
    for (int pool = 0; pool < 2; pool++) {
        for (size_t i = 0; i < t->open.count; i++)
            for (size_t c = 0; c < t->open.items[i]->count; c++) {
                const size_t size = taken_before(t->open.items[i]->candidates[c], NULL, pool);
                t->pool_sizes[pool] = TN_MAX(t->pool_sizes[pool], size);
            }
        void *memory = NULL;
        TN_TRY(
            t->device->calls->allocate(t->device, TN_SPACE_DEVICE, t->pool_sizes[pool], &memory));
        t->pools[pool] = memory;
    }
    return fill_randomly(t, t->pools[0], t->pool_sizes[0]);
}

// ---- Timing ----

// Sets `*copies`, if it is 0, to a number that suits this candidate and so its rivals.
static tn_status time_chain(tuner *t, tn_cuda_trial *trial, size_t *copies, double *seconds) {
    static const size_t order[MOST_COPIES] = {0};
    for (const double began = tn_seconds(); !t->is_warm;) {
        TN_TRY(tn_cuda_trial_time(trial, order, 2, 8, seconds));
        t->is_warm = tn_seconds() - began > warm_up_seconds;
    }
    if (*copies == 0) {
        TN_TRY(tn_cuda_trial_time(trial, order, 2, 1, seconds));
        *copies = (size_t)fmax(fmin(2 * chain_seconds / *seconds, MOST_COPIES), 2);
    }
    TN_TRY(tn_cuda_trial_time(trial, order, *copies, 1 + t->selector->target.level, seconds));
    *seconds /= (double)*copies;
    return TN_OK;
}

// A candidate that cannot be compiled or launched loses, and takes forever.
static tn_status time_entrant(tuner *t, const tn_cuda_choice *choice, tn_cuda_entrant entrant,
                              size_t *copies, double *seconds) {
    const tn_log *log = t->selector->selection->log;
    const char *node = tn_node_name(choice->node), *name = entrant.candidate->name;
    tn_cuda_trial *trial = NULL;
    tn_status status = tn_cuda_trial_create(t->device, &t->selector->compiler, &entrant, 1,
                                            (tn_cuda_locator){locate, t}, &trial);
    if (status == TN_OK) status = time_chain(t, trial, copies, seconds);
    tn_cuda_trial_destroy(trial);
    if (status == TN_OK && tn_tracing("tune"))
        tn_logf(log, TN_TRACE, "'%s': %s%s takes %.2f us", node, name,
                entrant.starts_early ? "" : ", not starting early,", *seconds * 1e6);
    if (status == TN_OK || status == TN_OUT_OF_MEMORY) return status;

    *seconds = INFINITY;
    tn_logf(log, TN_SEVERITY_WARNING, "'%s': skipping %s: %s", node, name, tn_last_error());
    // A fault inside a kernel spoils the context, and then nothing more can be timed.
    return tn_annotate(t->device->calls->stream_finish(t->device, NULL), "timing %s for '%s'", name,
                       node);
}

static tn_status time_choice(tuner *t, tn_cuda_choice *choice) {
    size_t copies = 0;
    double least = INFINITY;
    for (int early = 1; early >= 0; early--) {
        for (size_t i = 0; i < choice->count; i++) {
            double seconds = 0;
            const tn_cuda_entrant entrant = {choice->candidates[i], early};
            TN_TRY(time_entrant(t, choice, entrant, &copies, &seconds));
            if (seconds >= least) continue;
            least = seconds;
            choice->winner = i;
            choice->starts_early = early;
        }
        if (least < long_enough_to_wait || t->selector->target.newest < 90) break;
    }
    choice->seconds = fmin(least, 1); // with nothing that runs, a fusion loses to its parts
    return isinf(least) ? TN_OK : remember(t->selector->selection->timings, choice);
}

static tn_status solve_open_problems(tuner *t) {
    const tn_selection *selection = t->selector->selection;
    for (size_t i = 0; i < t->open.count; i++)
        for (size_t c = 0; c < t->open.items[i]->count; c++)
            TN_TRY(tn_cuda_request_all(&t->selector->compiler, t->open.items[i]->candidates[c],
                                       t->architecture));
    TN_TRY(tn_cuda_compile(&t->selector->compiler, "Compiling candidates"));
    TN_TRY(tn_annotate(make_pools(t), "tuning (level 0 needs no memory for it)"));

    TN_TRY(tn_progress_begin(selection->progress, "Timing candidates", t->open.count));
    tn_status status = TN_OK;
    for (size_t i = 0; i < t->open.count && status == TN_OK; i++) {
        status = time_choice(t, t->open.items[i]);
        if (status == TN_OK) status = tn_progress_step(selection->progress);
    }
    tn_progress_end(selection->progress);
    return status;
}

tn_status tn_cuda_tune(tn_cuda_selector *selector) {
    tuner t = {.selector = selector, .device = selector->selection->device, .architecture = -1};
    for (int a = 0; t.device && a < selector->compiler.architecture_count; a++)
        if (selector->compiler.architectures[a] == tn_cuda_device_of(t.device)->architecture)
            t.architecture = a;
    if (selector->target.level == 0 || t.architecture < 0) return TN_OK;

    tn_table posed = {0};
    tn_status status = pose_problems(&t, &posed);
    if (status == TN_OK && t.open.count) status = solve_open_problems(&t);
    for (size_t i = 0; i < selector->choices.count; i++) {
        tn_cuda_choice *choice = selector->choices.items[i];
        if (!choice->twin) continue;
        choice->winner = choice->twin->winner;
        choice->starts_early = choice->twin->starts_early;
        choice->seconds = choice->twin->seconds;
    }
    for (int pool = 0; pool < 2; pool++)
        if (t.pools[pool]) t.device->calls->release(t.device, TN_SPACE_DEVICE, t.pools[pool]);
    tn_free(t.open.items);
    tn_table_release(&posed);
    return status;
}
