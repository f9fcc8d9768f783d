// What an engine tells of itself.
#include "engine/engine.h"

#include "base/sized.h"

// Of two ports with one name, the first is found.
static tn_status index_names(tn_table *names, const tn_ports *ports, size_t begin, size_t end) {
    for (size_t i = end; i > begin; i--)
        TN_TRY(tn_table_put_text(names, ports->items[i - 1].name, &ports->items[i - 1]));
    return TN_OK;
}

tn_status tn_engine_take_ports(tn_engine *engine) {
    engine->first_plan = tn_plan_hold(engine->image->plan);
    const tn_ports *inputs = &engine->first_plan->manifest.inputs;
    const tn_ports *outputs = &engine->first_plan->manifest.outputs;
    const size_t first_debug = tn_plan_output_count(engine->first_plan);
    TN_TRY(index_names(&engine->input_names, inputs, 0, inputs->count));
    TN_TRY(index_names(&engine->output_names, outputs, 0, first_debug));
    return index_names(&engine->debug_names, outputs, first_debug, outputs->count);
}

void tn_engine_destroy(tn_engine *engine) {
    if (!engine || !tn_holds_drop(&engine->holds)) return;
    tn_image_destroy(engine->image);
    tn_table_release(&engine->input_names);
    tn_table_release(&engine->output_names);
    tn_table_release(&engine->debug_names);
    tn_plan_destroy(engine->first_plan);
    tn_slot_clear(&engine->allocator);
    tn_reporter_release(&engine->reporter);
    tn_runtime_destroy(engine->runtime);
    tn_free(engine);
}

tn_status tn_engine_set_error_recorder(tn_engine *engine, tn_callback *recorder) {
    TN_REQUIRE(engine);
    return tn_slot_attach(&engine->reporter.recorder, TN_ERROR_RECORDER, recorder);
}

tn_backend_kind tn_engine_backend(const tn_engine *engine) {
    return engine ? tn_plan_backend(engine->image->plan) : TN_BACKEND_AUTO;
}

tn_device *tn_engine_device(const tn_engine *engine) {
    return engine ? engine->image->device : NULL;
}

const tn_plan *tn_engine_plan(const tn_engine *engine) {
    return engine ? engine->image->plan : NULL;
}

bool tn_engine_was_rebuilt(const tn_engine *engine) {
    return engine && engine->rebuilt;
}

size_t tn_engine_input_count(const tn_engine *engine) {
    return engine ? engine->first_plan->manifest.inputs.count : 0;
}

size_t tn_engine_output_count(const tn_engine *engine) {
    return engine ? tn_plan_output_count(engine->first_plan) : 0;
}

tn_status tn_engine_input(const tn_engine *engine, size_t index, tn_tensor_info *info) {
    TN_REQUIRE(engine);
    TN_TRY(tn_report(&engine->reporter,
                     tn_check_index("input", index, tn_engine_input_count(engine))));
    return TN_SIZED_WRITE(tn_tensor_info, info, &engine->first_plan->manifest.inputs.items[index]);
}

tn_status tn_engine_output(const tn_engine *engine, size_t index, tn_tensor_info *info) {
    TN_REQUIRE(engine);
    TN_TRY(tn_report(&engine->reporter,
                     tn_check_index("output", index, tn_engine_output_count(engine))));
    return TN_SIZED_WRITE(tn_tensor_info, info, &engine->first_plan->manifest.outputs.items[index]);
}

size_t tn_engine_profile_count(const tn_engine *engine) {
    return engine ? tn_plan_profile_count(engine->first_plan) : 0;
}

static tn_status find_range(const tn_engine *engine, size_t profile, const char *input,
                            tn_shape_range *out) {
    TN_TRY(tn_check_index("profile", profile, tn_engine_profile_count(engine)));
    const tn_manifest *manifest = &engine->first_plan->manifest;
    const tn_shape_range *range = tn_settings_range(&manifest->settings, profile, input);
    const tn_tensor_info *info = tn_table_find_text(&engine->input_names, input);
    if (!info) return tn_fail(TN_INVALID_ARGUMENT, "the engine has no input '%s'", input);
    *out = range ? *range : (tn_shape_range){profile, input, info->shape, info->shape, info->shape};
    return TN_OK;
}

tn_status tn_engine_shape_range(const tn_engine *engine, size_t profile, const char *input,
                                tn_shape *min, tn_shape *opt, tn_shape *max) {
    TN_REQUIRE(engine);
    TN_REQUIRE(input);
    tn_shape_range range = {0};
    TN_TRY(tn_report(&engine->reporter, find_range(engine, profile, input, &range)));
    if (min) *min = range.min;
    if (opt) *opt = range.opt;
    if (max) *max = range.max;
    return TN_OK;
}
