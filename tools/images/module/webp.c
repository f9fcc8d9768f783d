#include <string.h>
#include <webp/decode.h>

#include "images/module/module.h"

// After the RIFF header come chunks: a name, a size, and the data padded to an even length.
static int find_orientation(const uint8_t *bytes, size_t size) {
    for (size_t at = 12; at + 8 <= size;) {
        const size_t length = img_little_endian(bytes + at + 4, 4);
        if (length > size - at - 8) break;
        if (memcmp(bytes + at, "EXIF", 4) == 0) return img_exif_orientation(bytes + at + 8, length);
        at += 8 + length + length % 2;
    }
    return 0;
}

tn_status img_decode_webp(img_decoding *decoding) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(decoding->bytes, decoding->size, &features) != VP8_STATUS_OK)
        return img_fail(TN_INVALID_ARGUMENT, "a damaged WebP: its header cannot be read");
    if (features.has_animation)
        return img_fail(TN_UNSUPPORTED, "an animated WebP is not supported");
    img_image *image = decoding->image;
    IMG_TRY(img_reserve(image, features.width, features.height, decoding->pixel_limit));
    if (!WebPDecodeRGBInto(decoding->bytes, decoding->size, image->pixels, image->capacity,
                           3 * image->width))
        return img_fail(TN_INVALID_ARGUMENT, "a damaged WebP: its pixels cannot be read");
    decoding->orientation = find_orientation(decoding->bytes, decoding->size);
    return TN_OK;
}
