// The look that an overlay's parts share.
#ifndef TENON_IMAGES_MODULE_STYLE_H
#define TENON_IMAGES_MODULE_STYLE_H

#include "images/module/canvas.h"

enum { IMG_WHITE = 0xffffff, IMG_INK = 0x111827, IMG_LABEL_LENGTH = 32 };

uint32_t img_class_color(int32_t class_id);

// The size of text, from which all other sizes follow.
float img_font_size(const img_canvas *canvas);

// The semantic class that is left untinted, or -1.
int32_t img_find_background(const tn_vision_results *results);

// Each does nothing for a task that has no masks, or no legend.
tn_status img_draw_masks(const img_canvas *canvas, const tn_vision_results *results);
void img_draw_legend(const img_canvas *canvas, const tn_vision_results *results);

#endif
