// Quantising and dequantising, as terms of an expression.
#ifndef TN_CPU_ROUTINES_ENCODING_H
#define TN_CPU_ROUTINES_ENCODING_H

#include "backend/cpu/kernels/narrow.h"

// The scale and the zero point are each a CONSTANT or an INPUT, or null for 1 and 0. It is for the
// caller to see that an input has one value throughout.
typedef struct tn_cpu_encoding_terms {
    tn_dtype dtype;
    const tn_term *scale, *zero_point;
    bool inverts; // the term is 1 / scale, and a power of two
} tn_cpu_encoding_terms;

// Each matches the steps that end at `*term`, and moves it to what they start from: the floats that
// are rounded to bytes, or the bytes that become floats. If it fails, nothing is changed.
bool tn_cpu_peel_quantise(const tn_expr *expr, const tn_term **term, tn_cpu_encoding_terms *out);
bool tn_cpu_peel_dequantise(const tn_expr *expr, const tn_term **term, tn_cpu_encoding_terms *out);

// How many of the two are inputs.
size_t tn_cpu_encoding_inputs(const tn_cpu_encoding_terms *terms);

// With the values that the operands have now.
tn_cpu_encoding tn_cpu_read_encoding(const tn_cpu_encoding_terms *terms, const tn_tensor *operands);

#endif
