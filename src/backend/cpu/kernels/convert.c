// Between the types that tensors are stored in and the forms that they are computed in.
#include "backend/cpu/kernels/entries.h"

#define VECTOR_OF(type) type __attribute__((vector_size(sizeof(type) * LANES)))

// Converts LANES elements, as C would.
#define CONVERT(to_type, from_type)                                                                \
    do {                                                                                           \
        VECTOR_OF(from_type) before;                                                               \
        memcpy(&before, from, sizeof before);                                                      \
        const VECTOR_OF(to_type) after = __builtin_convertvector(before, VECTOR_OF(to_type));      \
        memcpy(to, &after, sizeof after);                                                          \
    } while (0)

// Rounds to nearest even, and keeps a NaN from becoming an infinity.
INLINE uvec to_bfloat16(vec x) {
    const uvec bits = (uvec)x, rounded = bits + 0x7fff + (bits >> 16 & 1);
    return (uvec)vec_select(vec_is_nan(x), (vec)(bits | 0x400000), (vec)rounded) >> 16;
}

// Bytes pass through 16 bits, as compilers make poor code of the direct conversion.
INLINE void widen_vector(void *to, const void *from, tn_dtype dtype) {
    int16_t halfway[LANES];
    if (dtype == TN_INT8 || dtype == TN_UINT8 || dtype == TN_BOOL) {
        UNROLLED for (int i = 0; i < LANES; i++) {
            const uint8_t byte = ((const uint8_t *)from)[i];
            halfway[i] = (int16_t)(dtype == TN_INT8 ? (int8_t)byte : byte);
        }
        from = halfway;
    }
    if (dtype == TN_FLOAT16) vec_store(to, vec_from_halves(from));
    else if (dtype == TN_UINT32) CONVERT(uint64_t, uint32_t);
    else if (dtype == TN_UINT16 || dtype == TN_BFLOAT16) CONVERT(int32_t, uint16_t);
    else CONVERT(int32_t, int16_t);

    if (dtype == TN_BFLOAT16) vec_store(to, (vec)((uvec)vec_load(to) << 16));
    if (dtype == TN_BOOL) vec_store(to, (vec)(((ivec)vec_load(to) != 0) & 1));
}

INLINE void narrow_vector(void *to, const void *from, tn_dtype dtype) {
    uvec bits;
    if (dtype == TN_BFLOAT16) {
        bits = to_bfloat16(vec_load(from));
        from = &bits;
    }
    if (dtype == TN_FLOAT16) {
        vec_to_halves(to, vec_load(from));
    } else if (dtype == TN_UINT32) {
        CONVERT(uint32_t, uint64_t);
    } else if (dtype == TN_UINT8) {
        const VECTOR_OF(uint16_t) halfway =
            __builtin_convertvector((uvec)vec_load(from), VECTOR_OF(uint16_t));
        from = &halfway;
        CONVERT(uint8_t, uint16_t);
    } else {
        CONVERT(uint16_t, uint32_t);
    }
}

// The elements after the last whole vector pass through the stack.
INLINE void convert(char *to, const char *from, int64_t count, tn_dtype dtype, size_t stored_size,
                    bool widens) {
    const size_t form_size = dtype == TN_UINT32 ? 8 : 4;
    const size_t to_size = widens ? form_size : stored_size;
    const size_t from_size = widens ? stored_size : form_size;
    for (; count >= LANES; count -= LANES, to += LANES * to_size, from += LANES * from_size) {
        if (widens) widen_vector(to, from, dtype);
        else narrow_vector(to, from, dtype);
    }
    if (count <= 0) return;
    uint64_t before[LANES] = {0}, after[LANES];
    memcpy(before, from, (size_t)count * from_size);
    if (widens) widen_vector(after, before, dtype);
    else narrow_vector(after, before, dtype);
    memcpy(to, after, (size_t)count * to_size);
}

void KERNEL(widen)(void *to, const void *from, int64_t count, tn_dtype dtype) {
    switch (dtype) {
    case TN_BOOL: convert(to, from, count, TN_BOOL, 1, true); break;
    case TN_INT8: convert(to, from, count, TN_INT8, 1, true); break;
    case TN_UINT8: convert(to, from, count, TN_UINT8, 1, true); break;
    case TN_INT16: convert(to, from, count, TN_INT16, 2, true); break;
    case TN_UINT16: convert(to, from, count, TN_UINT16, 2, true); break;
    case TN_FLOAT16: convert(to, from, count, TN_FLOAT16, 2, true); break;
    case TN_BFLOAT16: convert(to, from, count, TN_BFLOAT16, 2, true); break;
    case TN_UINT32: convert(to, from, count, TN_UINT32, 4, true); break;
    default: memcpy(to, from, (size_t)count * tn_dtype_size(dtype)); break;
    }
}

void KERNEL(narrow)(void *to, const void *from, int64_t count, tn_dtype dtype) {
    switch (dtype) {
    case TN_BOOL:
    case TN_INT8:
    case TN_UINT8: convert(to, from, count, TN_UINT8, 1, false); break;
    case TN_INT16:
    case TN_UINT16: convert(to, from, count, TN_UINT16, 2, false); break;
    case TN_FLOAT16: convert(to, from, count, TN_FLOAT16, 2, false); break;
    case TN_BFLOAT16: convert(to, from, count, TN_BFLOAT16, 2, false); break;
    case TN_UINT32: convert(to, from, count, TN_UINT32, 4, false); break;
    default: memcpy(to, from, (size_t)count * tn_dtype_size(dtype)); break;
    }
}
