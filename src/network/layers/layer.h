// Writing one call of the layer API as ONNX nodes.
//
// Failure is sticky, so a layer reads as an expression: each call gives the name of what it added.
#ifndef TN_NETWORK_LAYERS_LAYER_H
#define TN_NETWORK_LAYERS_LAYER_H

#include "network/construct.h"
#include "tenon/layer.h"

typedef struct tn_layer_draft {
    tn_network *network;
    const char *result; // the name that the caller asked for
    tn_status status;
    unsigned serial; // of the names made up for steps on the way
} tn_layer_draft;

typedef struct tn_layer_step {
    const char *op_type;
    const char *inputs[6];
    size_t required;                 // how many of the inputs may not be null
    tn_node_attribute attributes[8]; // those with no name are skipped
    const char *more_outputs[2];
} tn_layer_step;

tn_layer_draft tn_layer_begin(tn_network *network, const char *result);

// Adds a step on the way, and gives the name of its output.
const char *tn_layer_add(tn_layer_draft *layer, tn_layer_step step);
// Adds the step that gives the result, and returns the layer's status.
tn_status tn_layer_end(tn_layer_draft *layer, tn_layer_step step);
// A whole layer of one step.
tn_status tn_layer_of(tn_network *network, const char *result, tn_layer_step step);
// A whole layer of one node with any number of inputs and outputs.
tn_status tn_layer_of_node(tn_network *network, tn_node_info node);
// The same with one output and one attribute.
tn_status tn_layer_of_list(tn_network *network, const char *result, const char *op_type,
                           const char *const *inputs, size_t count, tn_node_attribute attribute);

// Constants: any tensor; a scalar of the type of `like`; and the axes whose bits are set.
const char *tn_layer_constant(tn_layer_draft *layer, tn_dtype dtype, tn_shape shape,
                              const void *data);
const char *tn_layer_number(tn_layer_draft *layer, float number, const char *like);
const char *tn_layer_axes(tn_layer_draft *layer, uint32_t axes);

// An item of a table that a public enumeration indexes. One that is not there fails the layer.
const char *tn_layer_pick(tn_layer_draft *layer, const char *const *items, size_t count,
                          int32_t index, const char *what);
#define TN_LAYER_PICK(layer, items, index, what)                                                   \
    tn_layer_pick(layer, items, TN_COUNT_OF(items), index, what)

// clang-format off
#define TN_STEP(op, ...) ((tn_layer_step){.op_type = (op), .inputs = __VA_ARGS__})
#define TN_INT(name, value) {name, TN_ATTRIBUTE_INT, &(int64_t){value}, 1}
#define TN_FLOAT(name, value) {name, TN_ATTRIBUTE_FLOAT, &(float){value}, 1}
#define TN_TEXT(name, value) {name, TN_ATTRIBUTE_STRING, value, 1}
#define TN_INTS(name, items, count) {name, TN_ATTRIBUTE_INTS, items, count}
// clang-format on

#endif
