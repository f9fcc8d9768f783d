#include <string.h>

#include "images/codec.h"

tn_status img_make_upright(img_image *image, int orientation) {
    if (orientation <= 1) return TN_OK;
    const bool transposes = orientation >= 5;
    const bool flips_columns =
        orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool flips_rows =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    img_image upright = {0};
    IMG_TRY(img_reserve(&upright, transposes ? image->height : image->width,
                        transposes ? image->width : image->height, INT64_MAX));
    uint8_t *to = upright.pixels;
    for (int64_t y = 0; y < upright.height; y++)
        for (int64_t x = 0; x < upright.width; x++, to += 3) {
            const int64_t column = transposes ? y : x, row = transposes ? x : y;
            memcpy(to,
                   img_row(image, flips_rows ? image->height - 1 - row : row) +
                       3 * (flips_columns ? image->width - 1 - column : column),
                   3);
        }
    img_release(image);
    *image = upright;
    return TN_OK;
}
