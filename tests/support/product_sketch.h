// The parts of random convolutions, for the tests of the CPU's products.
#ifndef TN_TESTS_SUPPORT_PRODUCT_SKETCH_H
#define TN_TESTS_SUPPORT_PRODUCT_SKETCH_H

#include "support/cpu_check.h"

// The same along every axis.
typedef struct tn_test_filter {
    int64_t channels, size, stride, dilation, groups;
    bool transposed, unpadded, variable;
} tn_test_filter;

tn_test_filter tn_sketch_any_filter(tn_sketch *sketch);
int64_t tn_sketch_some_channels(tn_sketch *sketch);

// (N, C, ...), channels-last in memory, and sometimes of dynamic shape.
tn_value *tn_sketch_image(tn_sketch *sketch, int64_t channels, int spatial, int64_t least,
                          int64_t most);
tn_value *tn_sketch_weights_for(tn_sketch *sketch, const tn_value *x, const tn_test_filter *f);

// Pads at random, and at least as much as leaves one output.
tn_value *tn_sketch_convolve_with(tn_sketch *sketch, tn_value *x, tn_value *w,
                                  tn_value *const *zero_points, const tn_test_filter *f);

#endif
