// Sums and scans across the threads of a block. Every thread of the block must make each call.
#pragma once
#include "layer.cuh"

__device__ inline Index global_thread() {
    return Index(blockIdx.x) * THREADS + threadIdx.x;
}

// Applies a shuffle of one word to each word of a value.
template <class T, class Shuffle> __device__ inline T shuffled(T value, Shuffle shuffle) {
    uint32 words[ceil_div(sizeof(T), 4)] = {};
    memcpy(words, &value, sizeof value);
#pragma unroll
    for (uint32 &word : words) word = shuffle(word);
    memcpy(&value, words, sizeof value);
    return value;
}

template <int FIRST, int END, class T, class Combine>
__device__ inline T butterfly(T value, Combine combine) {
#pragma unroll
    for (int mask = FIRST; mask < END; mask *= 2)
        value = combine(value, shuffled(value, [mask](uint32 word) {
                            return __shfl_xor_sync(ALL_LANES, word, mask);
                        }));
    return value;
}

// Thread (group * LANES + lane) * STRIDE + slot gets the combined values of its group and slot.
// Both numbers are powers of two, and STRIDE is at most a warp. `combine` must commute.
template <int LANES, int STRIDE, class T, class Combine>
__device__ inline T across_lanes(T value, Combine combine) {
    constexpr int SPAN = LANES * STRIDE;
    static_assert(THREADS % SPAN == 0 && STRIDE <= WARP);
    value = butterfly<STRIDE, (SPAN < WARP ? SPAN : WARP)>(value, combine);
    if constexpr (SPAN > WARP) {
        constexpr int PARTS = SPAN / WARP * STRIDE; // of one group
        __shared__ T parts[THREADS / WARP * STRIDE];
        const int lane = threadIdx.x % WARP;
        if (lane < STRIDE) parts[threadIdx.x / WARP * STRIDE + lane] = value;
        __syncthreads();
        const T *own = parts + threadIdx.x / SPAN * PARTS;
        value = own[lane % PARTS];
#pragma unroll
        for (int i = WARP; i < PARTS; i += WARP) value = combine(value, own[i + lane]);
        value = butterfly<STRIDE, (PARTS < WARP ? PARTS : WARP)>(value, combine);
        __syncthreads();
    }
    return value;
}

template <class T> struct Scanned {
    T before, total; // of the threads before this one, and of all
};

template <class T, class Combine>
__device__ inline Scanned<T> scan_block(T value, T identity, Combine combine) {
    __shared__ T totals[THREADS / WARP];
    const int lane = threadIdx.x % WARP, warp = threadIdx.x / WARP;
    const auto from_below = [](T own, int distance) {
        return shuffled(
            own, [distance](uint32 word) { return __shfl_up_sync(ALL_LANES, word, distance); });
    };
#pragma unroll
    for (int distance = 1; distance < WARP; distance *= 2) {
        const T below = from_below(value, distance);
        if (lane >= distance) value = combine(below, value);
    }
    if (lane == WARP - 1) totals[warp] = value;
    const T in_warp = from_below(value, 1);
    __syncthreads();
    Scanned<T> result = {identity, identity};
    for (int i = 0; i < THREADS / WARP; i++) {
        if (i == warp) result.before = lane ? combine(result.total, in_warp) : result.total;
        result.total = combine(result.total, totals[i]);
    }
    __syncthreads();
    return result;
}

template <class T> __device__ inline Scanned<T> sum_block(T value) {
    return scan_block(value, T(0), [](T a, T b) { return a + b; });
}
