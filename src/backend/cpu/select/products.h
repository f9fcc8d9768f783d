// Layers for convolutions and matrix products. A node that no routine suits is left uncovered.
#ifndef TN_CPU_SELECT_PRODUCTS_H
#define TN_CPU_SELECT_PRODUCTS_H

#include "backend/cpu/select/draft.h"
#include "backend/cpu/select/pack.h"

// Whether a conv or a matmul has weights that can be packed now: floats, or bytes to meet bytes.
bool tn_cpu_has_float_filter(const tn_node *node);
bool tn_cpu_has_byte_filter(const tn_node *node);

// Whether a conv's input can be copied a patch at a time.
bool tn_cpu_can_be_staged(const tn_node *node);

// Whether `node`, which may be null, is a conv in two dimensions whose weights can be packed now,
// and whose window can be staged. Its image is channels-last floats, or else bytes.
bool tn_cpu_is_ordinary_conv(const tn_node *node);

// Of a node whose weights, and their zero point, are constant.
tn_cpu_filter tn_cpu_filter_of(const tn_node *node);

// A stage for such a node, with room for `packed_size` bytes in place of its weights.
tn_cpu_stage_spec tn_cpu_packed_stage(tn_node *node, size_t packed_size);

// A packable 1 x 1 convolution of channels-last floats, that no layer covers yet. `node` may be
// null.
bool tn_cpu_is_free_pointwise(const tn_cpu_selector *selector, const tn_node *node);

// Covers a map together with the 1 x 1 convolution that alone reads it, if there is one.
void tn_cpu_select_prologue(const tn_cpu_selector *selector, tn_node *node);

void tn_cpu_select_conv(const tn_cpu_selector *selector, tn_node *node);
void tn_cpu_select_matmul(const tn_cpu_selector *selector, tn_node *node);

// For a conv of channels-last floats with constant weights. False if the direct way is better.
bool tn_cpu_select_winograd(const tn_cpu_selector *selector, tn_node *node);

// For a conv with constant weights: how many times as fast that is estimated to be, or else 1.
double tn_cpu_winograd_speedup(const tn_cpu_selector *selector, const tn_node *node);

// Does nothing unless `node` is a depthwise convolution. Its neighbours must not have been covered
// yet, if they are to join it.
void tn_cpu_select_depthwise(const tn_cpu_selector *selector, tn_node *node);

#endif
