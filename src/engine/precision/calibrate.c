// tn_builder_calibrate: every FP32 tensor becomes a debug tensor, and a listener counts its values.
#include <string.h>

#include "base/sized.h"
#include "engine/build.h"
#include "engine/precision/calibration.h"
#include "engine/precision/histogram.h"
#include "engine/precision/trial.h"

typedef struct calibrator {
    tn_calibration_options options;
    tn_calibration *result;
    tn_settings settings;     // owns its list of debug tensors
    tn_histogram *histograms; // one for each of the result's ranges
    tn_table by_name;         // leads to those
    tn_trial trial;
} calibrator;

static tn_status read_options(tn_calibration_options *options,
                              const tn_calibration_options *given) {
    TN_TRY(TN_SIZED_READ(tn_calibration_options, options, given));
    if (options->method < 0 || options->method > TN_CALIBRATE_PERCENTILE)
        return tn_fail(TN_INVALID_ARGUMENT, "%d is not a calibration method", options->method);
    if (!(options->percentile >= 0 && options->percentile <= 100))
        return tn_fail(TN_INVALID_ARGUMENT, "the percentile is outside 0 to 100");
    if (options->percentile == 0) options->percentile = 99.99;
    return TN_OK;
}

static bool is_output(const tn_graph *graph, const tn_value *value) {
    TN_EACH_USE (use, value)
        if (use->node == graph->exit && strcmp(graph->output_names[use->input], value->name) == 0)
            return true;
    return false;
}

// Inputs and outputs are seen anyway.
static tn_status watch(calibrator *self, const tn_graph *graph, const tn_value *value) {
    if (!value->name || value->type.dtype != TN_FLOAT32) return TN_OK;
    const char *name = tn_arena_strdup(&self->result->strings, value->name);
    if (!name) return tn_out_of_memory("a calibration");
    TN_TRY(TN_LIST_PUSH(&self->result->ranges, (tn_tensor_range){.name = name}));
    if (!value->producer || is_output(graph, value)) return TN_OK;
    return TN_LIST_PUSH(&self->settings.debug_tensors, name);
}

static tn_status watch_all(calibrator *self, const tn_graph *graph) {
    for (size_t i = 0; i < graph->input_count; i++) TN_TRY(watch(self, graph, graph->inputs[i]));
    TN_EACH_NODE (node, graph)
        for (size_t i = 0; i < node->output_count; i++)
            TN_TRY(watch(self, graph, node->outputs[i]));
    const size_t count = self->result->ranges.count;
    if (!count)
        return tn_fail(TN_UNSUPPORTED, "the model has no FP32 tensor to calibrate; if it was "
                                       "exported in FP16, export it in FP32");
    self->histograms = tn_zalloc_array(count, sizeof *self->histograms);
    if (!self->histograms) return tn_out_of_memory("histograms");
    for (size_t i = 0; i < count; i++)
        TN_TRY(tn_table_put_text(&self->by_name, self->result->ranges.items[i].name,
                                 &self->histograms[i]));
    return TN_OK;
}

static void observe(const calibrator *self, const tn_host_tensor *tensor) {
    tn_histogram *histogram = tn_table_find_text(&self->by_name, tensor->name);
    if (histogram)
        tn_histogram_add(histogram, self->options.method, tensor->data,
                         (size_t)tn_shape_elements(&tensor->shape));
}

static tn_status listen_to(void *user, const tn_debug_tensor *tensor) {
    observe(user, &(tn_host_tensor){tensor->name, tensor->dtype, tensor->shape, tensor->data});
    return TN_OK;
}

static tn_status run_samples(calibrator *self, tn_callback *samples) {
    tn_trial *trial = &self->trial;
    tn_callback *listener = NULL;
    TN_TRY(tn_debug_listener_create(listen_to, self, &listener));
    const tn_status attached = tn_context_set_debug_listener(trial->context, listener);
    tn_callback_release(listener);
    TN_TRY(attached);
    TN_TRY(tn_context_set_debug_state(trial->context, NULL, true));
    for (size_t index = 0;; index++) {
        bool ended;
        TN_TRY(tn_trial_run(trial, samples, index, &ended));
        if (ended) return TN_OK;
        for (size_t i = 0; i < trial->input_count; i++) observe(self, &trial->inputs[i]);
        for (size_t i = 0; i < trial->output_count; i++) observe(self, &trial->outputs[i]);
    }
}

// It may be meant, as for a first state, but more often the data was never filled in.
static void warn_of_blank_inputs(const calibrator *self, const tn_log *log) {
    for (size_t i = 0; i < self->trial.input_count; i++) {
        const char *name = self->trial.inputs[i].name;
        const tn_histogram *histogram = tn_table_find_text(&self->by_name, name);
        if (histogram && histogram->peak == 0)
            tn_logf(
                log, TN_SEVERITY_WARNING,
                "input '%s' is zero in all the sample data, so the scales may not fit real data",
                name);
    }
}

static tn_status calibrate(calibrator *self, const tn_network *network, tn_callback *samples) {
    tn_calibration *result = self->result;
    tn_module *module = NULL;
    TN_TRY(tn_lower_whole(network, &self->settings, &module));
    const tn_status status = watch_all(self, module->main);
    tn_module_destroy(module);
    TN_TRY(status);
    TN_TRY(tn_trial_open(&self->trial, network, &self->settings));
    TN_TRY(run_samples(self, samples));
    for (size_t i = 0; i < result->ranges.count; i++) {
        tn_tensor_range *range = &result->ranges.items[i];
        range->scale = tn_histogram_range(&self->histograms[i], &self->options) / INT8_MAX;
        range->peak = self->histograms[i].peak;
    }
    result->fingerprint = tn_network_fingerprint(network);
    result->heading = self->options.method == TN_CALIBRATE_MIN_MAX ? "TRT-8601-MinMaxCalibration"
                                                                   : "TRT-8601-EntropyCalibration2";
    return TN_OK;
}

tn_status tn_builder_calibrate(const tn_builder *builder, const tn_network *network,
                               const tn_config *config, tn_callback *samples,
                               const tn_calibration_options *options, tn_calibration **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(builder);
    TN_REQUIRE(network);
    TN_REQUIRE(samples);
    static const tn_settings defaults;
    calibrator self = {.result = tn_zalloc(sizeof *self.result)};
    self.settings = tn_reference_settings(config ? &config->settings : &defaults);
    tn_slot slot = {NULL};
    tn_status status =
        self.result ? read_options(&self.options, options) : tn_out_of_memory("a calibration");
    if (status == TN_OK) status = tn_slot_attach(&slot, TN_SAMPLES, samples);
    if (status == TN_OK) status = calibrate(&self, network, samples);
    if (status == TN_OK) warn_of_blank_inputs(&self, &tn_builder_reporter(builder)->log);
    tn_trial_close(&self.trial);
    tn_slot_clear(&slot);
    tn_table_release(&self.by_name);
    tn_free(self.histograms);
    tn_free((void *)self.settings.debug_tensors.items);
    if (status == TN_OK) *out = self.result;
    else tn_calibration_destroy(self.result);
    return tn_report(tn_builder_reporter(builder), status);
}
