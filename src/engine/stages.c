// Deferred lowering. A deferred program computes the values, such as axes, that lowering lacked.
// With them the network is built again as a next stage, which may be deferred in its turn. Stages
// are kept under all the values that led to them.
#include <string.h>

#include "engine/build.h"
#include "engine/context.h"

enum { MOST_STAGES = 32 };

typedef struct tn_stage {
    struct tn_stage *next;
    tn_buffer key;
    tn_runner *runner;
} stage;

static void discard(stage *entry) {
    tn_runner_destroy(entry->runner);
    tn_buffer_release(&entry->key);
    tn_free(entry);
}

void tn_discard_stages(tn_context *context) {
    while (context->stages) {
        stage *entry = context->stages;
        context->stages = entry->next;
        discard(entry);
    }
    tn_buffer_release(&context->stage_key);
}

// A key holds the profile and the shapes of the inputs whose rank is open, and then each value's
// shape and elements.
static void begin_key(tn_context *context) {
    tn_buffer *key = &context->stage_key;
    key->size = 0;
    key->failed = false;
    tn_buffer_append(key, &context->profile, sizeof context->profile);
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        const tn_shape *shape = &context->inputs[i].shape;
        if (context->inputs[i].info->shape.rank >= 0) continue;
        tn_buffer_append(key, &shape->rank, sizeof shape->rank);
        tn_buffer_append(key, shape->dims, (size_t)shape->rank * sizeof *shape->dims);
    }
}

static size_t dims_size(const tn_binding *value) {
    return (size_t)value->shape.rank * sizeof *value->shape.dims;
}

static size_t data_size(const tn_binding *value) {
    return (size_t)tn_bytes_of(value->info->dtype, &value->shape);
}

static tn_status extend_key(tn_context *context, const tn_runner *runner) {
    tn_buffer *key = &context->stage_key;
    tn_buffer_append(key, "", 1); // a stage that finds no values still leads to another
    for (size_t i = 0; i < runner->loaded->variant->output_names.count; i++) {
        const tn_binding *value = &runner->outputs[i];
        tn_buffer_append(key, value->shape.dims, dims_size(value));
        void *data = tn_buffer_extend(key, data_size(value));
        TN_TRY(tn_buffer_status(key));
        TN_TRY(tn_workspace_fetch(&context->workspace, data, value->placed, data_size(value)));
    }
    return tn_buffer_status(key);
}

// Lists the values that the stages from `first` on have found. They lie in the key from `offset`
// on.
static tn_status list_findings(const tn_context *context, const tn_runner *first, size_t offset,
                               tn_arena *arena, tn_specialisation *out) {
    size_t count = 0;
    for (const tn_runner *runner = first; runner; runner = runner->next_stage)
        count += runner->loaded->variant->output_names.count;
    tn_given_value *given = TN_ARENA_ARRAY(arena, tn_given_value, count);
    tn_shape *shapes = TN_ARENA_ARRAY(arena, tn_shape, context->manifest->inputs.count);
    if (!given || !shapes) return tn_out_of_memory("a deferred build");
    *out = (tn_specialisation){context->profile, shapes, given, count};
    for (size_t i = 0; i < context->manifest->inputs.count; i++)
        shapes[i] = context->inputs[i].shape;
    for (const tn_runner *runner = first; runner; runner = runner->next_stage) {
        offset++;
        for (size_t i = 0; i < runner->loaded->variant->output_names.count; i++) {
            const tn_binding *value = &runner->outputs[i];
            offset += dims_size(value);
            *given++ = (tn_given_value){value->info->name,
                                        tn_tensor_dense(context->stage_key.data + offset,
                                                        value->info->dtype, value->shape.rank,
                                                        value->shape.dims)};
            offset += data_size(value);
        }
    }
    return TN_OK;
}

static tn_status build_runner(tn_context *context, const tn_image *source,
                              const tn_specialisation *known, tn_runner **out) {
    if (!source->network) return tn_fail(TN_INVALID_MODEL, "the plan lacks its network");
    const tn_log *log = &context->reporter.log;
    tn_logf(log, TN_SEVERITY_INFO, "building a stage for ranks or axes that arrived at run time");
    tn_build_request request =
        tn_rebuild_request(source->plan, source->network, source->device, log);
    request.specialisation = known;
    request.settings.options.level = TN_LEVEL_0; // an inference is waiting
    tn_plan *plan = NULL;
    tn_image *image = NULL;
    tn_status status = tn_build(&request, &plan);
    if (status == TN_OK)
        status = tn_image_create(plan, source->device, &context->allocator, log, &image);
    if (status == TN_OK)
        status =
            tn_runner_create(image, 0, &context->workspace, context->inputs, context->outputs, out);
    tn_image_destroy(image);
    tn_plan_destroy(plan);
    return status;
}

// The stages of this inference so far, `in_use` of them, are at the front, and stay.
static tn_status evict_oldest(tn_context *context, size_t in_use) {
    stage **link = &context->stages;
    for (size_t kept = 0; *link && (kept + 1 < MOST_STAGES || kept < in_use); kept++)
        link = &(*link)->next;
    if (!*link) return TN_OK;
    TN_TRY(tn_workspace_finish(&context->workspace));
    stage *entry = *link;
    *link = entry->next;
    discard(entry);
    return TN_OK;
}

static tn_status build_stage(tn_context *context, const tn_runner *first, size_t values_offset,
                             stage **out) {
    stage *entry = tn_zalloc(sizeof *entry);
    if (!entry) return tn_out_of_memory("a deferred build");
    tn_arena arena = {0};
    tn_specialisation known = {0};
    tn_buffer_append(&entry->key, context->stage_key.data, context->stage_key.size);
    tn_status status = tn_buffer_status(&entry->key);
    if (status == TN_OK) status = list_findings(context, first, values_offset, &arena, &known);
    if (status == TN_OK) status = build_runner(context, first->image, &known, &entry->runner);
    tn_arena_release(&arena);
    if (status == TN_OK) *out = entry;
    else discard(entry);
    return status;
}

// Unlinks the stage that has the present key, if there is one.
static stage *take_stage(tn_context *context) {
    const tn_buffer *key = &context->stage_key;
    for (stage **link = &context->stages; *link; link = &(*link)->next) {
        stage *entry = *link;
        if (entry->key.size != key->size || memcmp(entry->key.data, key->data, key->size) != 0)
            continue;
        *link = entry->next;
        return entry;
    }
    return NULL;
}

tn_status tn_run_stages(tn_context *context, tn_runner *first) {
    begin_key(context);
    const size_t values_offset = context->stage_key.size;
    size_t in_use = 0;
    for (tn_runner *last = first; last->loaded->variant->deferred; last = last->next_stage) {
        TN_TRY(extend_key(context, last));
        stage *entry = take_stage(context);
        if (!entry) {
            TN_TRY(tn_workspace_may_prepare(&context->workspace));
            TN_TRY(evict_oldest(context, in_use));
            TN_TRY(build_stage(context, first, values_offset, &entry));
        }
        entry->next = context->stages;
        context->stages = entry;
        in_use++;
        last->next_stage = entry->runner;
        entry->runner->next_stage = NULL;
        TN_TRY(tn_runner_set_shapes(entry->runner));
        TN_TRY(tn_timers_reset(entry->runner, first->timing));
        TN_TRY(tn_runner_run(entry->runner));
    }
    return TN_OK;
}
