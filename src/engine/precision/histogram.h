// The magnitudes that one tensor has taken, gathered in one pass, and the range that they suggest.
#ifndef TN_ENGINE_PRECISION_HISTOGRAM_H
#define TN_ENGINE_PRECISION_HISTOGRAM_H

#include "tenon/precision.h"

enum { TN_HISTOGRAM_BINS = 4096 };

// All zero is an empty one. Bins merge in pairs when a larger value comes, so at least half of them
// are in use.
typedef struct tn_histogram {
    float peak;
    double bin_width; // 0 until there is a value other than 0
    uint64_t zeros;   // these are in no bin
    uint64_t bins[TN_HISTOGRAM_BINS];
} tn_histogram;

// Infinities and NaNs, as in an attention mask, are passed over. Min-max needs only the peak.
void tn_histogram_add(tn_histogram *histogram, tn_calibration_method method, const float *values,
                      size_t count);

// `options` has its percentile filled in.
float tn_histogram_range(const tn_histogram *histogram, const tn_calibration_options *options);

#endif
