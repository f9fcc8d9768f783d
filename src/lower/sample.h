// Reading a tensor at positions that are computed, and perhaps lie outside it or between elements.
#ifndef TN_LOWER_SAMPLE_H
#define TN_LOWER_SAMPLE_H

#include "ir/build.h"

// What a position outside an axis reads.
typedef enum tn_border {
    TN_BORDER_ZERO,
    TN_BORDER_EDGE,
    TN_BORDER_REFLECT,   // about the end element: 2 1 | 0 1 2
    TN_BORDER_SYMMETRIC, // about the end itself: 1 0 | 0 1 2
    TN_BORDER_WRAP,
} tn_border;

typedef enum tn_filter { TN_FILTER_NEAREST, TN_FILTER_LINEAR, TN_FILTER_CUBIC } tn_filter;

// Brings INT64 positions inside an axis; TN_BORDER_ZERO clamps them.
tn_value *tn_bring_inside(tn_graph *graph, tn_value *positions, tn_dim length, tn_border border);
// Whether positions of any type lie from 0 to length - 1.
tn_value *tn_is_inside(tn_graph *graph, tn_value *positions, tn_dim length);

// The weight of an element at a signed distance, for a linear filter or a cubic one with
// coefficient `a`.
tn_value *tn_filter_weight(tn_graph *graph, tn_value *distance, tn_filter filter, double a);

// The elements along one axis that a sample is made of.
typedef struct tn_taps {
    int count;
    tn_value *indices[4], *weights[4];
} tn_taps;

tn_taps tn_taps_at(tn_graph *graph, tn_value *positions, tn_dim length, tn_filter filter,
                   tn_border border);

// A gather from x (..., C, spatial axes) that interpolates along the spatial axes. The result is
// (..., positions, C), so that each position reads a pixel's channels in one run.
typedef struct tn_sampler {
    tn_value *x;
    tn_value *batch_index; // if not null, it picks from the first axis
    int axis_count;
    tn_taps taps[TN_MAX_SPATIAL];
    tn_opcode combine; // of the weighted elements
    tn_type result;    // only its shape counts
} tn_sampler;

// The result has the type that x is computed in.
tn_value *tn_sample(tn_graph *graph, const tn_sampler *sampler);

#endif
