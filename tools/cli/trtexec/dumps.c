#include "trtexec/dumps.h"

#include "shape.h"
#include "trtexec/log.h"

// Saves the value if there is a path, and releases it.
static tn_status save_if_asked(const char *path, json_t *value) {
    if (path) return cli_json_save(path, value);
    json_decref(value);
    return TN_OK;
}

static json_t *describe_layer(json_t *layer, size_t index, int32_t detail) {
    if (detail == TRTEXEC_DETAILED) return json_incref(layer);
    if (detail == TRTEXEC_NO_DETAIL) return json_sprintf("%zu", index);
    return json_string(cli_field(layer, "Name"));
}

tn_status trtexec_report_layers(const trtexec_settings *given, const tn_engine *engine) {
    if (!given->dump_layers && !given->export_layers) return TN_OK;
    json_t *plan;
    CLI_TRY(cli_describe_plan(tn_engine_plan(engine), &plan));
    json_t *layers = json_array(), *all = json_object_get(plan, "Layers");
    if (given->dump_layers) trtexec_log('I', "Layer Information:");
    for (size_t i = 0; i < json_array_size(all); i++) {
        json_t *layer = describe_layer(json_array_get(all, i), i, given->layer_detail);
        json_array_append_new(layers, layer);
        if (!given->dump_layers) continue;
        if (json_is_string(layer)) puts(json_string_value(layer));
        else cli_json_write(stdout, json_incref(layer));
    }
    json_t *report =
        json_pack("{so sO}", "Layers", layers, "Bindings", json_object_get(plan, "Bindings"));
    json_decref(plan);
    return save_if_asked(given->export_layers, report);
}

static void print_output(const cli_tensor *output) {
    trtexec_log('I', "%s: (%s)", output->name, cli_show_shape(&output->shape).text);
    FILE *line = trtexec_begin_line('I');
    for (size_t i = 0, count = cli_tensor_elements(output); i < count; i++) {
        if (i > 0) fputc(' ', line);
        if (output->dtype == TN_FLOAT64) fprintf(line, "%g", ((const double *)output->data)[i]);
        else fprintf(line, "%lld", (long long)((const int64_t *)output->data)[i]);
    }
    fputc('\n', line);
}

static json_t *describe_output(const cli_tensor *output) {
    json_t *values = json_array();
    for (size_t i = 0, count = cli_tensor_elements(output); i < count; i++)
        json_array_append_new(values, output->dtype == TN_FLOAT64
                                          ? cli_json_number(((const double *)output->data)[i])
                                          : json_integer(((const int64_t *)output->data)[i]));
    return json_pack("{so ss so}", "name", cli_json_text(output->name), "dimensions",
                     cli_show_shape(&output->shape).text, "values", values);
}

// A copy in the model's layout, as float64 or int64.
static tn_status widen_output(const cli_session *session, size_t index, cli_tensor *out) {
    const tn_tensor_info info = cli_engine_output(session->engine, index);
    CLI_TRY(cli_tensor_copy(&session->bindings[session->input_count + index].host, out));
    out->name = info.name;
    CLI_TRY(cli_tensor_change_layout(out, info.layout, TN_LAYOUT_LINEAR));
    return cli_tensor_convert(out, cli_is_float(info.dtype) ? TN_FLOAT64 : TN_INT64);
}

tn_status trtexec_report_outputs(const trtexec_settings *given, cli_session *session) {
    if (!given->dump_output && !given->export_output) return TN_OK;
    CLI_TRY(cli_session_download(session));
    CLI_TRY(cli_session_wait(session));
    if (given->dump_output) trtexec_log('I', "Output Tensors:");
    json_t *outputs = json_array();
    tn_status status = TN_OK;
    for (size_t i = 0; i < tn_engine_output_count(session->engine) && status == TN_OK; i++) {
        cli_tensor output;
        status = widen_output(session, i, &output);
        if (status == TN_OK && given->dump_output) print_output(&output);
        if (status == TN_OK && given->export_output)
            json_array_append_new(outputs, describe_output(&output));
        cli_tensor_release(&output);
    }
    const tn_status saved = save_if_asked(status == TN_OK ? given->export_output : NULL, outputs);
    return status == TN_OK ? saved : status;
}

tn_status trtexec_report_profile(const trtexec_settings *given, const cli_profile *profile) {
    double total = 0;
    for (size_t i = 0; i < profile->layer_count; i++) total += profile->layers[i].ms.total;
    if (given->dump_profile) {
        trtexec_log('I', "=== Profile (%zu iterations ) ===", profile->run_count);
        trtexec_log('I', "%11s %12s %12s %9s   Layer", "Time(ms)", "Avg.(ms)", "Median(ms)",
                    "Time(%)");
    }
    json_t *report = json_pack("[{sI}]", "count", (json_int_t)profile->run_count);
    for (size_t i = 0; i < profile->layer_count; i++) {
        const char *name = profile->layers[i].name;
        const cli_summary ms = profile->layers[i].ms;
        const double share = total > 0 ? 100 * ms.total / total : 0;
        if (given->dump_profile)
            trtexec_log('I', "%11.2f %12.4f %12.4f %9.1f   %s", ms.total, ms.mean, ms.median, share,
                        name);
        json_array_append_new(report, json_pack("{so sf sf sf sf}", "name", cli_json_text(name),
                                                "timeMs", ms.total, "averageMs", ms.mean,
                                                "medianMs", ms.median, "percentage", share));
    }
    return save_if_asked(given->export_profile, report);
}
