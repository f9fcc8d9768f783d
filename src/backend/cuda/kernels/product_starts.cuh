// Takes a constant zero point p of the input out of a product's sums, before any is added to:
//
//   sum (a - p) b = sum ab - p sum b
//
// Padding reads as 0 and must add nothing, so the last sum is only over a window's taps inside the
// image. select/product_starts.c tabulates it for each column and each border: the number of taps
// that hang over each end of each axis, which is at most OVERHANG.
#pragma once
#include "product_tile.cuh"

#if !HAS_STARTS

template <class Sums> __device__ inline void start_sums(const Arguments &, const Tile &, Sums &) {}

#else

__device__ inline int taps_within(Index length, Index dilation) {
    return length > 0 ? at_most(ceil_div(length, dilation), OVERHANG) : 0;
}

__device__ inline int find_border(const Arguments &args, Index row) {
    int border = 0;
#pragma unroll
    for (int i = AXES - 1; i >= 0; i--) {
        const Axis axis = axis_of(args, i);
        const Index first = take_digit(row, axis.outputs) * axis.stride - axis.padding;
        const Index end = first + (axis.taps - 1) * axis.dilation + 1;
        border = border * (OVERHANG + 1) + taps_within(-first, axis.dilation);
        border = border * (OVERHANG + 1) + taps_within(end - axis.inputs, axis.dilation);
    }
    return border;
}

// May precede await_inputs.
template <class Sums>
__device__ inline void start_sums(const Arguments &args, const Tile &tile, Sums &sums) {
    constexpr int WIDTH = least(least(Sums::RUN, COLUMN_UNIT), 4);
    if (part() != 0) return;
#pragma unroll
    for (int i = 0; i < Sums::SPOTS * Sums::RUN; i += WIDTH) {
        const int spot = i / Sums::RUN, first = i % Sums::RUN;
        Index row;
        find_output(args, tile, Sums::row(spot), row);
        const int *line = args.starts + find_border(args, row) * args.batches * args.columns;
        const Index column = column_to_load<WIDTH>(args, tile, Sums::column(spot) + first);
        Pack<int, WIDTH> starts;
        copy_vector<sizeof starts>(&starts, line + column);
#pragma unroll
        for (int e = 0; e < WIDTH; e++) sums.at(spot, first + e) = starts[e];
    }
}

#endif
