#include "case.h"
#include "commands.h"
#include "inference.h"
#include "json.h"
#include "memory.h"
#include "npy.h"
#include "shape.h"

typedef struct settings {
    cli_model_options model;
    cli_list inputs;
    const char *output_folder, *case_folder;
    bool json;
} settings;

typedef struct tensors {
    size_t input_count, output_count;
    cli_tensor *inputs;
    cli_tensor *outputs;
} tensors;

static void print_values(const cli_tensor *tensor) {
    double values[6];
    const size_t count = cli_tensor_elements(tensor);
    const size_t shown = count < CLI_COUNT(values) ? count : CLI_COUNT(values);
    tn_convert(values, TN_FLOAT64, tensor->data, tensor->dtype, shown);
    putchar('[');
    for (size_t i = 0; i < shown; i++)
        printf("%s%.*g", i ? ", " : "", cli_is_float(tensor->dtype) ? 6 : 16, values[i]);
    puts(shown < count ? ", ...]" : "]");
}

static void describe_output(const cli_tensor *output, const char *path, json_t *list) {
    if (list) {
        json_array_append_new(list, json_pack("{so ss so so}", "name", cli_json_text(output->name),
                                              "dtype", tn_dtype_name(output->dtype), "shape",
                                              cli_json_shape(&output->shape), "file",
                                              cli_json_text(path)));
        return;
    }
    printf("%s  %s  %s  ", output->name, tn_dtype_name(output->dtype),
           cli_show_shape(&output->shape).text);
    if (path) puts(path);
    else print_values(output);
}

static tn_status write_output(cli_tensor *output, size_t index, const char *folder, json_t *list) {
    if (folder && output->dtype == TN_BFLOAT16) CLI_TRY(cli_tensor_convert(output, TN_FLOAT32));
    char *path = folder ? cli_format("%s/output_%zu.npy", folder, index) : NULL;
    const tn_status status = path ? cli_npy_save(path, output) : TN_OK;
    if (status == TN_OK) describe_output(output, path, list);
    free(path);
    return status;
}

static tn_status write_outputs(const settings *given, const tn_engine *engine, tensors *data) {
    json_t *list = given->json ? json_array() : NULL;
    tn_status status = TN_OK;
    for (size_t i = 0; i < data->output_count && status == TN_OK; i++)
        status = write_output(&data->outputs[i], i, given->output_folder, list);
    if (status == TN_OK && list)
        cli_json_write(stdout,
                       json_pack("{ss sO}", "backend", tn_backend_name(tn_engine_backend(engine)),
                                 "outputs", list));
    json_decref(list);
    return status;
}

// A saved case has the model's layout, and the types that the engine ran on.
static tn_status save_case(const settings *given, const char *path, const tn_engine *engine,
                           tensors *data) {
    for (size_t i = 0; i < data->input_count; i++)
        CLI_TRY(cli_tensor_change_layout(&data->inputs[i], cli_engine_input(engine, i).layout,
                                         TN_LAYOUT_LINEAR));
    return cli_case_save(given->case_folder, path, data->inputs, data->input_count, data->outputs,
                         data->output_count);
}

static tn_status run_engine(const settings *given, const char *path, const tn_engine *engine,
                            tn_context *context, tensors *data) {
    CLI_TRY(cli_load_inputs(engine, given->inputs, data->inputs));
    CLI_TRY(cli_adapt_inputs(engine, context, data->inputs));
    CLI_TRY(cli_infer(engine, context, data->inputs, data->outputs));
    if (given->case_folder) CLI_TRY(save_case(given, path, engine, data));
    CLI_TRY(write_outputs(given, engine, data));
    cli_explain_backend(path, &given->model, tn_engine_backend(engine));
    return TN_OK;
}

static tn_status run_model(const void *parsed, cli_list operands) {
    const settings *given = parsed;
    tn_engine *engine;
    CLI_TRY(cli_open_engine(operands.items[0], &given->model, &engine));
    tensors data = {.input_count = tn_engine_input_count(engine),
                    .output_count = tn_engine_output_count(engine)};
    data.inputs = cli_allocate(data.input_count, sizeof *data.inputs);
    data.outputs = cli_allocate(data.output_count, sizeof *data.outputs);
    tn_context *context = NULL;
    tn_status status = cli_library(tn_context_create(engine, &context));
    if (status == TN_OK) status = run_engine(given, operands.items[0], engine, context, &data);
    tn_context_destroy(context);
    cli_tensors_free(data.outputs, data.output_count);
    cli_tensors_free(data.inputs, data.input_count);
    tn_engine_destroy(engine);
    return status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"input", CLI_LIST, FIELD(inputs), "[NAME=]FILE",
     "An input, as a .npy file or an ONNX tensor (.pb); once for each", .letter = 'i'},
    {"output-dir", CLI_TEXT, FIELD(output_folder), "DIR",
     "Write output_0.npy, output_1.npy... there, in the model's order", .letter = 'o'},
    {"save-case", CLI_TEXT, FIELD(case_folder), "DIR",
     .help = "Add the inputs and outputs to a folder that 'tenon check' replays"},
    {"json", CLI_FLAG, FIELD(json), .help = "Print one JSON object"},
    {0},
};

const cli_command cli_run_command = {
    .name = "run",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run a model once on tensors from files",
    .description = "Runs one inference. An input of another type than the model's is converted: "
                   "to a float type by rounding, and to any other only if no value changes. "
                   "Without --output-dir, the first values of each output are printed. A "
                   "bfloat16 output is written as float32.",
    .groups = {{"Options", options, 0}, CLI_MODEL_GROUPS(settings, model)},
    .settings_size = sizeof(settings),
    .run = run_model,
};
