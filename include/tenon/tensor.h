/// Describing tensors, and holding them in host memory. tenon.h has the rules for every call.
#ifndef TENON_TENSOR_H
#define TENON_TENSOR_H

#include "tenon/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a tensor's elements lie in memory. Shapes are always given in the model's own order.
typedef int32_t tn_layout;
enum {
    TN_LAYOUT_LINEAR = 0,        ///< Dense, with the last dimension innermost.
    TN_LAYOUT_CHANNELS_LAST = 1, ///< Dense, with dimension 1 innermost: NCHW is stored as NHWC.
};

/// An input or an output of a network or an engine, which owns the strings.
typedef struct tn_tensor_info {
    uint32_t struct_size;
    tn_dtype dtype;
    const char *name;
    tn_shape shape;                     ///< -1 for what is known only at run time.
    const char *dim_names[TN_MAX_RANK]; ///< The model's name for such a dimension, or null.
    tn_layout layout;
    bool is_shape_tensor; ///< An engine's input whose values decide shapes.
} tn_tensor_info;

/// A dense tensor in host memory. It is a view, and owns nothing. Fixed for good: these four say
/// all there is to say of one, and what is strided or on a device goes by shape and address.
typedef struct tn_host_tensor {
    const char *name;
    tn_dtype dtype;
    tn_shape shape;
    const void *data; ///< May be null if there are no elements.
} tn_host_tensor;

/// The number of elements, or -1 if the rank or a dimension is unknown or the product overflows.
/// Thread-safe.
TN_API int64_t tn_shape_elements(const tn_shape *shape);

#ifdef __cplusplus
}
#endif
#endif
