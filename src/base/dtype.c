#include "base/dtype.h"

#include <math.h>
#include <string.h>

#include "base/status.h"

static const struct type_facts {
    const char *name;
    size_t size;
    tn_scalar lowest, highest;
} facts[] = {
    [TN_FLOAT32] = {"float32", 4, {.f = -INFINITY}, {.f = INFINITY}},
    [TN_FLOAT64] = {"float64", 8, {.f = -INFINITY}, {.f = INFINITY}},
    [TN_FLOAT16] = {"float16", 2, {.f = -INFINITY}, {.f = INFINITY}},
    [TN_BFLOAT16] = {"bfloat16", 2, {.f = -INFINITY}, {.f = INFINITY}},
    [TN_BOOL] = {"bool", 1, {.i = 0}, {.i = 1}},
    [TN_INT8] = {"int8", 1, {.i = INT8_MIN}, {.i = INT8_MAX}},
    [TN_INT16] = {"int16", 2, {.i = INT16_MIN}, {.i = INT16_MAX}},
    [TN_INT32] = {"int32", 4, {.i = INT32_MIN}, {.i = INT32_MAX}},
    [TN_INT64] = {"int64", 8, {.i = INT64_MIN}, {.i = INT64_MAX}},
    [TN_UINT8] = {"uint8", 1, {.u = 0}, {.u = UINT8_MAX}},
    [TN_UINT16] = {"uint16", 2, {.u = 0}, {.u = UINT16_MAX}},
    [TN_UINT32] = {"uint32", 4, {.u = 0}, {.u = UINT32_MAX}},
    [TN_UINT64] = {"uint64", 8, {.u = 0}, {.u = UINT64_MAX}},
};

static const struct type_facts *facts_of(tn_dtype dtype) {
    return &facts[dtype > 0 && (size_t)dtype < TN_COUNT_OF(facts) ? dtype : TN_DTYPE_NONE];
}

const char *tn_dtype_name(tn_dtype dtype) {
    return facts_of(dtype)->name ? facts_of(dtype)->name : "unknown";
}

size_t tn_dtype_size(tn_dtype dtype) {
    return facts_of(dtype)->size;
}

tn_scalar tn_dtype_lowest(tn_dtype dtype) {
    return facts_of(dtype)->lowest;
}

tn_scalar tn_dtype_highest(tn_dtype dtype) {
    return facts_of(dtype)->highest;
}

typedef union {
    float value;
    uint32_t bits;
} float_bits;

float tn_float16_to_float(uint16_t bits) {
    const uint32_t magnitude = bits & 0x7fffU;
    float_bits result = {.bits = (magnitude << 13) + (112U << 23)}; // exponent bias 15 to 127
    if (magnitude >= 0x7c00) result.bits |= 0x7f800000U;
    else if (magnitude < 0x0400) result.value = (float)magnitude * 0x1p-24F;
    result.bits |= (uint32_t)(bits & 0x8000U) << 16;
    return result.value;
}

uint16_t tn_float_to_float16(float value) {
    const uint32_t bits = (float_bits){value}.bits;
    const uint32_t sign = (bits >> 16) & 0x8000U;
    const uint32_t magnitude = bits & 0x7fffffffU;
    if (magnitude > 0x7f800000U) return (uint16_t)(sign | 0x7e00U);
    if (magnitude >= 0x477ff000U) return (uint16_t)(sign | 0x7c00U); // 65520 and up
    if (magnitude < 0x38800000U) return (uint16_t)(sign | (uint32_t)rintf(fabsf(value) * 0x1p24F));
    const uint32_t rounded = magnitude + 0xfffU + ((magnitude >> 13) & 1U);
    return (uint16_t)(sign | ((rounded - (112U << 23)) >> 13));
}

float tn_bfloat16_to_float(uint16_t bits) {
    return (float_bits){.bits = (uint32_t)bits << 16}.value;
}

uint16_t tn_float_to_bfloat16(float value) {
    const uint32_t bits = (float_bits){value}.bits;
    if (isnan(value)) return (uint16_t)((bits >> 16) | 0x40U);
    return (uint16_t)((bits + 0x7fffU + ((bits >> 16) & 1U)) >> 16);
}

// Fixed sizes let the compiler turn each copy into one move.
static uint64_t load_bits(const void *address, size_t size) {
    uint64_t bits = 0;
    if (size == 4) memcpy(&bits, address, 4);
    else if (size == 8) memcpy(&bits, address, 8);
    else if (size == 2) memcpy(&bits, address, 2);
    else memcpy(&bits, address, 1);
    return bits;
}

static void store_bits(void *address, size_t size, uint64_t bits) {
    if (size == 4) memcpy(address, &bits, 4);
    else if (size == 8) memcpy(address, &bits, 8);
    else if (size == 2) memcpy(address, &bits, 2);
    else memcpy(address, &bits, 1);
}

static tn_scalar from_bits(uint64_t bits, tn_dtype dtype) {
    switch (dtype) {
    case TN_FLOAT32: return (tn_scalar){.f = (float_bits){.bits = (uint32_t)bits}.value};
    case TN_FLOAT16: return (tn_scalar){.f = tn_float16_to_float((uint16_t)bits)};
    case TN_BFLOAT16: return (tn_scalar){.f = tn_bfloat16_to_float((uint16_t)bits)};
    case TN_BOOL: return (tn_scalar){.i = bits != 0};
    case TN_INT8: return (tn_scalar){.i = (int8_t)bits};
    case TN_INT16: return (tn_scalar){.i = (int16_t)bits};
    case TN_INT32: return (tn_scalar){.i = (int32_t)bits};
    case TN_UINT8: return (tn_scalar){.u = (uint8_t)bits};
    case TN_UINT16: return (tn_scalar){.u = (uint16_t)bits};
    case TN_UINT32: return (tn_scalar){.u = (uint32_t)bits};
    default: return (tn_scalar){.u = bits};
    }
}

static uint64_t to_bits(tn_scalar value, tn_dtype dtype) {
    switch (dtype) {
    case TN_FLOAT32: return (float_bits){(float)value.f}.bits;
    case TN_FLOAT16: return tn_float_to_float16((float)value.f);
    case TN_BFLOAT16: return tn_float_to_bfloat16((float)value.f);
    case TN_BOOL: return value.u != 0;
    default: return value.u;
    }
}

tn_scalar tn_scalar_load(const void *address, tn_dtype dtype) {
    return from_bits(load_bits(address, tn_dtype_size(dtype)), dtype);
}

void tn_scalar_store(void *address, tn_dtype dtype, tn_scalar value) {
    store_bits(address, tn_dtype_size(dtype), to_bits(value, dtype));
}

static tn_scalar float_to_integer(double value, tn_dtype to) {
    const struct type_facts *type = facts_of(to);
    if (to == TN_BOOL) return (tn_scalar){.i = value != 0};
    if (isnan(value)) return (tn_scalar){.i = 0};
    if (value <= (double)type->lowest.i) return type->lowest;
    if (value >= (double)type->highest.u) return type->highest;
    return to == TN_UINT64 ? (tn_scalar){.u = (uint64_t)value} : (tn_scalar){.i = (int64_t)value};
}

tn_scalar tn_scalar_cast(tn_scalar value, tn_dtype from, tn_dtype to) {
    if (tn_dtype_is_float(from) && !tn_dtype_is_float(to)) return float_to_integer(value.f, to);
    if (!tn_dtype_is_float(from) && tn_dtype_is_float(to))
        value.f = from == TN_UINT64 ? (double)value.u : (double)value.i;
    return from_bits(to_bits(value, to), to);
}

tn_status tn_convert(void *to, tn_dtype to_type, const void *from, tn_dtype from_type,
                     size_t count) {
    const size_t to_size = tn_dtype_size(to_type);
    const size_t from_size = tn_dtype_size(from_type);
    if (!to_size || !from_size)
        return tn_fail(TN_INVALID_ARGUMENT, "%d is not an element type",
                       to_size ? from_type : to_type);
    if (!count) return TN_OK;
    if (!to || !from) return tn_fail(TN_INVALID_ARGUMENT, "an array to convert is null");
    if (to_type == from_type) {
        memcpy(to, from, count * to_size);
        return TN_OK;
    }
    const bool both_float = tn_dtype_is_float(to_type) && tn_dtype_is_float(from_type);
    for (size_t i = 0; i < count; i++) {
        tn_scalar value = tn_scalar_load((const char *)from + i * from_size, from_type);
        if (!both_float) value = tn_scalar_cast(value, from_type, to_type);
        tn_scalar_store((char *)to + i * to_size, to_type, value);
    }
    return TN_OK;
}
