// What the codecs share.
#ifndef TENON_IMAGES_CODEC_H
#define TENON_IMAGES_CODEC_H

#include "images/image.h"

#define IMG_TRY(call)                                                                              \
    do {                                                                                           \
        const tn_status tried = (call);                                                            \
        if (tried != TN_OK) return tried;                                                          \
    } while (0)

tn_status img_fail(tn_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));

typedef struct img_decoding {
    const uint8_t *bytes;
    size_t size;
    int64_t pixel_limit;
    img_image *image;
    int orientation; // EXIF's, from 1 to 8; 0 if the file has none
} img_decoding;

tn_status img_check_size(int64_t width, int64_t height, int64_t pixel_limit);

// Checks the size, and makes room for it. The pixels are not cleared.
tn_status img_reserve(img_image *image, int64_t width, int64_t height, int64_t pixel_limit);

static inline uint8_t *img_row(const img_image *image, int64_t y) {
    return image->pixels + y * image->width * 3;
}

static inline uint32_t img_little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    while (size-- > 0) value = value << 8 | bytes[size];
    return value;
}

tn_status img_decode_bmp(img_decoding *decoding);
tn_status img_decode_pnm(img_decoding *decoding);

tn_status img_make_upright(img_image *image, int orientation);

#endif
