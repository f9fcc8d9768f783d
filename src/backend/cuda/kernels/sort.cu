// The first k columns of each row in sorted order, with their positions. One block takes a row.
// If it SELECTS, it first picks out the k, and sorts only those. It sorts up to SHARED_ENTRIES in
// shared memory, and more in scratch.
#include "ranking.cuh"

using Value = Computed<Input::Element>;
using Item = Entry<Value>;

constexpr int DIGITS = 256;

__device__ inline Item item_at(const Arguments &args, Index column) {
    return entry_of(widen(*Input::at(args, 0, blockIdx.x, column)), column, DESCENDING);
}

// The k-th least item, with all ones in place of the low digits that do not matter.
__device__ inline Item find_bound(const Arguments &args) {
    __shared__ uint32 counts[DIGITS], found[3];
    Item prefix = 0;
    uint32 wanted = args.k;
    for (int shift = 8 * sizeof(Key<Value>) + 24;; shift -= 8) {
        if (threadIdx.x < DIGITS) counts[threadIdx.x] = 0;
        __syncthreads();
#pragma unroll 4
        for (Index column = threadIdx.x; column < args.columns; column += THREADS)
            if (const Item top = item_at(args, column) >> shift; top >> 8 == prefix)
                atomicAdd(&counts[uint32(top) % DIGITS], 1U);
        __syncthreads();
        const uint32 own = threadIdx.x < DIGITS ? counts[threadIdx.x] : 0;
        const uint32 before = sum_block(own).before;
        if (before < wanted && wanted <= before + own)
            found[0] = threadIdx.x, found[1] = before, found[2] = own;
        __syncthreads();
        prefix = prefix << 8 | found[0];
        wanted -= found[1];
        if (wanted == found[2]) return ((prefix + 1) << shift) - 1;
    }
}

KERNEL(sort) {
    static_assert(!SELECTS || THREADS >= DIGITS);
    __shared__ Item nearby[SHARED_ENTRIES];
    __shared__ uint32 placed;
    const Index row = blockIdx.x, count = SELECTS ? args.k : args.columns;
    Item *items = count <= SHARED_ENTRIES ? nearby : (Item *)args.scratch + row * count;
    if (threadIdx.x == 0) placed = 0;
    await_inputs();

    const Item bound = SELECTS ? find_bound(args) : 0;
    for (Index column = threadIdx.x; column < args.columns; column += THREADS) {
        const Item item = item_at(args, column);
        if (!SELECTS) items[column] = item;
        else if (item <= bound) items[atomicAdd(&placed, 1U)] = item;
    }
    __syncthreads();
    sort_entries(items, count);
    for (Index column = threadIdx.x; column < args.k; column += THREADS) {
        const Index position = uint32(items[column]);
        *Values::at(args, 0, row, column) =
            convert<Values::Element>(*Input::at(args, 0, row, position));
        *Positions::at(args, 0, row, column) = position;
    }
}
