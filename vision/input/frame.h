// Checks a caller's frame, and works out where it lands in the model's input and back.
#ifndef TNV_INPUT_FRAME_H
#define TNV_INPUT_FRAME_H

#include "recipe/recipe.h"

// A checked copy, with no zero left that stands for a default.
tn_status tnv_frame_read(const tn_frame *given, bool needs_pixels, tn_frame *frame);

tnv_source tnv_frame_source(const tn_frame *frame);
size_t tnv_bytes_per_pixel(tn_pixel_format format);

// A region of a frame as the model sees it.
typedef struct tnv_geometry {
    tnv_axis x, y;
} tnv_geometry;

tn_status tnv_place(const tnv_recipe *recipe, tn_region region, tnv_geometry *geometry);

// Input pixels for each pixel of the frame.
static inline float tnv_axis_scale(const tnv_axis *axis) {
    return (float)axis->resized / (float)axis->size;
}

static inline float tnv_to_frame(const tnv_axis *axis, float position) {
    return (position - (float)axis->offset) / tnv_axis_scale(axis) + (float)axis->start;
}

static inline float tnv_clip_to_axis(const tnv_axis *axis, float position) {
    return fminf(fmaxf(position, (float)axis->start), (float)(axis->start + axis->size));
}

// The work of filling the image at `data` from a part of `source`.
tnv_resize tnv_describe_resize(const tnv_recipe *recipe, tnv_source source,
                               const tnv_geometry *geometry, void *data);

#endif
