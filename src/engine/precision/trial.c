#include "engine/precision/trial.h"

#include <math.h>

#include "base/dtype.h"
#include "engine/build.h"
#include "engine/engine.h"

tn_settings tn_reference_settings(const tn_settings *given) {
    return (tn_settings){
        .options = {.backend = TN_BACKEND_CPU, .thread_count = given->options.thread_count},
        .profile_count = given->profile_count,
        .ranges = given->ranges};
}

// It has no logger: the real build gives the warnings.
static tn_status build(const tn_network *network, const tn_settings *settings, tn_plan **out) {
    tn_config config = {.settings = *settings};
    config.settings.formats.count = 0;
    config.settings.options.level = TN_LEVEL_0;
    config.settings.options.architecture_count = 0;
    config.settings.options.flags &= ~(uint32_t)TN_BUILD_LEAN;
    tn_builder *builder = NULL;
    TN_TRY(tn_builder_create(NULL, &builder));
    const tn_status status =
        tn_builder_build_with(builder, network, &config, TN_BUILD_PREFER_LEAN, out);
    tn_builder_destroy(builder);
    return status;
}

tn_status tn_trial_open(tn_trial *trial, const tn_network *network, const tn_settings *settings) {
    const tn_runtime_options options = {.struct_size = sizeof options,
                                        .device_index = settings->options.device_index,
                                        .thread_count = settings->options.thread_count};
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_status status = build(network, settings, &plan);
    if (status == TN_OK) status = tn_runtime_create(&options, NULL, &runtime);
    if (status == TN_OK) status = tn_runtime_load(runtime, plan, &trial->engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    TN_TRY(status);
    trial->input_count = tn_engine_input_count(trial->engine);
    trial->output_count = tn_engine_output_count(trial->engine);
    trial->inputs = tn_zalloc_array(trial->input_count, sizeof *trial->inputs);
    trial->outputs = tn_zalloc_array(trial->output_count, sizeof *trial->outputs);
    if (!trial->inputs || !trial->outputs) return tn_out_of_memory("a batch");
    return tn_context_create(trial->engine, &trial->context);
}

void tn_trial_close(tn_trial *trial) {
    tn_context_destroy(trial->context);
    tn_engine_destroy(trial->engine);
    tn_free(trial->inputs);
    tn_free(trial->outputs);
    *trial = (tn_trial){0};
}

double tn_host_element(const tn_host_tensor *tensor, size_t index) {
    const char *address = (const char *)tensor->data + index * tn_dtype_size(tensor->dtype);
    return tn_scalar_cast(tn_scalar_load(address, tensor->dtype), tensor->dtype, TN_FLOAT64).f;
}

static tn_status fetch(tn_trial *trial, tn_callback *samples, size_t index, bool *ended) {
    const tn_ports *ports = &trial->engine->first_plan->manifest.inputs;
    for (size_t i = 0; i < trial->input_count; i++) {
        const tn_tensor_info *info = &ports->items[i];
        trial->inputs[i] = (tn_host_tensor){info->name, info->dtype, info->shape, NULL};
    }
    *ended = false;
    TN_TRY(TN_INVOKE(samples, batch, index, trial->inputs, trial->input_count, ended));
    // A handler that assigns a whole tensor may leave its name out.
    for (size_t i = 0; i < trial->input_count; i++)
        if (!trial->inputs[i].name) trial->inputs[i].name = ports->items[i].name;
    return TN_OK;
}

// In the first profile that takes the shapes.
static tn_status infer(tn_trial *trial) {
    const size_t count = tn_engine_profile_count(trial->engine);
    for (size_t profile = 0;; profile++) {
        if (count > 1) TN_TRY(tn_context_set_profile(trial->context, profile));
        const tn_status status = tn_context_run(trial->context, trial->inputs, trial->input_count,
                                                trial->outputs, trial->output_count);
        if (status != TN_INVALID_ARGUMENT || profile + 1 >= count) return status;
    }
}

// The run has vouched for the shapes and the addresses.
static tn_status check_values(const tn_trial *trial) {
    bool has_elements = false;
    for (size_t i = 0; i < trial->input_count; i++) {
        const tn_host_tensor *input = &trial->inputs[i];
        const size_t count = (size_t)tn_shape_elements(&input->shape);
        has_elements |= count > 0;
        for (size_t j = 0; j < count && tn_dtype_is_float(input->dtype); j++) {
            const double value = tn_host_element(input, j);
            if (!isfinite(value))
                return tn_fail(TN_INVALID_ARGUMENT, "input '%s' is not finite: element %zu is %s",
                               input->name, j, isnan(value) ? "NaN" : "infinite");
        }
    }
    return has_elements ? TN_OK : tn_fail(TN_INVALID_ARGUMENT, "it is empty");
}

tn_status tn_trial_run(tn_trial *trial, tn_callback *samples, size_t index, bool *ended) {
    tn_status status = fetch(trial, samples, index, ended);
    if (status == TN_OK && *ended)
        return index ? TN_OK : tn_fail(TN_INVALID_ARGUMENT, "the sample data is empty");
    if (status == TN_OK) status = infer(trial);
    if (status == TN_OK) status = check_values(trial);
    return tn_annotate(status, "sample batch %zu", index);
}
