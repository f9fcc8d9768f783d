// Reads a product's rows in chunks of 16 bytes of `Operand`.
#pragma once
#include "product.cuh"

using Sum = Epilogue<1>::Result;

constexpr int CHUNK = 16 / sizeof(Operand);

// Whether a chunk of a row is one aligned vector that needs no conversion.
constexpr bool WHOLE_CHUNKS = GATHER == CHUNK && is_same<Element, Operand>;

// Reading this for padding takes fewer instructions than not reading.
__device__ uint4 zero_chunk;

// Works the row out now, and not where it is used.
__device__ inline void settle_row(Row &row) {
    if constexpr (WHOLE_CHUNKS) settle(row.start);
    if constexpr (HAS_TAP_BITS) settle(row.outside);
}

__device__ inline uint4 as_chunk(const Pack<Operand, CHUNK> &operands) {
    uint4 chunk;
    memcpy(&chunk, &operands, sizeof chunk);
    return chunk;
}

// The chunk at one position of N rows, read GATHER elements at a time. Padding reads as `filler`.
template <int N, bool IS_PLAIN = WHOLE_CHUNKS && !HAS_ZERO_POINTS> struct Gather {
    Index position;

    Gather() = default;
    __device__ Gather(const Arguments &, const Row (&)[N], Index position) : position(position) {}
    __device__ void settle() {}

    __device__ void load(const Arguments &args, const Row (&rows)[N], uint4 (&chunks)[N],
                         Element filler = {}) const {
        Pack<Element, CHUNK> elements[N];
#pragma unroll
        for (int e = 0; e < CHUNK; e += GATHER) {
            const Tap tap = find_tap(args, position + e);
#pragma unroll
            for (int i = 0; i < N; i++) {
#pragma unroll
                for (int g = 0; g < GATHER; g++) elements[i][e + g] = filler;
                if (const Element * address; find_element(args, rows[i], tap, address))
                    copy_vector<GATHER * sizeof(Element)>(&elements[i][e], address);
            }
        }
#pragma unroll
        for (int i = 0; i < N; i++) {
            Pack<Operand, CHUNK> operands;
#pragma unroll
            for (int e = 0; e < CHUNK; e++) operands[e] = convert<Operand>(elements[i][e]);
            chunks[i] = as_chunk(operands);
        }
    }
};

template <int N> struct Gather<N, true> {
    const void *addresses[N];

    Gather() = default;
    __device__ Gather(const Arguments &args, const Row (&rows)[N], Index position) {
        const Tap tap = find_tap(args, position);
#pragma unroll
        for (int i = 0; i < N; i++) {
            const Element *address;
            addresses[i] =
                find_element(args, rows[i], tap, address) ? (const void *)address : &zero_chunk;
        }
    }

    // Works the addresses out now, and not where they are used.
    __device__ void settle() {
#pragma unroll
        for (int i = 0; i < N; i++) ::settle(addresses[i]);
    }

    __device__ void load(const Arguments &, const Row (&)[N], uint4 (&chunks)[N],
                         Element = {}) const {
#pragma unroll
        for (int i = 0; i < N; i++) chunks[i] = load_global(addresses[i]);
    }
};
