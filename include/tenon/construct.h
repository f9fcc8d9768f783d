/// Making a network by hand, or adding to one that was loaded. tenon.h has the rules for every
/// call.
///
/// A network is an ONNX graph, and a tensor is known by its name. A name is defined once, by an
/// input, by weights or by a node, and before anything reads it; a call that breaks this rule fails
/// with TN_INVALID_ARGUMENT. Shapes and types are checked by tn_network_tensor and by a build.
#ifndef TENON_CONSTRUCT_H
#define TENON_CONSTRUCT_H

#include "tenon/network.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes an empty network whose nodes have the meanings of ONNX's `opset`; 0 stands for 24. Free it
/// with tn_network_destroy. Thread-safe. Fails with TN_UNSUPPORTED for an opset outside 7 to 26.
TN_API tn_status tn_network_create(int32_t opset, tn_network **out);

/// Makes an empty subgraph, such as the body of a loop, which may read what `parent` has defined.
/// Fill it with the calls here, pass it to one node of `parent`, and free it with
/// tn_network_destroy. A call on it needs `parent` to itself too. Fails with TN_LIMIT_EXCEEDED past
/// 32 levels.
TN_API tn_status tn_network_create_subgraph(tn_network *parent, tn_network **out);

/// Adds an input with the name, type, shape and dimension names in `info`.
TN_API tn_status tn_network_add_input(tn_network *network, const tn_tensor_info *info);

/// Adds a constant tensor, whose data is copied.
TN_API tn_status tn_network_add_weights(tn_network *network, const tn_host_tensor *weights);

/// Describes any tensor that the network defines, as its nodes make it. This checks the whole
/// network, so it takes time in proportion, and fails as a build would. It fails with
/// TN_INVALID_STATE in a subgraph, and where the rank depends on data.
TN_API tn_status tn_network_tensor(const tn_network *network, const char *name,
                                   tn_tensor_info *info);

/// Makes a tensor the next output, declared as tn_network_tensor finds it or, where that cannot be
/// known yet, with no type. Fails with TN_INVALID_MODEL if a node's inputs do not fit it.
TN_API tn_status tn_network_mark_output(tn_network *network, const char *name);

/// Makes a tensor the next output, declared as `info` says and with no check of the nodes.
TN_API tn_status tn_network_add_output(tn_network *network, const tn_tensor_info *info);

/// Sets a key of the model's metadata, replacing the value that it had.
TN_API tn_status tn_network_set_metadata(tn_network *network, const char *key, const char *value);

/// What an attribute holds. The numbers are ONNX's.
typedef int32_t tn_attribute_kind;
enum {
    TN_ATTRIBUTE_FLOAT = 1,   ///< `value` points to a float.
    TN_ATTRIBUTE_INT = 2,     ///< To an int64_t.
    TN_ATTRIBUTE_STRING = 3,  ///< It is a string.
    TN_ATTRIBUTE_TENSOR = 4,  ///< It points to a tn_host_tensor.
    TN_ATTRIBUTE_GRAPH = 5,   ///< It is a subgraph, which takes no more changes afterwards.
    TN_ATTRIBUTE_FLOATS = 6,  ///< It points to `count` floats.
    TN_ATTRIBUTE_INTS = 7,    ///< To `count` int64_t.
    TN_ATTRIBUTE_STRINGS = 8, ///< To `count` strings.
};

/// Fixed for good: a new sort of attribute is a new `kind`.
typedef struct tn_node_attribute {
    const char *name;
    tn_attribute_kind kind;
    const void *value;
    size_t count; ///< Of a list's items.
} tn_node_attribute;

typedef struct tn_node_info {
    uint32_t struct_size;
    int32_t domain_version; ///< For the first node of a domain other than ONNX's; 0 stands for 1.
    const char *domain;     ///< Null for ONNX's own.
    const char *op_type;    ///< Such as "Conv".
    const char *name;       ///< For messages and profiles; if null, that of its first output.
    const char *const *inputs; ///< An optional one that is left out is null.
    size_t input_count;
    const char *const *outputs; ///< The names to define; one that is not wanted is null.
    size_t output_count;
    const tn_node_attribute *attributes;
    size_t attribute_count;
} tn_node_info;

/// Adds any ONNX node, a plugin's too. All that `node` points to is copied.
TN_API tn_status tn_network_add_node(tn_network *network, const tn_node_info *node);

#ifdef __cplusplus
}
#endif
#endif
