// The network as the user gave it: ONNX's graphs, nodes and tensors, with the names that they had.
//
// Everything lives in the network's arena or in memory that it holds. Strings are never null; an
// absent name is "". Type numbers are ONNX's and may be ones that Tenon does not support.
#ifndef TN_NETWORK_NETWORK_H
#define TN_NETWORK_NETWORK_H

#include <stdatomic.h>

#include "base/arena.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/relief.h"
#include "base/table.h"
#include "tenon/construct.h"

enum {
    TN_MAX_NODES = 1000000, // unless TENON_MAX_NODES says otherwise
    TN_MAX_NESTING = 32,    // of subgraphs, and of function calls
    TN_LATEST_OPSET = 26,   // of ONNX's own domain
    TN_MAX_OPERATOR_KINDS = 20000,
};

// An array in the arena, which TN_NETWORK_APPEND grows.
#define TN_ARRAY(type) TN_LIST(type)

typedef struct tn_bytes {
    const void *data;
    size_t size;
} tn_bytes;

typedef struct tn_onnx_tensor {
    const char *name;
    tn_dtype dtype;
    tn_shape shape;
    // Dense, little-endian and perhaps unaligned. For an unsupported type: the whole TensorProto.
    tn_bytes bytes;
} tn_onnx_tensor;

// An input or an output, as declared.
typedef struct tn_onnx_port {
    const char *name;
    tn_dtype dtype;                     // TN_DTYPE_NONE if not declared
    tn_shape shape;                     // -1 where unknown
    const char *dim_names[TN_MAX_RANK]; // null where there is none
    int other_kind;                     // 0 for a tensor; else see tn_port_kind_name
} tn_onnx_port;

typedef struct tn_onnx_graph tn_onnx_graph;

// A single number or string is a list of one. An attribute of a kind that is not listed has no
// value.
typedef struct tn_onnx_attribute {
    const char *name;
    const char *reference; // in a function: the caller's attribute that this stands for, or null
    tn_attribute_kind kind;
    TN_ARRAY(float) floats;
    TN_ARRAY(int64_t) ints;
    TN_ARRAY(tn_bytes) strings; // each is followed by a zero byte
    tn_onnx_tensor *tensor;
    tn_onnx_graph *graph;
} tn_onnx_attribute;

typedef TN_ARRAY(const char *) tn_names;
typedef TN_ARRAY(tn_onnx_attribute) tn_onnx_attributes;
typedef TN_ARRAY(tn_onnx_port) tn_onnx_ports;

typedef struct tn_onnx_node {
    const char *name, *op_type;
    const char *domain;   // "" for ONNX's own, however the file spells it
    const char *overload; // of a function
    tn_names inputs, outputs;
    tn_onnx_attributes attributes;
} tn_onnx_node;

struct tn_onnx_graph {
    const char *name;
    const char *description;      // or null
    TN_ARRAY(tn_onnx_node) nodes; // in an order in which they can run
    TN_ARRAY(tn_onnx_tensor) weights;
    tn_onnx_ports inputs; // without those that are also weights
    tn_onnx_ports outputs;
    tn_names captures; // what it and its subgraphs read from the graphs around it
};

typedef struct tn_onnx_opset {
    const char *domain;
    int64_t version;
} tn_onnx_opset;
typedef TN_ARRAY(tn_onnx_opset) tn_onnx_opsets;

typedef struct tn_onnx_function {
    const char *name, *domain, *overload;
    tn_onnx_graph body; // its ports have only names
    tn_onnx_opsets opsets;
    tn_names attribute_names;
    tn_onnx_attributes defaults;
} tn_onnx_function;

typedef struct tn_onnx_pair {
    const char *key, *value;
} tn_onnx_pair;

// Memory that weights lie in, to be given back when the network dies. `release` may be null.
typedef struct tn_holding {
    void (*release)(void *owner);
    void *owner;
} tn_holding;

struct tn_network {
    int64_t ir_version, model_version;
    const char *producer, *domain, *description; // or null
    tn_onnx_opsets opsets;
    tn_onnx_graph graph;
    TN_ARRAY(tn_onnx_function) functions;
    TN_ARRAY(tn_onnx_pair) metadata;
    TN_ARRAY(tn_operator_use) operators; // in order of domain and name

    // For construction by hand. A subgraph keeps what it holds in the arena of its outermost
    // parent.
    tn_table names; // all that its graph defines; filled on first use
    tn_network *parent;
    bool is_attached; // to a node of its parent

    atomic_size_t references;
    tn_arena arena;
    TN_LIST(tn_holding) holdings;
};

// An empty network with one reference, which tn_network_destroy drops.
tn_status tn_network_new(tn_network **out);
// Takes the weights that are mapped from files out of resident memory, until they are next read.
void tn_network_drop_pages(const tn_network *network);
tn_relief tn_network_relief(const tn_network *network);
// Adds a reference and returns the network. Thread-safe.
tn_network *tn_network_retain(const tn_network *network);

// Takes over `holding`. It is released at once on failure, or if `network` is null.
tn_status tn_network_hold(tn_network *network, tn_holding holding);

// Adds a zeroed item to a TN_ARRAY and yields its address, or null when memory runs out.
#define TN_NETWORK_APPEND(network, array)                                                          \
    ((__typeof__((array)->items))tn_arena_append(&(network)->arena, (void *)&(array)->items,       \
                                                 &(array)->count, &(array)->capacity,              \
                                                 sizeof *(array)->items))
void *tn_arena_append(tn_arena *arena, void *items, size_t *count, size_t *capacity,
                      size_t item_size);

// These keep `operators` true: the first counts every node, the second one more of the main graph.
tn_status tn_network_count_operators(tn_network *network);
tn_status tn_network_count_node(tn_network *network, const tn_onnx_node *node);

// Reads an ONNX model whose weights stay in `bytes`. The network takes over `holding`, even on
// failure. External weights are read from under `folder`, and refused if that is null.
tn_status tn_network_decode(tn_bytes bytes, tn_holding holding, const char *folder,
                            tn_network **out);

// Writes the network, in pieces, as one ONNX model with every weight inside it. Equal networks give
// equal bytes. The result may pass the 2 GB that other readers take; tn_network_decode reads it.
typedef tn_status tn_write_bytes(void *sink, const void *bytes, size_t size);
tn_status tn_network_encode(const tn_network *network, tn_write_bytes *write, void *sink);
tn_status tn_network_encoded_size(const tn_network *network, size_t *size);

// Puts the nodes in an order in which they can run, keeping one that already is, and lists the
// captures. Subgraphs must have been ordered. Fails on a cycle and on a name defined twice.
tn_status tn_onnx_graph_order(tn_network *network, tn_onnx_graph *graph);

// Calls `visit` on every node of a graph and of its subgraphs, and stops at the first failure.
typedef tn_status tn_node_visitor(void *user, const tn_onnx_node *node,
                                  const tn_onnx_opsets *opsets);
tn_status tn_onnx_graph_visit(const tn_onnx_graph *graph, const tn_onnx_opsets *opsets,
                              tn_node_visitor *visit, void *user);

// The network's own copy of a name that its main graph defines, or null.
const char *tn_network_find_name(const tn_network *network, const char *name);

// Checks a tensor from the user, and describes it without copying.
tn_status tn_onnx_tensor_view(const tn_host_tensor *tensor, tn_onnx_tensor *out);

// The version of `domain` that is imported, or 0.
int64_t tn_opset_version(const tn_onnx_opsets *opsets, const char *domain);

// Null if there is none.
const tn_onnx_attribute *tn_find_attribute(const tn_onnx_attributes *attributes, const char *name);

// A node's own name or else, for messages, that of its first output.
const char *tn_onnx_node_name(const tn_onnx_node *node);

// ONNX's name for any of its element types, such as "string" or "float8e4m3fn".
const char *tn_onnx_type_name(tn_dtype dtype);

// Such as "sequence", for the field of a TypeProto that describes no tensor; else null.
const char *tn_port_kind_name(uint64_t field);

#endif
