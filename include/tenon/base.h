/// What every part of Tenon's C ABI shares: statuses, element types and shapes.
#ifndef TENON_BASE_H
#define TENON_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Marks a function that a shared library of yours exports, such as a plugin library's entry.
#if defined(_WIN32)
#define TN_EXPORT __declspec(dllexport)
#elif defined(__GNUC__)
#define TN_EXPORT __attribute__((visibility("default")))
#else
#define TN_EXPORT
#endif

// On Windows, define TN_STATIC to link to static libraries and not to the DLLs.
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

/// The result of every call that can fail. After a failure, tn_last_error says what went wrong.
typedef int32_t tn_status;
enum {
    TN_OK = 0,
    TN_INTERNAL_ERROR = 1,   ///< A fault in Tenon itself.
    TN_INVALID_ARGUMENT = 2, ///< A null, an unknown name, a shape or an index out of range.
    TN_INVALID_MODEL = 3,    ///< A damaged or ill-formed model, plan or cache.
    TN_UNSUPPORTED = 4,      ///< Well formed, but not something that Tenon does.
    TN_OUT_OF_MEMORY = 5,    ///< On the host or on the device.
    TN_IO_ERROR = 6,         ///< A file could not be opened, read or written.
    TN_UNAVAILABLE = 7,      ///< The machine lacks a GPU, a driver or a library.
    TN_DEVICE_ERROR = 8,     ///< The device or its driver reported a fault.
    TN_CANCELLED = 9,        ///< The caller asked to stop.
    TN_INVALID_STATE = 10,   ///< The call came too early or too late.
    TN_LIMIT_EXCEEDED = 11,  ///< Past a stated limit; the message names it.
    TN_MISSING_OPTION = 12,  ///< Nothing given is wrong, but an option that it names is needed too.
};

/// An element type. The numbers are ONNX's.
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
    TN_BOOL = 9, ///< One byte; any value but 0 is true.
    TN_FLOAT16 = 10,
    TN_FLOAT64 = 11,
    TN_UINT32 = 12,
    TN_UINT64 = 13,
    TN_BFLOAT16 = 16,
};

#define TN_MAX_RANK 8

/// A tensor's dimensions, outermost first. -1 stands for a dimension, or a rank, not yet known.
/// Fixed for good, as is TN_MAX_RANK: other structs hold it by value.
typedef struct tn_shape {
    int32_t rank;
    int64_t dims[TN_MAX_RANK];
} tn_shape;

/// How much a log message matters. The numbers are TensorRT's.
typedef int32_t tn_severity;
enum {
    TN_SEVERITY_INTERNAL_ERROR = 0,
    TN_SEVERITY_ERROR = 1,
    TN_SEVERITY_WARNING = 2,
    TN_SEVERITY_INFO = 3,
    TN_SEVERITY_VERBOSE = 4,
};

/// The message of this thread's last failed call, in UTF-8; never null. The library owns it, and it
/// stays valid until this thread's next call into the library. Cannot fail.
TN_API const char *tn_last_error(void);

/// A status in words, such as "invalid argument". The string is static. Thread-safe; cannot fail.
TN_API const char *tn_status_name(tn_status status);

/// A type's NumPy name, such as "float32", or "unknown". The string is static. Thread-safe; cannot
/// fail.
TN_API const char *tn_dtype_name(tn_dtype dtype);

/// The bytes in one element, or 0 if `dtype` is not one of the types above. Thread-safe.
TN_API size_t tn_dtype_size(tn_dtype dtype);

/// Converts `count` elements in host memory as ONNX's Cast does; floats that an integer type cannot
/// hold saturate. The caller owns both arrays, which must not overlap. Thread-safe. Fails with
/// TN_INVALID_ARGUMENT on a null array or an unknown type.
TN_API tn_status tn_convert(void *to, tn_dtype to_type, const void *from, tn_dtype from_type,
                            size_t count);

#ifdef __cplusplus
}
#endif
#endif
