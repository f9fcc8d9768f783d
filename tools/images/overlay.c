#include "images/overlay.h"

#include <strings.h>

#include "images/loader.h"

const uint8_t img_bones[IMG_BONE_COUNT][2] = {
    {15, 13}, {13, 11}, {16, 14}, {14, 12}, {11, 12}, {5, 11}, {6, 12}, {5, 6}, {5, 7}, {6, 8},
    {7, 9},   {8, 10},  {1, 2},   {0, 1},   {0, 2},   {1, 3},  {2, 4},  {3, 5}, {4, 6},
};

bool img_is_background(const char *label) {
    return strcasecmp(label, "background") == 0 || strcasecmp(label, "__background__") == 0;
}

tn_status img_overlay(img_image *photo, const tn_vision_results *results, FILE *svg) {
    const img_module *module;
    IMG_TRY(img_load_module(&module));
    return module->draw_results(photo, results, svg);
}
