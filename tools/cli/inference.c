#include "inference.h"

#include <string.h>

#include "files.h"
#include "memory.h"
#include "npy.h"
#include "shape.h"

tn_tensor_info cli_engine_input(const tn_engine *engine, size_t index) {
    tn_tensor_info info = {.struct_size = sizeof info};
    tn_engine_input(engine, index, &info);
    return info;
}

tn_tensor_info cli_engine_output(const tn_engine *engine, size_t index) {
    tn_tensor_info info = {.struct_size = sizeof info};
    tn_engine_output(engine, index, &info);
    return info;
}

tn_status cli_load_tensor(const char *path, cli_tensor *out) {
    const char *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".pb") != 0) return cli_npy_load(path, out);
    tn_host_tensor *loaded;
    CLI_CALL(tn_tensor_file_load(path, &loaded));
    const tn_status status = cli_tensor_copy(loaded, out);
    tn_tensor_file_free(loaded);
    return status;
}

// Both a name and a path may hold `=`, so the name is the longest input's that fits.
static tn_status find_input(const tn_engine *engine, const char *word, size_t *index,
                            const char **path) {
    const size_t count = tn_engine_input_count(engine);
    *index = 0;
    *path = word;
    for (size_t i = 0; i < count; i++) {
        const char *name = cli_engine_input(engine, i).name;
        const size_t length = strlen(name);
        if (strncmp(word, name, length) != 0 || word[length] != '=' || word + length < *path)
            continue;
        *index = i;
        *path = word + length + 1;
    }
    const char *equals = strchr(word, '=');
    if (*path != word || (count == 1 && (!equals || cli_file_exists(word)))) return TN_OK;
    if (!equals)
        return cli_fail(TN_INVALID_ARGUMENT, "the model has %zu inputs: write --input NAME=%s",
                        count, word);
    return cli_fail(TN_INVALID_ARGUMENT,
                    "the model has no input '%.*s'; 'tenon inspect' lists them",
                    (int)(equals - word), word);
}

tn_status cli_load_inputs(const tn_engine *engine, cli_list files, cli_tensor *inputs) {
    for (size_t i = 0; i < files.count; i++) {
        size_t index;
        const char *path;
        CLI_TRY(find_input(engine, files.items[i], &index, &path));
        if (inputs[index].data)
            return cli_fail(TN_INVALID_ARGUMENT, "the input '%s' is given twice",
                            cli_engine_input(engine, index).name);
        CLI_TRY(cli_load_tensor(path, &inputs[index]));
    }
    return TN_OK;
}

static bool profile_holds(const tn_engine *engine, size_t profile, const cli_tensor *inputs) {
    for (size_t i = 0; i < tn_engine_input_count(engine); i++) {
        const tn_shape *shape = &inputs[i].shape;
        tn_shape min, max;
        if (tn_engine_shape_range(engine, profile, inputs[i].name, &min, NULL, &max) != TN_OK)
            return false;
        for (int32_t axis = 0; axis < shape->rank && axis < min.rank; axis++) {
            const int64_t size = shape->dims[axis];
            if (size < min.dims[axis] || (max.dims[axis] >= 0 && size > max.dims[axis]))
                return false;
        }
    }
    return true;
}

tn_status cli_choose_profile(const tn_engine *engine, tn_context *context,
                             const cli_tensor *inputs) {
    const size_t count = tn_engine_profile_count(engine);
    for (size_t profile = 0; count > 1 && profile < count; profile++)
        if (profile_holds(engine, profile, inputs))
            return cli_library(tn_context_set_profile(context, profile));
    return TN_OK;
}

tn_status cli_adapt_inputs(const tn_engine *engine, tn_context *context, cli_tensor *inputs) {
    for (size_t i = 0; i < tn_engine_input_count(engine); i++) {
        const tn_tensor_info info = cli_engine_input(engine, i);
        if (!inputs[i].data)
            return cli_fail(TN_INVALID_ARGUMENT, "the input '%s' (%s, %s) is missing", info.name,
                            tn_dtype_name(info.dtype),
                            cli_show_named_shape(&info.shape, info.dim_names).text);
        inputs[i].name = info.name;
        const tn_status status = cli_tensor_convert(&inputs[i], info.dtype);
        if (status != TN_OK) return cli_fail(status, "the input '%s': %s", info.name, cli_error());
        CLI_TRY(cli_tensor_change_layout(&inputs[i], TN_LAYOUT_LINEAR, info.layout));
    }
    return cli_choose_profile(engine, context, inputs);
}

static tn_status keep_output(const tn_host_tensor *result, tn_tensor_info info, cli_tensor *out) {
    CLI_TRY(cli_tensor_copy(result, out));
    out->name = info.name;
    return cli_tensor_change_layout(out, info.layout, TN_LAYOUT_LINEAR);
}

tn_status cli_infer(const tn_engine *engine, tn_context *context, const cli_tensor *inputs,
                    cli_tensor *outputs) {
    const size_t count = tn_engine_output_count(engine);
    tn_host_tensor *results = cli_allocate(count, sizeof *results);
    tn_status status =
        cli_library(tn_context_run(context, inputs, tn_engine_input_count(engine), results, count));
    for (size_t i = 0; i < count && status == TN_OK; i++)
        status = keep_output(&results[i], cli_engine_output(engine, i), &outputs[i]);
    free(results);
    return status;
}
