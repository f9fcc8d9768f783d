#include "input/resize.h"

#include <stdlib.h>
#include <string.h>

static void put_color(uint8_t *colors, tnv_color color) {
    colors[0] = (uint8_t)color.red;
    colors[1] = (uint8_t)color.green;
    colors[2] = (uint8_t)color.blue;
}

static inline void write_colors(tnv_target target, int32_t y, const uint8_t *colors) {
    const int64_t start = (int64_t)y * target.width;
    for (int32_t x = 0; x < target.width; x++, colors += 3)
        tnv_write_pixel(&target, start + x, tnv_make_color(colors[0], colors[1], colors[2]));
}

static void write_row(const tnv_target *target, int32_t y, const uint8_t *colors) {
    if (target->channels != 3 || target->element_size != 4) {
        write_colors(*target, y, colors);
        return;
    }
    const size_t step = (size_t)target->pixel_stride, width = (size_t)target->width;
    for (size_t channel = 0; channel < 3; channel++) {
        const uint32_t *values = target->values + channel * 256;
        const uint8_t *from = colors + (target->is_bgr ? 2 - channel : channel);
        uint32_t *to = (uint32_t *)target->data + channel * (size_t)target->channel_stride +
                       (size_t)y * width * step;
        for (size_t x = 0; x < width; x++) to[x * step] = values[from[3 * x]];
    }
}

static inline void mix_columns(tnv_source source, int32_t y, const tnv_tap *taps, size_t count,
                               float *row) {
    for (size_t x = 0; x < count; x++, row += 3) {
        const tnv_color a = tnv_read_pixel(&source, taps[x].first, y);
        const tnv_color b = tnv_read_pixel(&source, taps[x].second, y);
        row[0] = tnv_mix((float)a.red, (float)b.red, taps[x].weight);
        row[1] = tnv_mix((float)a.green, (float)b.green, taps[x].weight);
        row[2] = tnv_mix((float)a.blue, (float)b.blue, taps[x].weight);
    }
}

// Row `y` of the frame, resized across. Neighbours have different slots, and are often reused.
static const float *resized_row(tnv_resizer *resizer, const tnv_source *source, int32_t y,
                                int32_t *held) {
    const size_t count = resizer->taps.count;
    float *row = resizer->rows.items + (size_t)(y % 2) * 3 * count;
    if (held[y % 2] == y) return row;
    held[y % 2] = y;
    if (source->format == TNV_RGB) { // a loop of its own, with no choice of format inside
        const tnv_source rgb = {source->pixels, NULL, source->row_stride, TNV_RGB, 0};
        mix_columns(rgb, y, resizer->taps.items, count, row);
    } else {
        mix_columns(*source, y, resizer->taps.items, count, row);
    }
    return row;
}

static void mix_rows(const float *restrict top, const float *restrict bottom, float weight,
                     size_t count, uint8_t *restrict colors) {
    for (size_t i = 0; i < count; i++)
        colors[i] = (uint8_t)tnv_round_byte(tnv_mix(top[i], bottom[i], weight));
}

static tn_status resize_bilinear(tnv_resizer *resizer, const tnv_resize *resize) {
    const size_t count = (size_t)resize->x.resized;
    TNV_TRY(TNV_RESERVE(&resizer->taps, (size_t)resize->target.width));
    TNV_TRY(TNV_RESERVE(&resizer->rows, 6 * (size_t)resize->target.width));
    resizer->taps.count = count;
    for (size_t x = 0; x < count; x++)
        resizer->taps.items[x] = tnv_bilinear_tap(&resize->x, (int32_t)x);

    uint8_t *colors = resizer->colors.items;
    int32_t held[2] = {-1, -1};
    for (int32_t y = 0; y < resize->target.height; y++) {
        memset(colors, TNV_PADDING_BYTE, 3 * (size_t)resize->target.width);
        if (y >= resize->y.offset && y - resize->y.offset < resize->y.resized) {
            const tnv_tap tap = tnv_bilinear_tap(&resize->y, y - resize->y.offset);
            const float *top = resized_row(resizer, &resize->source, tap.first, held);
            const float *bottom = resized_row(resizer, &resize->source, tap.second, held);
            mix_rows(top, bottom, tap.weight, 3 * count, colors + 3 * (size_t)resize->x.offset);
        }
        write_row(&resize->target, y, colors);
    }
    return TN_OK;
}

static tn_status weigh_columns(tnv_resizer *resizer, const tnv_resize *resize) {
    TNV_TRY(TNV_RESERVE(&resizer->windows, (size_t)resize->target.width));
    resizer->weights.count = 0;
    for (int32_t x = 0; x < resize->target.width; x++) {
        const tnv_window window = tnv_triangle_window(&resize->x, x - resize->x.offset);
        resizer->windows.items[x] = window;
        TNV_TRY(TNV_RESERVE(&resizer->weights,
                            resizer->weights.count + (size_t)(window.last - window.first + 1)));
        for (int32_t column = window.first; column <= window.last; column++)
            resizer->weights.items[resizer->weights.count++] = tnv_triangle_weight(&window, column);
    }
    return TN_OK;
}

static void add_row(tnv_resizer *resizer, const tnv_resize *resize, int32_t row, double down) {
    const tnv_source source = resize->source;
    const double *across = resizer->weights.items;
    for (int32_t x = 0; x < resize->target.width; x++) {
        const tnv_window window = resizer->windows.items[x];
        tnv_color_sum sum = resizer->sums.items[x];
        for (int32_t column = window.first; column <= window.last; column++)
            tnv_add_color(&sum, tnv_read_pixel(&source, resize->x.start + column, row), *across++,
                          down);
        resizer->sums.items[x] = sum;
    }
}

// Only a crop is antialiased, so there is no padding.
static tn_status resize_triangle(tnv_resizer *resizer, const tnv_resize *resize) {
    const size_t width = (size_t)resize->target.width;
    TNV_TRY(weigh_columns(resizer, resize));
    TNV_TRY(TNV_RESERVE(&resizer->sums, width));
    for (int32_t y = 0; y < resize->target.height; y++) {
        const tnv_window rows = tnv_triangle_window(&resize->y, y - resize->y.offset);
        memset(resizer->sums.items, 0, width * sizeof *resizer->sums.items);
        for (int32_t row = rows.first; row <= rows.last; row++)
            add_row(resizer, resize, resize->y.start + row, tnv_triangle_weight(&rows, row));
        for (size_t x = 0; x < width; x++)
            put_color(resizer->colors.items + 3 * x, tnv_mean_color(&resizer->sums.items[x]));
        write_row(&resize->target, y, resizer->colors.items);
    }
    return TN_OK;
}

tn_status tnv_resize_image(tnv_resizer *resizer, const tnv_resize *resize) {
    TNV_TRY(TNV_RESERVE(&resizer->colors, 3 * (size_t)resize->target.width));
    return resize->antialias ? resize_triangle(resizer, resize) : resize_bilinear(resizer, resize);
}

void tnv_resizer_release(tnv_resizer *resizer) {
    free(resizer->taps.items);
    free(resizer->windows.items);
    free(resizer->weights.items);
    free(resizer->sums.items);
    free(resizer->rows.items);
    free(resizer->colors.items);
}
