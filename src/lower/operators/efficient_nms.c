// EfficientNMS_TRT, TensorRT's plugin that many detectors are exported with. It suppresses as
// ONNX's NonMaxSuppression does, and then keeps each image's best detections, padded with zeros.
#include <inttypes.h>
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/operator.h"

enum { BOXES, SCORES, ANCHORS };

// Corners, as (batch, 1 or classes, n, 4).
static tn_value *decode_boxes(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_dim two = tn_dim_in(graph, 2);
    tn_value *boxes = tn_widen(graph, op->inputs[BOXES]), *anchors = op->inputs[ANCHORS];
    boxes = boxes->type.rank == 3 ? tn_unsqueeze(graph, boxes, 1 << 1)
                                  : tn_swap_axes(graph, boxes, 1, 2);
    if (anchors) anchors = tn_unsqueeze(graph, anchors, 1 << 1);
    if (tn_attribute_int(op, "box_coding", 0) == 0)
        return anchors ? tn_add(graph, boxes, anchors) : boxes;

    tn_value *centre = tn_part(graph, boxes, 3, 0, two), *size = tn_part(graph, boxes, 3, 1, two);
    if (anchors) {
        tn_value *anchor_size = tn_part(graph, anchors, 3, 1, two);
        centre =
            tn_add(graph, tn_mul(graph, centre, anchor_size), tn_part(graph, anchors, 3, 0, two));
        size = tn_mul(graph, tn_unary(graph, TN_OP_EXP, size), anchor_size);
    }
    tn_value *half = tn_times(graph, size, 0.5);
    return tn_concat(
        graph, (tn_value *[]){tn_sub(graph, centre, half), tn_add(graph, centre, half)}, 2, 3);
}

// (batch, classes, n), with minus infinity for the background.
static tn_value *decode_scores(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *scores = tn_swap_axes(graph, tn_widen(graph, op->inputs[SCORES]), 1, 2);
    if (tn_attribute_int(op, "score_activation", 0))
        scores = tn_unary(graph, TN_OP_SIGMOID, scores);
    const int64_t background = tn_attribute_int(op, "background_class", -1);
    if (background < 0) return scores;
    tn_value *is_background = tn_equal(graph, tn_iota(graph, scores->type.dims[1], 1, 3),
                                       tn_integer(graph, TN_INT64, background));
    return tn_keep_where(graph, tn_unary(graph, TN_OP_NOT, is_background), scores, -INFINITY);
}

// The row-major positions in `scores` of the candidates that survive.
static tn_value *suppress(tn_lowering *op, tn_value *boxes, tn_value *scores, tn_dim most) {
    tn_graph *graph = op->graph;
    const tn_dim *dims = scores->type.dims, one = tn_dim_in(graph, 1), four = tn_dim_in(graph, 4);
    tn_dim rivals[] = {dims[0], dims[1], dims[2]}; // only those along the last axis compete
    if (tn_attribute_int(op, "class_agnostic", 0)) {
        rivals[1] = one;
        rivals[2] = tn_dim_mul(dims[1], dims[2]);
    } else if (boxes->type.dims[1] != one) {
        rivals[0] = tn_dim_mul(dims[0], dims[1]);
        rivals[1] = one;
    }
    if (rivals[1] == one)
        boxes = tn_expand(graph, boxes, 4, (tn_dim[]){dims[0], dims[1], dims[2], four});
    // A score that equals the threshold stays.
    const float threshold = nextafterf(tn_attribute_float(op, "score_threshold", 0.5F), -INFINITY);
    tn_value *iou = tn_number(graph, TN_FLOAT32, tn_attribute_float(op, "iou_threshold", 0.5F));
    boxes = tn_reshape(graph, boxes, 3, (tn_dim[]){rivals[0], rivals[2], four});
    tn_value *rows = tn_nms(graph, boxes, tn_reshape(graph, scores, 3, rivals), iou,
                            tn_number(graph, TN_FLOAT32, threshold), most);
    tn_value *position = tn_pick(graph, rows, 1, 0);
    for (int axis = 1; axis < 3; axis++) {
        position = tn_with_dim(graph, TN_OP_MUL, position, rivals[axis]);
        position = tn_add(graph, position, tn_pick(graph, rows, 1, axis));
    }
    return position;
}

// For each image, the `most` best of the survivors: their scores, and their positions within the
// image's scores. Places left over have a score of minus infinity.
static void rank_survivors(tn_graph *graph, tn_value *scores, tn_value *survivors, tn_dim most,
                           tn_value *best[2]) {
    const tn_dim batch = scores->type.dims[0], per_image = tn_type_span(graph, &scores->type, 1, 3);
    tn_value *image = tn_with_dim(graph, TN_OP_DIV, survivors, per_image);
    tn_value *is_own = tn_equal(graph, image, tn_iota(graph, batch, 0, 2));
    tn_value *ranked[] = {
        tn_keep_where(graph, is_own, tn_take(graph, tn_flatten(graph, scores), 0, survivors),
                      -INFINITY),
        tn_filled(graph, &(tn_type){scores->type.dtype, 2, {batch, most}}, -INFINITY)};
    tn_sort(graph, tn_concat(graph, ranked, 2, 1), &(tn_sort_attrs){.axis = 1, .descending = true},
            most, best);
    tn_value *positions[] = {tn_with_dim(graph, TN_OP_MOD, survivors, per_image),
                             tn_filled(graph, &(tn_type){TN_INT64, 1, {most}}, 0)};
    best[1] = tn_take(graph, tn_concat(graph, positions, 2, 0), 0, best[1]);
}

static void lower_efficient_nms(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const int64_t limit = tn_attribute_int(op, "max_output_boxes", 100);
    if (limit < 1 || limit > INT32_MAX)
        tn_invalid(op, "'max_output_boxes' cannot be %" PRId64, limit);
    if (!tn_expect_rank(op, BOXES, 3, 4) || !tn_expect_rank(op, SCORES, 3, 3) ||
        !tn_expect_rank(op, ANCHORS, 3, 3) || !tn_expect_float(op, BOXES) ||
        !tn_expect_float(op, SCORES))
        return;
    const tn_dim most = tn_dim_in(graph, limit), four = tn_dim_in(graph, 4);
    tn_value *boxes = decode_boxes(op), *scores = decode_scores(op), *best[2];
    const tn_dim *dims = scores->type.dims;
    rank_survivors(graph, scores, suppress(op, boxes, scores, most), most, best);

    tn_value *is_found = tn_less(graph, tn_number(graph, scores->type.dtype, -INFINITY), best[0]);
    tn_value *classes = tn_with_dim(graph, TN_OP_DIV, best[1], dims[2]);
    tn_value *indices[] = {
        tn_unsqueeze(graph, tn_with_dim(graph, TN_OP_MOD, classes, boxes->type.dims[1]), 1 << 2),
        tn_unsqueeze(graph, tn_with_dim(graph, TN_OP_MOD, best[1], dims[2]), 1 << 2)};
    boxes = tn_gather(graph, boxes, (int32_t[]){0, TN_NO_AXIS, TN_NO_AXIS, 2}, indices, 3,
                      (tn_dim[]){dims[0], most, four});
    const tn_dtype dtype = op->inputs[BOXES]->type.dtype;
    op->outputs[0] =
        tn_reduce_by(graph, TN_COMBINE_SUM, tn_cast(graph, is_found, TN_INT32), 1 << 1);
    op->outputs[1] = tn_cast(
        graph, tn_keep_where(graph, tn_unsqueeze(graph, is_found, 1 << 2), boxes, 0), dtype);
    op->outputs[2] = tn_cast(graph, tn_keep_where(graph, is_found, best[0], 0), dtype);
    op->outputs[3] = tn_cast(graph, tn_keep_where(graph, is_found, classes, 0), TN_INT32);
}

static const tn_operator operators[] = {
    {"EfficientNMS_TRT", lower_efficient_nms, .since = 1, .inputs = {2, 3}, .outputs = 4},
};
// TensorRT ignores the domain, so exporters differ in it.
TN_DEFINE_FAMILY(efficient_nms, "TRT", operators);
TN_DEFINE_FAMILY(efficient_nms_in_onnx, "", operators);
TN_DEFINE_FAMILY(efficient_nms_in_plugins, "trt.plugins", operators);
