// What the lowering of one ONNX operator sees, and how a family of operators is listed.
//
// Failure is sticky, as in ir/graph.h: after a refusal the calls here return harmless values, so a
// lowering reads as straight code. It must return early only where going on would index out of
// range. The driver puts the node's name before every message.
#ifndef TN_LOWER_OPERATOR_H
#define TN_LOWER_OPERATOR_H

#include "ir/build.h"
#include "network/network.h"

typedef struct tn_lowering {
    tn_graph *graph;
    const tn_onnx_node *node; // read its attributes by the calls below, which follow references
    int opset;                // the version of the node's domain that the model imports
    int variant;              // from the operator's row

    // Inputs that the row requires are present. An optional one that was left out is null, and both
    // arrays have room for as many as the row allows.
    tn_value **inputs;
    size_t input_count;
    tn_value **outputs; // to be set: at least those that tn_wants_output asks for
    size_t output_count;

    struct tn_scope *scope; // the driver's
    bool deferred;
} tn_lowering;

// ---- The table of operators ----

enum { TN_VARIADIC = INT32_MAX };

// For example: {"Conv", lower_conv, .since = 1, .inputs = {2, 3}}. An operator may have several
// rows whose opsets do not overlap.
typedef struct tn_operator {
    const char *name;
    void (*lower)(tn_lowering *op);
    int since, until; // the first and the last opset; `until` is 0 if the operator is current
    struct {
        int least, most; // of TN_VARIADIC ones, none may be left out unless `least` is 0
    } inputs;
    int outputs;         // the most; 0 stands for 1
    int variant;         // lets one function serve several rows
    bool takes_sequence; // as its first input; see operators/sequence.c
} tn_operator;

typedef struct tn_family {
    const char *domain;
    const tn_operator *operators;
    size_t count;
} tn_family;

// Ends a family's file. Its name also goes in families.inc.
#define TN_DEFINE_FAMILY(name, domain, operators)                                                  \
    const tn_family tn_family_##name = {domain, operators, TN_COUNT_OF(operators)}

// Lowers ONNX's operator `name`, as the latest opset has it, on other inputs but with this node's
// attributes. It must need no known input. The first gives its first output; the second gives all
// those that it always has, or null if the node has stopped.
tn_value *tn_lower_as(tn_lowering *op, const char *name, tn_value *const *inputs, size_t count);
tn_value **tn_lower_all_as(tn_lowering *op, const char *name, tn_value *const *inputs,
                           size_t count);

// ---- Refusals ----

// The node breaks the specification; or it is valid, but not something that Tenon does.
#define tn_invalid(op, ...) ((void)tn_reject((op)->graph, TN_INVALID_MODEL, __VA_ARGS__))
#define tn_unsupported(op, ...) ((void)tn_reject((op)->graph, TN_UNSUPPORTED, __VA_ARGS__))

// Whether the node has failed or been deferred.
bool tn_stopped(const tn_lowering *op);

// Each refuses the node unless the condition holds, and returns whether to go on.
bool tn_expect_rank(tn_lowering *op, size_t input, int least, int most);
bool tn_expect_float(tn_lowering *op, size_t input);
// For a result, whose rank is limited to TN_MAX_RANK.
bool tn_expect_result_rank(tn_lowering *op, int64_t rank);

bool tn_wants_output(const tn_lowering *op, size_t output);

// ---- Attributes. One of the wrong kind refuses the node ----

typedef struct tn_ints {
    const int64_t *items;
    size_t count;
    bool present; // tells an empty list from an absent one
} tn_ints;

bool tn_has_attribute(tn_lowering *op, const char *name);
// Refuses the node if the attribute is absent, and returns whether to go on.
bool tn_expect_attribute(tn_lowering *op, const char *name);
// Null if absent. Lists of floats and of strings, tensors and graphs are read from here.
const tn_onnx_attribute *tn_attribute(tn_lowering *op, const char *name, tn_attribute_kind kind);

int64_t tn_attribute_int(tn_lowering *op, const char *name, int64_t fallback);
float tn_attribute_float(tn_lowering *op, const char *name, float fallback);
const char *tn_attribute_string(tn_lowering *op, const char *name, const char *fallback);
tn_ints tn_attribute_ints(tn_lowering *op, const char *name);
// The position of a string among `choices`, which end in null. The first is the default.
int tn_attribute_choice(tn_lowering *op, const char *name, const char *const *choices);
// An element type; one that Tenon lacks is refused by name.
tn_dtype tn_attribute_dtype(tn_lowering *op, const char *name, tn_dtype fallback);

// ---- Inputs that must be known while building ----
//
// Use these only for what the IR holds constant, such as axes. If the input is computed at run time
// they defer the node (see lower.h): tn_stopped becomes true, and the lowering should return.
// Lengths and counts need no deferral: see tn_elements.

// Null if the input is absent, or if the node has stopped.
const tn_tensor *tn_known_input(tn_lowering *op, size_t input);
// The same for a value that the lowering has derived, such as a length. Once for each node.
const tn_tensor *tn_known_value(tn_lowering *op, tn_value *value);
// False inside the body of a loop, where only values from outside it can be waited for.
bool tn_can_defer(const tn_lowering *op);
// An integer input's elements, in row-major order.
tn_ints tn_known_ints(tn_lowering *op, size_t input);
// An input of one element.
int64_t tn_known_int(tn_lowering *op, size_t input, int64_t fallback);
double tn_known_float(tn_lowering *op, size_t input, double fallback);
// A list that was the attribute `name` until opset `moved` made it an input.
tn_ints tn_moved_ints(tn_lowering *op, const char *name, int moved, size_t input);

// ---- Inputs that may be known only at run time ----

// An integer input's elements as INT64 dimensions, at most `capacity`; returns their count, which
// is 0 if the input is absent. Defers the node if even the count is unknown.
size_t tn_input_dims(tn_lowering *op, size_t input, tn_dim *dims, size_t capacity);
// The same for an input of any type, cast to the computed type `dtype`.
size_t tn_input_elements(tn_lowering *op, size_t input, tn_dtype dtype, tn_dim *elements,
                         size_t capacity);
// The same for a list that was the attribute `name` until opset `moved` made it an input.
size_t tn_moved_dims(tn_lowering *op, const char *name, int moved, size_t input, tn_dim *dims,
                     size_t capacity);
// An input that lists one number for each axis, as the rank and the dimensions of `shape`. Returns
// whether to go on.
bool tn_input_shape(tn_lowering *op, size_t input, tn_type *shape);
// An integer input of one element.
tn_dim tn_input_dim(tn_lowering *op, size_t input, int64_t fallback);

// ---- Axes. One that is out of range or repeated refuses the node, and reads as 0 ----

// Counts a negative axis from the end.
int tn_axis(tn_lowering *op, int64_t axis, int rank);
int tn_attribute_axis(tn_lowering *op, const char *name, int64_t fallback, int rank);
// Bit i of the result: axis i is listed.
uint32_t tn_axis_set(tn_lowering *op, tn_ints axes, int rank);
// Fills `list` with those listed, in order, or with all if there is no list. Returns their count.
size_t tn_axis_list(tn_lowering *op, tn_ints axes, int rank, int list[TN_MAX_RANK]);

// The axes `begin` to `end - 1`, as bits.
static inline uint32_t tn_axis_range(int begin, int end) {
    return begin < end ? (1U << end) - (1U << begin) : 0;
}

#endif
