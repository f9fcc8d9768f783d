// From candidate rows to objects: boxes, non-maximum suppression, keypoints and corners.
#include "decode/decoder.h"

static const tnv_candidate *candidate_at(const tnv_decoder *decoder, int32_t index) {
    const int64_t size = tnv_candidate_size(&decoder->recipe->filter);
    return (const void *)(decoder->candidates.items + index * size);
}

static const float *extras_of(const tnv_candidate *candidate) {
    return (const float *)(candidate + 1);
}

static tn_status refuse_row(int32_t row) {
    return tnv_fail(TN_INVALID_MODEL,
                    "row %d of the model's output is not a valid box: it holds a value that is not "
                    "finite, a negative size, or a score or class out of range",
                    row);
}

// A GPU lists candidates in any order, so the first invalid one is the one with the lowest row.
static tn_status rank_candidates(tnv_decoder *decoder) {
    const size_t count = decoder->candidates.count;
    TNV_TRY(TNV_RESERVE(&decoder->ranks, (size_t)decoder->recipe->filter.row_count));
    int32_t invalid_row = INT32_MAX;
    for (int32_t i = 0; (size_t)i < count; i++) {
        const tnv_candidate *candidate = candidate_at(decoder, i);
        if (candidate->class_id < 0) invalid_row = tnv_min(invalid_row, candidate->row);
        decoder->ranks.items[i] = (tnv_rank){candidate->score, candidate->row, i};
    }
    if (invalid_row != INT32_MAX) return refuse_row(invalid_row);
    tnv_sort_ranks(decoder->ranks.items, count);
    return TN_OK;
}

// Rows run over the strides, then down each one's grid, then across it.
static void decode_grid_offsets(const tn_vision_info *info, int32_t row, tnv_box *box) {
    int32_t stride = 8;
    while (row >= (info->input_width / stride) * (info->input_height / stride)) {
        row -= (info->input_width / stride) * (info->input_height / stride);
        stride *= 2;
    }
    const int32_t columns = info->input_width / stride, cell_x = row % columns,
                  cell_y = row / columns;
    box->x = (box->x + (float)cell_x) * (float)stride;
    box->y = (box->y + (float)cell_y) * (float)stride;
    box->width = expf(box->width) * (float)stride;
    box->height = expf(box->height) * (float)stride;
}

static tnv_box read_box(const tnv_recipe *recipe, const tnv_candidate *candidate) {
    const tnv_options *options = &recipe->options;
    const float across = options->boxes_are_fractions ? (float)recipe->target.width : 1;
    const float down = options->boxes_are_fractions ? (float)recipe->target.height : 1;
    const float *raw = candidate->box;
    tnv_box box = {raw[0] * across, raw[1] * down, raw[2] * across, raw[3] * down,
                   .class_id = candidate->class_id};
    if (recipe->grid_strides > 0) decode_grid_offsets(&recipe->info, candidate->row, &box);
    if (options->boxes_are_corners) {
        box.width -= box.x;
        box.height -= box.y;
        box.x += box.width / 2;
        box.y += box.height / 2;
    }
    if (recipe->info.task == TN_VISION_ORIENTED_BOXES) {
        box.angle = extras_of(candidate)[0];
        if (options->angles_are_degrees) box.angle *= (float)(M_PI / 180);
        tnv_set_covariance(&box);
    }
    return box;
}

static bool is_finite(const tnv_filter *filter, const tnv_candidate *candidate,
                      const tnv_box *box) {
    for (int32_t i = 0; i < filter->extra_count; i++)
        if (!isfinite(extras_of(candidate)[i])) return false;
    return isfinite(box->x) && isfinite(box->y) && isfinite(box->width) && isfinite(box->height);
}

static bool is_suppressed(const tnv_decoder *decoder, const tnv_box *box) {
    const tnv_options *options = &decoder->recipe->options;
    const bool is_oriented = decoder->recipe->info.task == TN_VISION_ORIENTED_BOXES;
    float edges[4], rival_edges[4];
    tnv_box_edges(box, edges);
    for (size_t i = 0; i < decoder->rivals.count; i++) {
        const tnv_box *rival = &decoder->rivals.items[i];
        if (options->nms_mode == TNV_NMS_BY_CLASS && rival->class_id != box->class_id) continue;
        tnv_box_edges(rival, rival_edges);
        if (is_oriented ? tnv_probabilistic_iou(rival, box) >= options->iou_threshold
                        : tnv_iou(rival_edges, edges) > options->iou_threshold)
            return true;
    }
    return false;
}

static void map_corners(const tnv_box *box, const tnv_geometry *geometry, tn_vision_item *item) {
    static const float signs[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const float cosine = cosf(box->angle), sine = sinf(box->angle);
    float corners[8], edges[4] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < 4; i++) {
        const float along = signs[i][0] * box->width / 2, across = signs[i][1] * box->height / 2;
        corners[2 * i] = tnv_to_frame(&geometry->x, box->x + along * cosine - across * sine);
        corners[2 * i + 1] = tnv_to_frame(&geometry->y, box->y + along * sine + across * cosine);
    }
    for (size_t i = 0; i < 8; i++) {
        item->corners[i] = corners[i];
        edges[i % 2] = fminf(edges[i % 2], corners[i]);
        edges[2 + i % 2] = fmaxf(edges[2 + i % 2], corners[i]);
    }
    for (size_t i = 0; i < 4; i++)
        item->box[i] = tnv_clip_to_axis(i % 2 ? &geometry->y : &geometry->x, edges[i]);
}

// Those in the frame's pixels, then those in the model's.
static tn_status add_keypoints(const tnv_options *options, const tnv_job *job, const float *values,
                               tnv_entry *entry) {
    tn_vision_results *results = job->results;
    const size_t count = (size_t)options->keypoint_count;
    entry->keypoints = results->keypoints.count;
    TNV_TRY(TNV_RESERVE(&results->keypoints, results->keypoints.count + 2 * count));
    results->keypoints.count += 2 * count;
    tn_keypoint *points = results->keypoints.items + entry->keypoints;
    for (size_t i = 0; i < count; i++, values += options->keypoint_stride) {
        const float score = options->keypoint_stride > 2 ? values[2] : 1;
        points[i] = (tn_keypoint){tnv_to_frame(&job->geometry.x, values[0]),
                                  tnv_to_frame(&job->geometry.y, values[1]), score};
        points[count + i] = (tn_keypoint){values[0], values[1], score};
    }
    return TN_OK;
}

static tn_status add_object(tnv_decoder *decoder, const tnv_map *prototypes, const tnv_job *job,
                            const tnv_candidate *candidate, const tnv_box *box) {
    tnv_entry *entry = NULL;
    TNV_TRY(tnv_results_add(job->results, box->class_id, candidate->score, &entry));
    tn_vision_item *item = &entry->item;
    entry->tile = job->tile.region;
    item->model_row = candidate->row;
    item->model_angle = box->angle;
    item->model_box[0] = box->x;
    item->model_box[1] = box->y;
    item->model_box[2] = box->width;
    item->model_box[3] = box->height;
    map_corners(box, &job->geometry, item);
    const tnv_recipe *recipe = decoder->recipe;
    if (recipe->info.task == TN_VISION_POSE)
        return add_keypoints(&recipe->options, job, extras_of(candidate), entry);
    if (recipe->info.task != TN_VISION_SEGMENT) return TN_OK;
    return tnv_add_mask(decoder, prototypes, job, extras_of(candidate), entry);
}

// Whether a box is left out for its size. End-to-end heads pad their lists with empty boxes.
static bool is_degenerate(const tnv_filter *filter, const tnv_box *box) {
    return filter->end_to_end ? box->width <= 0 || box->height <= 0
                              : box->width < 0 || box->height < 0;
}

tn_status tnv_add_objects(tnv_decoder *decoder, const tnv_map *prototypes, const tnv_job *job) {
    const tnv_recipe *recipe = decoder->recipe;
    const tnv_options *options = &recipe->options;
    TNV_TRY(rank_candidates(decoder));
    TNV_TRY(TNV_RESERVE(&decoder->rivals, (size_t)recipe->filter.row_count));
    decoder->rivals.count = 0;
    const bool suppresses = options->nms_mode != TNV_NMS_NONE && !recipe->filter.end_to_end;
    int32_t kept = 0;
    for (size_t i = 0; i < decoder->candidates.count; i++) {
        const tnv_candidate *candidate = candidate_at(decoder, decoder->ranks.items[i].index);
        const tnv_box box = read_box(recipe, candidate);
        const bool is_left_out = is_degenerate(&recipe->filter, &box);
        if (!is_finite(&recipe->filter, candidate, &box) || (is_left_out && options->strict))
            return refuse_row(candidate->row);
        if (is_left_out) continue;
        const bool loses = suppresses && is_suppressed(decoder, &box);
        // Among oriented boxes, even one that was suppressed goes on to suppress others.
        if (!loses || recipe->info.task == TN_VISION_ORIENTED_BOXES)
            decoder->rivals.items[decoder->rivals.count++] = box;
        if (loses) continue;
        if (kept++ == options->top_k) {
            job->results->summary.truncated = true;
            break;
        }
        TNV_TRY(add_object(decoder, prototypes, job, candidate, &box));
    }
    return TN_OK;
}
