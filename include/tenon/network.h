/// A network: a model as its author gave it. tenon.h has the rules for every call.
#ifndef TENON_NETWORK_H
#define TENON_NETWORK_H

#include "tenon/tensor.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_network tn_network;

/// Reads an ONNX file; free the network with tn_network_destroy. Weights are mapped, so leave the
/// file as it is until then. Thread-safe. Fails with TN_IO_ERROR, TN_INVALID_MODEL or
/// TN_LIMIT_EXCEEDED; an unsupported operator is found only by tn_network_unsupported or a build.
TN_API tn_status tn_network_load(const char *path, tn_network **out);

/// As tn_network_load, from bytes that are copied, so the caller may wipe them afterwards. External
/// weights are read from under `folder`, and refused if that is null.
TN_API tn_status tn_network_load_memory(const void *bytes, size_t size, const char *folder,
                                        tn_network **out);

/// Writes the network as one ONNX file with its weights inside, whole or not at all. Fails with
/// TN_IO_ERROR, or with TN_LIMIT_EXCEEDED past the format's 2 GB.
TN_API tn_status tn_network_save(const tn_network *network, const char *path);

/// Frees the network. Plans that were built from it stay valid.
TN_API void tn_network_destroy(tn_network *network);

/// How many inputs must be fed; weights that the file also lists as inputs are not counted.
TN_API size_t tn_network_input_count(const tn_network *network);

/// How many outputs the network has.
TN_API size_t tn_network_output_count(const tn_network *network);

/// Describes an input as the model declares it. Fails on an index out of range.
TN_API tn_status tn_network_input(const tn_network *network, size_t index, tn_tensor_info *info);

/// Describes an output as the model declares it. Fails on an index out of range.
TN_API tn_status tn_network_output(const tn_network *network, size_t index, tn_tensor_info *info);

/// How many key and value pairs the model's metadata has.
TN_API size_t tn_network_metadata_count(const tn_network *network);

/// One pair, which the network owns. Fails on an index out of range.
TN_API tn_status tn_network_metadata(const tn_network *network, size_t index, const char **key,
                                     const char **value);

/// What a model's file says of itself. The network owns the strings, which are empty if absent.
typedef struct tn_network_origin {
    uint32_t struct_size;
    const char *producer; ///< The program that wrote it.
    const char *domain;   ///< The namespace of the model, such as "org.example".
    const char *description;
    const char *graph_name, *graph_description;
    int64_t version; ///< The author's own number for the model; 0 if absent.
} tn_network_origin;

/// Fills in the caller's struct. A saved network and a plan keep only the graph's name. Fails on a
/// null.
TN_API tn_status tn_network_get_origin(const tn_network *network, tn_network_origin *origin);

typedef struct tn_operator_use {
    uint32_t struct_size;
    int32_t opset;      ///< The version of its domain that the model imports.
    const char *domain; ///< Empty for ONNX's own.
    const char *name;
    uint64_t count; ///< Of nodes, those in subgraphs included.
} tn_operator_use;

/// How many different operators the network uses.
TN_API size_t tn_network_operator_count(const tn_network *network);

/// One of them, in order of domain and name. The network owns the strings. Fails on an index out of
/// range.
TN_API tn_status tn_network_operator(const tn_network *network, size_t index, tn_operator_use *use);

/// Calls `report`, on this thread, once for each operator, opset or type in the network that Tenon
/// does not support. The text is valid during the call only. Finding some is not a failure.
TN_API tn_status tn_network_unsupported(const tn_network *network,
                                        void (*report)(void *user, const char *problem),
                                        void *user);

typedef struct tn_operator_support {
    uint32_t struct_size;
    int32_t first_opset, last_opset; ///< The versions of its domain that it is supported at.
    const char *domain;              ///< Empty for ONNX's own.
    const char *name;
} tn_operator_support;

/// How many entries the list of supported operators has. Thread-safe.
TN_API size_t tn_supported_operator_count(void);

/// One entry, whose strings are static. They are in no order, and an operator has several if its
/// inputs changed. Thread-safe. Fails on an index out of range.
TN_API tn_status tn_supported_operator(size_t index, tn_operator_support *support);

/// Reads a file that holds one ONNX TensorProto, as ONNX's test folders do. Free the tensor with
/// tn_tensor_file_free. Thread-safe. Fails with TN_IO_ERROR, TN_INVALID_MODEL or TN_UNSUPPORTED.
TN_API tn_status tn_tensor_file_load(const char *path, tn_host_tensor **out);

/// Frees a tensor from tn_tensor_file_load, with its name and data.
TN_API void tn_tensor_file_free(tn_host_tensor *tensor);

/// Writes an ONNX TensorProto, whole or not at all. Thread-safe. Fails with TN_IO_ERROR.
TN_API tn_status tn_tensor_file_save(const char *path, const tn_host_tensor *tensor);

#ifdef __cplusplus
}
#endif
#endif
