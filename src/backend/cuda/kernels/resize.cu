// Nearest and bilinear resizing of Input, a view over (image, pixel, channel). The epilogue is over
// (image, y, x and channel), or if PLANAR over (image and channel, y, x). A thread takes WIDTH
// columns of ROWS rows, and reads each row of the input once for all that lie by it.
#include "block.cuh"

enum Coordinates { HALF_PIXEL, ASYMMETRIC, ALIGN_CORNERS };         // as tn_coordinates
enum Sampling { LINEAR, ROUND_DOWN, ROUND_UP, HALF_DOWN, HALF_UP }; // as tn_sampling

using Result = Epilogue<WIDTH>::Result;
using Line = Pack<Result, WIDTH>;

constexpr int SHARING = SHARES_PIXEL ? WIDTH : 1; // columns that are channels of one pixel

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

__device__ inline Result blend(Result a, Result b, float fraction) {
    if constexpr (SAMPLING == LINEAR) return a * (1 - Result(fraction)) + b * fraction;
    else return a;
}

// Where a thread's columns lie in each row of the input.
struct Columns {
    Index image, channels[WIDTH / SHARING];
    Sample samples[WIDTH / SHARING];

    __device__ Columns(const Arguments &args, Natural batch, Natural column)
        : image(PLANAR ? batch / args.channels : batch) {
#pragma unroll
        for (int i = 0; i < WIDTH / SHARING; i++) {
            channels[i] = (PLANAR ? batch : column + i) % args.channels;
            const Index x = PLANAR ? column + i : (column + i) / args.channels;
            samples[i] = sample_of(x, args.scale_x, args.from_x, args.to_x);
        }
    }

    __device__ Line read(const Arguments &args, Index y) const {
        Line line;
#pragma unroll
        for (int i = 0; i < WIDTH / SHARING; i++) {
            const Sample &x = samples[i];
            const Index row = y * args.from_x;
            const auto left = load<Input, SHARING>(args, image, row + x.first, channels[i]);
            const auto right = load<Input, SHARING>(args, image, row + x.second, channels[i]);
#pragma unroll
            for (int k = 0; k < SHARING; k++)
                line[i + k] =
                    blend(convert<Result>(left[k]), convert<Result>(right[k]), x.fraction);
        }
        return line;
    }
};

KERNEL(resize) {
    const Natural item = global_thread(), vectors = Natural(args.columns) / WIDTH;
    const Natural bands = ceil_div(args.to_y, ROWS), batch = item / vectors / bands;
    const Index top = item / vectors % bands * ROWS, column = item % vectors * WIDTH;
    const Columns columns(args, batch, column);
    await_inputs();
    if (batch >= args.batches) return;

    Sample held = {-1, -1};
    Line upper, lower;
#pragma unroll 1
    for (Index y = top; y < top + ROWS && y < args.to_y; y++) {
        const Sample row = sample_of(y, args.scale_y, args.from_y, args.to_y);
        if (row.first != held.first) {
            const bool steps_down = SAMPLING == LINEAR && row.first == held.second;
            upper = steps_down ? lower : columns.read(args, row.first);
            lower = SAMPLING == LINEAR ? columns.read(args, row.second) : upper;
            held = row;
        }
        Result results[WIDTH];
#pragma unroll
        for (int i = 0; i < WIDTH; i++) results[i] = blend(upper[i], lower[i], row.fraction);
        finish<Epilogue, WIDTH>(args, batch, y, column, results);
    }
}
