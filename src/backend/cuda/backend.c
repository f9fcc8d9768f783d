#include <stdio.h>

#include "backend/cuda/device.h"
#include "backend/cuda/executable.h"
#include "backend/cuda/list.h"
#include "backend/cuda/nvrtc.h"
#include "backend/cuda/select/candidate.h"
#include "backend/cuda/select/select.h"

static void probe(tn_environment *environment) {
    const bool has_device = tn_cuda_driver_load() == TN_OK;
    (void)snprintf(environment->cuda_problem, sizeof environment->cuda_problem, "%s",
                   has_device ? "" : tn_last_error());
    environment->cuda_device_count = has_device ? tn_cuda.device_count : 0;
    environment->cuda_driver_version = tn_cuda.version;
}

static void probe_compiler(tn_environment *environment) {
    const bool has_compiler = tn_nvrtc_load(&environment->nvrtc_version) == TN_OK;
    (void)snprintf(environment->nvrtc_problem, sizeof environment->nvrtc_problem, "%s",
                   has_compiler ? "" : tn_last_error());
}

static const char *lacks(const tn_native_device *device, const tn_select_options *options,
                         tn_precision precision) {
    enum { AMPERE = 80 };
    bool is_older =
        !options->architecture_count && ((const tn_cuda_device *)device)->architecture < AMPERE;
    for (size_t i = 0; i < options->architecture_count; i++)
        is_older |= options->architectures[i] < AMPERE;
    if (!is_older || (precision != TN_PRECISION_TF32 && precision != TN_PRECISION_BF16))
        return NULL;
    return "its tensor cores need compute capability 8.0, so a plan for an older GPU multiplies in "
           "FP32";
}

static tn_target target(const tn_select_options *options) {
    (void)options;
    return (tn_target){
        .epilogues = 1U << TN_CONV | 1U << TN_MATMUL | 1U << TN_POOL | 1U << TN_RESIZE |
                     1U << TN_REDUCE | 1U << TN_NORMALISE | 1U << TN_GATHER,
        .stem_channels = TN_CUDA_STEM_CHANNELS,
        .conv_writes_any_layout = true,
        .stores_halves = true,
        .rounded_factors = TN_FLOAT16,
        .filters_bytes = true,
        .gpu_costs = {.multiply_add = 1 / 300e12, // as an H100 sustains
                      .byte = 1 / 2.5e12,
                      .conversion = 1 / 25e12,
                      .layer = 1.5e-6,
                      .vector_bytes = 16},
        .prefers_few_steps = true,
    };
}

const tn_backend_calls tn_cuda_backend = {
    .name = "cuda",
    .runs_branches = true,
    .probe = probe,
    .probe_compiler = probe_compiler,
    .open = tn_cuda_open,
    .describe = tn_cuda_describe,
    .lacks = lacks,
    .target = target,
    .select = tn_cuda_select,
    .load = tn_cuda_load,
    .unload = tn_cuda_unload,
    .prepare = tn_cuda_prepare,
    .rebind = tn_cuda_rebind,
    .discard = tn_cuda_discard,
    .run = tn_cuda_run,
    .run_one = tn_cuda_run_one,
    .take_fault = tn_cuda_take_fault,
};
