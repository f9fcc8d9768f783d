// How much two boxes overlap, from 0 to 1.
#ifndef TNV_DECODE_OVERLAP_H
#define TNV_DECODE_OVERLAP_H

#include <stdint.h>

typedef struct tnv_box {
    float x, y, width, height; // x, y is the centre
    float angle;
    int32_t class_id;
    float a, b, c, determinant; // the covariance, which tnv_set_covariance works out
} tnv_box;

// Intersection over union of upright boxes, each x1, y1, x2, y2; 0 if the union is empty.
float tnv_iou(const float *first, const float *second);

// The share of `part` that lies in `whole`; 0 if it is empty.
float tnv_share_inside(const float *part, const float *whole);

void tnv_box_edges(const tnv_box *box, float *edges);

// Takes the box for a Gaussian with the same second moments.
void tnv_set_covariance(tnv_box *box);

// One minus the Hellinger distance between the Gaussians of two oriented boxes.
float tnv_probabilistic_iou(const tnv_box *first, const tnv_box *second);

#endif
