// Draws results on their photo: masks at full resolution, boxes, skeletons, labels and a legend.
// Thread-safe.
#ifndef TENON_IMAGES_OVERLAY_H
#define TENON_IMAGES_OVERLAY_H

#include "images/image.h"

// With a null `svg`, paints over the photo. Otherwise writes a document and leaves the photo as it
// is.
tn_status img_overlay(img_image *photo, const tn_vision_results *results, FILE *svg);

// The bones of COCO's 17 keypoints.
enum { IMG_SKELETON_POINTS = 17, IMG_BONE_COUNT = 19 };
extern const uint8_t img_bones[IMG_BONE_COUNT][2];

// Whether a semantic class stands for "nothing here".
bool img_is_background(const char *label);

#endif
