// An ONNX file is described as JSON, as the library describes a plan; the text is printed from
// that.
#include <string.h>

#include "commands.h"
#include "description.h"
#include "json.h"
#include "model.h"
#include "shape.h"

typedef struct settings {
    cli_list plugins;
    bool json;
} settings;

static json_t *describe_tensor(const tn_tensor_info *tensor) {
    json_t *names = json_array();
    for (int32_t i = 0; i < tensor->shape.rank; i++)
        json_array_append_new(names, cli_json_text(tensor->dim_names[i]));
    return json_pack("{so so so ss}", "Name", cli_json_text(tensor->name), "Dimensions",
                     cli_json_shape(&tensor->shape), "DimensionNames", names, "Format/Datatype",
                     tn_dtype_name(tensor->dtype));
}

static json_t *describe_tensors(const tn_network *network, size_t count,
                                tn_status (*get)(const tn_network *, size_t, tn_tensor_info *)) {
    json_t *tensors = json_array();
    for (size_t i = 0; i < count; i++) {
        tn_tensor_info tensor = {.struct_size = sizeof tensor};
        if (get(network, i, &tensor) == TN_OK)
            json_array_append_new(tensors, describe_tensor(&tensor));
    }
    return tensors;
}

static json_t *describe_metadata(const tn_network *network) {
    json_t *pairs = json_object();
    for (size_t i = 0; i < tn_network_metadata_count(network); i++) {
        const char *key, *value;
        if (tn_network_metadata(network, i, &key, &value) != TN_OK) continue;
        json_t *name = cli_json_text(key);
        json_object_set_new(pairs, json_string_value(name), cli_json_text(value));
        json_decref(name);
    }
    return pairs;
}

static json_t *describe_operators(const tn_network *network) {
    json_t *operators = json_array();
    for (size_t i = 0; i < tn_network_operator_count(network); i++) {
        tn_operator_use use = {.struct_size = sizeof use};
        if (tn_network_operator(network, i, &use) != TN_OK) continue;
        json_array_append_new(operators, json_pack("{so so si sI}", "Name", cli_json_text(use.name),
                                                   "Domain", cli_json_text(use.domain), "Opset",
                                                   use.opset, "Count", (json_int_t)use.count));
    }
    return operators;
}

static void add_problem(void *problems, const char *problem) {
    json_array_append_new(problems, cli_json_text(problem));
}

static tn_status describe_network(const char *path, json_t **out) {
    tn_network *network;
    CLI_CALL(tn_network_load(path, &network));
    json_t *problems = json_array();
    const tn_status status = cli_library(tn_network_unsupported(network, add_problem, problems));
    *out = json_pack("{so so so so so}", "Inputs",
                     describe_tensors(network, tn_network_input_count(network), tn_network_input),
                     "Outputs",
                     describe_tensors(network, tn_network_output_count(network), tn_network_output),
                     "Metadata", describe_metadata(network), "Operators",
                     describe_operators(network), "Unsupported", problems);
    tn_network_destroy(network);
    return status;
}

static tn_status describe_plan(const char *path, json_t **out) {
    tn_plan *plan;
    CLI_CALL(tn_plan_load(path, &plan));
    const tn_status status = cli_describe_plan(plan, out);
    tn_plan_destroy(plan);
    return status;
}

static cli_shape_text show_dimensions(const json_t *tensor) {
    const json_t *dims = json_object_get(tensor, "Dimensions");
    const json_t *dim_names = json_object_get(tensor, "DimensionNames");
    tn_shape shape = {.rank = json_is_array(dims) ? 0 : -1};
    const char *names[TN_MAX_RANK];
    for (size_t i = 0; i < json_array_size(dims) && i < TN_MAX_RANK; i++) {
        shape.dims[shape.rank++] = json_integer_value(json_array_get(dims, i));
        names[i] = json_string_value(json_array_get(dim_names, i));
    }
    return cli_show_named_shape(&shape, names);
}

static void print_tensor(const json_t *tensor) {
    printf("  %-28s %-10s %s\n", cli_field(tensor, "Name"), cli_field(tensor, "Format/Datatype"),
           show_dimensions(tensor).text);
}

static void print_operator(const json_t *use) {
    const char *domain = cli_field(use, "Domain");
    printf("  %-28s %7.0f    %s%sopset %.0f\n", cli_field(use, "Name"), cli_figure(use, "Count"),
           domain, *domain ? " " : "", cli_figure(use, "Opset"));
}

static void print_layer(const json_t *layer) {
    const json_t *output = json_array_get(json_object_get(layer, "Outputs"), 0);
    printf("  %-34s %-18s %s%s\n", cli_field(layer, "TacticName"), show_dimensions(output).text,
           cli_field(layer, "Name"),
           json_is_true(json_object_get(layer, "Fallback")) ? "  [fallback]" : "");
}

static void print_problem(const json_t *problem) {
    printf("  %s\n", json_string_value(problem));
}

static void print_list(const json_t *description, const char *key, void (*print)(const json_t *)) {
    const json_t *list = json_object_get(description, key);
    if (json_array_size(list) > 0) printf("%s (%zu)\n", key, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) print(json_array_get(list, i));
}

static void print_metadata(json_t *pairs) {
    enum { SHOWN = 68 };
    if (json_object_size(pairs) > 0) printf("Metadata (%zu)\n", json_object_size(pairs));
    for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at)) {
        const char *key = json_object_iter_key(at), *value = cli_field(pairs, key);
        size_t length = strcspn(value, "\r\n");
        if (length > SHOWN) length = SHOWN;
        while (length > 0 && (value[length] & 0xC0) == 0x80) length--; // not inside a character
        printf("  %-28s %.*s%s\n", key, (int)length, value, value[length] ? "..." : "");
    }
}

static void print_description(const json_t *description) {
    if (json_object_get(description, "Backend"))
        printf("A plan for %s in %s\n", cli_field(description, "Backend"),
               cli_field(description, "Precision"));
    print_list(description, "Inputs", print_tensor);
    print_list(description, "Outputs", print_tensor);
    print_metadata(json_object_get(description, "Metadata"));
    print_list(description, "Operators", print_operator);
    print_list(description, "Layers", print_layer);
    print_list(description, "Unsupported", print_problem);
}

static tn_status run_inspect(const void *parsed, cli_list operands) {
    const settings *given = parsed;
    CLI_TRY(cli_load_plugins(given->plugins));
    const char *path = operands.items[0];
    json_t *description = NULL;
    tn_status status =
        (tn_file_is_plan(path) ? describe_plan : describe_network)(path, &description);
    if (status == TN_OK && given->json) cli_json_write(stdout, json_incref(description));
    else if (status == TN_OK) print_description(description);
    const size_t problems = json_array_size(json_object_get(description, "Unsupported"));
    if (status == TN_OK && problems > 0)
        status = cli_fail(TN_UNSUPPORTED, "'%s' uses %zu thing%s that Tenon does not support", path,
                          problems, problems == 1 ? "" : "s");
    json_decref(description);
    return status;
}

static const cli_option options[] = {
    {"plugin", CLI_LIST, offsetof(settings, plugins), "LIBRARY", .help = "Load custom operators"},
    {"json", CLI_FLAG, offsetof(settings, json),
     .help = "Print one JSON object, with every detail"},
    {0},
};

const cli_command cli_inspect_command = {
    .name = "inspect",
    .operands = "MODEL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Describe a model or a plan",
    .description = "Shows the inputs, outputs and metadata. Of an ONNX file it lists the "
                   "operators, and all that Tenon does not support, in which case the exit code "
                   "is 2. Of a plan it lists each layer's kernel, output shape and name. It needs "
                   "no GPU.",
    .groups = {{"Options", options, 0}},
    .settings_size = sizeof(settings),
    .run = run_inspect,
};
