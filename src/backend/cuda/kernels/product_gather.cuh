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

// The chunk at one position of N rows, read GATHER elements at a time: first `aim`, then `load`,
// and only when they are needed, `chunk`. Padding reads as `filler`.
template <int N, bool IS_PLAIN = WHOLE_CHUNKS && !HAS_ZERO_POINTS> class Gather {
    Index position;
    Loaded<Element, GATHER> pieces[N][CHUNK / GATHER];

  public:
    __device__ void aim(const Arguments &, const Row (&)[N], Index first) {
        position = first;
    }

    __device__ void load(const Arguments &args, const Row (&rows)[N], Element filler = {}) {
#pragma unroll
        for (int piece = 0; piece < CHUNK / GATHER; piece++) {
            const Tap tap = find_tap(args, position + piece * GATHER);
#pragma unroll
            for (int i = 0; i < N; i++) {
                pieces[i][piece].fill(filler);
                if (const Element * address; find_element(args, rows[i], tap, address))
                    pieces[i][piece].load(address);
            }
        }
    }

    __device__ uint4 chunk(int i) const {
        Pack<Operand, CHUNK> operands;
#pragma unroll
        for (int e = 0; e < CHUNK; e++)
            operands[e] = convert<Operand>(pieces[i][e / GATHER][e % GATHER]);
        return as_chunk(operands);
    }
};

template <int N> class Gather<N, true> {
    const void *addresses[N];
    uint4 chunks[N];

  public:
    __device__ void aim(const Arguments &args, const Row (&rows)[N], Index position) {
        const Tap tap = find_tap(args, position);
#pragma unroll
        for (int i = 0; i < N; i++) {
            const Element *address;
            addresses[i] =
                find_element(args, rows[i], tap, address) ? (const void *)address : &zero_chunk;
            settle(addresses[i]);
        }
    }

    __device__ void load(const Arguments &, const Row (&)[N], Element = {}) {
#pragma unroll
        for (int i = 0; i < N; i++) chunks[i] = load_global(addresses[i]);
    }

    __device__ uint4 chunk(int i) const {
        return chunks[i];
    }
};
