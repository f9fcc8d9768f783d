// Sorting within one block.
#pragma once
#include "block.cuh"
#include "combine.cuh"

// A key above a position, so that no two entries are equal and their order is stable.
template <class T> using Entry = Either<sizeof(T) == 8, unsigned __int128, uint64>;

template <class T> __device__ inline Entry<T> entry_of(T x, Index position, bool descending) {
    return Entry<T>(descending ? ~key_of(x) : key_of(x)) << 32 | uint32(position);
}

// A bitonic network in which every exchange is ascending, so that any count will do. The entries
// may be in shared or global memory, and must be visible to the whole block.
template <class E> __device__ inline void sort_entries(E *entries, Index count) {
    for (Index size = 2; size / 2 < count; size *= 2) {
        for (Index gap = size / 2; gap > 0; gap /= 2) {
            for (Index pair = threadIdx.x;; pair += THREADS) {
                const Index low = 2 * pair - (pair & (gap - 1));
                const Index high = gap == size / 2 ? low ^ (size - 1) : low + gap;
                if (low >= count) break;
                if (high >= count) continue;
                const E a = entries[low], b = entries[high];
                if (b < a) entries[low] = b, entries[high] = a;
            }
            __syncthreads();
        }
    }
}
