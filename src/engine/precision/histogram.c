#include "engine/precision/histogram.h"

#include <float.h>
#include <math.h>

#include "base/checked.h"

enum { BINS = TN_HISTOGRAM_BINS, LEVELS = 128 }; // those on one side of zero

static void widen_to_peak(tn_histogram *histogram) {
    const double peak = (double)histogram->peak;
    if (histogram->bin_width == 0) histogram->bin_width = peak / BINS;
    while (histogram->bin_width * BINS < peak) {
        uint64_t *bins = histogram->bins;
        for (size_t i = 0; i < BINS; i++)
            bins[i] = i < BINS / 2 ? bins[2 * i] + bins[2 * i + 1] : 0;
        histogram->bin_width *= 2;
    }
}

void tn_histogram_add(tn_histogram *histogram, tn_calibration_method method, const float *values,
                      size_t count) {
    float peak = histogram->peak;
    for (size_t i = 0; i < count; i++) {
        const float size = fabsf(values[i]);
        if (size > peak && size <= FLT_MAX) peak = size;
    }
    histogram->peak = peak;
    if (method == TN_CALIBRATE_MIN_MAX) return;
    widen_to_peak(histogram);
    const double per_bin = peak > 0 ? 1 / histogram->bin_width : 0;
    for (size_t i = 0; i < count; i++) {
        const float size = fabsf(values[i]);
        if (size == 0) histogram->zeros++;
        else if (size <= peak) histogram->bins[TN_MIN((int)((double)size * per_bin), BINS - 1)]++;
    }
}

static double count_in(const tn_histogram *histogram, int begin, int end) {
    uint64_t count = 0;
    for (int i = begin; i < end; i++) count += histogram->bins[i];
    return (double)count;
}

static int bins_for_share(const tn_histogram *histogram, double share) {
    double covered = (double)histogram->zeros;
    const double wanted = share * (covered + count_in(histogram, 0, BINS));
    int end = 0;
    do covered += (double)histogram->bins[end++];
    while (end < BINS && covered < wanted);
    return end;
}

// The Kullback-Leibler divergence between the first `end` bins, with all later values clipped into
// the last of them, and what is left of those bins once each level's count is spread evenly.
static double divergence(const tn_histogram *histogram, int end) {
    const double kept = count_in(histogram, 0, end), clipped = count_in(histogram, end, BINS);
    double sum = 0;
    for (int level = 0; level < LEVELS; level++) {
        const int first = level * end / LEVELS, last = (level + 1) * end / LEVELS;
        double occupied = 0, weight = 0;
        for (int i = first; i < last; i++) {
            const double count = (double)histogram->bins[i] + (i == end - 1 ? clipped : 0);
            if (count == 0) continue;
            occupied++;
            weight += count;
            sum += count * log(count / (kept + clipped));
        }
        const double own = count_in(histogram, first, last);
        if (weight > 0 && own == 0) return (double)INFINITY;
        if (weight > 0) sum -= weight * log(own / occupied / kept);
    }
    return sum;
}

// A range that clips much of the data can look faithful, since little is left to round. So the
// search starts where 99% is covered.
static int bins_by_entropy(const tn_histogram *histogram) {
    enum { STEP = 32 };
    const int used = bins_for_share(histogram, 1);
    const int fewest = TN_MAX(bins_for_share(histogram, 0.99), LEVELS);
    int best = used;
    double least = (double)INFINITY;
    for (int end = used; end >= fewest; end -= STEP) {
        const double lost = divergence(histogram, end);
        if (lost >= least) continue;
        least = lost;
        best = end;
    }
    return best;
}

float tn_histogram_range(const tn_histogram *histogram, const tn_calibration_options *options) {
    if (options->method == TN_CALIBRATE_MIN_MAX || histogram->peak == 0) return histogram->peak;
    const int end = options->method == TN_CALIBRATE_ENTROPY
                        ? bins_by_entropy(histogram)
                        : bins_for_share(histogram, options->percentile / 100);
    return (float)fmin(end * histogram->bin_width, (double)histogram->peak);
}
