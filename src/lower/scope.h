// Walking ONNX's graphs: what the driver shares with the operators that hold subgraphs.
#ifndef TN_LOWER_SCOPE_H
#define TN_LOWER_SCOPE_H

#include "lower/catalogue.h"

// One call of tn_lower.
typedef struct tn_lowerer {
    const tn_lower_options *options;
    tn_module *module;
    tn_catalogue catalogue;
    size_t nodes_left; // that may still be lowered

    tn_table given;
    TN_LIST(tn_value *) lacking; // what deferred nodes wait for
    TN_LIST(const char *) lacking_names;
    tn_table lacking_by_name;
    tn_value pending; // stands for whatever depends on a deferred node
} tn_lowerer;

// The names of one ONNX graph. A function's body and a known branch have their own scope but share
// their caller's IR graph.
typedef struct tn_scope {
    tn_lowerer *lowerer;
    tn_graph *graph;
    tn_table values;
    const struct tn_scope *parent; // holds the names that this scope lacks; null for a function
    const char *prefix;            // makes its names unique in the model
    int depth;

    const tn_onnx_opsets *opsets;
    const tn_onnx_function *function; // the one that this scope lies in, or null
    const tn_lowering *call;          // of that function
} tn_scope;

static inline void tn_keep_status(tn_graph *graph, tn_status status) {
    if (status != TN_OK) tn_graph_fail(graph, status);
}

// A scope inside that of `op`, whose nodes go to `graph`. Close it whatever happens.
tn_scope tn_scope_open(const tn_lowering *op, tn_graph *graph);
void tn_scope_close(tn_scope *scope);

// What sets `name` apart from the same name in other scopes. It lives as long as the module.
const char *tn_scope_full_name(const tn_scope *scope, const char *name);

// Gives `name` to a value or, if its contents were given, to those.
void tn_scope_bind(tn_scope *scope, const char *name, tn_value *value);
// Null for "" and for an optional input that a function was not passed.
tn_value *tn_scope_find(const tn_scope *scope, const char *name);

// Lowers the weights and the nodes of `source`, whose inputs are bound already.
void tn_scope_lower(tn_scope *scope, const tn_onnx_graph *source, const tn_progress *progress);
// Finds the first `count` outputs of `source`. False if any is pending, or after a failure.
bool tn_scope_outputs(tn_scope *scope, const tn_onnx_graph *source, tn_value **outputs,
                      size_t count);

// A sequence passes among names as a value with no element type, and may never reach the IR.
static inline bool tn_is_sequence(const tn_value *value) {
    return value->type.dtype == TN_DTYPE_NONE;
}
// Fails the graph if any of the values, which may be null, is a sequence.
void tn_refuse_sequences(tn_graph *graph, tn_value *const *values, size_t count);

// Defers the node until the contents of an input are given.
void tn_defer(tn_lowering *op, size_t input);

// A constant that borrows an ONNX tensor's data.
tn_value *tn_lower_tensor(tn_graph *graph, const tn_onnx_tensor *tensor);

// Adds the network's inputs to the main graph, and binds them.
void tn_lower_inputs(tn_scope *scope);

#endif
