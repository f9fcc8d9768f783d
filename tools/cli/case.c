#include "case.h"

#include <errno.h>
#include <string.h>

#include "description.h"
#include "files.h"
#include "inference.h"
#include "memory.h"
#include "system/filesystem.h"

static char *tensor_path(const char *data_set, const char *role, size_t index) {
    return cli_format("%s/%s_%zu.pb", data_set, role, index);
}

static tn_status load_tensors(const char *data_set, const char *role, cli_tensor *tensors,
                              size_t count) {
    tn_status status = TN_OK;
    for (size_t i = 0; i <= count && status == TN_OK; i++) {
        char *path = tensor_path(data_set, role, i);
        if (i < count) status = cli_load_tensor(path, &tensors[i]);
        else if (cli_file_exists(path))
            status = cli_fail(TN_INVALID_ARGUMENT, "the model has no %s for '%s'", role, path);
        free(path);
    }
    return status;
}

static tn_status check_data_set(const char *data_set, const tn_engine *engine, tn_context *context,
                                const cli_tolerance *tolerance) {
    const size_t ins = tn_engine_input_count(engine), outs = tn_engine_output_count(engine);
    cli_tensor *inputs = cli_allocate(ins + 2 * outs, sizeof *inputs);
    cli_tensor *wanted = inputs + ins, *got = wanted + outs;
    tn_status status = load_tensors(data_set, "input", inputs, ins);
    if (status == TN_OK) status = load_tensors(data_set, "output", wanted, outs);
    if (status == TN_OK) status = cli_adapt_inputs(engine, context, inputs);
    if (status == TN_OK) status = cli_infer(engine, context, inputs, got);
    for (size_t i = 0; i < outs && status == TN_OK; i++) {
        status = cli_compare(&got[i], &wanted[i], tolerance);
        if (status != TN_OK) cli_fail(status, "output %zu, '%s': %s", i, got[i].name, cli_error());
    }
    cli_tensors_free(inputs, ins + 2 * outs);
    if (status == TN_OK) return TN_OK;
    return cli_fail(status, "%s: %s", strrchr(data_set, '/') + 1, cli_error());
}

static void note_data_set(const char *name, void *names) {
    if (strncmp(name, "test_data_set_", strlen("test_data_set_")) == 0)
        cli_append(names, cli_format("%s", name));
}

// The names differ only in their numbers, so a longer one comes later.
static int by_number(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

static tn_status check_data_sets(const char *folder, const tn_engine *engine, tn_context *context,
                                 const cli_tolerance *tolerance) {
    cli_list names = {0};
    if (!cli_visit_folder(folder, note_data_set, &names) || names.count == 0)
        return cli_fail(TN_INVALID_ARGUMENT, "it has no test_data_set_0 folder");
    qsort((void *)names.items, names.count, sizeof *names.items, by_number);
    tn_status status = TN_OK;
    for (size_t i = 0; i < names.count && status == TN_OK; i++) {
        char *data_set = cli_format("%s/%s", folder, names.items[i]);
        status = check_data_set(data_set, engine, context, tolerance);
        free(data_set);
    }
    cli_free_words(&names);
    return status;
}

// The folder's model.plan if it has one, or else its model.onnx. A link is followed, because
// external weights lie beside its target.
static char *own_model(const char *folder) {
    char *path = cli_format("%s/model.plan", folder);
    if (cli_file_exists(path)) return path;
    free(path);
    path = cli_format("%s/model.onnx", folder);
    char *target = cli_resolve(path);
    if (!target) return path;
    free(path);
    return target;
}

static tn_status check_engine(const char *folder, tn_engine *engine, cli_tolerance tolerance) {
    const char *precision = cli_plan_precision(tn_engine_plan(engine));
    if (cli_find_choice("tf32|fp16", precision) >= 0) tolerance.computed_in = TN_FLOAT16;
    if (strcmp(precision, "bf16") == 0) tolerance.computed_in = TN_BFLOAT16;
    tn_context *context;
    CLI_CALL(tn_context_create(engine, &context));
    const tn_status status = check_data_sets(folder, engine, context, &tolerance);
    tn_context_destroy(context);
    return status;
}

tn_status cli_case_check(const char *folder, const char *model, const cli_model_options *options,
                         const cli_tolerance *tolerance) {
    char *path = model ? cli_format("%s", model) : own_model(folder);
    tn_engine *engine;
    tn_status status = cli_open_engine(path, options, &engine);
    free(path);
    if (status == TN_OK) status = check_engine(folder, engine, *tolerance);
    tn_engine_destroy(engine);
    return status;
}

static tn_status save_tensors(const char *data_set, const char *role, const cli_tensor *tensors,
                              size_t count) {
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && status == TN_OK; i++) {
        char *path = tensor_path(data_set, role, i);
        status = cli_library(tn_tensor_file_save(path, &tensors[i]));
        free(path);
    }
    return status;
}

static void remove_tensors(const char *data_set, const char *role, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *path = tensor_path(data_set, role, i);
        cli_remove_file(path);
        free(path);
    }
}

static tn_status link_model(const char *folder, const char *model) {
    char *present = own_model(folder), *target = cli_resolve(model);
    char *link = cli_format("%s/model.%s", folder, tn_file_is_plan(model) ? "plan" : "onnx");
    tn_status status = TN_OK;
    if (!cli_file_exists(present) && (!target || !cli_link_file(target, link)))
        status = cli_fail(TN_IO_ERROR, "cannot make the link '%s': %s", link, strerror(errno));
    free(link);
    free(target);
    free(present);
    return status;
}

tn_status cli_case_save(const char *folder, const char *model, const cli_tensor *inputs,
                        size_t input_count, const cli_tensor *outputs, size_t output_count) {
    char *data_set = NULL;
    for (size_t number = 0; !data_set || cli_file_exists(data_set); number++) {
        free(data_set);
        data_set = cli_format("%s/test_data_set_%zu", folder, number);
    }
    tn_status status = cli_make_folder(data_set);
    if (status == TN_OK) status = save_tensors(data_set, "input", inputs, input_count);
    if (status == TN_OK) status = save_tensors(data_set, "output", outputs, output_count);
    if (status == TN_OK) status = link_model(folder, model);
    if (status != TN_OK) { // half a data set would fail every later check
        remove_tensors(data_set, "input", input_count);
        remove_tensors(data_set, "output", output_count);
    }
    free(data_set);
    return status;
}
