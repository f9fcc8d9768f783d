// Fills one image of the input on the host: tnv_resize_pixel's bits, a row at a time.
#ifndef TNV_INPUT_RESIZE_H
#define TNV_INPUT_RESIZE_H

#include "portable/pixels.h"
#include "support.h"

// Scratch memory; all zero is an empty one.
typedef struct tnv_resizer {
    TNV_LIST(tnv_tap) taps;       // one for each resized column
    TNV_LIST(tnv_window) windows; // the same, for the triangle filter
    TNV_LIST(double) weights;     // those of all the windows, one after another
    TNV_LIST(tnv_color_sum) sums;
    TNV_LIST(float) rows;     // two rows of the frame, resized across
    TNV_LIST(uint8_t) colors; // a row of the input, as RGB
} tnv_resizer;

tn_status tnv_resize_image(tnv_resizer *resizer, const tnv_resize *resize);
void tnv_resizer_release(tnv_resizer *resizer);

#endif
