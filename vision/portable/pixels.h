// From a frame's pixels to the model's input, one pixel at a time. The order of every operation is
// part of the contract: the tensor is the same bit for bit on every machine.
#ifndef TNV_PORTABLE_PIXELS_H
#define TNV_PORTABLE_PIXELS_H

#ifndef __CUDACC__
#include "portable/portable.h"
#endif

enum { TNV_PADDING_BYTE = 114 };

typedef struct tnv_source {
    const uint8_t *pixels, *chroma;
    int64_t row_stride;
    int32_t format;
    int32_t shift; // Mono16: the bits below the byte that counts
} tnv_source;

// One axis of the way into the input: `size` pixels from `start` are resized to `resized`, and the
// first of those lands at `offset`, which is negative under a crop.
typedef struct tnv_axis {
    int32_t start, size, resized, offset;
} tnv_axis;

// One image of the input tensor.
typedef struct tnv_target {
    void *data;
    const uint32_t *values; // (channels, 256): the bits of the element that each byte becomes
    int32_t width, height, channels, element_size;
    int32_t pixel_stride, channel_stride; // in elements
    int32_t is_bgr;
} tnv_target;

typedef struct tnv_resize {
    tnv_source source;
    tnv_axis x, y;
    tnv_target target;
    int32_t antialias;
} tnv_resize;

typedef struct tnv_color {
    int32_t red, green, blue;
} tnv_color;

TNV_PORTABLE tnv_color tnv_make_color(int32_t red, int32_t green, int32_t blue) {
    const tnv_color color = {red, green, blue};
    return color;
}

// BT.601 with limited range, in 16 fractional bits.
TNV_PORTABLE tnv_color tnv_color_from_yuv(int32_t luma, int32_t u, int32_t v) {
    const int32_t base = 76309 * (luma - 16) + 32768, top = 255 << 16;
    return tnv_make_color(tnv_clamp(base + 104597 * (v - 128), 0, top) >> 16,
                          tnv_clamp(base - 25675 * (u - 128) - 53279 * (v - 128), 0, top) >> 16,
                          tnv_clamp(base + 132201 * (u - 128), 0, top) >> 16);
}

TNV_PORTABLE tnv_color tnv_read_pixel(const tnv_source *source, int64_t x, int64_t y) {
    const uint8_t *row = source->pixels + y * source->row_stride;
    switch (source->format) {
    case TNV_RGB: return tnv_make_color(row[3 * x], row[3 * x + 1], row[3 * x + 2]);
    case TNV_BGR: return tnv_make_color(row[3 * x + 2], row[3 * x + 1], row[3 * x]);
    case TNV_RGBA: return tnv_make_color(row[4 * x], row[4 * x + 1], row[4 * x + 2]);
    case TNV_BGRA: return tnv_make_color(row[4 * x + 2], row[4 * x + 1], row[4 * x]);
    case TNV_MONO8: return tnv_make_color(row[x], row[x], row[x]);
    case TNV_MONO16: {
        const int32_t grey = tnv_clamp((row[2 * x] | row[2 * x + 1] << 8) >> source->shift, 0, 255);
        return tnv_make_color(grey, grey, grey);
    }
    default: {
        const uint8_t *pair = source->chroma + y / 2 * source->row_stride + x / 2 * 2;
        return tnv_color_from_yuv(row[x], pair[0], pair[1]);
    }
    }
}

// The two neighbours that a resized sample lies between, as positions in the frame.
typedef struct tnv_tap {
    int32_t first, second;
    float weight; // of the second
} tnv_tap;

TNV_PORTABLE tnv_tap tnv_bilinear_tap(const tnv_axis *axis, int32_t index) {
    const int32_t last = axis->size - 1;
    float position = (float)index;
    if (axis->resized != axis->size) {
        position = (position + 0.5F) * (float)axis->size / (float)axis->resized - 0.5F;
        position = fminf(fmaxf(position, 0.0F), (float)last);
    }
    const int32_t first = tnv_clamp((int32_t)position, 0, last);
    const tnv_tap tap = {axis->start + first, axis->start + tnv_clamp(first + 1, 0, last),
                         position - (float)first};
    return tap;
}

TNV_PORTABLE float tnv_mix(float a, float b, float weight) {
    return a + TNV_MULTIPLY_FLOAT(b - a, weight);
}

// Rounds half to even: at 2^23 a float has no bits left for a fraction.
TNV_PORTABLE int32_t tnv_round_byte(float value) {
    return (int32_t)(value + 8388608.0F) - 8388608;
}

TNV_PORTABLE int32_t tnv_mix_corners(int32_t top_left, int32_t top_right, int32_t bottom_left,
                                     int32_t bottom_right, float across, float down) {
    return tnv_round_byte(tnv_mix(tnv_mix((float)top_left, (float)top_right, across),
                                  tnv_mix((float)bottom_left, (float)bottom_right, across), down));
}

TNV_PORTABLE tnv_color tnv_sample_bilinear(const tnv_resize *resize, int32_t x, int32_t y) {
    const tnv_tap column = tnv_bilinear_tap(&resize->x, x), row = tnv_bilinear_tap(&resize->y, y);
    const tnv_color a = tnv_read_pixel(&resize->source, column.first, row.first);
    const tnv_color b = tnv_read_pixel(&resize->source, column.second, row.first);
    const tnv_color c = tnv_read_pixel(&resize->source, column.first, row.second);
    const tnv_color d = tnv_read_pixel(&resize->source, column.second, row.second);
    return tnv_make_color(
        tnv_mix_corners(a.red, b.red, c.red, d.red, column.weight, row.weight),
        tnv_mix_corners(a.green, b.green, c.green, d.green, column.weight, row.weight),
        tnv_mix_corners(a.blue, b.blue, c.blue, d.blue, column.weight, row.weight));
}

// The samples under a triangle filter, counted from the axis's start.
typedef struct tnv_window {
    int32_t first, last;
    double centre, radius;
} tnv_window;

TNV_PORTABLE tnv_window tnv_triangle_window(const tnv_axis *axis, int32_t index) {
    const double step = (double)axis->size / axis->resized;
    const double radius = step > 1 ? step : 1, centre = TNV_MULTIPLY_DOUBLE(index + 0.5, step);
    const tnv_window window = {tnv_clamp((int32_t)ceil(centre - radius - 0.5), 0, axis->size - 1),
                               tnv_clamp((int32_t)floor(centre + radius - 0.5), 0, axis->size - 1),
                               centre, radius};
    return window;
}

TNV_PORTABLE double tnv_triangle_weight(const tnv_window *window, int32_t sample) {
    const double weight = 1 - fabs((sample + 0.5 - window->centre) / window->radius);
    return weight > 0 ? weight : 0;
}

typedef struct tnv_color_sum {
    double red, green, blue, weight;
} tnv_color_sum;

TNV_PORTABLE void tnv_add_color(tnv_color_sum *sum, tnv_color color, double across, double down) {
    const double weight = TNV_MULTIPLY_DOUBLE(across, down);
    sum->red += TNV_MULTIPLY_DOUBLE((double)color.red, weight);
    sum->green += TNV_MULTIPLY_DOUBLE((double)color.green, weight);
    sum->blue += TNV_MULTIPLY_DOUBLE((double)color.blue, weight);
    sum->weight += weight;
}

TNV_PORTABLE tnv_color tnv_mean_color(const tnv_color_sum *sum) {
    return tnv_make_color((int32_t)round(sum->red / sum->weight),
                          (int32_t)round(sum->green / sum->weight),
                          (int32_t)round(sum->blue / sum->weight));
}

TNV_PORTABLE tnv_color tnv_sample_triangle(const tnv_resize *resize, int32_t x, int32_t y) {
    const tnv_window columns = tnv_triangle_window(&resize->x, x);
    const tnv_window rows = tnv_triangle_window(&resize->y, y);
    tnv_color_sum sum = {0, 0, 0, 0};
    for (int32_t row = rows.first; row <= rows.last; row++) {
        const double down = tnv_triangle_weight(&rows, row);
        for (int32_t column = columns.first; column <= columns.last; column++) {
            const tnv_color color =
                tnv_read_pixel(&resize->source, resize->x.start + column, resize->y.start + row);
            tnv_add_color(&sum, color, tnv_triangle_weight(&columns, column), down);
        }
    }
    return tnv_mean_color(&sum);
}

TNV_PORTABLE void tnv_write_element(const tnv_target *target, int64_t pixel, int32_t channel,
                                    int32_t byte) {
    const int64_t index = pixel * target->pixel_stride + (int64_t)channel * target->channel_stride;
    const uint32_t bits = target->values[channel * 256 + byte];
    if (target->element_size == 4) ((uint32_t *)target->data)[index] = bits;
    else if (target->element_size == 2) ((uint16_t *)target->data)[index] = (uint16_t)bits;
    else ((uint8_t *)target->data)[index] = (uint8_t)bits;
}

TNV_PORTABLE void tnv_write_pixel(const tnv_target *target, int64_t pixel, tnv_color color) {
    if (target->channels == 1) { // BT.601 luma, which leaves a grey pixel as it is
        const int32_t luma =
            (4899 * color.red + 9617 * color.green + 1868 * color.blue + 8192) >> 14;
        tnv_write_element(target, pixel, 0, luma);
        return;
    }
    tnv_write_element(target, pixel, 0, target->is_bgr ? color.blue : color.red);
    tnv_write_element(target, pixel, 1, color.green);
    tnv_write_element(target, pixel, 2, target->is_bgr ? color.red : color.blue);
}

// Makes pixel x, y of the input. The host's row-wise loops give the same bits faster.
TNV_PORTABLE void tnv_resize_pixel(const tnv_resize *resize, int32_t x, int32_t y) {
    const int32_t column = x - resize->x.offset, row = y - resize->y.offset;
    tnv_color color = {TNV_PADDING_BYTE, TNV_PADDING_BYTE, TNV_PADDING_BYTE};
    if (column >= 0 && column < resize->x.resized && row >= 0 && row < resize->y.resized)
        color = resize->antialias ? tnv_sample_triangle(resize, column, row)
                                  : tnv_sample_bilinear(resize, column, row);
    tnv_write_pixel(&resize->target, (int64_t)y * resize->target.width + x, color);
}

#endif
