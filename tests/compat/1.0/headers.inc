// This release's headers, as `make compat-fixtures` stored them. Do not edit.
#ifndef TENON_TENON_H
#define TENON_TENON_H
#ifndef TENON_BASE_H
#define TENON_BASE_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#if defined(_WIN32)
#define TN_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define TN_EXPORT __attribute__((visibility("default")))
#else
#define TN_EXPORT
#endif
#if !defined(_WIN32) || defined(TN_BUILDING_SHARED)
#define TN_API TN_EXPORT
#elif defined(TN_STATIC)
#define TN_API
#else
#define TN_API __declspec(dllimport)
#endif
#ifdef __cplusplus
extern "C" {
#endif
#define TN_VERSION_MAJOR 1
#define TN_VERSION_MINOR 0
#define TN_VERSION_PATCH 0
typedef int32_t tn_status;
enum {
    TN_OK = 0,
    TN_INTERNAL_ERROR = 1,
    TN_INVALID_ARGUMENT = 2,
    TN_INVALID_MODEL = 3,
    TN_UNSUPPORTED = 4,
    TN_OUT_OF_MEMORY = 5,
    TN_IO_ERROR = 6,
    TN_UNAVAILABLE = 7,
    TN_DEVICE_ERROR = 8,
    TN_CANCELLED = 9,
    TN_INVALID_STATE = 10,
    TN_LIMIT_EXCEEDED = 11,
    TN_MISSING_OPTION = 12,
};
typedef int32_t tn_dtype;
enum {
    TN_DTYPE_NONE = 0,
    TN_FLOAT32 = 1,
    TN_UINT8 = 2,
    TN_INT8 = 3,
    TN_UINT16 = 4,
    TN_INT16 = 5,
    TN_INT32 = 6,
    TN_INT64 = 7,
    TN_BOOL = 9,
    TN_FLOAT16 = 10,
    TN_FLOAT64 = 11,
    TN_UINT32 = 12,
    TN_UINT64 = 13,
    TN_BFLOAT16 = 16,
};
#define TN_MAX_RANK 8
typedef struct tn_shape {
    int32_t rank;
    int64_t dims[TN_MAX_RANK];
} tn_shape;
typedef int32_t tn_severity;
enum {
    TN_SEVERITY_INTERNAL_ERROR = 0,
    TN_SEVERITY_ERROR = 1,
    TN_SEVERITY_WARNING = 2,
    TN_SEVERITY_INFO = 3,
    TN_SEVERITY_VERBOSE = 4,
};
TN_API const char *tn_last_error(void);
TN_API const char *tn_status_name(tn_status status);
TN_API const char *tn_dtype_name(tn_dtype dtype);
TN_API size_t tn_dtype_size(tn_dtype dtype);
TN_API tn_status tn_convert(void *to, tn_dtype to_type, const void *from, tn_dtype from_type,
                            size_t count);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_BUILDER_H
#define TENON_BUILDER_H
#ifndef TENON_CALLBACK_H
#define TENON_CALLBACK_H
#ifndef TENON_DEVICE_H
#define TENON_DEVICE_H
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t tn_backend_kind;
enum {
    TN_BACKEND_AUTO = 0,
    TN_BACKEND_CPU = 1,
    TN_BACKEND_CUDA = 2,
    TN_BACKEND_TENSORRT = 3,
};
TN_API const char *tn_backend_name(tn_backend_kind backend);
TN_API tn_backend_kind tn_backend_resolve(tn_backend_kind backend);
typedef struct tn_device tn_device;
typedef struct tn_stream tn_stream;
typedef struct tn_event tn_event;
typedef struct tn_device_properties {
    uint32_t struct_size;
    tn_backend_kind backend;
    int32_t index;
    int32_t architecture;
    int32_t processors;
    uint64_t total_memory, free_memory;
    char name[256];
} tn_device_properties;
TN_API int32_t tn_device_count(tn_backend_kind backend);
TN_API tn_status tn_device_open(tn_backend_kind backend, int32_t index, tn_device **out);
TN_API void tn_device_destroy(tn_device *device);
TN_API tn_status tn_device_get_properties(const tn_device *device,
                                          tn_device_properties *properties);
TN_API bool tn_device_is_lost(const tn_device *device);
typedef int32_t tn_memory_kind;
enum {
    TN_MEMORY_DEVICE = 0,
    TN_MEMORY_PINNED = 1,
};
TN_API tn_status tn_device_allocate(tn_device *device, tn_memory_kind kind, size_t size,
                                    void **out);
TN_API void tn_device_free(tn_device *device, tn_memory_kind kind, void *memory);
TN_API tn_status tn_device_copy(tn_device *device, void *to, const void *from, size_t size,
                                tn_stream *stream);
TN_API tn_status tn_device_synchronize(tn_device *device, tn_stream *stream);
TN_API tn_status tn_stream_create(tn_device *device, tn_stream **out);
TN_API tn_status tn_stream_adopt(tn_device *device, void *native, tn_stream **out);
TN_API void *tn_stream_native(const tn_stream *stream);
TN_API void tn_stream_destroy(tn_stream *stream);
TN_API tn_status tn_event_create(tn_device *device, tn_event **out);
TN_API void tn_event_destroy(tn_event *event);
TN_API tn_status tn_event_record(tn_event *event, tn_stream *stream);
TN_API tn_status tn_stream_wait(tn_stream *stream, tn_event *event);
TN_API tn_status tn_event_synchronize(tn_event *event);
TN_API tn_status tn_event_elapsed(tn_event *start, tn_event *end, float *milliseconds);
#ifdef __cplusplus
}
#endif
#endif
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_callback tn_callback;
typedef tn_status (*tn_log_handler)(void *user, tn_severity severity, const char *message,
                                    size_t length);
TN_API tn_status tn_logger_create(tn_log_handler handler, void *user, tn_callback **out);
TN_API tn_status tn_logger_set_threshold(tn_callback *logger, tn_severity threshold);
typedef tn_status (*tn_profile_handler)(void *user, const char *layer, size_t length,
                                        float milliseconds);
TN_API tn_status tn_profiler_create(tn_profile_handler handler, void *user, tn_callback **out);
typedef int32_t tn_progress_kind;
enum { TN_PHASE_START = 0, TN_STEP_COMPLETE = 1, TN_PHASE_FINISH = 2 };
typedef struct tn_progress_event {
    uint32_t struct_size;
    tn_progress_kind kind;
    const char *phase;
    size_t phase_length;
    const char *parent;
    size_t parent_length;
    int32_t step;
    int32_t step_count;
} tn_progress_event;
typedef tn_status (*tn_progress_handler)(void *user, const tn_progress_event *event, bool *cancel);
TN_API tn_status tn_monitor_create(tn_progress_handler handler, void *user, tn_callback **out);
typedef struct tn_allocator_handlers {
    uint32_t struct_size;
    tn_status (*allocate)(void *user, size_t size, size_t alignment, void **memory);
    tn_status (*deallocate)(void *user, void *memory);
} tn_allocator_handlers;
TN_API tn_status tn_allocator_create(const tn_allocator_handlers *handlers, void *user,
                                     tn_callback **out);
typedef struct tn_output_request {
    uint32_t struct_size;
    const char *name;
    void *current;
    size_t size;
    size_t alignment;
    tn_stream *stream;
} tn_output_request;
typedef struct tn_output_handlers {
    uint32_t struct_size;
    tn_status (*reallocate)(void *user, const tn_output_request *request, void **memory);
    tn_status (*notify_shape)(void *user, const char *name, const tn_shape *shape);
} tn_output_handlers;
TN_API tn_status tn_output_allocator_create(const tn_output_handlers *handlers, void *user,
                                            tn_callback **out);
typedef struct tn_debug_tensor {
    uint32_t struct_size;
    tn_dtype dtype;
    const char *name;
    tn_shape shape;
    const void *data;
    bool on_host;
    tn_stream *stream;
} tn_debug_tensor;
typedef tn_status (*tn_debug_handler)(void *user, const tn_debug_tensor *tensor);
TN_API tn_status tn_debug_listener_create(tn_debug_handler handler, void *user, tn_callback **out);
typedef tn_status (*tn_error_handler)(void *user, tn_status status, const char *text,
                                      size_t length);
TN_API tn_status tn_error_recorder_create(size_t capacity, tn_error_handler handler, void *user,
                                          tn_callback **out);
TN_API size_t tn_error_recorder_count(const tn_callback *recorder);
TN_API bool tn_error_recorder_overflowed(const tn_callback *recorder);
TN_API tn_status tn_error_recorder_get(const tn_callback *recorder, size_t index, char *text,
                                       size_t capacity);
TN_API void tn_error_recorder_clear(tn_callback *recorder);
typedef tn_status (*tn_read_handler)(void *user, void *bytes, size_t size, size_t *count);
typedef tn_status (*tn_write_handler)(void *user, const void *bytes, size_t size);
TN_API tn_status tn_reader_create(tn_read_handler handler, void *user, tn_callback **out);
TN_API tn_status tn_writer_create(tn_write_handler handler, void *user, tn_callback **out);
TN_API tn_status tn_set_last_error(tn_status status, const char *message);
typedef struct tn_callback_state {
    uint32_t struct_size;
    uint32_t borrowers;
    uint64_t invocations;
    uint64_t failures;
    tn_status last_status;
    char last_message[252];
} tn_callback_state;
TN_API tn_status tn_callback_get_state(const tn_callback *callback, tn_callback_state *state);
TN_API tn_status tn_callback_fire_test_event(tn_callback *callback);
TN_API tn_status tn_callback_set_finalizer(tn_callback *callback, void (*finalizer)(void *user));
TN_API void tn_callback_release(tn_callback *callback);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_NETWORK_H
#define TENON_NETWORK_H
#ifndef TENON_TENSOR_H
#define TENON_TENSOR_H
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t tn_layout;
enum {
    TN_LAYOUT_LINEAR = 0,
    TN_LAYOUT_CHANNELS_LAST = 1,
};
typedef struct tn_tensor_info {
    uint32_t struct_size;
    tn_dtype dtype;
    const char *name;
    tn_shape shape;
    const char *dim_names[TN_MAX_RANK];
    tn_layout layout;
    bool is_shape_tensor;
} tn_tensor_info;
typedef struct tn_host_tensor {
    const char *name;
    tn_dtype dtype;
    tn_shape shape;
    const void *data;
} tn_host_tensor;
TN_API int64_t tn_shape_elements(const tn_shape *shape);
#ifdef __cplusplus
}
#endif
#endif
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_network tn_network;
TN_API tn_status tn_network_load(const char *path, tn_network **out);
TN_API tn_status tn_network_load_memory(const void *bytes, size_t size, const char *folder,
                                        tn_network **out);
TN_API tn_status tn_network_save(const tn_network *network, const char *path);
TN_API void tn_network_destroy(tn_network *network);
TN_API size_t tn_network_input_count(const tn_network *network);
TN_API size_t tn_network_output_count(const tn_network *network);
TN_API tn_status tn_network_input(const tn_network *network, size_t index, tn_tensor_info *info);
TN_API tn_status tn_network_output(const tn_network *network, size_t index, tn_tensor_info *info);
TN_API size_t tn_network_metadata_count(const tn_network *network);
TN_API tn_status tn_network_metadata(const tn_network *network, size_t index, const char **key,
                                     const char **value);
typedef struct tn_network_origin {
    uint32_t struct_size;
    const char *producer;
    const char *domain;
    const char *description;
    const char *graph_name, *graph_description;
    int64_t version;
} tn_network_origin;
TN_API tn_status tn_network_get_origin(const tn_network *network, tn_network_origin *origin);
typedef struct tn_operator_use {
    uint32_t struct_size;
    int32_t opset;
    const char *domain;
    const char *name;
    uint64_t count;
} tn_operator_use;
TN_API size_t tn_network_operator_count(const tn_network *network);
TN_API tn_status tn_network_operator(const tn_network *network, size_t index, tn_operator_use *use);
TN_API tn_status tn_network_unsupported(const tn_network *network,
                                        void (*report)(void *user, const char *problem),
                                        void *user);
typedef struct tn_operator_support {
    uint32_t struct_size;
    int32_t first_opset, last_opset;
    const char *domain;
    const char *name;
} tn_operator_support;
TN_API size_t tn_supported_operator_count(void);
TN_API tn_status tn_supported_operator(size_t index, tn_operator_support *support);
TN_API tn_status tn_tensor_file_load(const char *path, tn_host_tensor **out);
TN_API void tn_tensor_file_free(tn_host_tensor *tensor);
TN_API tn_status tn_tensor_file_save(const char *path, const tn_host_tensor *tensor);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_PLAN_H
#define TENON_PLAN_H
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_plan tn_plan;
TN_API bool tn_file_is_plan(const char *path);
TN_API tn_status tn_plan_load(const char *path, tn_plan **out);
TN_API tn_status tn_plan_load_memory(const void *bytes, size_t size, tn_plan **out);
TN_API tn_status tn_plan_read(tn_callback *reader, tn_plan **out);
TN_API void tn_plan_destroy(tn_plan *plan);
TN_API tn_status tn_plan_save(const tn_plan *plan, const char *path);
TN_API tn_status tn_plan_write(const tn_plan *plan, tn_callback *writer);
TN_API const void *tn_plan_data(const tn_plan *plan);
TN_API size_t tn_plan_size(const tn_plan *plan);
TN_API tn_backend_kind tn_plan_backend(const tn_plan *plan);
TN_API size_t tn_plan_metadata_count(const tn_plan *plan);
TN_API tn_status tn_plan_metadata(const tn_plan *plan, size_t index, const char **key,
                                  const char **value);
TN_API const char *tn_plan_find_metadata(const tn_plan *plan, const char *key);
TN_API tn_status tn_plan_inspect(const tn_plan *plan, char **json);
TN_API void tn_string_free(char *text);
#ifdef __cplusplus
}
#endif
#endif
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t tn_precision;
enum {
    TN_PRECISION_FP32 = 0,
    TN_PRECISION_TF32 = 1,
    TN_PRECISION_FP16 = 2,
    TN_PRECISION_BF16 = 3,
    TN_PRECISION_INT8 = 4,
};
typedef int32_t tn_level;
enum {
    TN_LEVEL_DEFAULT = 0,
    TN_LEVEL_0 = 1,
    TN_LEVEL_5 = 6,
};
enum {
    TN_BUILD_NO_FALLBACK = 1 << 0,
    TN_BUILD_NO_REWRITES = 1 << 1,
    TN_BUILD_NO_CACHE = 1 << 2,
    TN_BUILD_LEAN = 1 << 3,
    TN_BUILD_PREFER_LEAN = 1 << 4,
    TN_BUILD_NO_WINOGRAD = 1 << 5,
};
typedef struct tn_build_options {
    uint32_t struct_size;
    tn_backend_kind backend;
    int32_t device_index;
    tn_precision precision;
    tn_level level;
    uint32_t flags;
    uint32_t thread_count;
    uint32_t architecture_count;
    const int32_t *architectures;
    uint64_t workspace_limit;
    const char *cache_folder;
} tn_build_options;
typedef struct tn_config tn_config;
TN_API tn_status tn_config_create(const tn_build_options *options, tn_config **out);
TN_API void tn_config_destroy(tn_config *config);
TN_API tn_status tn_config_set_tensor_format(tn_config *config, const char *name, tn_dtype dtype,
                                             tn_layout layout);
TN_API tn_status tn_config_set_shape_range(tn_config *config, size_t profile, const char *input,
                                           const tn_shape *min, const tn_shape *opt,
                                           const tn_shape *max);
TN_API tn_status tn_config_set_metadata(tn_config *config, const char *key, const char *value);
TN_API tn_status tn_config_set_monitor(tn_config *config, tn_callback *monitor);
TN_API bool tn_config_has_monitor(const tn_config *config);
TN_API tn_status tn_config_mark_debug_tensor(tn_config *config, const char *name);
typedef struct tn_timing_cache tn_timing_cache;
TN_API tn_status tn_timing_cache_create(const void *bytes, size_t size, tn_timing_cache **out);
TN_API void tn_timing_cache_destroy(tn_timing_cache *cache);
TN_API size_t tn_timing_cache_count(const tn_timing_cache *cache);
TN_API tn_status tn_timing_cache_serialize(const tn_timing_cache *cache, void **bytes,
                                           size_t *size);
TN_API void tn_bytes_free(void *bytes);
TN_API tn_status tn_timing_cache_combine(tn_timing_cache *cache, const tn_timing_cache *other);
TN_API tn_status tn_config_set_timing_cache(tn_config *config, tn_timing_cache *cache);
typedef struct tn_builder tn_builder;
TN_API tn_status tn_builder_create(tn_callback *logger, tn_builder **out);
TN_API void tn_builder_destroy(tn_builder *builder);
TN_API tn_status tn_builder_build(const tn_builder *builder, const tn_network *network,
                                  const tn_config *config, tn_plan **out);
TN_API tn_status tn_builder_set_allocator(tn_builder *builder, tn_callback *allocator);
TN_API tn_status tn_builder_set_error_recorder(tn_builder *builder, tn_callback *recorder);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_CONSTRUCT_H
#define TENON_CONSTRUCT_H
#ifdef __cplusplus
extern "C" {
#endif
TN_API tn_status tn_network_create(int32_t opset, tn_network **out);
TN_API tn_status tn_network_create_subgraph(tn_network *parent, tn_network **out);
TN_API tn_status tn_network_add_input(tn_network *network, const tn_tensor_info *info);
TN_API tn_status tn_network_add_weights(tn_network *network, const tn_host_tensor *weights);
TN_API tn_status tn_network_tensor(const tn_network *network, const char *name,
                                   tn_tensor_info *info);
TN_API tn_status tn_network_mark_output(tn_network *network, const char *name);
TN_API tn_status tn_network_add_output(tn_network *network, const tn_tensor_info *info);
TN_API tn_status tn_network_set_metadata(tn_network *network, const char *key, const char *value);
typedef int32_t tn_attribute_kind;
enum {
    TN_ATTRIBUTE_FLOAT = 1,
    TN_ATTRIBUTE_INT = 2,
    TN_ATTRIBUTE_STRING = 3,
    TN_ATTRIBUTE_TENSOR = 4,
    TN_ATTRIBUTE_GRAPH = 5,
    TN_ATTRIBUTE_FLOATS = 6,
    TN_ATTRIBUTE_INTS = 7,
    TN_ATTRIBUTE_STRINGS = 8,
};
typedef struct tn_node_attribute {
    const char *name;
    tn_attribute_kind kind;
    const void *value;
    size_t count;
} tn_node_attribute;
typedef struct tn_node_info {
    uint32_t struct_size;
    int32_t domain_version;
    const char *domain;
    const char *op_type;
    const char *name;
    const char *const *inputs;
    size_t input_count;
    const char *const *outputs;
    size_t output_count;
    const tn_node_attribute *attributes;
    size_t attribute_count;
} tn_node_info;
TN_API tn_status tn_network_add_node(tn_network *network, const tn_node_info *node);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_CONTEXT_H
#define TENON_CONTEXT_H
#ifndef TENON_ENGINE_H
#define TENON_ENGINE_H
#ifdef __cplusplus
extern "C" {
#endif
enum {
    TN_RUNTIME_STRICT = 1 << 0,
};
typedef struct tn_runtime_options {
    uint32_t struct_size;
    tn_backend_kind backend;
    int32_t device_index;
    uint32_t thread_count;
    uint32_t flags;
} tn_runtime_options;
typedef struct tn_runtime tn_runtime;
typedef struct tn_engine tn_engine;
TN_API tn_status tn_runtime_create(const tn_runtime_options *options, tn_callback *logger,
                                   tn_runtime **out);
TN_API void tn_runtime_destroy(tn_runtime *runtime);
TN_API tn_status tn_runtime_set_allocator(tn_runtime *runtime, tn_callback *allocator);
TN_API tn_status tn_runtime_set_error_recorder(tn_runtime *runtime, tn_callback *recorder);
TN_API tn_status tn_runtime_load(tn_runtime *runtime, const tn_plan *plan, tn_engine **out);
TN_API tn_status tn_engine_open(const char *path, const tn_config *config, tn_callback *logger,
                                tn_engine **out);
TN_API void tn_engine_destroy(tn_engine *engine);
TN_API tn_status tn_engine_set_error_recorder(tn_engine *engine, tn_callback *recorder);
TN_API tn_backend_kind tn_engine_backend(const tn_engine *engine);
TN_API tn_device *tn_engine_device(const tn_engine *engine);
TN_API const tn_plan *tn_engine_plan(const tn_engine *engine);
TN_API bool tn_engine_was_rebuilt(const tn_engine *engine);
TN_API size_t tn_engine_input_count(const tn_engine *engine);
TN_API size_t tn_engine_output_count(const tn_engine *engine);
TN_API tn_status tn_engine_input(const tn_engine *engine, size_t index, tn_tensor_info *info);
TN_API tn_status tn_engine_output(const tn_engine *engine, size_t index, tn_tensor_info *info);
TN_API size_t tn_engine_profile_count(const tn_engine *engine);
TN_API tn_status tn_engine_shape_range(const tn_engine *engine, size_t profile, const char *input,
                                       tn_shape *min, tn_shape *opt, tn_shape *max);
TN_API tn_status tn_engine_inspect(const tn_engine *engine, char **json);
TN_API tn_status tn_engine_visit_weights(const tn_engine *engine,
                                         void (*visit)(void *user, const tn_host_tensor *weights),
                                         void *user);
TN_API tn_status tn_engine_refit(tn_engine *engine, const tn_host_tensor *weights, size_t count);
#ifdef __cplusplus
}
#endif
#endif
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_context tn_context;
TN_API tn_status tn_context_create(tn_engine *engine, tn_context **out);
TN_API void tn_context_destroy(tn_context *context);
TN_API tn_status tn_context_run(tn_context *context, const tn_host_tensor *inputs,
                                size_t input_count, tn_host_tensor *outputs, size_t output_count);
TN_API tn_status tn_context_set_profile(tn_context *context, size_t profile);
TN_API tn_status tn_context_set_input_shape(tn_context *context, const char *input,
                                            const tn_shape *shape);
TN_API tn_status tn_context_get_shape(tn_context *context, const char *name, tn_shape *shape);
TN_API tn_status tn_context_set_address(tn_context *context, const char *name, const void *address);
TN_API tn_status tn_context_own_output(tn_context *context, const char *output);
TN_API tn_status tn_context_get_address(const tn_context *context, const char *name,
                                        void **address);
TN_API tn_status tn_context_enqueue(tn_context *context, tn_stream *stream);
TN_API tn_status tn_context_synchronize(tn_context *context);
TN_API void tn_context_set_cancelled(tn_context *context, bool cancelled);
TN_API tn_status tn_context_set_profiler(tn_context *context, tn_callback *profiler);
TN_API bool tn_context_has_profiler(const tn_context *context);
TN_API tn_status tn_context_set_enqueue_emits_profile(tn_context *context, bool emits);
TN_API tn_status tn_context_report_to_profiler(tn_context *context, bool *reported);
TN_API tn_status tn_context_inspect(tn_context *context, char **json);
TN_API tn_status tn_context_scratch_size(tn_context *context, size_t *size);
TN_API tn_status tn_context_set_scratch(tn_context *context, void *memory, size_t size);
TN_API tn_status tn_context_set_output_allocator(tn_context *context, const char *output,
                                                 tn_callback *allocator);
TN_API tn_status tn_context_set_allocator(tn_context *context, tn_callback *allocator);
TN_API tn_status tn_context_set_debug_listener(tn_context *context, tn_callback *listener);
TN_API tn_status tn_context_set_debug_state(tn_context *context, const char *tensor, bool on);
TN_API tn_status tn_context_set_error_recorder(tn_context *context, tn_callback *recorder);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_ENVIRONMENT_H
#define TENON_ENVIRONMENT_H
#ifdef __cplusplus
extern "C" {
#endif
#define TN_VERSION (TN_VERSION_MAJOR * 10000 + TN_VERSION_MINOR * 100 + TN_VERSION_PATCH)
TN_API int32_t tn_version(void);
TN_API tn_status tn_check_version(int32_t version);
typedef struct tn_environment {
    uint32_t struct_size;
    int32_t version;
    int32_t cpu_cores;
    int32_t cuda_device_count;
    int32_t cuda_driver_version;
    int32_t nvrtc_version;
    char cpu_isa[32];
    char cpu_features[256];
    char cuda_problem[512];
    char nvrtc_problem[512];
} tn_environment;
TN_API tn_status tn_environment_probe(tn_environment *environment);
TN_API tn_status tn_tensorrt_probe(int32_t *version);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_KERNEL_H
#define TENON_KERNEL_H
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_kernel tn_kernel;
TN_API tn_status tn_kernel_create(tn_device *device, const char *source, const char *name,
                                  tn_kernel **out);
TN_API tn_status tn_kernel_compile(const char *source, char **ptx);
TN_API tn_status tn_kernel_load(tn_device *device, const char *ptx, const char *name,
                                tn_kernel **out);
TN_API void tn_kernel_destroy(tn_kernel *kernel);
typedef struct tn_launch_shape {
    uint32_t struct_size;
    uint32_t grid[3], block[3];
    uint32_t shared_bytes;
} tn_launch_shape;
TN_API tn_status tn_kernel_launch(const tn_kernel *kernel, const tn_launch_shape *shape,
                                  void **arguments, tn_stream *stream);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_LAYER_H
#define TENON_LAYER_H
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t tn_padding_mode;
enum {
    TN_PADDING_EXPLICIT = 0,
    TN_PADDING_SAME_UPPER = 1,
    TN_PADDING_SAME_LOWER = 2,
    TN_PADDING_ROUND_UP = 3,
};
typedef struct tn_window_options {
    uint32_t struct_size;
    int32_t rank;
    int64_t size[TN_MAX_RANK];
    int64_t stride[TN_MAX_RANK], dilation[TN_MAX_RANK];
    int64_t pad_before[TN_MAX_RANK], pad_after[TN_MAX_RANK];
    tn_padding_mode padding;
    int32_t groups;
    bool counts_padding;
} tn_window_options;
TN_API tn_status tn_add_convolution(tn_network *network, const char *y, const char *x,
                                    const char *weights, const char *bias,
                                    const tn_window_options *window);
TN_API tn_status tn_add_deconvolution(tn_network *network, const char *y, const char *x,
                                      const char *weights, const char *bias,
                                      const tn_window_options *window);
TN_API tn_status tn_add_pooling(tn_network *network, const char *y, const char *x, float blend,
                                const tn_window_options *window);
TN_API tn_status tn_add_matrix_multiply(tn_network *network, const char *y, const char *a,
                                        bool transpose_a, const char *b, bool transpose_b);
TN_API tn_status tn_add_fully_connected(tn_network *network, const char *y, const char *x,
                                        const char *weights, const char *bias);
TN_API tn_status tn_add_einsum(tn_network *network, const char *y, const char *equation,
                               const char *const *inputs, size_t count);
TN_API tn_status tn_add_attention(tn_network *network, const char *y, const char *query,
                                  const char *key, const char *value, const char *mask, float scale,
                                  bool causal);
TN_API tn_status tn_add_rotary_embedding(tn_network *network, const char *y, const char *x,
                                         const char *cosines, const char *sines,
                                         const char *positions, bool interleaved);
TN_API tn_status tn_add_cache_update(tn_network *network, const char *y, const char *cache,
                                     const char *update, const char *starts);
typedef int32_t tn_activation_kind;
enum {
    TN_ACTIVATION_RELU = 0,
    TN_ACTIVATION_SIGMOID = 1,
    TN_ACTIVATION_TANH = 2,
    TN_ACTIVATION_LEAKY_RELU = 3,
    TN_ACTIVATION_ELU = 4,
    TN_ACTIVATION_SELU = 5,
    TN_ACTIVATION_SOFTSIGN = 6,
    TN_ACTIVATION_SOFTPLUS = 7,
    TN_ACTIVATION_CLIP = 8,
    TN_ACTIVATION_HARD_SIGMOID = 9,
    TN_ACTIVATION_SCALED_TANH = 10,
    TN_ACTIVATION_THRESHOLDED_RELU = 11,
    TN_ACTIVATION_GELU_ERF = 12,
    TN_ACTIVATION_GELU_TANH = 13,
};
typedef int32_t tn_elementwise_kind;
enum {
    TN_ELEMENTWISE_SUM = 0,
    TN_ELEMENTWISE_PRODUCT = 1,
    TN_ELEMENTWISE_MAX = 2,
    TN_ELEMENTWISE_MIN = 3,
    TN_ELEMENTWISE_SUB = 4,
    TN_ELEMENTWISE_DIV = 5,
    TN_ELEMENTWISE_POW = 6,
    TN_ELEMENTWISE_FLOOR_DIV = 7,
    TN_ELEMENTWISE_AND = 8,
    TN_ELEMENTWISE_OR = 9,
    TN_ELEMENTWISE_XOR = 10,
    TN_ELEMENTWISE_EQUAL = 11,
    TN_ELEMENTWISE_GREATER = 12,
    TN_ELEMENTWISE_LESS = 13,
};
typedef int32_t tn_unary_kind;
enum {
    TN_UNARY_EXP = 0,
    TN_UNARY_LOG = 1,
    TN_UNARY_SQRT = 2,
    TN_UNARY_RECIPROCAL = 3,
    TN_UNARY_ABS = 4,
    TN_UNARY_NEG = 5,
    TN_UNARY_SIN = 6,
    TN_UNARY_COS = 7,
    TN_UNARY_TAN = 8,
    TN_UNARY_SINH = 9,
    TN_UNARY_COSH = 10,
    TN_UNARY_ASIN = 11,
    TN_UNARY_ACOS = 12,
    TN_UNARY_ATAN = 13,
    TN_UNARY_ASINH = 14,
    TN_UNARY_ACOSH = 15,
    TN_UNARY_ATANH = 16,
    TN_UNARY_CEIL = 17,
    TN_UNARY_FLOOR = 18,
    TN_UNARY_ERF = 19,
    TN_UNARY_NOT = 20,
    TN_UNARY_SIGN = 21,
    TN_UNARY_ROUND = 22,
    TN_UNARY_IS_INF = 23,
    TN_UNARY_IS_NAN = 24,
};
TN_API tn_status tn_add_activation(tn_network *network, const char *y, const char *x,
                                   tn_activation_kind kind, float alpha, float beta);
TN_API tn_status tn_add_elementwise(tn_network *network, const char *y, const char *a,
                                    const char *b, tn_elementwise_kind kind);
TN_API tn_status tn_add_unary(tn_network *network, const char *y, const char *x,
                              tn_unary_kind kind);
TN_API tn_status tn_add_scale(tn_network *network, const char *y, const char *x, const char *scale,
                              const char *shift, const char *power);
TN_API tn_status tn_add_parametric_relu(tn_network *network, const char *y, const char *x,
                                        const char *slopes);
TN_API tn_status tn_add_select(tn_network *network, const char *y, const char *condition,
                               const char *if_true, const char *if_false);
TN_API tn_status tn_add_identity(tn_network *network, const char *y, const char *x);
TN_API tn_status tn_add_cast(tn_network *network, const char *y, const char *x, tn_dtype dtype);
TN_API tn_status tn_add_quantize(tn_network *network, const char *y, const char *x,
                                 const char *scale, const char *zero_point, int32_t axis);
TN_API tn_status tn_add_dequantize(tn_network *network, const char *y, const char *x,
                                   const char *scale, const char *zero_point, int32_t axis);
TN_API tn_status tn_add_dynamic_quantize(tn_network *network, const char *y, const char *scale,
                                         const char *zero_point, const char *x);
typedef int32_t tn_reduce_kind;
enum {
    TN_REDUCE_SUM = 0,
    TN_REDUCE_PRODUCT = 1,
    TN_REDUCE_MAX = 2,
    TN_REDUCE_MIN = 3,
    TN_REDUCE_MEAN = 4
};
TN_API tn_status tn_add_reduce(tn_network *network, const char *y, const char *x,
                               tn_reduce_kind kind, uint32_t axes, bool keeps_axes);
TN_API tn_status tn_add_cumulative_sum(tn_network *network, const char *y, const char *x,
                                       int32_t axis, bool exclusive, bool reverse);
TN_API tn_status tn_add_top_k(tn_network *network, const char *y, const char *indices,
                              const char *x, int64_t k, int32_t axis, bool largest);
TN_API tn_status tn_add_softmax(tn_network *network, const char *y, const char *x, int32_t axis);
TN_API tn_status tn_add_ragged_softmax(tn_network *network, const char *y, const char *x,
                                       const char *lengths);
TN_API tn_status tn_add_lrn(tn_network *network, const char *y, const char *x, int64_t size,
                            float alpha, float beta, float bias);
TN_API tn_status tn_add_layer_normalization(tn_network *network, const char *y, const char *x,
                                            const char *scale, const char *bias, int32_t axis,
                                            float epsilon);
TN_API tn_status tn_add_group_normalization(tn_network *network, const char *y, const char *x,
                                            const char *scale, const char *bias, int32_t groups,
                                            float epsilon);
TN_API tn_status tn_add_reshape(tn_network *network, const char *y, const char *x,
                                const char *shape);
TN_API tn_status tn_add_transpose(tn_network *network, const char *y, const char *x,
                                  const int64_t *order, size_t rank);
TN_API tn_status tn_add_squeeze(tn_network *network, const char *y, const char *x, uint32_t axes);
TN_API tn_status tn_add_unsqueeze(tn_network *network, const char *y, const char *x, uint32_t axes);
TN_API tn_status tn_add_concatenation(tn_network *network, const char *y, const char *const *inputs,
                                      size_t count, int32_t axis);
TN_API tn_status tn_add_slice(tn_network *network, const char *y, const char *x, const char *starts,
                              const char *ends, const char *axes, const char *steps);
typedef int32_t tn_outside_mode;
enum { TN_OUTSIDE_FILL = 0, TN_OUTSIDE_CLAMP = 1, TN_OUTSIDE_REFLECT = 2, TN_OUTSIDE_WRAP = 3 };
TN_API tn_status tn_add_padding(tn_network *network, const char *y, const char *x, const char *pads,
                                tn_outside_mode mode, const char *fill);
typedef int32_t tn_index_mode;
enum {
    TN_INDEX_SLICES = 0,
    TN_INDEX_ELEMENTS = 1,
    TN_INDEX_TUPLES = 2,
};
TN_API tn_status tn_add_gather(tn_network *network, const char *y, const char *data,
                               const char *indices, tn_index_mode mode, int32_t axis);
TN_API tn_status tn_add_scatter(tn_network *network, const char *y, const char *data,
                                const char *indices, const char *updates, tn_index_mode mode,
                                int32_t axis);
typedef int32_t tn_interpolation;
enum { TN_INTERPOLATE_NEAREST = 0, TN_INTERPOLATE_LINEAR = 1, TN_INTERPOLATE_CUBIC = 2 };
typedef int32_t tn_resize_coordinates;
enum { TN_RESIZE_ALIGN_CORNERS = 0, TN_RESIZE_ASYMMETRIC = 1, TN_RESIZE_HALF_PIXEL = 2 };
TN_API tn_status tn_add_resize(tn_network *network, const char *y, const char *x,
                               const char *scales, const char *sizes,
                               tn_interpolation interpolation, tn_resize_coordinates coordinates);
TN_API tn_status tn_add_grid_sample(tn_network *network, const char *y, const char *x,
                                    const char *grid, tn_interpolation interpolation,
                                    tn_outside_mode mode, bool align_corners);
TN_API tn_status tn_add_reverse_sequence(tn_network *network, const char *y, const char *x,
                                         const char *lengths, bool time_first);
TN_API tn_status tn_add_one_hot(tn_network *network, const char *y, const char *indices,
                                const char *depth, const char *values, int32_t axis);
TN_API tn_status tn_add_shape(tn_network *network, const char *y, const char *x);
TN_API tn_status tn_add_fill(tn_network *network, const char *y, const char *value,
                             const char *shape);
TN_API tn_status tn_add_range(tn_network *network, const char *y, const char *start,
                              const char *limit, const char *step);
TN_API tn_status tn_add_non_zero(tn_network *network, const char *y, const char *x);
TN_API tn_status tn_add_nms(tn_network *network, const char *y, const char *boxes,
                            const char *scores, int64_t most_in_class, float iou_threshold,
                            float score_threshold);
TN_API tn_status tn_add_if(tn_network *network, const char *const *results, size_t count,
                           const char *condition, tn_network *then_branch, tn_network *else_branch);
TN_API tn_status tn_add_loop(tn_network *network, const char *const *results, size_t result_count,
                             const char *const *inputs, size_t input_count, tn_network *body);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_PLUGIN_H
#define TENON_PLUGIN_H
#ifdef __cplusplus
extern "C" {
#endif
typedef int32_t tn_field_kind;
enum { TN_FIELD_FLOATS = 0, TN_FIELD_INTEGERS = 1, TN_FIELD_TEXT = 2 };
typedef struct tn_field {
    const char *name;
    tn_field_kind kind;
    const void *data;
    size_t count;
} tn_field;
typedef struct tn_length tn_length;
typedef struct tn_plugin_type {
    tn_dtype dtype;
    int32_t rank;
    const tn_length *dims[TN_MAX_RANK];
} tn_plugin_type;
typedef struct tn_plugin_signature {
    uint32_t struct_size;
    const tn_field *fields;
    size_t field_count;
    const tn_plugin_type *inputs;
    size_t input_count;
    tn_plugin_type *outputs;
    size_t output_count;
    const tn_length *workspace;
} tn_plugin_signature;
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
TN_API const tn_length *tn_length_apply(tn_length_operation operation, const tn_length *a,
                                        const tn_length *b);
TN_API int64_t tn_length_value(const tn_length *length);
typedef struct tn_plugin_tensor {
    tn_dtype dtype;
    tn_shape shape;
    void *data;
} tn_plugin_tensor;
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
    uint32_t version;
    const char *domain, *name;
    void *user;
    tn_status (*infer)(void *user, tn_plugin_signature *signature);
    tn_status (*run_cpu)(void *user, const tn_plugin_call *call);
    tn_status (*launch_cuda)(void *user, const tn_plugin_call *call);
} tn_plugin;
TN_API tn_status tn_plugin_register(const tn_plugin *plugin);
TN_API tn_status tn_plugin_load_library(const char *path);
TN_API const tn_field *tn_field_find(const tn_field *fields, size_t count, const char *name);
#ifdef __cplusplus
}
#endif
#endif
#ifndef TENON_PRECISION_H
#define TENON_PRECISION_H
#ifdef __cplusplus
extern "C" {
#endif
typedef tn_status (*tn_batch_handler)(void *user, size_t index, tn_host_tensor *inputs,
                                      size_t input_count, bool *ended);
TN_API tn_status tn_samples_create(tn_batch_handler handler, void *user, tn_callback **out);
typedef int32_t tn_calibration_method;
enum {
    TN_CALIBRATE_MIN_MAX = 0,
    TN_CALIBRATE_ENTROPY = 1,
    TN_CALIBRATE_PERCENTILE = 2,
};
typedef struct tn_calibration_options {
    uint32_t struct_size;
    tn_calibration_method method;
    double percentile;
} tn_calibration_options;
typedef struct tn_calibration tn_calibration;
TN_API tn_status tn_builder_calibrate(const tn_builder *builder, const tn_network *network,
                                      const tn_config *config, tn_callback *samples,
                                      const tn_calibration_options *options, tn_calibration **out);
TN_API tn_status tn_calibration_create(const void *bytes, size_t size, tn_calibration **out);
TN_API void tn_calibration_destroy(tn_calibration *calibration);
TN_API tn_status tn_calibration_serialize(const tn_calibration *calibration, void **bytes,
                                          size_t *size);
TN_API tn_status tn_config_set_calibration(tn_config *config, const tn_calibration *calibration);
TN_API tn_status tn_config_set_layer_precision(tn_config *config, const char *pattern,
                                               tn_precision precision);
TN_API tn_status tn_builder_limit_error(const tn_builder *builder, const tn_network *network,
                                        tn_config *config, tn_callback *samples, double max_error,
                                        double *error);
#ifdef __cplusplus
}
#endif
#endif
#endif
#ifndef TENON_VISION_H
#define TENON_VISION_H
#ifdef __cplusplus
extern "C" {
#endif
typedef struct tn_vision tn_vision;
typedef struct tn_vision_results tn_vision_results;
typedef int32_t tn_pixel_format;
enum {
    TN_PIXEL_RGB = 0,
    TN_PIXEL_BGR = 1,
    TN_PIXEL_RGBA = 2,
    TN_PIXEL_BGRA = 3,
    TN_PIXEL_MONO8 = 4,
    TN_PIXEL_MONO16 = 5,
    TN_PIXEL_NV12 = 6,
};
#define TN_VISION_MAX_PIXELS (INT64_C(1) << 30)
typedef struct tn_region {
    int32_t x, y, width, height;
} tn_region;
typedef struct tn_frame {
    uint32_t struct_size;
    tn_pixel_format format;
    const void *pixels;
    int32_t width, height;
    size_t row_stride;
    tn_region region;
    const void *chroma;
    int32_t bit_depth;
    int32_t on_device;
} tn_frame;
typedef int32_t tn_vision_task;
enum {
    TN_VISION_DETECT = 0,
    TN_VISION_CLASSIFY = 1,
    TN_VISION_SEGMENT = 2,
    TN_VISION_SEMANTIC = 3,
    TN_VISION_POSE = 4,
    TN_VISION_ORIENTED_BOXES = 5,
};
typedef struct tn_vision_option {
    const char *name, *value;
} tn_vision_option;
#define TN_VISION_METADATA_PREFIX "tenon.vision."
typedef int32_t tn_vision_origin;
enum {
    TN_VISION_FROM_DEFAULT = 0,
    TN_VISION_FROM_SHAPES = 1,
    TN_VISION_FROM_METADATA = 2,
    TN_VISION_FROM_PLAN = 3,
    TN_VISION_FROM_CALLER = 4,
};
typedef struct tn_vision_info {
    tn_vision_task task;
    int32_t class_count;
    int32_t keypoint_count;
    int32_t batch_size;
    tn_shape input_shape;
    tn_dtype input_type;
    int32_t input_width, input_height;
    int32_t processes_on_device;
} tn_vision_info;
TN_API tn_status tn_vision_check_option(const char *name, const char *value,
                                        const char **canonical);
TN_API tn_status tn_vision_create(tn_engine *engine, const tn_vision_option *options,
                                  size_t option_count, tn_vision **out);
TN_API void tn_vision_destroy(tn_vision *vision);
TN_API const tn_vision_info *tn_vision_get_info(const tn_vision *vision);
TN_API const char *tn_vision_option_name(size_t index);
TN_API const char *tn_vision_get_setting(const tn_vision *vision, const char *name,
                                         tn_vision_origin *origin);
TN_API const char *tn_vision_get_label(const tn_vision *vision, int32_t class_id);
typedef struct tn_keypoint {
    float x, y, score;
} tn_keypoint;
typedef struct tn_vision_item {
    int32_t class_id;
    float score;
    const char *label;
    float box[4];
    float corners[8];
    float model_box[4];
    float model_angle;
    int32_t model_row;
    const tn_keypoint *keypoints, *model_keypoints;
    int64_t pixel_count;
    const uint8_t *mask;
    tn_region mask_region;
    const float *mask_grid;
} tn_vision_item;
typedef struct tn_vision_summary {
    tn_vision_task task;
    int32_t frame_width, frame_height;
    int32_t keypoint_count;
    size_t item_count;
    int32_t truncated;
    int32_t grid_width, grid_height;
    const int32_t *class_map;
    float grid_box[4];
    double preprocess_ms, inference_ms, postprocess_ms;
} tn_vision_summary;
TN_API tn_status tn_vision_results_create(tn_vision_results **out);
TN_API void tn_vision_results_destroy(tn_vision_results *results);
TN_API const tn_vision_summary *tn_vision_results_summary(const tn_vision_results *results);
TN_API const tn_vision_item *tn_vision_results_item(const tn_vision_results *results, size_t index);
TN_API tn_status tn_vision_results_class_row(const tn_vision_results *results, int32_t y,
                                             int32_t *classes);
TN_API tn_status tn_vision_run(tn_vision *vision, const tn_frame *frames, size_t count,
                               tn_vision_results *const *results);
TN_API tn_status tn_vision_get_kernels(const char **key, const char **ptx);
TN_API tn_status tn_vision_create_detached(const tn_host_tensor *outputs, size_t output_count,
                                           const tn_vision_option *options, size_t option_count,
                                           tn_vision **out);
TN_API const char *tn_vision_get_output_role(const tn_vision *vision, size_t index);
typedef struct tn_placement {
    uint32_t struct_size;
    int32_t resized_width, resized_height;
    int32_t pad_x, pad_y, crop_x, crop_y;
} tn_placement;
TN_API tn_status tn_vision_place(const tn_vision *vision, const tn_frame *frame,
                                 tn_placement *placement);
TN_API tn_status tn_vision_preprocess(tn_vision *vision, const tn_frame *frame, void *tensor,
                                      size_t size);
TN_API tn_status tn_vision_decode(tn_vision *vision, const void *const *outputs, size_t batch_index,
                                  const tn_frame *frame, tn_vision_results *results);
TN_API tn_status tn_vision_read_tensor(tn_vision *vision, size_t index, tn_host_tensor *tensor);
#ifdef __cplusplus
}
#endif
#endif
