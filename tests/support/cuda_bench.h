// Holds a laid-out graph's values on the host, and checks CUDA candidates against them.
#ifndef TN_TESTS_SUPPORT_CUDA_BENCH_H
#define TN_TESTS_SUPPORT_CUDA_BENCH_H

#include "backend/cuda/select/trial.h"
#include "support/cuda_kernels.h"

typedef struct tn_cuda_bench {
    tn_native_device *device;
    const tn_cuda_compiler *compiler;
    tn_graph *graph;
    const tn_kernel_suite *suite;

    tn_test_random random;
    int ran, wrong, faulted;
} tn_cuda_bench;

// Runs the node's reference. Nodes must come in order; inputs are made up on first use.
void tn_cuda_bench_refer(tn_cuda_bench *bench, const tn_node *node);

// Runs a candidate for the node last referred, each operand in an allocation of its own. It is
// counted wrong, with a message, if its results differ or it changes anything beside them.
void tn_cuda_bench_check(tn_cuda_bench *bench, const tn_node *node,
                         const tn_cuda_candidate *candidate);

#endif
