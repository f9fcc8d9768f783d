#include "feed.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#include "console.h"
#include "shape.h"

static tn_status find_given_shape(const tn_engine *engine, const char *input, cli_list shapes,
                                  tn_shape *out) {
    for (size_t i = shapes.count; i-- > 0;) {
        cli_shape_range range;
        CLI_TRY(cli_parse_shape_range(shapes.items[i], &range));
        const char *name = range.input ? range.input : cli_engine_input(engine, 0).name;
        if (strcmp(name, input) == 0) *out = range.opt;
        const tn_status known =
            cli_library(tn_engine_shape_range(engine, 0, name, NULL, NULL, NULL));
        free(range.input);
        CLI_TRY(known);
    }
    return TN_OK;
}

tn_status cli_input_shape(const tn_engine *engine, size_t profile, size_t index, cli_list shapes,
                          tn_shape *out) {
    const char *name = cli_engine_input(engine, index).name;
    CLI_CALL(tn_engine_shape_range(engine, profile, name, NULL, out, NULL));
    CLI_TRY(find_given_shape(engine, name, shapes, out));
    if (out->rank < 0)
        return cli_fail(TN_INVALID_ARGUMENT, "the input '%s' has no declared shape: give one",
                        name);
    if (tn_shape_elements(out) >= 0) return TN_OK;
    bool guessed = false;
    for (int32_t axis = 0; axis < out->rank; axis++) {
        guessed |= out->dims[axis] < 0;
        if (out->dims[axis] < 0) out->dims[axis] = 1;
    }
    if (guessed)
        cli_note("warning: no shape was given for the dynamic input '%s'; using %s", name,
                 cli_show_shape(out).text);
    return TN_OK;
}

// From 0 up to 1, by POSIX's erand48, which Windows lacks.
static double next_uniform(uint64_t *state) {
    *state = (*state * 0x5DEECE66D + 11) % (UINT64_C(1) << 48);
    return (double)*state * 0x1p-48;
}

static double random_value(uint64_t *state, cli_random_kind kind, tn_dtype dtype) {
    const double uniform = next_uniform(state);
    if (dtype == TN_BOOL) return uniform < 0.5;
    if (cli_is_float(dtype) && kind == CLI_RANDOM_UNIFORM) return 2 * uniform - 1;
    if (cli_is_float(dtype))
        return sqrt(-2 * log(1 - uniform)) * cos(2 * M_PI * next_uniform(state));
    if (kind == CLI_RANDOM_NORMAL && tn_dtype_size(dtype) > 1) return 1;
    const bool is_signed =
        dtype == TN_INT8 || dtype == TN_INT16 || dtype == TN_INT32 || dtype == TN_INT64;
    return floor(256 * uniform) - (is_signed ? 128 : 0);
}

static void fill(cli_tensor *tensor, cli_random_kind kind, uint64_t *state) {
    double block[1024];
    char *to = (char *)tensor->data;
    for (size_t left = cli_tensor_elements(tensor); left > 0;) {
        const size_t count = left < CLI_COUNT(block) ? left : CLI_COUNT(block);
        for (size_t i = 0; i < count; i++) block[i] = random_value(state, kind, tensor->dtype);
        tn_convert(to, tensor->dtype, block, TN_FLOAT64, count);
        to += count * tn_dtype_size(tensor->dtype);
        left -= count;
    }
}

tn_status cli_invent_inputs(const tn_engine *engine, size_t profile, cli_list shapes,
                            cli_random_kind kind, cli_tensor *inputs) {
    uint64_t state = 0x300020001;
    for (size_t i = 0; i < tn_engine_input_count(engine); i++) {
        if (inputs[i].data) continue;
        tn_shape shape;
        CLI_TRY(cli_input_shape(engine, profile, i, shapes, &shape));
        CLI_TRY(cli_tensor_create(cli_engine_input(engine, i).dtype, &shape, &inputs[i]));
        fill(&inputs[i], kind, &state);
    }
    return TN_OK;
}
