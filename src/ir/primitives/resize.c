// Nearest and bilinear resizing of images.
#include <math.h>

#include "base/checked.h"
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_resize(tn_graph *graph, tn_value *x, const tn_resize_attrs *attrs,
                    const tn_dim *lengths, const tn_dim *scales) {
    if (x->type.rank != 4)
        return tn_reject(graph, TN_INVALID_MODEL, "an image has rank 4, not %d", x->type.rank);
    if (attrs->sampling == TN_SAMPLE_LINEAR) tn_expect_floating(graph, x);

    const tn_dim zero = tn_dim_in(graph, 0);
    tn_type type = x->type;
    for (int axis = 0; axis < 2; axis++) {
        const tn_dim from = x->type.dims[2 + axis], to = lengths[axis];
        const tn_dim possible = tn_dim_select(tn_dim_less(zero, from), tn_dim_less_equal(zero, to),
                                              tn_dim_equal(zero, to));
        tn_require(graph, possible, "an axis cannot be resized to that length", from, to);
        type.dims[2 + axis] = to;
    }
    tn_node_spec spec = {.operation.primitive = TN_RESIZE,
                         .inputs = &x,
                         .input_count = 1,
                         .params = scales,
                         .param_count = 2,
                         .types = &type,
                         .output_count = 1};
    spec.operation.attrs.resize = *attrs;
    return tn_graph_emit_one(graph, &spec);
}

static float source_position(tn_coordinates coordinates, int64_t output, float scale, int64_t from,
                             int64_t to) {
    switch (coordinates) {
    case TN_HALF_PIXEL: return ((float)output + 0.5F) / scale - 0.5F;
    case TN_ASYMMETRIC: return (float)output / scale;
    case TN_ALIGN_CORNERS: break;
    }
    return to > 1 ? (float)output * (float)(from - 1) / (float)(to - 1) : 0;
}

static float round_down_or_nearest(tn_sampling sampling, float position) {
    const float below = floorf(position);
    switch (sampling) {
    case TN_SAMPLE_CEIL: return ceilf(position);
    case TN_SAMPLE_HALF_DOWN: return position - below > 0.5F ? below + 1 : below;
    case TN_SAMPLE_HALF_UP: return position - below >= 0.5F ? below + 1 : below;
    case TN_SAMPLE_LINEAR:
    case TN_SAMPLE_FLOOR: break;
    }
    return below;
}

tn_sample tn_resize_sample(const tn_call *call, int axis, int64_t output) {
    const tn_resize_attrs *attrs = &call->operation->attrs.resize;
    const int64_t from = call->inputs[0].dims[axis], to = call->outputs[0].dims[axis];
    const float scale = (float)call->params[axis - 2].f;
    const float unclamped = source_position(attrs->coordinates, output, scale, from, to);
    const float position = fminf(fmaxf(unclamped, 0), (float)(from - 1));
    const int64_t rounded = (int64_t)round_down_or_nearest(attrs->sampling, position);
    const int64_t first = TN_MIN(rounded, from - 1);
    return (tn_sample){first, TN_MIN(first + 1, from - 1), position - (float)first};
}

static double blend(double first, double second, double fraction) {
    return first * (1 - fraction) + second * fraction;
}

static double blend_row(const tn_tensor *x, const int64_t *index, int64_t row, tn_sample column) {
    return blend(tn_tensor_get(x, (int64_t[]){index[0], index[1], row, column.first}).f,
                 tn_tensor_get(x, (int64_t[]){index[0], index[1], row, column.second}).f,
                 column.fraction);
}

static tn_status resize_reference(const tn_call *call) {
    const tn_tensor *x = &call->inputs[0], *y = &call->outputs[0];
    TN_EACH_INDEX (index, y->rank, y->dims) {
        const tn_sample row = tn_resize_sample(call, 2, index[2]),
                        column = tn_resize_sample(call, 3, index[3]);
        tn_scalar value;
        if (call->operation->attrs.resize.sampling == TN_SAMPLE_LINEAR)
            value.f = blend(blend_row(x, index, row.first, column),
                            blend_row(x, index, row.second, column), row.fraction);
        else value = tn_tensor_get(x, (int64_t[]){index[0], index[1], row.first, column.first});
        tn_tensor_set(y, index, value);
    }
    return TN_OK;
}

const tn_primitive tn_primitive_resize = {.name = "resize", .reference = resize_reference};
