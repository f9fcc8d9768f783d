// Pictures in memory, and their file formats. Every function here is thread-safe, and explains a
// failure through tn_last_error.
#ifndef TENON_IMAGES_IMAGE_H
#define TENON_IMAGES_IMAGE_H

#include <stdio.h>

#include "tenon/vision.h"

#define IMG_DEFAULT_PIXEL_LIMIT (INT64_C(1) << 28)

// Upright 8-bit RGB with packed rows. All zero is an empty one; its memory is reused.
typedef struct img_image {
    int32_t width, height;
    uint8_t *pixels;
    size_t capacity;
} img_image;

void img_release(img_image *image);
tn_frame img_frame(const img_image *image);

typedef enum img_kind {
    IMG_UNKNOWN,
    IMG_JPEG,
    IMG_PNG,
    IMG_WEBP,
    IMG_BMP,
    IMG_PNM,
    IMG_VIDEO
} img_kind;

// Tells a file's kind by its content, of which this much is enough.
enum { IMG_SIGNATURE_SIZE = 512 };
img_kind img_identify(const void *bytes, size_t size);

// Applies the EXIF orientation, drops alpha, keeps the high byte of 16 and ignores colour profiles.
// Fails with TN_LIMIT_EXCEEDED before decoding, TN_UNSUPPORTED or TN_INVALID_ARGUMENT.
tn_status img_decode(const void *bytes, size_t size, int64_t pixel_limit, img_image *image);

// A failed write shows in ferror(stream).
tn_status img_write_jpeg(FILE *stream, const img_image *image);
tn_status img_write_png(FILE *stream, const img_image *image);

#endif
