// Nearest and bilinear resizing. Input is a view over (image, pixel, channel), and so is the
// epilogue, unless it is PLANAR: then it is over (image and channel, y, x). A thread takes WIDTH
// columns.
#include "block.cuh"

enum Coordinates { HALF_PIXEL, ASYMMETRIC, ALIGN_CORNERS };         // as tn_coordinates
enum Sampling { LINEAR, ROUND_DOWN, ROUND_UP, HALF_DOWN, HALF_UP }; // as tn_sampling

using Result = Epilogue<WIDTH>::Result;

struct Sample {
    Index first, second;
    float fraction;
};

// Each step rounds as the reference's does, because a nearest pixel hangs on the last bit.
__device__ inline Sample sample_of(Index output, float scale, Index from, Index to) {
    float position = 0;
    if (COORDINATES == HALF_PIXEL) position = __fadd_rn((output + 0.5f) / scale, -0.5f);
    else if (COORDINATES == ASYMMETRIC) position = output / scale;
    else if (to > 1) position = float(output) * float(from - 1) / float(to - 1);
    position = fminf(fmaxf(position, 0), float(from - 1));
    const float fraction = position - floorf(position);
    const bool goes_up = SAMPLING == ROUND_UP    ? fraction > 0
                         : SAMPLING == HALF_DOWN ? fraction > 0.5f
                                                 : SAMPLING == HALF_UP && fraction >= 0.5f;
    const Index first = minimum<Index>(Index(position) + goes_up, from - 1);
    return {first, minimum<Index>(first + 1, from - 1), fraction};
}

template <int N>
__device__ inline void resample(const Arguments &args, Index image, Index y, Index x, Index channel,
                                Result *results) {
    const Sample row = sample_of(y, args.scale_y, args.from_y, args.to_y);
    const Sample column = sample_of(x, args.scale_x, args.from_x, args.to_x);
    const auto read = [&](Index from_y, Index from_x) {
        return load<Input, N>(args, image, from_y * args.from_x + from_x, channel);
    };
    const auto corner = read(row.first, column.first);
    if constexpr (SAMPLING == LINEAR) {
        const auto right = read(row.first, column.second), below = read(row.second, column.first);
        const auto opposite = read(row.second, column.second);
        const auto blend = [](auto a, auto b, Result fraction) {
            return convert<Result>(a) * (1 - fraction) + convert<Result>(b) * fraction;
        };
#pragma unroll
        for (int i = 0; i < N; i++)
            results[i] = blend(blend(corner[i], right[i], column.fraction),
                               blend(below[i], opposite[i], column.fraction), row.fraction);
    } else {
#pragma unroll
        for (int i = 0; i < N; i++) results[i] = convert<Result>(corner[i]);
    }
}

KERNEL(resize) {
    const Natural item = global_thread(), vectors = Natural(args.columns) / WIDTH;
    const Natural batch = item / vectors / args.rows, row = item / vectors % args.rows;
    const Index column = item % vectors * WIDTH;
    await_inputs();
    if (batch >= args.batches) return;

    Result results[WIDTH];
    if constexpr (PLANAR) {
#pragma unroll
        for (int i = 0; i < WIDTH; i++)
            resample<1>(args, batch / args.channels, row, column + i, batch % args.channels,
                        &results[i]);
    } else {
        resample<WIDTH>(args, batch, row / args.to_x, row % args.to_x, column, results);
    }
    finish<Epilogue, WIDTH>(args, batch, row, column, results);
}
