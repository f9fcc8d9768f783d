// Element types, and one element of any type.
#ifndef TN_BASE_DTYPE_H
#define TN_BASE_DTYPE_H

#include "tenon/base.h"

// One element, widened: `f` for floating types; `i` for bool and the integers, where UINT64 keeps
// its bits and reads as `u`.
typedef union tn_scalar {
    double f;
    int64_t i;
    uint64_t u;
} tn_scalar;

static inline bool tn_dtype_is_half(tn_dtype dtype) {
    return dtype == TN_FLOAT16 || dtype == TN_BFLOAT16;
}

static inline bool tn_dtype_is_byte(tn_dtype dtype) {
    return dtype == TN_INT8 || dtype == TN_UINT8;
}

static inline bool tn_dtype_is_float(tn_dtype dtype) {
    return dtype == TN_FLOAT32 || dtype == TN_FLOAT64 || tn_dtype_is_half(dtype);
}

static inline bool tn_dtype_is_signed_integer(tn_dtype dtype) {
    return dtype == TN_INT8 || dtype == TN_INT16 || dtype == TN_INT32 || dtype == TN_INT64;
}

static inline bool tn_dtype_is_unsigned_integer(tn_dtype dtype) {
    return dtype == TN_UINT8 || dtype == TN_UINT16 || dtype == TN_UINT32 || dtype == TN_UINT64;
}

static inline bool tn_dtype_is_integer(tn_dtype dtype) {
    return tn_dtype_is_signed_integer(dtype) || tn_dtype_is_unsigned_integer(dtype);
}

// The type that arithmetic on `dtype` runs in: the 16-bit floats are for storage only.
static inline tn_dtype tn_dtype_computed_as(tn_dtype dtype) {
    return tn_dtype_is_half(dtype) ? TN_FLOAT32 : dtype;
}

// The least and the greatest value; for floating types, the infinities.
tn_scalar tn_dtype_lowest(tn_dtype dtype);
tn_scalar tn_dtype_highest(tn_dtype dtype);

// The address need not be aligned. A store rounds a float and wraps an integer.
tn_scalar tn_scalar_load(const void *address, tn_dtype dtype);
void tn_scalar_store(void *address, tn_dtype dtype, tn_scalar value);

// ONNX's Cast. Floats round to nearest even; to an integer they truncate and saturate, and NaN
// gives 0. Integers wrap.
tn_scalar tn_scalar_cast(tn_scalar value, tn_dtype from, tn_dtype to);

float tn_float16_to_float(uint16_t bits);
float tn_bfloat16_to_float(uint16_t bits);
uint16_t tn_float_to_float16(float value);
uint16_t tn_float_to_bfloat16(float value);

#endif
