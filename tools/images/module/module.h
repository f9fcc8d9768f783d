// The parts of the module that loader.h describes.
#ifndef TENON_IMAGES_MODULE_MODULE_H
#define TENON_IMAGES_MODULE_MODULE_H

#include "images/loader.h"

tn_status img_decode_jpeg(img_decoding *decoding);
tn_status img_decode_png(img_decoding *decoding);
tn_status img_decode_webp(img_decoding *decoding);
tn_status img_encode_jpeg(FILE *stream, const img_image *image);
tn_status img_encode_png(FILE *stream, const img_image *image);
tn_status img_draw_results(img_image *photo, const tn_vision_results *results, FILE *svg);

// From EXIF data, with or without its "Exif" header; 0 if it has none.
int img_exif_orientation(const uint8_t *exif, size_t size);

#endif
