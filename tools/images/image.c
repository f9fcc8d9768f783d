#include "images/image.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "images/loader.h"

tn_status img_fail(tn_status status, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return tn_set_last_error(status, text);
}

void img_release(img_image *image) {
    free(image->pixels);
    *image = (img_image){0};
}

tn_frame img_frame(const img_image *image) {
    return (tn_frame){.struct_size = sizeof(tn_frame),
                      .format = TN_PIXEL_RGB,
                      .pixels = image->pixels,
                      .width = image->width,
                      .height = image->height};
}

tn_status img_check_size(int64_t width, int64_t height, int64_t pixel_limit) {
    if (width < 1 || height < 1) return img_fail(TN_INVALID_ARGUMENT, "the image has no pixels");
    if (width <= pixel_limit / height) return TN_OK;
    return img_fail(TN_LIMIT_EXCEEDED,
                    "%" PRId64 "x%" PRId64 " is over the limit of %" PRId64
                    " pixels (--max-pixels)",
                    width, height, pixel_limit);
}

tn_status img_reserve(img_image *image, int64_t width, int64_t height, int64_t pixel_limit) {
    IMG_TRY(img_check_size(width, height, pixel_limit));
    const size_t size = (size_t)(width * height * 3);
    if (size > image->capacity) {
        img_release(image);
        image->pixels = malloc(size);
        if (!image->pixels) return img_fail(TN_OUT_OF_MEMORY, "out of memory for the image");
        image->capacity = size;
    }
    image->width = (int32_t)width;
    image->height = (int32_t)height;
    return TN_OK;
}

#define SIGNATURE(kind, offset, text)                                                              \
    { kind, offset, sizeof(text) - 1, text }

// The first match counts.
static const struct {
    img_kind kind;
    size_t offset, size;
    const char *bytes;
} signatures[] = {
    SIGNATURE(IMG_JPEG, 0, "\xff\xd8\xff"),
    SIGNATURE(IMG_PNG, 0, "\x89PNG\r\n\x1a\n"),
    SIGNATURE(IMG_WEBP, 8, "WEBPVP8"),
    SIGNATURE(IMG_UNKNOWN, 4, "ftypheic"), // stills, in the container of MP4
    SIGNATURE(IMG_UNKNOWN, 4, "ftypmif1"),
    SIGNATURE(IMG_UNKNOWN, 4, "ftypavif"),
    SIGNATURE(IMG_VIDEO, 4, "ftyp"),
    SIGNATURE(IMG_VIDEO, 4, "moov"),
    SIGNATURE(IMG_VIDEO, 4, "mdat"),
    SIGNATURE(IMG_VIDEO, 8, "AVI LIST"),
    SIGNATURE(IMG_VIDEO, 0, "\x1a\x45\xdf\xa3"), // Matroska and WebM
    SIGNATURE(IMG_VIDEO, 0, "\x30\x26\xb2\x75"), // ASF
    SIGNATURE(IMG_VIDEO, 0, "\0\0\1\xba"),       // an MPEG program stream
    SIGNATURE(IMG_VIDEO, 0, "\0\0\0\1\x67"),     // bare H.264
    SIGNATURE(IMG_VIDEO, 0, "FLV\1"),
    SIGNATURE(IMG_VIDEO, 0, "OggS"),
    SIGNATURE(IMG_VIDEO, 0, "GIF8"),
    SIGNATURE(IMG_VIDEO, 0, "YUV4MPEG2"),
};

static bool is_transport_stream(const uint8_t *bytes, size_t size) {
    enum { PACKET = 188, SYNC = 0x47 };
    return size > 2 * PACKET && bytes[0] == SYNC && bytes[PACKET] == SYNC &&
           bytes[2 * PACKET] == SYNC;
}

img_kind img_identify(const void *bytes, size_t size) {
    const uint8_t *head = bytes;
    for (size_t i = 0; i < sizeof signatures / sizeof *signatures; i++)
        if (size >= signatures[i].offset + signatures[i].size &&
            memcmp(head + signatures[i].offset, signatures[i].bytes, signatures[i].size) == 0)
            return signatures[i].kind;
    // Two letters are easily met in a text, so these need more to match.
    if (size >= 18 && memcmp(head, "BM", 2) == 0 && img_little_endian(head + 14, 4) <= 124)
        return IMG_BMP;
    if (size >= 3 && head[0] == 'P' && memchr("2356", head[1], 4) && memchr(" \t\r\n#", head[2], 5))
        return IMG_PNM;
    return is_transport_stream(head, size) ? IMG_VIDEO : IMG_UNKNOWN;
}

static tn_status decode(img_kind kind, img_decoding *decoding) {
    if (kind == IMG_BMP) return img_decode_bmp(decoding);
    if (kind == IMG_PNM) return img_decode_pnm(decoding);
    if (kind == IMG_UNKNOWN || kind == IMG_VIDEO)
        return img_fail(TN_UNSUPPORTED, "not a JPEG, PNG, WebP, BMP or PPM image");
    const img_module *module;
    IMG_TRY(img_load_module(&module));
    if (kind == IMG_JPEG) return module->decode_jpeg(decoding);
    return kind == IMG_PNG ? module->decode_png(decoding) : module->decode_webp(decoding);
}

tn_status img_decode(const void *bytes, size_t size, int64_t pixel_limit, img_image *image) {
    if (size == 0) return img_fail(TN_INVALID_ARGUMENT, "the file is empty");
    img_decoding decoding = {bytes, size, pixel_limit, image, 0};
    IMG_TRY(decode(img_identify(bytes, size), &decoding));
    return img_make_upright(image, decoding.orientation);
}

tn_status img_write_jpeg(FILE *stream, const img_image *image) {
    const img_module *module;
    IMG_TRY(img_load_module(&module));
    return module->encode_jpeg(stream, image);
}

tn_status img_write_png(FILE *stream, const img_image *image) {
    const img_module *module;
    IMG_TRY(img_load_module(&module));
    return module->encode_png(stream, image);
}
