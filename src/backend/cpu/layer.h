// What selection tells a routine about its layer, and how a plan stores that.
#ifndef TN_CPU_LAYER_H
#define TN_CPU_LAYER_H

#include "backend/backend.h"
#include "backend/cpu/kernels/narrow.h"
#include "backend/cpu/machine.h"

enum { TN_CPU_MAX_STAGES = 3, TN_CPU_ABSENT = -1 };

// One node of a layer. Its numbers are positions in the launch's operands and params, and so are
// the indices of its INPUT and PARAM terms.
typedef struct tn_cpu_stage {
    tn_operation operation;
    int64_t input_channels, output_channels; // of packed weights, over all groups
    int32_t packed_weights;                  // or TN_CPU_ABSENT
    int32_t first_param;
    tn_cpu_words words; // of packed weights
} tn_cpu_stage;

// The operands are the inputs that the stages read, in their order, then the outputs,
// then the packed weights.
typedef struct tn_cpu_layer {
    int32_t input_count, output_count;
    int32_t variant; // the routine's own
    int32_t stage_count;
    tn_cpu_stage stages[TN_CPU_MAX_STAGES];
} tn_cpu_layer;

// Appends the layer's config.
void tn_cpu_layer_encode(const tn_cpu_layer *layer, tn_cpu_isa isa, tn_buffer *out);

// Borrows the terms. TN_UNAVAILABLE if the weights are packed for other kernels than ours.
tn_status tn_cpu_layer_decode(const tn_kernel_layer *stored, tn_cpu_isa isa, tn_cpu_layer *layer);

#endif
