/// A plan: a built network, as bytes that can be kept. tenon.h has the rules for every call.
///
/// A plan holds code for the GPU. Checksums find damage, not forgery: load only plans you trust.
#ifndef TENON_PLAN_H
#define TENON_PLAN_H

#include "tenon/callback.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_plan tn_plan;

/// Whether the file starts as a plan or one of TensorRT's engines does; false if it cannot be read.
/// Thread-safe.
TN_API bool tn_file_is_plan(const char *path);

/// Maps and checks a plan file; free the plan with tn_plan_destroy. While it or its engines live,
/// replace the file only by renaming another over it, as tn_plan_save does. Thread-safe. Fails with
/// TN_IO_ERROR, TN_INVALID_MODEL (damaged, or no plan) or TN_UNSUPPORTED (a later format).
/// An engine of TensorRT's also loads, as a plan that shows no inputs until a runtime has it.
TN_API tn_status tn_plan_load(const char *path, tn_plan **out);

/// As tn_plan_load, from bytes that are copied, so the caller may wipe them afterwards.
TN_API tn_status tn_plan_load_memory(const void *bytes, size_t size, tn_plan **out);

/// As tn_plan_load, from a reader, of which it takes no more than the plan's own bytes. Also fails
/// with TN_IO_ERROR if the handler does.
TN_API tn_status tn_plan_read(tn_callback *reader, tn_plan **out);

/// Gives up the caller's hold. Engines that were made from the plan stay valid.
TN_API void tn_plan_destroy(tn_plan *plan);

/// Writes the plan, whole or not at all. Fails with TN_IO_ERROR; or with TN_UNSUPPORTED for a CPU
/// plan that TN_BUILD_PREFER_LEAN left without its network, which a later release might not run.
TN_API tn_status tn_plan_save(const tn_plan *plan, const char *path);

/// Hands the plan's bytes to a writer. Fails with TN_IO_ERROR if the handler does, and otherwise as
/// tn_plan_save does.
TN_API tn_status tn_plan_write(const tn_plan *plan, tn_callback *writer);

/// The bytes that tn_plan_save writes, which the plan owns. Null for a plan that it refuses, with
/// the cause in tn_last_error.
TN_API const void *tn_plan_data(const tn_plan *plan);

/// How many bytes tn_plan_data gives.
TN_API size_t tn_plan_size(const tn_plan *plan);

/// The back end that the plan was built for.
TN_API tn_backend_kind tn_plan_backend(const tn_plan *plan);

/// How many metadata pairs the plan has: the model's, and those of tn_config_set_metadata.
TN_API size_t tn_plan_metadata_count(const tn_plan *plan);

/// One pair, which the plan owns. Fails on an index out of range.
TN_API tn_status tn_plan_metadata(const tn_plan *plan, size_t index, const char **key,
                                  const char **value);

/// The value under `key`, which the plan owns, or null.
TN_API const char *tn_plan_find_metadata(const tn_plan *plan, const char *key);

/// As tn_engine_inspect, but needs no device. Free `*json` with tn_string_free.
TN_API tn_status tn_plan_inspect(const tn_plan *plan, char **json);

/// Frees a string that the library handed over. Accepts null. Thread-safe.
TN_API void tn_string_free(char *text);

#ifdef __cplusplus
}
#endif
#endif
