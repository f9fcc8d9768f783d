// All that needs libjpeg, libpng, libwebp, libexif or cairo is in a module, which is loaded when
// first used. Those bring in some twenty libraries, which would double the time and the memory in
// which a command with no images starts.
#ifndef TENON_IMAGES_LOADER_H
#define TENON_IMAGES_LOADER_H

#include "images/codec.h"

// The module exports one of these, named `img_module_calls`.
typedef struct img_module {
    tn_status (*decode_jpeg)(img_decoding *decoding);
    tn_status (*decode_png)(img_decoding *decoding);
    tn_status (*decode_webp)(img_decoding *decoding);
    tn_status (*encode_jpeg)(FILE *stream, const img_image *image);
    tn_status (*encode_png)(FILE *stream, const img_image *image);
    tn_status (*draw_results)(img_image *photo, const tn_vision_results *results, FILE *svg);
} img_module;

// The module lies beside libtenon. Thread-safe. Fails with TN_UNAVAILABLE, naming what is missing.
tn_status img_load_module(const img_module **out);

#endif
