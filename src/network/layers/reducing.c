// Layers that reduce, rank or normalise along axes.
#include <math.h>

#include "network/layers/layer.h"

static const char *integer(tn_layer_draft *layer, int64_t value, int rank) {
    return tn_layer_constant(layer, TN_INT64, (tn_shape){rank, {1}}, &value);
}

tn_status tn_add_reduce(tn_network *network, const char *y, const char *x, tn_reduce_kind kind,
                        uint32_t axes, bool keeps_axes) {
    static const char *const operators[] = {"ReduceSum", "ReduceProd", "ReduceMax", "ReduceMin",
                                            "ReduceMean"};
    tn_layer_draft layer = tn_layer_begin(network, y);
    const char *op_type = TN_LAYER_PICK(&layer, operators, kind, "reduction");
    return tn_layer_end(&layer, TN_STEP(op_type, {x, axes ? tn_layer_axes(&layer, axes) : NULL}, 1,
                                        {TN_INT("keepdims", keeps_axes)}));
}

tn_status tn_add_cumulative_sum(tn_network *network, const char *y, const char *x, int32_t axis,
                                bool exclusive, bool reverse) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    return tn_layer_end(&layer,
                        TN_STEP("CumSum", {x, integer(&layer, axis, 0)}, 2,
                                {TN_INT("exclusive", exclusive), TN_INT("reverse", reverse)}));
}

tn_status tn_add_top_k(tn_network *network, const char *y, const char *indices, const char *x,
                       int64_t k, int32_t axis, bool largest) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    if (layer.status == TN_OK) layer.status = tn_network_expect_new(network, indices);
    return tn_layer_end(&layer,
                        TN_STEP("TopK", {x, integer(&layer, k, 1)}, 2,
                                {TN_INT("axis", axis), TN_INT("largest", largest)}, {indices}));
}

tn_status tn_add_softmax(tn_network *network, const char *y, const char *x, int32_t axis) {
    return tn_layer_of(network, y, TN_STEP("Softmax", {x}, 1, {TN_INT("axis", axis)}));
}

tn_status tn_add_ragged_softmax(tn_network *network, const char *y, const char *x,
                                const char *lengths) {
    tn_layer_draft draft = tn_layer_begin(network, y), *layer = &draft;
    const char *width = tn_layer_add(layer, TN_STEP("Shape", {x}, 1, {TN_INT("start", -1)}));
    width = tn_layer_add(layer, TN_STEP("Squeeze", {width}, 1));
    const char *zero = integer(layer, 0, 0);
    const char *columns =
        tn_layer_add(layer, TN_STEP("Range", {zero, width, integer(layer, 1, 0)}, 3));
    const char *ends = tn_layer_add(layer, TN_STEP("Cast", {lengths}, 1, {TN_INT("to", TN_INT64)}));
    const char *counts = tn_layer_add(layer, TN_STEP("Less", {columns, ends}, 2));
    const char *scores =
        tn_layer_add(layer, TN_STEP("Where", {counts, x, tn_layer_number(layer, -INFINITY, x)}, 3));
    const char *shares = tn_layer_add(layer, TN_STEP("Softmax", {scores}, 1));
    return tn_layer_end(layer, TN_STEP("Where", {counts, shares, tn_layer_number(layer, 0, x)}, 3));
}

tn_status tn_add_lrn(tn_network *network, const char *y, const char *x, int64_t size, float alpha,
                     float beta, float bias) {
    return tn_layer_of(network, y,
                       TN_STEP("LRN", {x}, 1,
                               {TN_INT("size", size), TN_FLOAT("alpha", alpha),
                                TN_FLOAT("beta", beta), TN_FLOAT("bias", bias)}));
}

tn_status tn_add_layer_normalization(tn_network *network, const char *y, const char *x,
                                     const char *scale, const char *bias, int32_t axis,
                                     float epsilon) {
    return tn_layer_of(network, y,
                       TN_STEP("LayerNormalization", {x, scale, bias}, 2,
                               {TN_INT("axis", axis), TN_FLOAT("epsilon", epsilon)}));
}

tn_status tn_add_group_normalization(tn_network *network, const char *y, const char *x,
                                     const char *scale, const char *bias, int32_t groups,
                                     float epsilon) {
    return tn_layer_of(
        network, y,
        TN_STEP(groups ? "GroupNormalization" : "InstanceNormalization", {x, scale, bias}, 3,
                {TN_FLOAT("epsilon", epsilon), TN_INT(groups ? "num_groups" : NULL, groups)}));
}

tn_status tn_add_nms(tn_network *network, const char *y, const char *boxes, const char *scores,
                     int64_t most_in_class, float iou_threshold, float score_threshold) {
    tn_layer_draft layer = tn_layer_begin(network, y);
    const char *most = integer(&layer, most_in_class, 1);
    const char *iou = tn_layer_constant(&layer, TN_FLOAT32, (tn_shape){1, {1}}, &iou_threshold);
    const char *score = tn_layer_constant(&layer, TN_FLOAT32, (tn_shape){1, {1}}, &score_threshold);
    return tn_layer_end(&layer, TN_STEP("NonMaxSuppression", {boxes, scores, most, iou, score}, 5));
}
