#include "support/product_sketch.h"

#include "base/checked.h"

int64_t tn_sketch_some_channels(tn_sketch *sketch) {
    return DRAW(0, 3) ? DRAW(5, 40) : PICK(16, 32, 48, 64, 65, 97, 130);
}

tn_value *tn_sketch_image(tn_sketch *sketch, int64_t channels, int spatial, int64_t least,
                          int64_t most) {
    int64_t lengths[TN_MAX_RANK + 1] = {PICK(1, 1, 2, -2)};
    int order[TN_MAX_RANK] = {0, spatial + 1};
    for (int axis = 1; axis <= spatial; axis++) {
        lengths[axis] = DRAW(least, most) * PICK(1, 1, 1, -1);
        order[axis + 1] = axis;
    }
    lengths[spatial + 1] = channels;
    return tn_transpose(sketch->graph, tn_sketch_input(sketch, lengths), order);
}

tn_value *tn_sketch_weights_for(tn_sketch *sketch, const tn_value *x, const tn_test_filter *f) {
    const int64_t depth = x->type.dims[1]->typical;
    int64_t lengths[TN_MAX_RANK + 1] = {f->transposed ? depth : f->channels,
                                        (f->transposed ? f->channels : depth) / f->groups};
    for (int axis = 2; axis < x->type.rank; axis++) lengths[axis] = f->size;
    return f->variable ? tn_sketch_input(sketch, lengths) : tn_sketch_weights(sketch, lengths);
}

tn_value *tn_sketch_convolve_with(tn_sketch *sketch, tn_value *x, tn_value *w,
                                  tn_value *const *zero_points, const tn_test_filter *f) {
    tn_graph *graph = sketch->graph;
    tn_conv_attrs attrs = {.groups = f->groups, .transposed = f->transposed};
    tn_window_extent extent = {{NULL}, {NULL}, {NULL}};
    const int64_t reach = (f->size - 1) * f->dilation + 1;
    for (int axis = 0; axis < x->type.rank - 2; axis++) {
        const tn_dim length = x->type.dims[2 + axis];
        const int64_t before = f->unpadded ? 0 : DRAW(0, f->transposed ? reach / 2 : reach);
        const int64_t after = f->unpadded || f->transposed ? 0 : DRAW(0, reach / 2);
        const int64_t padding = TN_MAX(before + after, reach - length->typical);
        attrs.window.size[axis] = f->size;
        attrs.window.stride[axis] = f->stride;
        attrs.window.dilation[axis] = f->dilation;
        extent.before[axis] = tn_dim_in(graph, before);
        extent.after[axis] = tn_dim_in(graph, f->transposed ? 0 : padding - before);
        extent.lengths[axis] =
            f->transposed
                ? tn_dim_plus(tn_dim_times(length, f->stride), reach - before - DRAW(1, f->stride))
                : tn_dim_div(tn_dim_plus(length, padding - reach + f->stride),
                             tn_dim_in(graph, f->stride));
    }
    return tn_conv(graph, x, w, zero_points, &attrs, &extent);
}

tn_test_filter tn_sketch_any_filter(tn_sketch *sketch) {
    tn_test_filter f = {.groups = PICK(1, 1, 1, 2, 3)};
    f.channels = f.groups * (f.groups > 1 ? DRAW(1, 18) : tn_sketch_some_channels(sketch));
    f.size = PICK(1, 1, 2, 3, 3);
    f.stride = PICK(1, 1, 2, 3);
    f.dilation = PICK(1, 1, 2, 5);
    f.unpadded = DRAW(0, 2) == 0;
    return f;
}
