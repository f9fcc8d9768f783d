// The graph of primitives. Nodes stand in an order in which they can run.
//
// Failure is sticky: the first one is kept in the module, later edits do nothing, and calls that
// make a value return a harmless stand-in. So a lowering or a rule reads as straight code, and its
// driver asks tn_graph_status once.
#ifndef TN_IR_GRAPH_H
#define TN_IR_GRAPH_H

#include "base/relief.h"
#include "ir/dim.h"
#include "ir/operation.h"

typedef struct tn_graph tn_graph;
typedef struct tn_node tn_node;
typedef struct tn_value tn_value;

typedef struct tn_type {
    tn_dtype dtype;
    int rank;
    tn_dim dims[TN_MAX_RANK];
} tn_type;

typedef enum tn_storage_kind {
    TN_STORAGE_SCRATCH,
    TN_STORAGE_INPUT,
    TN_STORAGE_OUTPUT,
    TN_STORAGE_CONSTANT, // under a view whose start or length is dynamic
} tn_storage_kind;

// A run of memory that one or more values lie in. It begins on an aligned address.
typedef struct tn_storage {
    tn_storage_kind kind;
    size_t index; // which input or output of its graph
    tn_dtype dtype;
    tn_dim count;              // of elements
    const tn_tensor *constant; // dense; the contents of a TN_STORAGE_CONSTANT
    void *mark;                // free for the use of whoever walks the graph
} tn_storage;

// Where a value lies, in elements. The stride of an axis of length 1 means nothing.
typedef struct tn_place {
    tn_storage *storage;
    tn_dim offset, strides[TN_MAX_RANK];
} tn_place;

typedef struct tn_use {
    tn_node *node;
    size_t input;
    struct tn_use *previous, *next;
} tn_use;

struct tn_value {
    tn_type type;
    const char *name;  // the model's name for it, or null
    tn_node *producer; // null for an input and for a known value
    tn_use *uses;
    size_t use_count;

    // A value may be known before it is computed, in one of two ways.
    const tn_tensor *constant; // may have any strides, and may borrow from the network
    const tn_dim *elements;    // row-major; no node reads such a value, see tn_graph_emit

    tn_place place; // set by layout, on all but constants
    void *mark;     // free for the use of whoever walks the graph
};

struct tn_node {
    tn_operation operation;
    tn_value **inputs, **outputs;
    size_t input_count, output_count;
    const tn_dim *params; // the primitive's own, then those of its expression
    size_t param_count;

    // The symbols that get their values here. Such a node ends a segment, is never removed, and no
    // node moves up past it.
    const tn_dim *binds;
    size_t bind_count;

    tn_graph *bodies[2]; // if: then, else; loop: the body
    const void *custom;  // a plugin's description, for the engine

    const char **origins; // the names of the model's nodes that this one holds
    size_t origin_count;

    bool may_round_factors; // to 16 bits; see tn_target

    tn_node *previous, *next;
    tn_use *uses; // one for each input
    bool removed;
    size_t depth; // the longest path that leads here; kept by the rewrites alone
    void *mark;   // free for the use of whoever walks the graph
};

// A condition that shapes must meet, to be tested once its symbols are bound.
typedef struct tn_check {
    tn_dim condition;
    const char *origin, *message;
    tn_dim shown[2]; // for the error to quote; may be null
    struct tn_check *next;
} tn_check;

typedef struct tn_constant_memory {
    void *data;
    size_t size;
} tn_constant_memory;

// What a graph and the bodies nested in it share.
typedef struct tn_module {
    tn_arena arena;
    tn_dims dims;
    tn_graph *main;
    const char *origin; // the model's node that new nodes come from; copied by pointer
    bool is_quantised;  // some value is dequantised from integers
    bool is_calibrated; // the builder chose to quantise, so no specification fixes the rounding

    tn_status status;
    char message[TN_MESSAGE_CAPACITY];
    tn_value stand_in;
    TN_LIST(tn_constant_memory) constants; // of folded ones
    tn_relief relief;
} tn_module;

struct tn_graph {
    tn_module *module;

    // A symbol that first appears as a dimension of an input is bound to that length on entry.
    tn_value **inputs;
    size_t input_count, input_capacity;

    tn_node *first; // the list ends in `exit`
    tn_node *exit;  // its inputs are the graph's outputs
    const char **output_names;

    tn_node *cursor; // new nodes go before this one; at first, `exit`
    tn_check *checks;
    uint32_t outer_symbols; // of a body: how many symbols there were before it
};

// The body may remove `node`, but not the one after it.
#define TN_EACH_NODE(node, graph)                                                                  \
    for (tn_node *node = (graph)->first, *node##_next = node->next; node##_next;                   \
         node = node##_next, node##_next = node->next)

#define TN_EACH_USE(use, value) for (const tn_use *use = (value)->uses; use; use = use->next)

tn_status tn_module_create(tn_module **out);
void tn_module_destroy(tn_module *module);

// A body for an if or a loop. It is closed: it reads only its own inputs and constants, though it
// may use any symbol that is bound when it runs. After a failure it is `parent` itself.
tn_graph *tn_graph_create_body(tn_graph *parent);

// TN_OK, or the first failure, whose message becomes this thread's.
tn_status tn_graph_status(tn_graph *graph);
bool tn_graph_failed(const tn_graph *graph);

// Each records a failure and returns the stand-in; tn_graph_fail takes the thread's message.
tn_value *tn_reject(tn_graph *graph, tn_status status, const char *format, ...) TN_PRINTF(3);
tn_value *tn_graph_fail(tn_graph *graph, tn_status status);
tn_value *tn_reject_rank(tn_graph *graph, int rank); // for one past the limit

// Zeroed memory that lives as long as the module. Null, with the failure recorded, if there is
// none.
void *tn_graph_alloc(tn_graph *graph, size_t count, size_t item_size);
#define TN_GRAPH_ARRAY(graph, type, count) ((type *)tn_graph_alloc(graph, count, sizeof(type)))

// A copy of such an array.
void *tn_graph_copy(tn_graph *graph, const void *items, size_t count, size_t item_size);

// Names are copied, and may be null.
tn_value *tn_graph_add_input(tn_graph *graph, const char *name, const tn_type *type);
void tn_graph_set_outputs(tn_graph *graph, tn_value *const *values, const char *const *names,
                          size_t count);

// Requires a BOOL dimension to be true: at once if it is constant, else whenever shapes are set.
// `message` is static text such as "the inner dimensions differ"; `a` and `b` may be null.
void tn_require(tn_graph *graph, tn_dim condition, const char *message, tn_dim a, tn_dim b);
// Requires a == b, and returns the simpler of the two.
tn_dim tn_require_equal(tn_graph *graph, tn_dim a, tn_dim b, const char *message);

// A node to add; the arrays are copied.
typedef struct tn_node_spec {
    tn_operation operation; // without an expression, own_inputs and result_type may be left 0
    tn_value *const *inputs;
    size_t input_count;
    const tn_dim *params;
    size_t param_count;
    const tn_type *types; // of the outputs
    size_t output_count;
} tn_node_spec;

// The operation of `spec`, with what was left 0 filled in.
tn_operation tn_spec_operation(const tn_node_spec *spec);

// Computes `spec` at the cursor and fills `outputs`. A view of a constant, and anything small whose
// inputs are known, is folded and adds no node; otherwise inputs known only as `elements` are first
// computed by nodes of their own. Returns the new node, or null if there is none.
tn_node *tn_graph_emit(tn_graph *graph, const tn_node_spec *spec, tn_value **outputs);
// The same, for one output.
tn_value *tn_graph_emit_one(tn_graph *graph, const tn_node_spec *spec);

// Computes `spec` now, if its inputs and shapes are constant and the results take no more than
// `most` elements to store; a view takes none. Returns whether it did.
bool tn_graph_fold(tn_graph *graph, const tn_node_spec *spec, int64_t most, tn_value **outputs);

// `value` itself or, if it is known only as `elements`, the result of new nodes that compute it.
tn_value *tn_graph_materialise(tn_graph *graph, tn_value *value);

// A value with no producer yet.
tn_value *tn_graph_new_value(tn_graph *graph, const tn_type *type);
// Adds the node as it stands, with no folding. Null after a failure.
tn_node *tn_graph_add_node(tn_graph *graph, const tn_node_spec *spec);

// What would make `node` again. `types` has room for its outputs.
tn_node_spec tn_node_respec(const tn_node *node, tn_type *types);

void tn_node_set_input(tn_node *node, size_t input, tn_value *value);
// Makes all that read `old` read `replacement`, which takes over its name.
void tn_value_replace(tn_value *old, tn_value *replacement);
// Unlinks a node whose outputs nothing reads.
void tn_graph_remove(tn_graph *graph, tn_node *node);
// Adds the origins of `from` to those of `node`.
void tn_node_inherit(tn_graph *graph, tn_node *node, const tn_node *from);

// The node that computes `value`, if it is that primitive; else null.
tn_node *tn_producer(const tn_value *value, tn_primitive_id primitive);
// The one node that reads `value`, however often; null if there are several or none.
tn_node *tn_sole_reader(const tn_value *value);

// The name to show for a node: its first origin, or else its primitive's.
const char *tn_node_name(const tn_node *node);

// Checks what every pass must keep true: order, use lists, types and expressions.
tn_status tn_graph_verify(tn_graph *graph);
void tn_graph_print(const tn_graph *graph, tn_buffer *out);

#endif
