// The image formats that have no library behind them: BMP and PNM.
#include "fuzz.h"
#include "images/image.h"

enum { MOST_PIXELS = 1 << 18 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const img_kind kind = img_identify(bytes, size);
    img_image image = {0};
    if (kind == IMG_BMP || kind == IMG_PNM) img_decode(bytes, size, MOST_PIXELS, &image);
    img_release(&image);
    return 0;
}
