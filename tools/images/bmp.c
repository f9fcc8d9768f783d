// Uncompressed Windows bitmaps: 1, 4 or 8 bits with a palette, and 16, 24 or 32 without.
#include <stdlib.h>

#include "images/codec.h"

enum { FILE_HEADER = 14, INFO_HEADER = 40, PLAIN = 0, BIT_FIELDS = 3 };

typedef struct bitmap {
    uint32_t bits;
    uint32_t masks[3];
    const uint8_t *palette; // blue, green, red and a spare byte for each colour
    size_t color_count;
} bitmap;

static tn_status damaged(const char *reason) {
    return img_fail(TN_INVALID_ARGUMENT, "a damaged BMP: %s", reason);
}

static tn_status read_colors(const img_decoding *decoding, size_t pixels_start, bitmap *format) {
    const uint8_t *bytes = decoding->bytes;
    const size_t palette_start = FILE_HEADER + (size_t)img_little_endian(bytes + 14, 4);
    const uint32_t compression = img_little_endian(bytes + 30, 4), bits = format->bits;
    if (bits != 1 && bits != 4 && bits != 8 && bits != 16 && bits != 24 && bits != 32)
        return img_fail(TN_UNSUPPORTED, "a BMP of %u bits a pixel is not supported", bits);
    if (compression != PLAIN && (compression != BIT_FIELDS || bits < 16))
        return img_fail(TN_UNSUPPORTED, "a compressed BMP is not supported");
    const size_t masks_end = FILE_HEADER + INFO_HEADER + (compression == BIT_FIELDS ? 12 : 0);
    if (pixels_start < palette_start || pixels_start < masks_end)
        return damaged("its pixels lie in its header");
    format->palette = bytes + palette_start;
    format->color_count = (pixels_start - palette_start) / 4;
    for (size_t i = 0; i < 3; i++) {
        format->masks[i] = bits == 16 ? 0x7c00U >> (5 * i) : 0xff0000U >> (8 * i);
        if (compression == BIT_FIELDS) format->masks[i] = img_little_endian(bytes + 54 + 4 * i, 4);
        if (format->masks[i] == 0) return damaged("a colour has no bits");
    }
    return TN_OK;
}

static void read_direct_row(const bitmap *format, const uint8_t *from, int32_t width, uint8_t *to) {
    for (int32_t x = 0; x < width; x++, from += format->bits / 8) {
        const uint32_t value = img_little_endian(from, format->bits / 8);
        for (int i = 0; i < 3; i++) {
            const int shift = __builtin_ctz(format->masks[i]);
            const uint64_t most = format->masks[i] >> shift, part = value >> shift & most;
            *to++ = (uint8_t)(most == 255 ? part : (part * 255 + most / 2) / most);
        }
    }
}

static tn_status read_palette_row(const bitmap *format, const uint8_t *from, int32_t width,
                                  uint8_t *to) {
    for (size_t bit = 0; bit < (size_t)width * format->bits; bit += format->bits) {
        const size_t index =
            (unsigned)from[bit / 8] >> (8 - format->bits - bit % 8) & ((1U << format->bits) - 1);
        if (index >= format->color_count) return damaged("a pixel is not in its palette");
        for (size_t i = 0; i < 3; i++) *to++ = format->palette[4 * index + 2 - i];
    }
    return TN_OK;
}

tn_status img_decode_bmp(img_decoding *decoding) {
    const uint8_t *bytes = decoding->bytes;
    if (decoding->size < FILE_HEADER + INFO_HEADER) return damaged("the file ends early");
    if (img_little_endian(bytes + 14, 4) < INFO_HEADER)
        return img_fail(TN_UNSUPPORTED, "an OS/2 BMP is not supported");
    const size_t start = img_little_endian(bytes + 10, 4);
    const int64_t width = (int32_t)img_little_endian(bytes + 18, 4);
    const int64_t signed_height = (int32_t)img_little_endian(bytes + 22, 4); // negative: top first
    const int64_t height = llabs(signed_height);
    bitmap format = {.bits = img_little_endian(bytes + 28, 2)};
    IMG_TRY(img_check_size(width, height, decoding->pixel_limit));
    if (start > decoding->size) return damaged("the file ends early");
    IMG_TRY(read_colors(decoding, start, &format));

    const size_t row_size = ((size_t)width * format.bits + 7) / 8, stride = (row_size + 3) / 4 * 4;
    if (stride * (size_t)(height - 1) + row_size > decoding->size - start)
        return damaged("the file ends early");
    img_image *image = decoding->image;
    IMG_TRY(img_reserve(image, width, height, decoding->pixel_limit));
    for (int64_t y = 0; y < height; y++) {
        const uint8_t *from = bytes + start + stride * (size_t)y;
        uint8_t *to = img_row(image, signed_height < 0 ? y : height - 1 - y);
        if (format.bits > 8) read_direct_row(&format, from, image->width, to);
        else IMG_TRY(read_palette_row(&format, from, image->width, to));
    }
    return TN_OK;
}
