// The way between floats and 8-bit integers. A plain conversion issues at an eighth of the rate of
// a multiplication, which would leave an integer product waiting for its epilogue.
#pragma once
#include "prelude.cuh"

template <class T> constexpr bool is_byte = is_same<T, int8> || is_same<T, uint8>;

// The integer q stands for (q - zero) * scale. `inverse` is 1 / scale.
struct Grid {
    float scale, inverse, zero;
};

// Byte i of a word. It becomes the low bits of 2^23, which is then taken away.
template <class T> __device__ inline float byte_as_float(unsigned word, int i) {
    constexpr unsigned OFFSET = is_same<T, int8> ? 128 : 0;
    const unsigned bits = __byte_perm(word ^ OFFSET * 0x01010101, 0x4b000000, 0x7650 + i);
    return __uint_as_float(bits) - float((1 << 23) + OFFSET);
}

template <class T, int N> __device__ inline float byte_as_float(const Pack<T, N> &bytes, int i) {
    unsigned words[ceil_div(N, 4)] = {};
    memcpy(words, &bytes, N);
    return byte_as_float<T>(words[i / 4], i % 4);
}

// Moves the low half of `word` up, and puts two floats below it. Newer GPUs do it in one step.
template <class T> __device__ inline void push_bytes(unsigned &word, float low, float high) {
    const int a = __float2int_rn(high), b = __float2int_rn(low);
    if constexpr (is_same<T, int8>)
        asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(a), "r"(b));
    else asm("cvt.pack.sat.u8.s32.b32 %0, %1, %2, %0;" : "+r"(word) : "r"(a), "r"(b));
}

// Rounds to the nearest, or else the even, and saturates. NaN gives 0.
template <class T, int N> __device__ inline Pack<T, N> to_bytes(const float (&levels)[N]) {
    unsigned words[ceil_div(N, 4)] = {};
#pragma unroll
    for (int i = (N - 1) / 2 * 2; i >= 0; i -= 2)
        push_bytes<T>(words[i / 4], levels[i], N > 1 ? levels[(i + 1) % N] : 0);
    Pack<T, N> bytes;
    memcpy(&bytes, words, N);
    return bytes;
}
