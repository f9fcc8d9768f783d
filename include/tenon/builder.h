/// Building a network into a plan. tenon.h has the rules for every call.
#ifndef TENON_BUILDER_H
#define TENON_BUILDER_H

#include "tenon/callback.h"
#include "tenon/network.h"
#include "tenon/plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the model's FP32 tensors become. Inputs and outputs keep the model's types.
typedef int32_t tn_precision;
enum {
    TN_PRECISION_FP32 = 0,
    TN_PRECISION_TF32 = 1, ///< Products may have 10-bit mantissas.
    TN_PRECISION_FP16 = 2, ///< Sums stay in FP32.
    TN_PRECISION_BF16 = 3, ///< Sums stay in FP32.
    TN_PRECISION_INT8 = 4, ///< Needs scales; see precision.h. Other layers are as with FP16.
};

/// How long the builder looks for fast kernels. Level n is `TN_LEVEL_0 + n`, up to 5.
typedef int32_t tn_level;
enum {
    TN_LEVEL_DEFAULT = 0, ///< Level 3.
    TN_LEVEL_0 = 1,       ///< Picks kernels by rule, and times nothing.
    TN_LEVEL_5 = 6,
};

enum {
    TN_BUILD_NO_FALLBACK = 1 << 0, ///< A layer that would run on the slow reference is an error.
    TN_BUILD_NO_REWRITES = 1 << 1, ///< No fusion or other optional rewrite; for finding faults.
    TN_BUILD_NO_CACHE = 1 << 2,    ///< Neither read nor write kernels and timings on disk.

    /// Leave the network out of a GPU's plan: smaller, but never rebuilt or refitted. A CPU plan
    /// keeps it, with a warning, as another CPU or a later release may pack weights differently.
    TN_BUILD_LEAN = 1 << 3,

    /// For a plan that is only to be run: leave the network out on any back end, unless running
    /// needs it. A CPU plan that then lacks it cannot be stored.
    TN_BUILD_PREFER_LEAN = 1 << 4,

    TN_BUILD_NO_WINOGRAD = 1 << 5, ///< CPU convolutions sum directly, which rounds less.
};

typedef struct tn_build_options {
    uint32_t struct_size;
    tn_backend_kind backend;
    int32_t device_index;
    tn_precision precision;
    tn_level level;
    uint32_t flags;        ///< Any of TN_BUILD_*.
    uint32_t thread_count; ///< 0: one for each core.
    uint32_t architecture_count;
    const int32_t *architectures; ///< GPUs to build for, as 86 for 8.6. None: the device's own.
    uint64_t workspace_limit;     ///< Bytes of temporary memory for one layer. 0: no limit.
    const char *cache_folder;     ///< Null: TENON_CACHE_DIR, or else the user's cache folder.
} tn_build_options;

/// All the settings of a build. One config can serve many builds.
typedef struct tn_config tn_config;

/// Makes a config; free it with tn_config_destroy. Thread-safe. Fails on an option out of range.
TN_API tn_status tn_config_create(const tn_build_options *options, tn_config **out);

/// Frees the config and detaches its monitor.
TN_API void tn_config_destroy(tn_config *config);

/// Asks for an input or output in another type (TN_DTYPE_NONE: the model's) or layout. The build
/// fails if there is no such tensor.
TN_API tn_status tn_config_set_tensor_format(tn_config *config, const char *name, tn_dtype dtype,
                                             tn_layout layout);

/// Bounds a dynamic input in one optimisation profile. Kernels are tuned for `opt`, and a shape
/// outside the bounds is an error at run time. An input with no bounds takes any valid shape.
/// Profiles are numbered from 0, and the next number starts a new one. Fails unless the ranks are
/// equal and 0 <= min <= opt <= max; the build checks them against the network.
TN_API tn_status tn_config_set_shape_range(tn_config *config, size_t profile, const char *input,
                                           const tn_shape *min, const tn_shape *opt,
                                           const tn_shape *max);

/// Stores a pair in the plan, in place of any that has the same key. Fails on an empty key.
TN_API tn_status tn_config_set_metadata(tn_config *config, const char *key, const char *value);

/// Attaches a progress monitor, or with null detaches it. Thread-safe. Fails on another kind of
/// callback, or with TN_INVALID_STATE on a released one.
TN_API tn_status tn_config_set_monitor(tn_config *config, tn_callback *monitor);

/// Whether a progress monitor is attached.
TN_API bool tn_config_has_monitor(const tn_config *config);

/// Keeps a tensor of the model's main graph from being fused away, so that a debug listener can see
/// it. The build fails if there is no such tensor, or if it is a constant.
TN_API tn_status tn_config_mark_debug_tensor(tn_config *config, const char *name);

/// Which kernel won for each problem that was timed. Each entry names its device, so one cache can
/// serve many. Builds from one cache that has all their problems give identical plans.
typedef struct tn_timing_cache tn_timing_cache;

/// Makes a cache from the bytes of tn_timing_cache_serialize, or with a size of 0 an empty one;
/// free it with tn_timing_cache_destroy. Thread-safe. Fails with TN_INVALID_MODEL or
/// TN_UNSUPPORTED.
TN_API tn_status tn_timing_cache_create(const void *bytes, size_t size, tn_timing_cache **out);

/// Gives up the caller's hold. Configs that use the cache keep it.
TN_API void tn_timing_cache_destroy(tn_timing_cache *cache);

/// How many problems the cache holds.
TN_API size_t tn_timing_cache_count(const tn_timing_cache *cache);

/// Gives the cache as bytes, to be freed with tn_bytes_free. Fails with TN_OUT_OF_MEMORY.
TN_API tn_status tn_timing_cache_serialize(const tn_timing_cache *cache, void **bytes,
                                           size_t *size);

/// Frees bytes that the library handed over. Accepts null. Thread-safe.
TN_API void tn_bytes_free(void *bytes);

/// Adds the entries of `other` for problems that `cache` lacks. Thread-safe. Fails on a null.
TN_API tn_status tn_timing_cache_combine(tn_timing_cache *cache, const tn_timing_cache *other);

/// Has builds read and fill this cache, which several may share at once, in place of the timings in
/// the cache folder; null undoes that. Fails on a null config.
TN_API tn_status tn_config_set_timing_cache(tn_config *config, tn_timing_cache *cache);

typedef struct tn_builder tn_builder;

/// Makes a builder; free it with tn_builder_destroy. `logger` may be null, and stays attached until
/// then. Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_builder_create(tn_callback *logger, tn_builder **out);

/// Frees the builder and detaches its callbacks. Its plans stay valid.
TN_API void tn_builder_destroy(tn_builder *builder);

/// Builds a plan, which keeps no pointer to the arguments; free it with tn_plan_destroy. `config`
/// may be null. Fails with TN_INVALID_MODEL or TN_UNSUPPORTED, naming the node; TN_UNAVAILABLE, if
/// the back end cannot be used here; TN_INVALID_STATE, for INT8 with no scales; TN_CANCELLED;
/// TN_LIMIT_EXCEEDED; or TN_DEVICE_ERROR.
TN_API tn_status tn_builder_build(const tn_builder *builder, const tn_network *network,
                                  const tn_config *config, tn_plan **out);

/// Attaches the allocator for the device memory that kernels are timed in, or with null detaches
/// it. Thread-safe. Fails on another kind of callback, or a released one.
TN_API tn_status tn_builder_set_allocator(tn_builder *builder, tn_callback *allocator);

/// Attaches an error recorder, or with null detaches it. Thread-safe. Fails on another kind of
/// callback, or a released one.
TN_API tn_status tn_builder_set_error_recorder(tn_builder *builder, tn_callback *recorder);

#ifdef __cplusplus
}
#endif
#endif
