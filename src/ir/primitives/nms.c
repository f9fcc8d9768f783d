// Greedy non-maximum suppression, for each image and class.
#include <math.h>

#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

tn_value *tn_nms(tn_graph *graph, tn_value *boxes, tn_value *scores, tn_value *iou_threshold,
                 tn_value *score_threshold, tn_dim most) {
    if (boxes->type.rank != 3 || scores->type.rank != 3)
        return tn_reject(graph, TN_INVALID_MODEL, "boxes and scores must have rank 3");
    tn_value *inputs[] = {boxes, scores, iou_threshold, score_threshold};
    for (size_t i = 0; i < TN_COUNT_OF(inputs); i++) tn_expect_floating(graph, inputs[i]);
    const tn_dim *box_dims = boxes->type.dims, *score_dims = scores->type.dims;
    const tn_dim zero = tn_dim_in(graph, 0);
    tn_require_equal(graph, box_dims[2], tn_dim_in(graph, 4), "a box has four coordinates");
    tn_require_equal(graph, box_dims[0], score_dims[0], "boxes and scores differ in their batch");
    tn_require_equal(graph, box_dims[1], score_dims[2], "boxes and scores differ in number");

    most = tn_dim_max(most, zero);
    const tn_dim capacity =
        tn_dim_mul(tn_dim_mul(score_dims[0], score_dims[1]), tn_dim_min(most, score_dims[2]));
    const tn_type types[2] = {{TN_INT64, 2, {capacity, tn_dim_in(graph, 3)}},
                              {TN_INT64, 1, {tn_dim_in(graph, 1)}}};
    const tn_node_spec spec = {.operation.primitive = TN_NMS,
                               .inputs = inputs,
                               .input_count = TN_COUNT_OF(inputs),
                               .params = &most,
                               .param_count = 1,
                               .types = types,
                               .output_count = 2};
    tn_value *outputs[2];
    tn_graph_emit(graph, &spec, outputs);
    return tn_slice(graph, outputs[0], 0, zero, tn_read_count(graph, outputs[1], capacity), 1);
}

typedef struct box {
    float low[2], high[2];
} box;

static box load_box(const tn_tensor *boxes, int64_t image, int64_t number) {
    box loaded;
    for (int axis = 0; axis < 2; axis++) {
        const float a = (float)tn_tensor_get(boxes, (int64_t[]){image, number, axis}).f;
        const float b = (float)tn_tensor_get(boxes, (int64_t[]){image, number, axis + 2}).f;
        loaded.low[axis] = fminf(a, b);
        loaded.high[axis] = fmaxf(a, b);
    }
    return loaded;
}

static float shared_area(const box *a, const box *b) {
    float area = 1;
    for (int axis = 0; axis < 2; axis++)
        area *= fmaxf(fminf(a->high[axis], b->high[axis]) - fmaxf(a->low[axis], b->low[axis]), 0);
    return area;
}

// In FLOAT32, as the threshold is: an overlap that equals it there must not suppress.
static bool overlaps_any(const box *candidate, const box *kept, int64_t count, float threshold) {
    const float area = shared_area(candidate, candidate);
    for (const box *other = kept; other < kept + count; other++) {
        if (other->low[0] >= candidate->high[0] || other->high[0] <= candidate->low[0] ||
            other->low[1] >= candidate->high[1] || other->high[1] <= candidate->low[1])
            continue;
        const float shared = shared_area(candidate, other);
        if (shared > 0 && shared / (area + shared_area(other, other) - shared) > threshold)
            return true;
    }
    return false;
}

// Appends the rows of one image and class after the `written` so far, and returns their number.
static int64_t suppress(const tn_call *call, int64_t image, int64_t class, tn_ranked *ranked,
                        box *kept, int64_t written) {
    const tn_tensor *scores = &call->inputs[1];
    const float iou_threshold = (float)tn_tensor_item(&call->inputs[2], 0).f;
    const double score_threshold = tn_tensor_item(&call->inputs[3], 0).f;
    size_t candidates = 0;
    for (int64_t number = 0; number < scores->dims[2]; number++) {
        const tn_scalar score = tn_tensor_get(scores, (int64_t[]){image, class, number});
        if (score.f > score_threshold)
            ranked[candidates++] = (tn_ranked){~tn_sort_key(score, scores->dtype), number};
    }
    tn_rank(ranked, candidates);

    int64_t count = 0;
    for (size_t i = 0; i < candidates && count < call->params[0].i; i++) {
        kept[count] = load_box(&call->inputs[0], image, ranked[i].position);
        if (overlaps_any(&kept[count], kept, count, iou_threshold)) continue;
        const int64_t row[3] = {image, class, ranked[i].position};
        for (int column = 0; column < 3; column++)
            tn_tensor_set(&call->outputs[0], (int64_t[]){written + count, column},
                          (tn_scalar){.i = row[column]});
        count++;
    }
    return count;
}

static tn_status nms_reference(const tn_call *call) {
    const tn_tensor *scores = &call->inputs[1];
    tn_ranked *ranked = tn_zalloc_array((size_t)scores->dims[2], sizeof *ranked);
    box *kept = tn_zalloc_array((size_t)scores->dims[2], sizeof *kept);
    const tn_status status = ranked && kept ? TN_OK : tn_out_of_memory("ranking boxes");
    if (status == TN_OK) {
        int64_t written = 0;
        TN_EACH_INDEX (index, 2, scores->dims)
            written += suppress(call, index[0], index[1], ranked, kept, written);
        tn_tensor_set(&call->outputs[1], (int64_t[]){0}, (tn_scalar){.i = written});
    }
    tn_free(ranked);
    tn_free(kept);
    return status;
}

const tn_primitive tn_primitive_nms = {.name = "nms", .reference = nms_reference};
