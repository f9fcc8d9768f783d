// Testing CUDA kernels: every candidate for every node of a graph, against the references.
//
// With a GPU each one runs; TENON_TEST_ARCH=75 runs an older architecture's, as PTX. With NVRTC
// alone, each file of kernels/ is compiled once for every architecture, or with
// TENON_TEST_COMPILE=all every candidate for one. With neither, the test is skipped.
// TENON_TEST_CASE=N keeps one case, TENON_TEST_CANDIDATE=TEXT the candidates so named, and
// TENON_TEST_LEVEL=N those that a build at that level would time.
#ifndef TN_TESTS_SUPPORT_CUDA_KERNELS_H
#define TN_TESTS_SUPPORT_CUDA_KERNELS_H

#include "support/rewriting.h"

// Adds case `number` to the graph, and returns its last output.
typedef tn_value *(*tn_kernel_case)(tn_sketch *sketch, int number);

typedef struct tn_kernel_suite {
    tn_kernel_case add_case;
    int case_count;
    tn_dtype precision; // as in tn_rewrite_options
    int level;          // which limits the candidates; 0 is the highest
    int processors;     // if not 0, the GPU claims so few that small cases look large
    bool allow_tf32;
    bool is_calibrated; // as in tn_module: 8-bit outputs may then be off by one
    bool has_specials;  // floating inputs also hold NaN, infinities, zeros and ties
    const char *fault;  // if not null, some candidate must fail with this message
    const char *wanted; // if not null, some candidate's name must hold this
    const char *only;   // if not null, only candidates whose name holds this are tested
} tn_kernel_suite;

// Floating inputs lie from -1 to 1, 8-bit ones anywhere, and wider integers from -9 to 9.
void tn_test_cuda_kernels(const tn_kernel_suite *suite);

// For a cmocka test: the case function, the number of cases, then any fields by name.
#define CHECK(...) ((void)state, tn_test_cuda_kernels(&(tn_kernel_suite){.add_case = __VA_ARGS__}))
#define PICK(array, number) ((array)[(size_t)(number) % TN_COUNT_OF(array)])

tn_value *tn_sketch_typed_input(tn_sketch *sketch, tn_dtype dtype, const int64_t *lengths);

// Runs a cmocka group; with an argument, only the tests that match it as a pattern. Without a GPU
// they only compile their kernels, so each is then reported a second time, as skipped.
#define TN_RUN_CUDA_TESTS(tests, argc, argv)                                                       \
    tn_run_cuda_tests(tests, TN_COUNT_OF(tests), (argc) > 1 ? (argv)[1] : "*")
int tn_run_cuda_tests(const struct CMUnitTest *tests, size_t count, const char *pattern);

#endif
