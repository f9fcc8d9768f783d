#include "input/frame.h"

_Static_assert((int)TN_PIXEL_NV12 == TNV_NV12 && (int)TN_PIXEL_BGRA == TNV_BGRA &&
                   (int)TN_FLOAT16 == TNV_F16 && (int)TN_BFLOAT16 == TNV_BF16,
               "portable.h repeats the public numbers");

size_t tnv_bytes_per_pixel(tn_pixel_format format) {
    static const uint8_t sizes[] = {
        [TN_PIXEL_RGB] = 3,   [TN_PIXEL_BGR] = 3,    [TN_PIXEL_RGBA] = 4, [TN_PIXEL_BGRA] = 4,
        [TN_PIXEL_MONO8] = 1, [TN_PIXEL_MONO16] = 2, [TN_PIXEL_NV12] = 1,
    };
    return format >= 0 && (size_t)format < sizeof sizes ? sizes[format] : 0;
}

static tn_status check_size(tn_frame *frame) {
    if (frame->width < 1 || frame->height < 1)
        return tnv_fail(TN_INVALID_ARGUMENT, "a frame cannot be %dx%d", frame->width,
                        frame->height);
    if ((int64_t)frame->width * frame->height > TN_VISION_MAX_PIXELS)
        return tnv_fail(TN_LIMIT_EXCEEDED, "a frame of %dx%d is over the limit of 2^30 pixels",
                        frame->width, frame->height);
    tn_region *region = &frame->region;
    if ((region->x | region->y | region->width | region->height) == 0)
        *region = (tn_region){0, 0, frame->width, frame->height};
    if (region->x < 0 || region->y < 0 || region->width < 1 || region->height < 1 ||
        region->width > frame->width - region->x || region->height > frame->height - region->y)
        return tnv_fail(TN_INVALID_ARGUMENT,
                        "the region %dx%d at %d,%d is not inside the %dx%d frame", region->width,
                        region->height, region->x, region->y, frame->width, frame->height);
    return TN_OK;
}

static tn_status check_pixels(tn_frame *frame) {
    if (!frame->pixels) return tnv_fail(TN_INVALID_ARGUMENT, "a frame's pixels are null");
    size_t row_size = tnv_bytes_per_pixel(frame->format) * (size_t)frame->width;
    if (row_size == 0) return tnv_fail(TN_INVALID_ARGUMENT, "%d is no pixel format", frame->format);
    if (frame->format == TN_PIXEL_NV12) row_size += row_size % 2; // chroma comes in pairs
    if (frame->row_stride == 0) frame->row_stride = row_size;
    if (frame->row_stride < row_size || frame->row_stride > INT32_MAX)
        return tnv_fail(TN_INVALID_ARGUMENT, "a row stride of %zu does not fit rows of %zu bytes",
                        frame->row_stride, row_size);
    if (frame->bit_depth == 0 || frame->format != TN_PIXEL_MONO16) frame->bit_depth = 16;
    if (frame->bit_depth < 8 || frame->bit_depth > 16)
        return tnv_fail(TN_INVALID_ARGUMENT, "Mono16 has from 8 to 16 bits, not %d",
                        frame->bit_depth);
    if (frame->format == TN_PIXEL_NV12 && !frame->chroma)
        frame->chroma = (const uint8_t *)frame->pixels + frame->row_stride * (size_t)frame->height;
    return TN_OK;
}

tn_status tnv_frame_read(const tn_frame *given, bool needs_pixels, tn_frame *frame) {
    TNV_TRY(tnv_read_struct(frame, sizeof *frame, given, "tn_frame"));
    TNV_TRY(check_size(frame));
    return needs_pixels ? check_pixels(frame) : TN_OK;
}

tnv_source tnv_frame_source(const tn_frame *frame) {
    return (tnv_source){frame->pixels, frame->chroma, (int64_t)frame->row_stride, frame->format,
                        frame->bit_depth - 8};
}

static void letterbox_axis(tnv_axis *axis, int32_t target, float ratio, bool aligns_to_start) {
    const float size = (float)axis->size * ratio;
    axis->resized = tnv_clamp((int32_t)(aligns_to_start ? size : rintf(size)), 1, target);
    axis->offset = aligns_to_start ? 0 : (target - axis->resized) / 2;
}

static tn_status crop_axis(tnv_axis *axis, int32_t target, int32_t shorter, int32_t side) {
    const double size = (double)side * axis->size / shorter;
    if (size < target || size > INT32_MAX / 2)
        return tnv_fail(TN_INVALID_ARGUMENT,
                        "with --resize-shorter-side %d a side of %.0f cannot be cropped to %d",
                        side, floor(size), target);
    axis->resized = (int32_t)size;
    axis->offset = -((axis->resized - target) / 2);
    return TN_OK;
}

tn_status tnv_place(const tnv_recipe *recipe, tn_region region, tnv_geometry *geometry) {
    const tnv_options *options = &recipe->options;
    const int32_t width = recipe->target.width, height = recipe->target.height;
    *geometry =
        (tnv_geometry){{region.x, region.width, width, 0}, {region.y, region.height, height, 0}};
    if (options->resize == TNV_LETTERBOX) {
        const float ratio =
            fminf((float)width / (float)region.width, (float)height / (float)region.height);
        letterbox_axis(&geometry->x, width, ratio, options->aligns_top_left);
        letterbox_axis(&geometry->y, height, ratio, options->aligns_top_left);
    } else if (options->resize == TNV_CENTER_CROP) {
        const int32_t shorter = tnv_min(region.width, region.height);
        TNV_TRY(crop_axis(&geometry->x, width, shorter, options->shorter_side));
        TNV_TRY(crop_axis(&geometry->y, height, shorter, options->shorter_side));
    }
    return TN_OK;
}

tnv_resize tnv_describe_resize(const tnv_recipe *recipe, tnv_source source,
                               const tnv_geometry *geometry, void *data) {
    tnv_resize resize = {source, geometry->x, geometry->y, recipe->target,
                         recipe->options.resize == TNV_CENTER_CROP};
    resize.target.data = data;
    return resize;
}
