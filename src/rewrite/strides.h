// Arithmetic on symbolic strides: what views and reshapes do to them, forwards and backwards.
#ifndef TN_REWRITE_STRIDES_H
#define TN_REWRITE_STRIDES_H

#include "ir/build.h"

typedef struct tn_strides {
    tn_dim of[TN_MAX_RANK];
} tn_strides;

// Without gaps: row-major, or with axis 1 innermost.
tn_strides tn_strides_dense(tn_graph *graph, const tn_type *type);
tn_strides tn_strides_channels_last(tn_graph *graph, const tn_type *type);

// Without gaps, and with the axes nested as they are in a value of type `model` with `strides`.
tn_strides tn_strides_like(tn_graph *graph, const tn_type *type, const tn_type *model,
                           const tn_strides *strides);

// The strides under which the same memory has type `to`; false if provably there are none, or if it
// cannot be told.
bool tn_strides_reshape(tn_graph *graph, const tn_type *from, const tn_strides *strides,
                        const tn_type *to, tn_strides *out);

// From the strides of a view's or a reshape's input to those of its result; false if it needs a
// copy.
bool tn_strides_forward(tn_graph *graph, const tn_node *node, const tn_strides *strides,
                        tn_strides *out);

// The other way, through a reshape or a view that only permutes; false for any other node.
bool tn_strides_backward(tn_graph *graph, const tn_node *node, const tn_strides *strides,
                         tn_strides *out);

#endif
