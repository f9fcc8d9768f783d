// Which tensors feed the model. One input is described by plain options, and several by maps.
#include <string.h>

#include "inference.h"
#include "memory.h"
#include "recipe/build.h"
#include "shape.h"
#include "yolovision/run.h"

enum { SHAPE, LEAST, USUAL, MOST, FLOATS, BYTES, PATTERN, FIELD_COUNT };

static const char *const single_names[FIELD_COUNT] = {
    "input-shape", "min-shape", "opt-shape", "max-shape", "input-data", "input", "input-pattern"};
static const char *const map_names[FIELD_COUNT] = {
    "input-shapes", "min-shapes",       "opt-shapes",    "max-shapes",
    "load-inputs",  "load-byte-inputs", "input-patterns"};

tn_shape yolo_usual_shape(const yolo_run *run) {
    const int64_t side = run->task == TN_VISION_CLASSIFY ? 224 : 640;
    const char *layout = cli_recipe_find(&run->recipe, "tensor-layout");
    if (layout && strcmp(layout, "NHWC") == 0) return (tn_shape){4, {1, side, side, 3}};
    return (tn_shape){4, {1, 3, side, side}};
}

static tn_status read_shape(const char *option, const char *text, tn_shape usual, tn_shape *shape) {
    if (text && tn_vision_check_option("input-shape", text, NULL) != TN_OK)
        return cli_fail(TN_INVALID_ARGUMENT, "--%s takes a shape such as 1x3x640x640, not '%s'",
                        option, text);
    *shape = text ? cli_read_shape(text) : usual;
    return TN_OK;
}

static bool is_within(const tn_shape *low, const tn_shape *high) {
    for (int32_t i = 0; i < low->rank; i++)
        if (low->dims[i] > high->dims[i]) return false;
    return low->rank == high->rank;
}

static tn_status read_shapes(const yolo_run *run, const char *const *names,
                             const char *const *values, yolo_input *input) {
    const bool has_range = values[LEAST] || values[USUAL] || values[MOST];
    CLI_TRY(read_shape(names[SHAPE], values[SHAPE],
                       has_range ? yolo_usual_shape(run) : (tn_shape){0}, &input->shape));
    CLI_TRY(read_shape(names[LEAST], values[LEAST], input->shape, &input->least));
    CLI_TRY(read_shape(names[USUAL], values[USUAL], input->shape, &input->usual));
    CLI_TRY(read_shape(names[MOST], values[MOST], input->shape, &input->most));
    if (is_within(&input->least, &input->usual) && is_within(&input->usual, &input->most) &&
        is_within(&input->least, &input->shape) && is_within(&input->shape, &input->most))
        return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--%s and --%s must lie between --%s and --%s",
                    names[SHAPE], names[USUAL], names[LEAST], names[MOST]);
}

static tn_status add_input(yolo_run *run, const char *name, const char *const *names,
                           const char *const *values) {
    run->inputs = cli_grow(run->inputs, run->input_count, sizeof *run->inputs);
    yolo_input *input = &run->inputs[run->input_count++];
    *input = (yolo_input){.name = name ? cli_format("%s", name) : NULL, .source = YOLO_IMAGE};
    const char *pattern = values[PATTERN] ? values[PATTERN] : "ramp";
    if (cli_find_choice("zeros|ones|ramp", pattern) < 0)
        return cli_fail(TN_INVALID_ARGUMENT, "--%s takes zeros, ones or ramp, not '%s'",
                        names[PATTERN], pattern);
    if (!run->options->contract.image) {
        input->source = values[FLOATS] ? YOLO_FLOATS : values[BYTES] ? YOLO_BYTES : YOLO_PATTERN;
        input->origin = cli_format(
            "%s", input->source == YOLO_PATTERN ? pattern : values[FLOATS + input->source]);
    }
    return read_shapes(run, names, values, input);
}

static tn_status add_mapped_inputs(yolo_run *run, const cli_map *maps) {
    const size_t count = maps[SHAPE].count,
                 ranges = maps[LEAST].count + maps[USUAL].count + maps[MOST].count;
    if (ranges != 0 && ranges != 3 * count)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--min-shapes, --opt-shapes and --max-shapes must all name every input");
    for (int field = LEAST; field < FIELD_COUNT; field++)
        for (size_t i = 0; i < maps[field].count; i++)
            if (!cli_map_find(&maps[SHAPE], maps[field].entries[i].name))
                return cli_fail(TN_INVALID_ARGUMENT,
                                "--%s names '%s', which --input-shapes does not", map_names[field],
                                maps[field].entries[i].name);
    for (size_t i = 0; i < count; i++) {
        const char *name = maps[SHAPE].entries[i].name, *values[FIELD_COUNT];
        for (int field = 0; field < FIELD_COUNT; field++)
            values[field] = cli_map_find(&maps[field], name);
        if (!values[FLOATS] + !values[BYTES] + !values[PATTERN] != 2)
            return cli_fail(TN_INVALID_ARGUMENT,
                            "the input '%s' needs exactly one of --load-inputs, "
                            "--load-byte-inputs and --input-patterns",
                            name);
        CLI_TRY(add_input(run, name, map_names, values));
    }
    return TN_OK;
}

tn_status yolo_plan_inputs(yolo_run *run) {
    const yolo_options *given = run->options;
    const yolo_input_option fields[FIELD_COUNT] = {{given->recipe.input_shape, given->shapes},
                                                   given->least,
                                                   given->usual,
                                                   given->most,
                                                   given->floats,
                                                   given->bytes,
                                                   given->pattern};
    const char *values[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++) {
        values[i] = fields[i].one;
        if (given->shapes ? fields[i].one != NULL : fields[i].map != NULL)
            return cli_fail(TN_INVALID_ARGUMENT, "--%s %s --input-shapes",
                            (given->shapes ? single_names : map_names)[i],
                            given->shapes ? "excludes" : "needs");
    }
    if (given->contract.image && (given->shapes || values[FLOATS] || values[BYTES]))
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--image excludes --input, --input-data and --input-shapes");
    if (!given->shapes) return add_input(run, given->recipe.input_name, single_names, values);
    if (given->recipe.input_name)
        return cli_fail(TN_INVALID_ARGUMENT, "--input-name excludes --input-shapes");

    cli_map maps[FIELD_COUNT] = {0};
    tn_status status = TN_OK;
    for (int i = 0; i < FIELD_COUNT && status == TN_OK; i++)
        status = cli_parse_map(map_names[i], fields[i].map, &maps[i]);
    if (status == TN_OK) status = add_mapped_inputs(run, maps);
    for (int i = 0; i < FIELD_COUNT; i++) cli_map_release(&maps[i]);
    return status;
}

tn_status yolo_match_inputs(yolo_run *run) {
    const size_t count = tn_engine_input_count(run->engine);
    if (count != run->input_count)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "the model has %zu inputs: name each in --input-shapes", count);
    for (size_t i = 0; i < count; i++) {
        const tn_tensor_info info = cli_engine_input(run->engine, i);
        size_t found = i;
        while (found < count && run->inputs[found].name &&
               strcmp(run->inputs[found].name, info.name) != 0)
            found++;
        if (found == count)
            return cli_fail(TN_INVALID_ARGUMENT, "nothing feeds the model's input '%s'", info.name);
        yolo_input input = run->inputs[found];
        if (!input.name) input.name = cli_format("%s", info.name);
        if (input.shape.rank == 0)
            input.shape = tn_shape_elements(&info.shape) >= 0 ? info.shape : yolo_usual_shape(run);
        run->inputs[found] = run->inputs[i];
        run->inputs[i] = input;
    }
    return TN_OK;
}
