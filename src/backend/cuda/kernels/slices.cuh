// How reduce and normalise share out their work. A slice is the elements that are folded together,
// and LANES threads step through it, WIDTH columns at a time.
//
// If FOLDS_COLUMNS, a slice is a row. Otherwise it is WIDTH columns of one batch, each of which is
// folded over the rows by itself; STRIDE neighbouring threads then take neighbouring slices.
#pragma once
#include "block.cuh"

constexpr int TOTALS = FOLDS_COLUMNS ? 1 : WIDTH; // of one slice

// The total that column `i` of a vector goes into.
__device__ constexpr int total_of(int i) {
    return FOLDS_COLUMNS ? 0 : i;
}

struct Slice {
    Index number, batch, fixed;
    int lane;
    bool exists;

    __device__ explicit Slice(const Arguments &args) {
        const Natural thread = global_thread();
        number = thread / (LANES * STRIDE) * STRIDE + thread % STRIDE;
        lane = threadIdx.x / STRIDE % LANES;
        exists = number < args.slices;
        batch = FOLDS_COLUMNS ? 0 : Natural(number) / Natural(args.slices_in_batch);
        fixed = FOLDS_COLUMNS ? number : (number - batch * args.slices_in_batch) * WIDTH;
    }
    __device__ Index row(Index step) const {
        return FOLDS_COLUMNS ? fixed : step;
    }
    __device__ Index column(Index step) const {
        return FOLDS_COLUMNS ? step * WIDTH : fixed;
    }
    __device__ auto read(const Arguments &args, Index step) const {
        return load<Input, WIDTH>(args, batch, row(step), column(step));
    }
};

// Combines each of a slice's totals across its lanes.
template <class T, class Combine>
__device__ inline void fold_lanes(T (&totals)[TOTALS], Combine combine) {
    struct All {
        T items[TOTALS];
    } all;
    memcpy(&all, totals, sizeof all);
    all = across_lanes<LANES, STRIDE>(all, [combine](All a, All b) {
#pragma unroll
        for (int i = 0; i < TOTALS; i++) a.items[i] = combine(a.items[i], b.items[i]);
        return a;
    });
    memcpy(totals, &all, sizeof all);
}
