/// Plugins: operators of your own, found by ONNX domain and name. tenon.h has the rules for every
/// call.
///
/// The registry belongs to the process. A plan names its plugins and stores their nodes'
/// attributes, so register them before loading it too. Their functions may be called from many
/// threads at once, and fail with `return tn_set_last_error(status, "why")`.
#ifndef TENON_PLUGIN_H
#define TENON_PLUGIN_H

#include "tenon/device.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t tn_field_kind;
enum { TN_FIELD_FLOATS = 0, TN_FIELD_INTEGERS = 1, TN_FIELD_TEXT = 2 };

/// One of a node's attributes. A single number is a list of one. Fixed for good: a new sort of
/// attribute is a new `kind`, so check that before reading `data`.
typedef struct tn_field {
    const char *name;
    tn_field_kind kind;
    const void *data; ///< float, int64_t, or char followed by a zero byte.
    size_t count;
} tn_field;

/// A length that may depend on input shapes. It is valid during the shape rule that was given it.
typedef struct tn_length tn_length;

/// Fixed for good: more about each tensor would be another array in tn_plugin_signature.
typedef struct tn_plugin_type {
    tn_dtype dtype;
    int32_t rank;
    const tn_length *dims[TN_MAX_RANK];
} tn_plugin_type;

/// What a shape rule is given, and fills in.
typedef struct tn_plugin_signature {
    uint32_t struct_size;
    const tn_field *fields;
    size_t field_count;
    const tn_plugin_type *inputs;
    size_t input_count;
    tn_plugin_type *outputs; ///< To be filled in.
    size_t output_count;
    const tn_length *workspace; ///< May be set, to the bytes of temporary memory that a call needs.
} tn_plugin_signature;

/// A constant length, for use inside the shape rule. Null if `signature` is.
TN_API const tn_length *tn_length_of(tn_plugin_signature *signature, int64_t value);

typedef int32_t tn_length_operation;
enum {
    TN_LENGTH_ADD = 0,
    TN_LENGTH_SUBTRACT = 1,
    TN_LENGTH_MULTIPLY = 2,
    TN_LENGTH_FLOOR_DIVIDE = 3,
    TN_LENGTH_CEIL_DIVIDE = 4,
    TN_LENGTH_MIN = 5,
    TN_LENGTH_MAX = 6,
};

/// Combines two lengths of one shape rule. Null if one is, or if the operation is unknown.
TN_API const tn_length *tn_length_apply(tn_length_operation operation, const tn_length *a,
                                        const tn_length *b);

/// The length if it is constant, and otherwise -1.
TN_API int64_t tn_length_value(const tn_length *length);

/// Dense, in row-major order. An input must not be written. Fixed for good: more about each tensor
/// would be another array in tn_plugin_call.
typedef struct tn_plugin_tensor {
    tn_dtype dtype;
    tn_shape shape;
    void *data;
} tn_plugin_tensor;

/// One run of a node. Everything in it is the library's, and valid during the call only.
typedef struct tn_plugin_call {
    uint32_t struct_size;
    const tn_field *fields;
    size_t field_count;
    const tn_plugin_tensor *inputs;
    size_t input_count;
    const tn_plugin_tensor *outputs;
    size_t output_count;
    void *workspace;
    tn_device *device;
    tn_stream *stream;
} tn_plugin_call;

typedef struct tn_plugin {
    uint32_t struct_size;
    uint32_t version; ///< A plan loads only with the version that it was built with.
    const char *domain, *name;
    void *user;

    /// The shape rule. It runs while building, and may refuse the node.
    tn_status (*infer)(void *user, tn_plugin_signature *signature);

    /// Computes the outputs in host memory before it returns. May be null for a GPU-only plugin.
    tn_status (*run_cpu)(void *user, const tn_plugin_call *call);

    /// Queues the work on `call->stream`. If it is null, a GPU falls back to `run_cpu`, with a
    /// warning.
    tn_status (*launch_cuda)(void *user, const tn_plugin_call *call);
} tn_plugin;

/// Registers a copy of `plugin` for the life of the process, so `user` must live as long. An
/// operator of Tenon's own takes precedence. Thread-safe. Fails if it lacks a name, a shape rule or
/// any way to run, or with TN_INVALID_STATE if another plugin has that domain and name.
TN_API tn_status tn_plugin_register(const tn_plugin *plugin);

/// Loads a shared library, which stays loaded, and calls the `tn_status
/// tenon_register_plugins(void)` that it exports. Thread-safe. Fails with TN_IO_ERROR, or as that
/// function does.
TN_API tn_status tn_plugin_load_library(const char *path);

/// The field of that name among `count`, or null. Thread-safe.
TN_API const tn_field *tn_field_find(const tn_field *fields, size_t count, const char *name);

#ifdef __cplusplus
}
#endif
#endif
