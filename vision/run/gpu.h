// Resizing, score filtering and argmax on the GPU, so that only bytes go up and results come down.
#ifndef TNV_RUN_GPU_H
#define TNV_RUN_GPU_H

#include "decode/decoder.h"
#include "run/session.h"
#include "tenon/kernel.h"

// All zero is one that is not in use.
typedef struct tnv_gpu {
    tn_kernel *resize, *reduce;
    tnv_buffer values;              // the recipe's table
    tnv_buffer reduced;             // candidates or cells, for the whole batch
    tnv_buffer counts, host_counts; // of each image's candidates
} tnv_gpu;

// Sets the recipe's `processes_on_device` if the kernels can be had: from the plan, or else from
// NVRTC. Without them it fails only if the options insist on the GPU.
tn_status tnv_gpu_open(tnv_gpu *gpu, const tnv_session *session, const tn_plan *plan,
                       tnv_recipe *recipe);
void tnv_gpu_release(tnv_gpu *gpu, const tnv_session *session);

// Queues tnv_resize_image, on addresses of the device.
tn_status tnv_gpu_resize(const tnv_gpu *gpu, const tnv_session *session, tnv_resize resize);

// Does tnv_reduce_on_host for the first `count` images, and fetches the outputs that decoding
// reads.
tn_status tnv_gpu_reduce(const tnv_gpu *gpu, tnv_session *session, const tnv_recipe *recipe,
                         size_t count);

// Brings one image's share of that to the decoder.
tn_status tnv_gpu_collect(const tnv_gpu *gpu, const tnv_session *session, tnv_decoder *decoder,
                          int32_t image);

#endif
