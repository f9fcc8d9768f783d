// The instructions behind a warp's matrix products, for compute capability 7.5 and later.
#pragma once

// Four 8x8 matrices of 16-bit elements. Lane i names row i % 8 of matrix i / 8.
template <bool TRANSPOSED = false> __device__ inline uint4 load_matrices(const void *row) {
    const unsigned address = __cvta_generic_to_shared(row);
    uint4 x;
    if constexpr (TRANSPOSED)
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x.x), "=r"(x.y), "=r"(x.z), "=r"(x.w)
                     : "r"(address));
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                     : "=r"(x.x), "=r"(x.y), "=r"(x.z), "=r"(x.w)
                     : "r"(address));
    return x;
}

// Two floats, rounded to a 16-bit type, as one register.
template <class T> __device__ inline unsigned pack_pair(float low, float high) {
#if __CUDA_ARCH__ >= 800
    unsigned pair;
    if constexpr (is_same<T, half>)
        asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    else asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
#else
    return convert<T>(low).bits | unsigned(convert<T>(high).bits) << 16;
#endif
}

__device__ inline unsigned round_to_tf32(unsigned bits) {
    unsigned rounded;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(__uint_as_float(bits)));
    return rounded;
}

#define MMA(KIND, SUM)                                                                             \
    asm("mma.sync.aligned." KIND " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"          \
        : SUM(sums[0]), SUM(sums[1]), SUM(sums[2]), SUM(sums[3])                                   \
        : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b0), "r"(b1))

// 7.5 takes half the depth at once.
#define HALF_DEPTH_MMA(KIND, SUM, A0, A1, B)                                                       \
    asm("mma.sync.aligned." KIND " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"                   \
        : SUM(sums[0]), SUM(sums[1]), SUM(sums[2]), SUM(sums[3])                                   \
        : "r"(A0), "r"(A1), "r"(B))

// Adds the product of 16 rows and 8 columns, each 32 bytes deep. Floats are rounded to TF32.
//
// Lane 4 g + t holds word t of: row g in a.x, row g + 8 in a.y and column g in b0; word t + 4 of
// the same in a.z, a.w and b1; and the sums of columns 2 t and 2 t + 1, for row g, then row g + 8.
template <class T, class = T>
__device__ inline void multiply_add(float (&sums)[4], uint4 a, unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
    if constexpr (is_same<T, half>) MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f");
    else if constexpr (is_same<T, bfloat16>) MMA("m16n8k16.row.col.f32.bf16.bf16.f32", "+f");
    else {
        a = {round_to_tf32(a.x), round_to_tf32(a.y), round_to_tf32(a.z), round_to_tf32(a.w)};
        b0 = round_to_tf32(b0), b1 = round_to_tf32(b1);
        MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f");
    }
#else
    static_assert(is_same<T, half>, "7.5 multiplies no other floating type");
    HALF_DEPTH_MMA("m16n8k8.row.col.f32.f16.f16.f32", "+f", a.x, a.y, b0);
    HALF_DEPTH_MMA("m16n8k8.row.col.f32.f16.f16.f32", "+f", a.z, a.w, b1);
#endif
}

// 7.5 takes half the rows and half the depth of bytes at once.
#define QUARTER_MMA(TYPES, FIRST, A, B)                                                            \
    asm("mma.sync.aligned.m8n8k16.row.col.s32." TYPES ".s32 {%0,%1}, {%2}, {%3}, {%0,%1};"         \
        : "+r"(sums[FIRST]), "+r"(sums[FIRST + 1])                                                 \
        : "r"(A), "r"(B))

#if __CUDA_ARCH__ >= 800
#define BYTE_MMA(TYPES) MMA("m16n8k32.row.col.s32." TYPES ".s32", "+r")
#else
#define BYTE_MMA(TYPES)                                                                            \
    do {                                                                                           \
        QUARTER_MMA(TYPES, 0, a.x, b0);                                                            \
        QUARTER_MMA(TYPES, 2, a.y, b0);                                                            \
        QUARTER_MMA(TYPES, 0, a.z, b1);                                                            \
        QUARTER_MMA(TYPES, 2, a.w, b1);                                                            \
    } while (false)
#endif

// The same for bytes, of type A in the rows and B in the columns.
template <class A, class B>
__device__ inline void multiply_add(int (&sums)[4], uint4 a, unsigned b0, unsigned b1) {
    constexpr bool SIGNED_A = is_same<A, int8>, SIGNED_B = is_same<B, int8>;
    if constexpr (SIGNED_A && SIGNED_B) BYTE_MMA("s8.s8");
    else if constexpr (SIGNED_A) BYTE_MMA("s8.u8");
    else if constexpr (SIGNED_B) BYTE_MMA("u8.s8");
    else BYTE_MMA("u8.u8");
}
