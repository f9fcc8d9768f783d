#include <math.h>
#include <string.h>

#include "memory.h"
#include "vision/artifacts.h"
#include "vision/formats.h"

tn_status cli_make_mask_transform(const tn_vision *model, const tn_frame *frame,
                                  cli_mask_transform *out) {
    const char *threshold = tn_vision_get_setting(model, "mask-threshold", NULL);
    const char *crops = tn_vision_get_setting(model, "mask-crop-to-box", NULL);
    *out = (cli_mask_transform){
        .is_applied = frame != NULL,
        .crops = crops && strcmp(crops, "true") == 0,
        .threshold = threshold ? strtof(threshold, NULL) : 0,
        .input_width = tn_vision_get_info(model)->input_width,
        .input_height = tn_vision_get_info(model)->input_height,
        .placement.struct_size = sizeof out->placement,
    };
    if (!frame) return TN_OK;
    out->source_width = frame->width;
    out->source_height = frame->height;
    return cli_library(tn_vision_place(model, frame, &out->placement));
}

typedef struct axis {
    float offset, scale, input_size, source_size;
} axis;

static axis axis_of(const cli_mask_transform *transform, bool is_down) {
    const tn_placement *placed = &transform->placement;
    const float source = (float)(is_down ? transform->source_height : transform->source_width);
    return (axis){
        (float)(is_down ? placed->pad_y - placed->crop_y : placed->pad_x - placed->crop_x),
        (float)(is_down ? placed->resized_height : placed->resized_width) / source,
        (float)(is_down ? transform->input_height : transform->input_width), source};
}

void cli_to_source(const cli_mask_transform *transform, const float *point, float *mapped) {
    for (int i = 0; i < 2; i++) {
        const axis along = axis_of(transform, i);
        mapped[i] = (point[i] - along.offset) / along.scale;
    }
}

// Left, top, right and bottom in the model's input.
static void find_edges(const cli_mask_transform *transform, const tn_vision_item *item,
                       float *edges) {
    for (int i = 0; i < 2; i++) {
        const float unit = transform->boxes_are_fractions ? axis_of(transform, i).input_size : 1;
        edges[i] = item->model_box[i] * unit - item->model_box[2 + i] * unit / 2;
        edges[2 + i] = item->model_box[i] * unit + item->model_box[2 + i] * unit / 2;
    }
}

json_t *cli_box_json(const float *box) {
    return json_pack("{so so so so}", "x", cli_json_float(box[0]), "y", cli_json_float(box[1]),
                     "width", cli_json_float(box[2]), "height", cli_json_float(box[3]));
}

json_t *cli_source_box_json(const cli_mask_transform *transform, const tn_vision_item *item) {
    float edges[4], box[4];
    find_edges(transform, item, edges);
    cli_to_source(transform, edges, edges);
    cli_to_source(transform, edges + 2, edges + 2);
    for (int i = 0; i < 2; i++) {
        const float size = axis_of(transform, i).source_size;
        const float low = fminf(fmaxf(edges[i], 0), size),
                    high = fminf(fmaxf(edges[2 + i], 0), size);
        box[i] = (low + high) / 2;
        box[2 + i] = high - low;
    }
    return cli_box_json(box);
}

json_t *cli_mask_transform_json(const cli_mask_transform *transform, const char *scope_key) {
    return json_pack("{ss sb ss ss ss}", "coordinateSpace",
                     transform->boxes_are_fractions ? "normalized" : "model-input-pixels",
                     "cropToDetection", transform->crops, "interpolation", "bilinear", scope_key,
                     "source-image-after-explicit-preprocess-inverse-and-optional-box-crop",
                     "boundary",
                     "explicit-preprocess-metadata-transform; owner must validate "
                     "exporter-specific mask alignment");
}

typedef struct sample {
    int32_t first, second;
    float weight;
    bool is_seen;
} sample;

// `edges` points to the box's lower edge on this axis.
static sample sample_at(axis along, int32_t pixel, int32_t cells, const float *edges, bool crops) {
    const float position = along.offset + ((float)pixel + 0.5F) * along.scale - 0.5F;
    const float cell = fminf(fmaxf((position + 0.5F) * (float)cells / along.input_size - 0.5F, 0),
                             (float)(cells - 1));
    const int32_t first = (int32_t)cell;
    const bool in_input = position >= -0.5F && position <= along.input_size - 0.5F;
    return (sample){first, first + (first + 1 < cells), cell - (float)first,
                    in_input && (!crops || (position >= edges[0] && position < edges[2]))};
}

static float mix(float a, float b, float weight) {
    return a + (b - a) * weight;
}

tn_status cli_source_mask(const cli_mask_transform *transform, const tn_vision_summary *summary,
                          const tn_vision_item *item, float **out) {
    const int64_t width = transform->source_width, cells = summary->grid_width;
    *out = calloc((size_t)(width * transform->source_height), sizeof **out);
    if (!*out) return cli_fail(TN_OUT_OF_MEMORY, "out of memory for a mask");
    float edges[4];
    find_edges(transform, item, edges);
    const axis across = axis_of(transform, false), down = axis_of(transform, true);
    for (int32_t y = 0; y < transform->source_height; y++) {
        const sample row = sample_at(down, y, summary->grid_height, edges + 1, transform->crops);
        const float *top = item->mask_grid + row.first * cells;
        const float *bottom = item->mask_grid + row.second * cells;
        for (int32_t x = 0; row.is_seen && x < width; x++) {
            const sample column =
                sample_at(across, x, summary->grid_width, edges, transform->crops);
            if (column.is_seen)
                (*out)[y * width + x] = mix(
                    mix(top[column.first], top[column.second], column.weight),
                    mix(bottom[column.first], bottom[column.second], column.weight), row.weight);
        }
    }
    return TN_OK;
}

size_t cli_count_active(const float *probabilities, size_t count, float threshold) {
    size_t active = 0;
    for (size_t i = 0; i < count; i++) active += probabilities[i] >= threshold;
    return active;
}
