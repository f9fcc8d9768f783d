// Times each choice's candidates as they will run: back to back in a graph, each starting early.
#include <math.h>
#include <stdlib.h>

#include "backend/cuda/device.h"
#include "backend/cuda/select/answers.h"
#include "base/checked.h"
#include "base/thread.h"

enum { MOST_COPIES = 20 };
#define NEVER (INT64_C(1) << 40)                 // the nanoseconds of a candidate that does not run
static const double chain_seconds = 150e-6;      // a chain this long hides the cost of starting it
static const int64_t long_enough_to_wait = 6000; // a shorter kernel always gains by starting early
static const double warm_up_seconds = 0.05;      // for an idle GPU's clock to rise

typedef struct tuner {
    tn_cuda_selector *selector;
    tn_native_device *device;
    int architecture; // the device's position among the compiler's
    TN_LIST(tn_cuda_choice *) open;
    void *pools[2]; // what candidates read, and what they write
    size_t pool_sizes[2];
    bool is_warm;
} tuner;

// ---- Problems ----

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
        choice->problem = tn_cuda_problem_of(selector, choice);
        if (!choice->problem) return tn_out_of_memory("tuning");
        choice->twin = tn_table_find_text(posed, choice->problem);
        if (choice->twin) continue;
        TN_TRY(tn_table_put_text(posed, choice->problem, choice));
        if (!tn_cuda_recall(selector->selection->timings, choice))
            TN_TRY(TN_LIST_PUSH(&t->open, choice));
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
    return (char *)t->pools[pool_of(operand)] + taken_before(candidate, operand, pool_of(operand));
}

static tn_status make_pools(tuner *t) {
    for (int pool = 0; pool < 2; pool++) {
        for (size_t i = 0; i < t->open.count; i++)
            for (size_t c = 0; c < t->open.items[i]->count; c++) {
                const size_t size = taken_before(t->open.items[i]->candidates[c], NULL, pool);
                t->pool_sizes[pool] = TN_MAX(t->pool_sizes[pool], size);
            }
        TN_TRY(tn_cuda_allocate_noise(t->device, t->pool_sizes[pool], &t->pools[pool]));
    }
    return TN_OK;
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

static int fastest_first(const void *a, const void *b) {
    const int64_t first = ((const tn_cuda_outcome *)a)->nanoseconds;
    const int64_t second = ((const tn_cuda_outcome *)b)->nanoseconds;
    return (first > second) - (first < second);
}

static tn_status time_outcome(tuner *t, const tn_cuda_choice *choice, size_t *copies,
                              tn_cuda_outcome *outcome) {
    double seconds = 0;
    const tn_cuda_entrant entrant = {choice->candidates[outcome->candidate], outcome->starts_early};
    TN_TRY(time_entrant(t, choice, entrant, copies, &seconds));
    outcome->nanoseconds = isinf(seconds) ? NEVER : llround(seconds * 1e9) + 1;
    return TN_OK;
}

static bool is_close(tn_cuda_outcome outcome, tn_cuda_outcome best) {
    return outcome.nanoseconds < best.nanoseconds + best.nanoseconds / 4 + 300;
}

static tn_status time_choice(tuner *t, tn_cuda_choice *choice) {
    const tn_cuda_target *target = &t->selector->target;
    tn_cuda_outcome *ranking =
        TN_ARENA_ARRAY(&t->selector->arena, tn_cuda_outcome, 2 * choice->count);
    if (!ranking) return tn_out_of_memory("tuning");
    size_t copies = 0, count = 0;
    for (; count < choice->count; count++) {
        ranking[count] = (tn_cuda_outcome){count, .starts_early = true};
        TN_TRY(time_outcome(t, choice, &copies, &ranking[count]));
    }
    qsort(ranking, count, sizeof *ranking, fastest_first);
    choice->winner = ranking[0];
    if (ranking[0].nanoseconds == NEVER) return TN_OK; // a fusion then loses to its parts

    // Blocks that start early settle where there is room, which can load the GPU unevenly.
    const bool may_wait = target->newest >= 90 && ranking[0].nanoseconds > long_enough_to_wait;
    for (size_t i = 0; may_wait && i < choice->count && is_close(ranking[i], ranking[0]); i++) {
        ranking[count] = (tn_cuda_outcome){ranking[i].candidate, .starts_early = false};
        TN_TRY(time_outcome(t, choice, &copies, &ranking[count++]));
    }
    qsort(ranking, count, sizeof *ranking, fastest_first);
    choice->winner = ranking[0];
    choice->runners_up = ranking + 1;
    const size_t most = target->level < 3 ? 0 : (size_t)target->level;
    for (size_t i = 1; i < count && i <= most && is_close(ranking[i], ranking[0]); i++)
        choice->runner_up_count++;
    return TN_LIST_PUSH(&t->selector->solved, choice);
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
        if (choice->twin) choice->winner = choice->twin->winner;
    }
    for (int pool = 0; pool < 2; pool++)
        if (t.pools[pool]) t.device->calls->release(t.device, TN_SPACE_DEVICE, t.pools[pool]);
    tn_free(t.open.items);
    tn_table_release(&posed);
    return status;
}
