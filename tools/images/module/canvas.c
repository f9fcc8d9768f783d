#include "images/module/canvas.h"

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdlib.h>

#include "images/module/module.h"
#include "images/text.h"

static const char font_family[] = "DejaVu Sans";

// Encodes into memory, so that the bytes can be written as base64.
static tn_status embed(const img_canvas *canvas, const char *type,
                       tn_status (*encode)(FILE *, const void *), const void *picture) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *memory = open_memstream(&bytes, &size);
    if (!memory) return img_fail(TN_OUT_OF_MEMORY, "out of memory for the SVG");
    tn_status status = encode(memory, picture);
    if (fclose(memory) != 0) status = img_fail(TN_OUT_OF_MEMORY, "out of memory for the SVG");
    if (status == TN_OK) {
        fprintf(canvas->svg, "<image width=\"%d\" height=\"%d\" xlink:href=\"data:image/%s;base64,",
                canvas->width, canvas->height, type);
        img_write_base64(canvas->svg, bytes, size);
        fputs("\"/>\n", canvas->svg);
    }
    free(bytes);
    return status;
}

static tn_status encode_photo(FILE *stream, const void *photo) {
    return img_encode_jpeg(stream, photo);
}

static cairo_status_t write_bytes(void *stream, const unsigned char *bytes, unsigned size) {
    return fwrite(bytes, 1, size, stream) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static tn_status check_cairo(cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return TN_OK;
    if (status == CAIRO_STATUS_INVALID_SIZE)
        return img_fail(TN_LIMIT_EXCEEDED, "an overlay's sides are limited to 32,767 pixels");
    return img_fail(TN_OUT_OF_MEMORY, "cannot draw: %s", cairo_status_to_string(status));
}

static tn_status encode_tints(FILE *stream, const void *canvas) {
    cairo_surface_t *surface = cairo_get_target(((const img_canvas *)canvas)->cairo);
    return check_cairo(cairo_surface_write_to_png_stream(surface, write_bytes, stream));
}

static tn_status begin_svg(const img_canvas *canvas, const img_image *photo) {
    fprintf(
        canvas->svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" font-family=\"%s, Verdana, sans-serif\" "
        "stroke-linejoin=\"round\" stroke-linecap=\"round\">\n",
        photo->width, photo->height, photo->width, photo->height, font_family);
    return embed(canvas, "jpeg", encode_photo, photo);
}

tn_status img_canvas_open(img_canvas *canvas, const img_image *photo, FILE *svg) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, photo->width, photo->height);
    *canvas = (img_canvas){photo->width, photo->height, cairo_create(surface),
                           (uint32_t *)cairo_image_surface_get_data(surface), svg};
    cairo_surface_destroy(surface);
    tn_status status = check_cairo(cairo_status(canvas->cairo));
    if (status == TN_OK && svg) status = begin_svg(canvas, photo);
    if (status != TN_OK) {
        cairo_destroy(canvas->cairo);
        return status;
    }
    const uint8_t *rgb = photo->pixels;
    for (int64_t i = 0; !svg && i < (int64_t)photo->width * photo->height; i++, rgb += 3)
        canvas->pixels[i] = 0xff000000U | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas->cairo, CAIRO_LINE_CAP_ROUND);
    return TN_OK;
}

tn_status img_canvas_close(img_canvas *canvas, img_image *photo) {
    const tn_status status = check_cairo(cairo_status(canvas->cairo));
    cairo_surface_flush(cairo_get_target(canvas->cairo));
    if (canvas->svg) fputs("</svg>\n", canvas->svg);
    for (int64_t i = 0; !canvas->svg && i < (int64_t)canvas->width * canvas->height; i++)
        for (int channel = 0; channel < 3; channel++)
            photo->pixels[3 * i + channel] = (uint8_t)(canvas->pixels[i] >> (16 - 8 * channel));
    cairo_destroy(canvas->cairo);
    return status;
}

void img_tint(const img_canvas *canvas, int64_t x, int64_t y, img_paint paint) {
    uint32_t *pixel = &canvas->pixels[y * canvas->width + x], mixed = 0;
    const uint32_t weight = (uint32_t)(paint.opacity * 256), color = 0xff000000U | paint.color;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= ((color >> shift & 255) * weight + (*pixel >> shift & 255) * (256 - weight)) >>
                 8 << shift;
    *pixel = mixed;
}

tn_status img_end_tinting(const img_canvas *canvas) {
    cairo_surface_mark_dirty(cairo_get_target(canvas->cairo));
    return canvas->svg ? embed(canvas, "png", encode_tints, canvas) : TN_OK;
}

static void set_paint(const img_canvas *canvas, img_paint paint) {
    cairo_set_source_rgba(canvas->cairo, (paint.color >> 16) / 255.0,
                          (paint.color >> 8 & 255) / 255.0, (paint.color & 255) / 255.0,
                          paint.opacity);
}

// Cairo's coordinates have 24 whole bits, and a model may put a point anywhere.
static double bounded(float coordinate) {
    return fmin(fmax(coordinate, -1e5), 1e5);
}

void img_stroke(const img_canvas *canvas, const float *points, size_t count, float width,
                img_paint paint) {
    if (canvas->svg) {
        fputs("<path d=\"M", canvas->svg);
        for (size_t i = 0; i < 2 * count; i++) fprintf(canvas->svg, " %.1f", bounded(points[i]));
        fprintf(
            canvas->svg,
            "%s\" fill=\"none\" stroke=\"#%06x\" stroke-opacity=\"%.2f\" stroke-width=\"%.1f\"/>\n",
            count > 2 ? " Z" : "", paint.color, paint.opacity, width);
        return;
    }
    for (size_t i = 0; i < count; i++)
        cairo_line_to(canvas->cairo, bounded(points[2 * i]), bounded(points[2 * i + 1]));
    if (count > 2) cairo_close_path(canvas->cairo);
    set_paint(canvas, paint);
    cairo_set_line_width(canvas->cairo, width);
    cairo_stroke(canvas->cairo);
}

void img_fill(const img_canvas *canvas, const float *box, float radius, img_paint paint) {
    const double x = bounded(box[0]), y = bounded(box[1]);
    if (canvas->svg) {
        fprintf(canvas->svg,
                "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\" "
                "fill=\"#%06x\" fill-opacity=\"%.2f\"/>\n",
                x, y, box[2], box[3], radius, paint.color, paint.opacity);
        return;
    }
    for (int corner = 0; corner < 4; corner++) // clockwise from the bottom right
        cairo_arc(canvas->cairo, corner % 3 == 0 ? x + box[2] - radius : x + radius,
                  corner < 2 ? y + box[3] - radius : y + radius, radius, corner * M_PI_2,
                  (corner + 1) * M_PI_2);
    set_paint(canvas, paint);
    cairo_fill(canvas->cairo);
}

// Cairo draws a text in one font, so one in another script needs a font that covers it.
static FcPattern *match_font(const char *text) {
    FcCharSet *characters = FcCharSetCreate();
    while (characters && *text) FcCharSetAddChar(characters, img_next_character(&text));
    FcPattern *wanted = characters ? FcPatternBuild(NULL, FC_FAMILY, FcTypeString, font_family,
                                                    FC_CHARSET, FcTypeCharSet, characters, NULL)
                                   : NULL;
    FcPattern *match = NULL;
    if (wanted) {
        FcResult result;
        FcConfigSubstitute(NULL, wanted, FcMatchPattern);
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(NULL, wanted, &result);
        FcPatternDestroy(wanted);
    }
    if (characters) FcCharSetDestroy(characters);
    return match;
}

static void set_font(const img_canvas *canvas, float size, const char *text) {
    bool is_ascii = true;
    for (const char *at = text; *at; at++) is_ascii &= (uint8_t)*at < 0x80;
    FcPattern *match = is_ascii ? NULL : match_font(text);
    FcChar8 *family = NULL;
    if (match) FcPatternGetString(match, FC_FAMILY, 0, &family);
    cairo_select_font_face(canvas->cairo, family ? (const char *)family : font_family,
                           CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas->cairo, size);
    if (match) FcPatternDestroy(match);
}

float img_text_width(const img_canvas *canvas, float size, const char *text) {
    cairo_text_extents_t extents;
    set_font(canvas, size, text);
    cairo_text_extents(canvas->cairo, text, &extents);
    return (float)extents.x_advance;
}

void img_draw_text(const img_canvas *canvas, float x, float y, float size, uint32_t color,
                   const char *text) {
    if (canvas->svg) {
        fprintf(canvas->svg, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%.1f\" fill=\"#%06x\">", x, y,
                size, color);
        img_write_xml(canvas->svg, text);
        fputs("</text>\n", canvas->svg);
        return;
    }
    set_font(canvas, size, text);
    set_paint(canvas, (img_paint){color, 1});
    cairo_move_to(canvas->cairo, roundf(x), roundf(y));
    cairo_show_text(canvas->cairo, text);
    cairo_new_path(canvas->cairo);
}
