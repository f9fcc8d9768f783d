#include "images/module/module.h"

__attribute__((visibility("default"))) const img_module img_module_calls = {
    .decode_jpeg = img_decode_jpeg,
    .decode_png = img_decode_png,
    .decode_webp = img_decode_webp,
    .encode_jpeg = img_encode_jpeg,
    .encode_png = img_encode_png,
    .draw_results = img_draw_results,
};
