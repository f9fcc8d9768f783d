// Shapes and text, drawn either into pixels or as SVG elements. Masks are always pixels: in an SVG
// they form one transparent picture between the photo and the shapes.
#ifndef TENON_IMAGES_MODULE_CANVAS_H
#define TENON_IMAGES_MODULE_CANVAS_H

#include <cairo.h>

#include "images/image.h"

typedef struct img_paint {
    uint32_t color; // 0xRRGGBB
    float opacity;
} img_paint;

typedef struct img_canvas {
    int32_t width, height;
    cairo_t *cairo;
    uint32_t *pixels; // premultiplied ARGB, with packed rows
    FILE *svg;        // null when drawing into pixels
} img_canvas;

// With `svg`, begins the document and embeds the photo. On failure there is nothing to close.
tn_status img_canvas_open(img_canvas *canvas, const img_image *photo, FILE *svg);

// Ends the SVG, or else copies the pixels to `photo`.
tn_status img_canvas_close(img_canvas *canvas, img_image *photo);

// Tinting comes first, and img_end_tinting must follow it before any shape.
void img_tint(const img_canvas *canvas, int64_t x, int64_t y, img_paint paint);
tn_status img_end_tinting(const img_canvas *canvas);

// A line through `count` x, y pairs, closed if there are more than two.
void img_stroke(const img_canvas *canvas, const float *points, size_t count, float width,
                img_paint paint);

// `box` is x, y, width and height. A radius of half the side makes a disc.
void img_fill(const img_canvas *canvas, const float *box, float radius, img_paint paint);

// The text must be clean (text.h). It begins at x, and y is its baseline.
void img_draw_text(const img_canvas *canvas, float x, float y, float size, uint32_t color,
                   const char *text);
float img_text_width(const img_canvas *canvas, float size, const char *text);

#endif
