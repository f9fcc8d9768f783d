// Holds the CPU back end to the references: a graph is run on each instruction set that the machine
// has, with one thread and with several, and with every tensor ending at a guard page.
#ifndef TN_TESTS_SUPPORT_CPU_CHECK_H
#define TN_TESTS_SUPPORT_CPU_CHECK_H

#include "support/rewriting.h"

// Runs the sketch with the seeds from 0 to `seed_count` - 1. Floats may be off by `tolerance` times
// the largest of their tensor, or of 1. No node may fall back, and a second run must give the same
// bits. `kernels` lists, with commas between, names that some layer must have had. If one of them
// ends in "bf16", products may round to that.
void tn_test_check_cpu(tn_sketch_function sketch, uint64_t seed_count, double tolerance,
                       const char *kernels);

// Defines test_SKETCH.
#define CHECK(sketch, seed_count, tolerance, kernels)                                              \
    static void test_##sketch(void **state) {                                                      \
        (void)state;                                                                               \
        tn_test_check_cpu(sketch, seed_count, tolerance, kernels);                                 \
    }

// Random draws, in a function that has a `sketch`.
int64_t tn_sketch_draw(tn_sketch *sketch, int64_t low, int64_t high);
#define DRAW(low, high) tn_sketch_draw(sketch, low, high)
#define PICK(...)                                                                                  \
    ((const int64_t[]){                                                                            \
        __VA_ARGS__})[DRAW(0, (int64_t)TN_COUNT_OF(((const int64_t[]){__VA_ARGS__})) - 1)]

// An input of those lengths that lies in memory in a random order of axes, perhaps with gaps.
tn_value *tn_sketch_strided_input(tn_sketch *sketch, const int64_t *lengths);

// An input of y's shape whose channels are adjacent in memory.
tn_value *tn_sketch_residual(tn_sketch *sketch, const tn_value *y, int channel_axis);

// Adds, at random, nothing, an epilogue that the kernels know, or one that they do not.
tn_value *tn_sketch_epilogue(tn_sketch *sketch, tn_value *y, int channel_axis);

#endif
