// Lowering a subgraph into the closed body of an if or a loop.
#ifndef TN_LOWER_BODY_H
#define TN_LOWER_BODY_H

#include "lower/scope.h"

// The values that a node passes to its bodies. What a subgraph reads from around it is added at the
// end, unless it is known and so needs no passing. All zero is an empty list.
typedef struct tn_arguments {
    tn_value **values;
    size_t count, capacity;
    tn_table by_name; // the position of each captured value
} tn_arguments;

void tn_arguments_add(tn_graph *graph, tn_arguments *arguments, tn_value *value);
void tn_arguments_capture(tn_lowering *op, tn_arguments *arguments, const tn_onnx_graph *source);
void tn_arguments_release(tn_arguments *arguments);

// Adds inputs to `body` for the arguments that it has none for yet.
void tn_body_take_rest(tn_graph *body, const tn_arguments *arguments);

// Lowers `source` into `body`, on `inputs`, and finds all its outputs. False if the node has
// stopped; it is deferred if anything in the subgraph is.
bool tn_body_lower(tn_lowering *op, tn_graph *body, const tn_arguments *arguments,
                   const tn_onnx_graph *source, tn_value *const *inputs, tn_value **outputs);

// The subgraph in a required attribute; null if the node has stopped.
const tn_onnx_graph *tn_attribute_graph(tn_lowering *op, const char *name);

#endif
