// Changing the lengths of a tensor's axes, in each of the ways that ONNX's Resize has.
#ifndef TN_LOWER_RESAMPLE_H
#define TN_LOWER_RESAMPLE_H

#include "lower/sample.h"

// ONNX's coordinate_transformation_mode.
typedef enum tn_mapping_mode {
    TN_MAP_HALF_PIXEL,
    TN_MAP_HALF_PIXEL_SYMMETRIC,
    TN_MAP_PYTORCH_HALF_PIXEL,
    TN_MAP_ALIGN_CORNERS,
    TN_MAP_ASYMMETRIC,
    TN_MAP_HALF_PIXEL_FOR_NEAREST,
    TN_MAP_CROP,
} tn_mapping_mode;

// All but the length are FLOAT32.
typedef struct tn_resampled_axis {
    tn_dim length, scale;
    tn_dim crop_start, crop_end; // as fractions of the input
    tn_sampling rounding;        // for TN_FILTER_NEAREST
} tn_resampled_axis;

typedef struct tn_resampling {
    tn_filter filter;
    tn_mapping_mode mode;
    bool antialias, exclude_outside;
    float cubic_coefficient, value_outside_crop;
    tn_resampled_axis axes[TN_MAX_RANK];
} tn_resampling;

tn_value *tn_resample(tn_graph *graph, tn_value *x, const tn_resampling *how);

// A FLOAT32 constant, and arithmetic on any dimensions as FLOAT32.
tn_dim tn_real(tn_graph *graph, float value);
tn_dim tn_real_apply(tn_opcode op, tn_dim a, tn_dim b);

#endif
