// Tuning inside the graph. Timed alone, a kernel follows itself, with its code and weights still in
// the nearest caches; in the model it follows another. So each close runner-up is tried in place.
#include "backend/cuda/select/choice.h"
#include "base/checked.h"

enum { ROUNDS = 6, LEAST_GAIN = 60, LONGEST_MODEL = 2000000 }; // times are in nanoseconds
enum { MOST_LAYERS = 512, MOST_BYTES = 1 << 30 };

// Each layer has an entrant for its winner, and then one for each runner-up.
typedef struct refiner {
    tn_cuda_selector *selector;
    tn_cuda_choice **layers;
    size_t count;
    size_t *firsts, *order; // each layer's first entrant, and the one in use
    TN_LIST(tn_cuda_entrant) entrants;
    tn_table places; // from a storage or an operand to its offset in `memory`
    size_t size;
    void *memory;
    tn_cuda_trial *trial;
} refiner;

static tn_cuda_choice *original_of(tn_cuda_choice *choice) {
    return choice->twin ? choice->twin : choice;
}

typedef struct place {
    const void *owner;
    size_t offset;
} place;

static const void *owner_of(const tn_cuda_operand *operand) {
    const tn_value *value = operand->value;
    return value && !value->constant ? (const void *)value->place.storage : operand;
}

static void *locate(void *context, const tn_cuda_candidate *candidate,
                    const tn_cuda_operand *operand) {
    (void)candidate;
    const refiner *r = context;
    const void *owner = owner_of(operand);
    return (char *)r->memory +
           ((const place *)tn_table_find(&r->places, &owner, sizeof owner))->offset;
}

static tn_status enter(refiner *r, const tn_cuda_choice *choice, tn_cuda_outcome outcome) {
    const tn_cuda_candidate *candidate = choice->candidates[outcome.candidate];
    TN_EACH_LINKED (operand, candidate->operands) {
        const place fresh = {owner_of(operand), r->size};
        if (tn_table_find(&r->places, &fresh.owner, sizeof fresh.owner)) continue;
        place *kept = tn_arena_copy(&r->selector->arena, &fresh, sizeof fresh);
        if (!kept) return tn_out_of_memory("tuning");
        TN_TRY(tn_table_put(&r->places, &kept->owner, sizeof kept->owner, kept));
        r->size += TN_ROUND_UP(tn_cuda_operand_size(operand), TN_TENSOR_ALIGNMENT);
    }
    return TN_LIST_PUSH(&r->entrants, (tn_cuda_entrant){candidate, outcome.starts_early});
}

static tn_status enter_all(refiner *r) {
    r->firsts = TN_ARENA_ARRAY(&r->selector->arena, size_t, r->count);
    r->order = TN_ARENA_ARRAY(&r->selector->arena, size_t, r->count);
    if (!r->firsts || !r->order) return tn_out_of_memory("tuning");
    for (size_t i = 0; i < r->count; i++) {
        const tn_cuda_choice *original = original_of(r->layers[i]);
        r->firsts[i] = r->order[i] = r->entrants.count;
        TN_TRY(enter(r, r->layers[i], original->winner));
        for (size_t k = 0; k < original->runner_up_count; k++)
            TN_TRY(enter(r, r->layers[i], original->runners_up[k]));
    }
    return TN_OK;
}

// Times the model with that entrant, counted from the winner's, in every layer of the problem.
static tn_status time_with(refiner *r, tn_cuda_choice *original, size_t entrant, double *seconds) {
    for (size_t i = 0; i < r->count; i++)
        if (original_of(r->layers[i]) == original) r->order[i] = r->firsts[i] + entrant;
    return tn_cuda_trial_time(r->trial, r->order, r->count, ROUNDS, seconds);
}

static tn_status refine_problem(refiner *r, tn_cuda_choice *original) {
    const tn_selection *selection = r->selector->selection;
    size_t best = 0;
    double least = 0, seconds = 0;
    TN_TRY(time_with(r, original, 0, &least));
    for (size_t k = 1; k <= original->runner_up_count; k++) {
        TN_TRY(time_with(r, original, k, &seconds));
        if (tn_tracing("tune"))
            tn_logf(selection->log, TN_TRACE, "'%s': with %s the model takes %.2f us, not %.2f",
                    tn_node_name(original->node),
                    original->candidates[original->runners_up[k - 1].candidate]->name,
                    seconds * 1e6, least * 1e6);
        if (seconds > least - LEAST_GAIN / 1e9) continue;
        least = seconds;
        best = k;
    }
    for (size_t i = 0; i < r->count; i++)
        if (original_of(r->layers[i]) == original) r->order[i] = r->firsts[i] + best;
    original->runner_up_count = 0;
    if (best == 0) return TN_OK;
    // The time stays as it was: fusions were weighed by it, and must be again from the timings.
    original->winner.candidate = original->runners_up[best - 1].candidate;
    original->winner.starts_early = original->runners_up[best - 1].starts_early;
    return TN_OK;
}

static tn_status refine_all(refiner *r) {
    const tn_selection *selection = r->selector->selection;
    TN_TRY(enter_all(r));
    if (r->size > MOST_BYTES) return TN_OK;
    const tn_status allocated = tn_cuda_allocate_noise(selection->device, r->size, &r->memory);
    if (allocated != TN_OK) return allocated == TN_OUT_OF_MEMORY ? TN_OK : allocated;
    TN_TRY(tn_cuda_trial_create(selection->device, &r->selector->compiler, r->entrants.items,
                                r->entrants.count, (tn_cuda_locator){locate, r}, &r->trial));
    TN_TRY(tn_progress_begin(selection->progress, "Timing the whole model", r->count));
    tn_status status = TN_OK;
    for (size_t i = 0; i < r->count && status == TN_OK; i++) {
        tn_cuda_choice *original = original_of(r->layers[i]);
        if (original->runner_up_count) status = refine_problem(r, original);
        if (status == TN_OK) status = tn_progress_step(selection->progress);
    }
    tn_progress_end(selection->progress);
    return status;
}

// It pays where steps are short, and is safe where every shape is known.
static bool is_worth_refining(const tn_cuda_selector *selector) {
    int64_t nanoseconds = 0;
    bool has_rivals = false;
    for (size_t i = 0; i < selector->choices.count; i++) {
        const tn_cuda_choice *choice = selector->choices.items[i];
        TN_EACH_LINKED (link, tn_cuda_winner_of(choice)->params)
            if (!tn_dim_is_constant(link->item)) return false;
        TN_EACH_LINKED (operand, tn_cuda_winner_of(choice)->operands) {
            const tn_value *value = operand->value;
            if (value && tn_type_typical_count(&value->type) == 0) return false;
            if (value && !value->constant && !tn_dim_is_constant(value->place.offset)) return false;
        }
        nanoseconds += choice->winner.nanoseconds;
        has_rivals |= original_of(selector->choices.items[i])->runner_up_count > 0;
    }
    return has_rivals && nanoseconds < LONGEST_MODEL && selector->choices.count > 1 &&
           selector->choices.count <= MOST_LAYERS;
}

tn_status tn_cuda_refine(tn_cuda_selector *selector) {
    if (!selector->target.is_timed || !is_worth_refining(selector)) return TN_OK;
    refiner r = {
        .selector = selector, .layers = selector->choices.items, .count = selector->choices.count};
    const tn_status status = refine_all(&r);
    for (size_t i = 0; i < r.count; i++) r.layers[i]->winner = original_of(r.layers[i])->winner;
    tn_native_device *device = selector->selection->device;
    tn_cuda_trial_destroy(r.trial);
    if (r.memory) device->calls->release(device, TN_SPACE_DEVICE, r.memory);
    tn_table_release(&r.places);
    tn_free(r.entrants.items);
    return status;
}
