// Pieces of ONNX's operators that other operators are made of too.
#ifndef TN_LOWER_LAYERS_H
#define TN_LOWER_LAYERS_H

#include "lower/operator.h"

// An activation with at most two parameters, which mean what the attributes of its ONNX operator
// do.
typedef struct tn_activation {
    const char *name;
    tn_value *(*apply)(tn_graph *graph, tn_value *x, const struct tn_activation *activation);
    int parameter_count;
    float alpha, beta;
    tn_opcode opcode; // of one that is a single operation
} tn_activation;

// The activation of that name, in any letter case, with its default parameters. They include "Clip"
// (from alpha to beta) and the recurrent operators' "Affine" and "ScaledTanh". An unknown name
// refuses the node.
tn_activation tn_find_activation(tn_lowering *op, const char *name);
tn_value *tn_activate(tn_graph *graph, tn_value *x, const tn_activation *activation);

// x * scale + bias, in x's type. Each broadcasts to x, and may be null.
tn_value *tn_scale_and_shift(tn_graph *graph, tn_value *x, tn_value *scale, tn_value *bias);

// NumPy's matmul, which takes vectors too. `zero_points` is as for tn_matmul.
tn_value *tn_multiply_matrices(tn_graph *graph, tn_value *a, tn_value *b,
                               tn_value *const *zero_points);

// From (B, L, H * D) to (B, H, L, D), and back.
tn_value *tn_split_heads(tn_graph *graph, tn_value *x, int64_t heads);
tn_value *tn_merge_heads(tn_graph *graph, tn_value *x);

// One over the root of the head size. If that is dynamic, it scales the queries instead and
// gives 1.
float tn_usual_attention_scale(tn_graph *graph, tn_value **queries);

#endif
