// Layers that move data, make it from shapes, or run subgraphs.
#include "network/layers/layer.h"

static const char *const interpolations[] = {"nearest", "linear", "cubic"};

tn_status tn_add_reshape(tn_network *network, const char *y, const char *x, const char *shape) {
    return tn_layer_of(network, y, TN_STEP("Reshape", {x, shape}, 2));
}

tn_status tn_add_transpose(tn_network *network, const char *y, const char *x, const int64_t *order,
                           size_t rank) {
    return tn_layer_of(network, y, TN_STEP("Transpose", {x}, 1, {TN_INTS("perm", order, rank)}));
}

static tn_status add_with_axes(tn_network *network, const char *y, const char *op_type,
                               const char *x, uint32_t axes) {
    if (!axes) return tn_add_identity(network, y, x);
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(&layer, TN_STEP(op_type, {x, tn_layer_axes(&layer, axes)}, 2));
}

tn_status tn_add_squeeze(tn_network *network, const char *y, const char *x, uint32_t axes) {
    return add_with_axes(network, y, "Squeeze", x, axes);
}

tn_status tn_add_unsqueeze(tn_network *network, const char *y, const char *x, uint32_t axes) {
    return add_with_axes(network, y, "Unsqueeze", x, axes);
}

tn_status tn_add_concatenation(tn_network *network, const char *y, const char *const *inputs,
                               size_t count, int32_t axis) {
    return tn_layer_of_list(network, y, "Concat", inputs, count,
                            (tn_node_attribute)TN_INT("axis", axis));
}

tn_status tn_add_slice(tn_network *network, const char *y, const char *x, const char *starts,
                       const char *ends, const char *axes, const char *steps) {
    return tn_layer_of(network, y, TN_STEP("Slice", {x, starts, ends, axes, steps}, 3));
}

tn_status tn_add_padding(tn_network *network, const char *y, const char *x, const char *pads,
                         tn_outside_mode mode, const char *fill) {
    static const char *const modes[] = {"constant", "edge", "reflect", "wrap"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(
        &layer, TN_STEP("Pad", {x, pads, fill}, 2,
                        {TN_TEXT("mode", TN_LAYER_PICK(&layer, modes, mode, "outside mode"))}));
}

tn_status tn_add_gather(tn_network *network, const char *y, const char *data, const char *indices,
                        tn_index_mode mode, int32_t axis) {
    static const char *const operators[] = {"Gather", "GatherElements", "GatherND"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(
        &layer, TN_STEP(TN_LAYER_PICK(&layer, operators, mode, "index mode"), {data, indices}, 2,
                        {TN_INT(mode == TN_INDEX_TUPLES ? "batch_dims" : "axis", axis)}));
}

tn_status tn_add_scatter(tn_network *network, const char *y, const char *data, const char *indices,
                         const char *updates, tn_index_mode mode, int32_t axis) {
    static const char *const operators[] = {NULL, "ScatterElements", "ScatterND"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(&layer, TN_STEP(TN_LAYER_PICK(&layer, operators, mode, "index mode"),
                                        {data, indices, updates}, 3,
                                        {TN_INT(mode == TN_INDEX_TUPLES ? NULL : "axis", axis)}));
}

tn_status tn_add_resize(tn_network *network, const char *y, const char *x, const char *scales,
                        const char *sizes, tn_interpolation interpolation,
                        tn_resize_coordinates coordinates) {
    static const char *const mappings[] = {"align_corners", "asymmetric", "half_pixel"};
    if (!scales == !sizes)
        return tn_fail(TN_INVALID_ARGUMENT, "a resize takes either scales or sizes");
    tn_layer_draft layer = tn_layer_begin(network, y);
    const char *mode = TN_LAYER_PICK(&layer, interpolations, interpolation, "interpolation");
    const char *mapping = TN_LAYER_PICK(&layer, mappings, coordinates, "kind of coordinates");
    const char *rounding = coordinates == TN_RESIZE_ASYMMETRIC ? "floor" : "round_prefer_ceil";
    return tn_layer_end(
        &layer, TN_STEP("Resize", {x, NULL, scales, sizes}, 1,
                        {TN_TEXT("mode", mode), TN_TEXT("coordinate_transformation_mode", mapping),
                         TN_TEXT("nearest_mode", rounding)}));
}

tn_status tn_add_grid_sample(tn_network *network, const char *y, const char *x, const char *grid,
                             tn_interpolation interpolation, tn_outside_mode mode,
                             bool align_corners) {
    static const char *const modes[] = {"zeros", "border", "reflection"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    const char *filter = TN_LAYER_PICK(&layer, interpolations, interpolation, "interpolation");
    const char *padding = TN_LAYER_PICK(&layer, modes, mode, "outside mode");
    return tn_layer_end(&layer, TN_STEP("GridSample", {x, grid}, 2,
                                        {TN_TEXT("mode", filter), TN_TEXT("padding_mode", padding),
                                         TN_INT("align_corners", align_corners)}));
}

tn_status tn_add_reverse_sequence(tn_network *network, const char *y, const char *x,
                                  const char *lengths, bool time_first) {
    return tn_layer_of(
        network, y,
        TN_STEP("ReverseSequence", {x, lengths}, 2,
                {TN_INT("batch_axis", time_first), TN_INT("time_axis", !time_first)}));
}

tn_status tn_add_one_hot(tn_network *network, const char *y, const char *indices, const char *depth,
                         const char *values, int32_t axis) {
    return tn_layer_of(network, y,
                       TN_STEP("OneHot", {indices, depth, values}, 3, {TN_INT("axis", axis)}));
}

tn_status tn_add_shape(tn_network *network, const char *y, const char *x) {
    return tn_layer_of(network, y, TN_STEP("Shape", {x}, 1));
}

tn_status tn_add_fill(tn_network *network, const char *y, const char *value, const char *shape) {
    return tn_layer_of(network, y, TN_STEP("Expand", {value, shape}, 2));
}

tn_status tn_add_range(tn_network *network, const char *y, const char *start, const char *limit,
                       const char *step) {
    return tn_layer_of(network, y, TN_STEP("Range", {start, limit, step}, 3));
}

tn_status tn_add_non_zero(tn_network *network, const char *y, const char *x) {
    return tn_layer_of(network, y, TN_STEP("NonZero", {x}, 1));
}

tn_status tn_add_if(tn_network *network, const char *const *results, size_t count,
                    const char *condition, tn_network *then_branch, tn_network *else_branch) {
    if (!condition) return tn_fail(TN_INVALID_ARGUMENT, "adding If: its condition is null");
    const tn_node_attribute branches[] = {{"then_branch", TN_ATTRIBUTE_GRAPH, then_branch, 1},
                                          {"else_branch", TN_ATTRIBUTE_GRAPH, else_branch, 1}};
    return tn_layer_of_node(network, (tn_node_info){.op_type = "If",
                                                    .inputs = &condition,
                                                    .input_count = 1,
                                                    .outputs = results,
                                                    .output_count = count,
                                                    .attributes = branches,
                                                    .attribute_count = 2});
}

tn_status tn_add_loop(tn_network *network, const char *const *results, size_t result_count,
                      const char *const *inputs, size_t input_count, tn_network *body) {
    const tn_node_attribute attribute = {"body", TN_ATTRIBUTE_GRAPH, body, 1};
    return tn_layer_of_node(network, (tn_node_info){.op_type = "Loop",
                                                    .inputs = inputs,
                                                    .input_count = input_count,
                                                    .outputs = results,
                                                    .output_count = result_count,
                                                    .attributes = &attribute,
                                                    .attribute_count = 1});
}
