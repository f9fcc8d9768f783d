// Runs a segment: prepares its launches for each new set of sizes, and keeps the latest of those.
#include <string.h>

#include "base/checked.h"
#include "engine/nvtx.h"
#include "engine/planner.h"
#include "engine/runner.h"

enum {
    MOST_PREPARED = 32,       // for one segment of one context
    MOST_HEADROOM = 16 << 20, // in the arena, for sizes that depend on data
};

// An area as one preparation uses it.
typedef struct segment_base {
    size_t area;
    char *address; // that the launches now hold
} segment_base;

// Where an operand lies in its area.
typedef struct operand_place {
    tn_tensor *tensor;
    size_t base, offset;
} operand_place;

typedef struct tn_prepared {
    struct tn_prepared *next;
    tn_arena memory;
    tn_scalar *key; // the values of the step's symbols
    bool captured;  // the caller's graph may use it, so it is never evicted

    tn_launch *launches;
    size_t *layers; // of each launch, in the program
    size_t launch_count;
    operand_place *places;
    size_t place_count;
    segment_base *bases;
    tn_extent *extents; // one for each base
    size_t base_count;
    size_t *outside; // the bases that are neither in the arena nor weights, and so may move
    size_t outside_count;

    size_t arena_size, expected_arena_size;
    char *arena; // that the launches now hold
    tn_watched_list watched;
    bool stale; // the launches have addresses that the back end has not yet taken
} prepared;

static void discard(tn_runner *runner, prepared *entry) {
    if (entry->watched.list) runner->image->device->backend->discard(entry->watched.list);
    tn_arena_release(&entry->memory);
    tn_free(entry);
}

void tn_discard_prepared(tn_runner *runner, tn_step_state *state) {
    while (state->prepared) {
        prepared *entry = state->prepared;
        state->prepared = entry->next;
        discard(runner, entry);
    }
}

static bool writes_nothing(const tn_runner *runner, const tn_layer *layer) {
    bool writes = false;
    for (size_t i = 0; i < layer->operands.count; i++) {
        const tn_operand *operand = &layer->operands.items[i];
        if (operand->access != TN_ACCESS_WRITE && operand->access != TN_ACCESS_REWRITE) continue;
        const tn_shape shape = tn_operand_shape(runner, operand, false);
        if (tn_shape_elements(&shape) != 0) return false;
        writes = true;
    }
    return writes;
}

static tn_status find_base(tn_runner *runner, prepared *entry, size_t area, size_t *base) {
    if (!runner->extent_numbers[area]) {
        tn_extent *extent = &entry->extents[entry->base_count];
        const tn_home home = runner->program->areas.items[area].home;
        TN_TRY(tn_area_size(runner, area, &extent->size));
        extent->movable = home == TN_HOME_ARENA;
        if (extent->movable)
            entry->expected_arena_size +=
                tn_area_expected_size(runner, area, extent->size) - extent->size;
        else if (home != TN_HOME_WEIGHTS)
            entry->outside[entry->outside_count++] = entry->base_count;
        entry->bases[entry->base_count].area = area;
        runner->extent_numbers[area] = ++entry->base_count;
    }
    *base = runner->extent_numbers[area] - 1;
    return TN_OK;
}

static tn_status add_launch(tn_runner *runner, prepared *entry, size_t layer_number,
                            tn_touch *touches) {
    const tn_layer *layer = &runner->program->layers.items[layer_number];
    tn_tensor *operands = TN_ARENA_ARRAY(&entry->memory, tn_tensor, layer->operands.count);
    tn_scalar *params = TN_ARENA_ARRAY(&entry->memory, tn_scalar, layer->params.count);
    if (!operands || !params) return tn_out_of_memory("a launch");
    for (size_t i = 0; i < layer->params.count; i++)
        params[i] = runner->values[layer->params.items[i]];
    for (size_t i = 0; i < layer->operands.count; i++) {
        const tn_operand *operand = &layer->operands.items[i];
        operand_place *place = &entry->places[entry->place_count];
        place->tensor = &operands[i];
        TN_TRY(tn_operand_layout(runner, operand, place->tensor, &place->offset));
        TN_TRY(find_base(runner, entry, operand->area, &place->base));
        touches[entry->place_count++] =
            (tn_touch){entry->launch_count, place->base, operand->access};
    }
    entry->layers[entry->launch_count] = layer_number;
    entry->launches[entry->launch_count++] =
        (tn_launch){.layer = runner->loaded->layers[layer_number].kernel_number,
                    .operands = operands,
                    .params = params};
    return TN_OK;
}

static tn_status allocate_arrays(prepared *entry, const tn_step *step, size_t operand_count) {
    tn_arena *memory = &entry->memory;
    entry->key = TN_ARENA_ARRAY(memory, tn_scalar, step->symbols.count);
    entry->launches = TN_ARENA_ARRAY(memory, tn_launch, step->layer_count);
    entry->layers = TN_ARENA_ARRAY(memory, size_t, step->layer_count);
    entry->places = TN_ARENA_ARRAY(memory, operand_place, operand_count);
    entry->bases = TN_ARENA_ARRAY(memory, segment_base, operand_count);
    entry->extents = TN_ARENA_ARRAY(memory, tn_extent, operand_count);
    entry->outside = TN_ARENA_ARRAY(memory, size_t, operand_count);
    const bool complete = entry->key && entry->launches && entry->layers && entry->places &&
                          entry->bases && entry->extents && entry->outside;
    return complete ? TN_OK : tn_out_of_memory("a launch list");
}

// Settles everything but addresses.
static tn_status lay_out(tn_runner *runner, const tn_step *step, prepared *entry) {
    const tn_layer *layers = &runner->program->layers.items[step->first_layer];
    size_t operand_count = 0;
    for (size_t i = 0; i < step->layer_count; i++) operand_count += layers[i].operands.count;
    TN_TRY(allocate_arrays(entry, step, operand_count));
    tn_touch *touches = TN_ARENA_ARRAY(&entry->memory, tn_touch, operand_count);
    if (!touches) return tn_out_of_memory("a launch list");
    for (size_t i = 0; i < step->symbols.count; i++)
        entry->key[i] = runner->values[step->symbols.items[i]];

    tn_status status = TN_OK;
    for (size_t i = 0; i < step->layer_count && status == TN_OK; i++)
        if (!writes_nothing(runner, &layers[i]))
            status = tn_annotate(add_launch(runner, entry, step->first_layer + i, touches), "'%s'",
                                 layers[i].name);
    for (size_t i = 0; i < entry->base_count; i++) runner->extent_numbers[entry->bases[i].area] = 0;
    TN_TRY(status);

    const tn_memory_problem problem = {.launches = entry->launches,
                                       .launch_count = entry->launch_count,
                                       .touches = touches,
                                       .touch_count = entry->place_count,
                                       .extents = entry->extents,
                                       .extent_count = entry->base_count,
                                       .branches = runner->image->device->backend->runs_branches};
    tn_memory_need need;
    TN_TRY(tn_plan_memory(&problem, &entry->memory, &need));
    if (tn_tracing("memory"))
        tn_logf(runner->workspace->log, TN_TRACE,
                "%zu launches need %zu bytes; at most %zu are alive at once", entry->launch_count,
                need.size, need.least);
    entry->arena_size = need.size;
    entry->expected_arena_size =
        entry->arena_size + TN_MIN(entry->expected_arena_size, MOST_HEADROOM);
    return TN_OK;
}

static bool has_key(const tn_runner *runner, const tn_step *step, const prepared *entry) {
    for (size_t i = 0; i < step->symbols.count; i++)
        if (entry->key[i].u != runner->values[step->symbols.items[i]].u) return false;
    return true;
}

static tn_status evict_oldest(tn_runner *runner, tn_step_state *state) {
    prepared **oldest = NULL;
    size_t count = 0;
    for (prepared **link = &state->prepared; *link; link = &(*link)->next) {
        if ((*link)->captured) continue;
        oldest = link;
        count++;
    }
    if (!oldest || count < MOST_PREPARED) return TN_OK;
    prepared *entry = *oldest;
    if (entry->watched.queued) TN_TRY(tn_workspace_finish(runner->workspace));
    *oldest = entry->next;
    discard(runner, entry);
    return TN_OK;
}

// Leaves the preparation for the present sizes first in the step's list.
static tn_status find_prepared(tn_runner *runner, size_t step_number) {
    const tn_step *step = &runner->program->steps.items[step_number];
    tn_step_state *state = &runner->steps[step_number];
    prepared **link = &state->prepared;
    while (*link && !has_key(runner, step, *link)) link = &(*link)->next;
    prepared *entry = *link;
    if (entry) *link = entry->next;
    else {
        TN_TRY(evict_oldest(runner, state));
        entry = tn_zalloc(sizeof *entry);
        if (!entry) return tn_out_of_memory("a launch list");
        const tn_status status = lay_out(runner, step, entry);
        if (status != TN_OK) {
            discard(runner, entry);
            return status;
        }
    }
    entry->next = state->prepared;
    state->prepared = entry;
    return TN_OK;
}

// Whether a step is a segment of the main block whose sizes the input shapes decide.
static bool is_foreseeable(const tn_program *program, size_t step_number) {
    const tn_step *step = &program->steps.items[step_number];
    for (size_t i = 0; i < step->symbols.count; i++)
        if (!program->formulas.items[step->symbols.items[i]].early) return false;
    return step_number >= tn_main_block(program)->first_step &&
           tn_step_layer(program, step_number)->kind == TN_LAYER_KERNEL;
}

tn_status tn_runner_scratch_size(tn_runner *runner, size_t *size) {
    *size = 0;
    for (size_t i = 0; i < runner->program->steps.count; i++) {
        if (!is_foreseeable(runner->program, i)) continue;
        TN_TRY(find_prepared(runner, i));
        *size = TN_MAX(*size, runner->steps[i].prepared->arena_size);
    }
    return TN_OK;
}

static tn_status find_arena(tn_runner *runner, size_t step, const prepared *entry, char **arena) {
    tn_workspace *workspace = runner->workspace;
    *arena = workspace->user_scratch;
    if (entry->arena_size <= workspace->user_scratch_size) return TN_OK;
    if (workspace->user_scratch && runner->is_first_stage && is_foreseeable(runner->program, step))
        return tn_fail(TN_INVALID_STATE,
                       "the scratch memory has %zu bytes, and these shapes need %zu",
                       workspace->user_scratch_size, entry->arena_size);
    bool *has_headroom = &runner->steps[step].has_headroom;
    if (entry->arena_size > workspace->arena.size || !*has_headroom)
        TN_TRY(tn_workspace_reserve(workspace, &workspace->arena, entry->expected_arena_size, 0));
    *has_headroom = true;
    *arena = workspace->arena.address;
    return TN_OK;
}

static tn_status locate(tn_runner *runner, prepared *entry, size_t base) {
    char *address = NULL;
    TN_TRY(tn_area_address(runner, entry->bases[base].area, entry->extents[base].size, &address));
    entry->stale |= address != entry->bases[base].address;
    entry->bases[base].address = address;
    return TN_OK;
}

static tn_status write_addresses(tn_runner *runner, prepared *entry) {
    for (size_t i = 0; i < entry->base_count; i++) {
        const tn_extent *extent = &entry->extents[i];
        if (!extent->movable) TN_TRY(locate(runner, entry, i));
        else entry->bases[i].address = entry->arena ? entry->arena + extent->offset : NULL;
    }
    for (size_t i = 0; i < entry->place_count; i++) {
        const operand_place *place = &entry->places[i];
        char *base = entry->bases[place->base].address;
        place->tensor->data = base ? base + place->offset : NULL;
    }
    return TN_OK;
}

// Hands the launches to the back end, if it has not had them or an address has changed.
static tn_status bind_addresses(tn_runner *runner, size_t step, prepared *entry) {
    char *arena = NULL;
    TN_TRY(find_arena(runner, step, entry, &arena));
    entry->stale |= arena != entry->arena;
    entry->arena = arena;
    for (size_t i = 0; i < entry->outside_count; i++)
        TN_TRY(locate(runner, entry, entry->outside[i]));
    if (entry->watched.list && !entry->stale) return TN_OK;

    const tn_device *device = runner->image->device;
    if (!entry->watched.list) TN_TRY(tn_workspace_may_prepare(runner->workspace));
    if (entry->watched.queued && device->native->shares_host_memory)
        TN_TRY(tn_workspace_finish(runner->workspace));
    TN_TRY(write_addresses(runner, entry));
    TN_TRY(entry->watched.list
               ? device->backend->rebind(entry->watched.list)
               : device->backend->prepare(runner->loaded->executable, entry->launches,
                                          entry->launch_count, &entry->watched.list));
    entry->stale = false;
    return TN_OK;
}

static tn_status launch_alone(tn_runner *runner, prepared *entry, size_t launch) {
    tn_workspace *workspace = runner->workspace;
    const size_t layer = entry->layers[launch];
    tn_workspace_watch(workspace, &entry->watched);
    TN_TRY(tn_timer_start(runner, layer));
    TN_TRY(runner->image->device->backend->run_one(entry->watched.list, launch,
                                                   tn_workspace_queue(workspace)));
    TN_TRY(tn_timer_stop(runner, layer));
    if (!tn_workspace_steps_through(workspace)) return TN_OK;
    const tn_status status = tn_workspace_finish(workspace);
    if (status != TN_DEVICE_ERROR) return status; // a bad index names its layer itself
    return tn_annotate(status, "layer '%s'", runner->program->layers.items[layer].name);
}

static tn_status launch(tn_runner *runner, prepared *entry) {
    tn_workspace *workspace = runner->workspace;
    const tn_backend_calls *backend = runner->image->device->backend;
    entry->captured |= workspace->capturing;
    const bool names = runner->image->names_layers, steps = tn_workspace_steps_through(workspace);
    if (!runner->timing && !names && !steps) {
        tn_workspace_watch(workspace, &entry->watched);
        return backend->run(entry->watched.list, tn_workspace_queue(workspace));
    }
    if (steps) TN_TRY(tn_workspace_finish(workspace)); // the first layer is not to blame for this
    for (size_t i = 0; i < entry->launch_count; i++) {
        if (names) tn_nvtx_push(runner->program->layers.items[entry->layers[i]].name);
        const tn_status status = launch_alone(runner, entry, i);
        if (names) tn_nvtx_pop();
        TN_TRY(status);
    }
    return TN_OK;
}

tn_status tn_run_segment(tn_runner *runner, size_t step) {
    TN_TRY(find_prepared(runner, step));
    prepared *entry = runner->steps[step].prepared;
    if (entry->launch_count == 0) return TN_OK;
    TN_TRY(bind_addresses(runner, step, entry));
    return launch(runner, entry);
}
