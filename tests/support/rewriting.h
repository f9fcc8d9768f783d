// Testing rewrites: a graph is built twice, one copy is rewritten, and both are run and compared.
#ifndef TN_TESTS_SUPPORT_REWRITING_H
#define TN_TESTS_SUPPORT_REWRITING_H

#include "ir/build.h"
#include "rewrite/rewrite.h"
#include "support/test.h"

typedef struct tn_sketch {
    tn_graph *graph;
    tn_test_random random;
} tn_sketch;

// Adds inputs and nodes, and returns the last output; tn_sketch_output adds earlier ones.
typedef tn_value *(*tn_sketch_function)(tn_sketch *sketch);

// In a list of lengths, which ends with 0, a negative one is a symbol that takes that size.
#define TN_LENGTHS(...) ((const int64_t[]){__VA_ARGS__, 0})

tn_value *tn_sketch_input(tn_sketch *sketch, const int64_t *lengths);
tn_value *tn_sketch_weights(tn_sketch *sketch, const int64_t *lengths);
void tn_sketch_output(tn_sketch *sketch, tn_value *value);

// A conv with a bias and a square window, padded by `padding` all round.
tn_value *tn_sketch_conv(tn_sketch *sketch, tn_value *x, int64_t channels, int64_t size,
                         int64_t padding);

// The sketch's graph, verified and not yet rewritten, for the caller to destroy.
tn_module *tn_sketch_build(tn_sketch_function function, uint64_t seed);

extern const tn_rewrite_options tn_test_like_cpu, tn_test_like_gpu;

// Fails the test unless the rewritten graph keeps its promises and gives the same outputs. Returns
// its module, for the caller to look into and destroy.
tn_module *tn_test_rewrite(tn_sketch_function sketch, uint64_t seed,
                           const tn_rewrite_options *options);

// The primitives that need a kernel, in order, such as "conv conv map".
#define assert_steps(sketch, options, steps) tn_test_check_steps(sketch, options, steps)
void tn_test_check_steps(tn_sketch_function sketch, const tn_rewrite_options *options,
                         const char *steps);

#endif
