// Pooling over up to three spatial axes (z, y, x), of views over (image, pixel, channel). A thread
// takes WIDTH channels of one pixel; neighbouring threads take neighbouring PIXELS_FIRST or
// channels.
#include "block.cuh"
#include "combine.cuh"

enum Kind { MAXIMUM, ARG_MAXIMUM, TOTAL, INSIDE_MEAN, PADDED_MEAN }; // as tn_pool_kind

using Result = Epilogue<WIDTH>::Result;
using Value = Either<KIND == ARG_MAXIMUM, Computed<Input::Element>, Result>;

// One axis of a window.
template <int SIZE, int DILATION> struct Taps {
    Index start, length, before, after;

    __device__ Index at(int tap) const {
        return start + tap * DILATION;
    }
    __device__ bool inside(int tap) const {
        return Natural(at(tap)) < Natural(length);
    }
    __device__ int counted() const {
        int count = 0;
        for (int tap = 0; tap < SIZE; tap++)
            count +=
                KIND == PADDED_MEAN ? at(tap) >= -before && at(tap) < length + after : inside(tap);
        return count;
    }
};

#define TAPS(AXIS, axis, position)                                                                 \
    Taps<SIZE_##AXIS, DILATION_##AXIS> {                                                           \
        Index(position) * STRIDE_##AXIS - args.before_##axis, args.from_##axis,                    \
            args.before_##axis, args.after_##axis                                                  \
    }

// Loads in flight at once: whole rows of a small window, and else part of one.
constexpr int ROUND_X = SIZE_X < 16 ? SIZE_X : 16;
constexpr int ROWS_UNROLLED = SIZE_X * SIZE_Y <= 25 ? SIZE_Y : 1;

using Inputs = Pack<Input::Element, WIDTH>;

// What a window has met so far.
template <bool BY_WORDS> struct Pooled {
    Value values[WIDTH];
    Index positions[WIDTH];

    __device__ Pooled() {
#pragma unroll
        for (int i = 0; i < WIDTH; i++)
            values[i] = KIND == MAXIMUM ? lowest<Value>() : Value(0), positions[i] = -1;
    }
    __device__ void take(Index position, const Inputs &inputs) {
#pragma unroll
        for (int i = 0; i < WIDTH; i++) {
            const Value value = convert<Value>(inputs[i]);
            if constexpr (KIND != ARG_MAXIMUM)
                values[i] = combined<(KIND == MAXIMUM ? GREATEST : SUM)>(values[i], value);
            else if (positions[i] < 0 || key_of(value) > key_of(values[i]))
                values[i] = value, positions[i] = position;
        }
    }
    __device__ Result result(int i, Index divisor) const {
        return KIND == ARG_MAXIMUM           ? Result(positions[i])
               : KIND > TOTAL && divisor > 0 ? Result(values[i] / divisor)
                                             : Result(values[i]);
    }
};

// The greater of two 16-bit numbers has the greater high byte, so one step serves two bytes.
template <> struct Pooled<true> {
    static constexpr bool SIGNED = is_same<Value, int8>;
    static constexpr int WORDS = ceil_div(WIDTH, 4);
    unsigned highs[WORDS][2]; // of the even bytes, and of the odd ones

    __device__ Pooled() {
#pragma unroll
        for (auto &pair : highs) pair[0] = pair[1] = SIGNED ? 0x80008000 : 0;
    }
    __device__ void take(Index, const Inputs &inputs) {
        unsigned words[WORDS] = {};
        memcpy(words, &inputs, least(sizeof words, sizeof inputs));
#pragma unroll
        for (int i = 0; i < 2 * WORDS; i++) {
            unsigned &high = highs[i / 2][i % 2];
            const unsigned moved = words[i / 2] << (i % 2 ? 0 : 8);
            high = SIGNED ? __vmaxs2(high, moved) : __vmaxu2(high, moved);
        }
    }
    __device__ Result result(int i, Index) const {
        return Result(__byte_perm(highs[i / 4][0], highs[i / 4][1], 0x7351) >> i % 4 * 8);
    }
};

KERNEL(pool) {
    const Natural item = global_thread(), vectors = Natural(args.columns) / WIDTH;
    const Natural pixels = args.to_z * args.to_y * args.to_x;
    const Index image = item / (pixels * vectors);
    const Natural pixel = (PIXELS_FIRST ? item : item / vectors) % pixels;
    const Index channel = (PIXELS_FIRST ? item / pixels : item) % vectors * WIDTH;
    const auto z = TAPS(Z, z, pixel / Natural(args.to_y * args.to_x));
    const auto y = TAPS(Y, y, pixel / Natural(args.to_x) % Natural(args.to_y));
    const auto x = TAPS(X, x, pixel % Natural(args.to_x));
    Epilogue<WIDTH> epilogue;
    epilogue.load_columns(args, channel);
    await_inputs();
    if (image >= args.batches) return;
    epilogue.load_rest(args, image, pixel, channel);

    Pooled<KIND == MAXIMUM && is_byte<Value>> pooled;
    for (int tap_z = 0; tap_z < SIZE_Z; tap_z++)
#pragma unroll ROWS_UNROLLED
        for (int tap_y = 0; tap_y < SIZE_Y; tap_y++)
            for (int first = 0; first < SIZE_X; first += ROUND_X) {
                const bool row_is_inside = z.inside(tap_z) && y.inside(tap_y);
                const Index row = (z.at(tap_z) * args.from_y + y.at(tap_y)) * args.from_x;
                const auto wanted = [&](int tap) {
                    return row_is_inside && tap < SIZE_X && x.inside(tap);
                };
                Inputs packs[ROUND_X];
#pragma unroll
                for (int k = 0; k < ROUND_X; k++)
                    if (wanted(first + k))
                        packs[k] = load<Input, WIDTH>(args, image, row + x.at(first + k), channel);
#pragma unroll
                for (int k = 0; k < ROUND_X; k++)
                    if (wanted(first + k)) pooled.take(row + x.at(first + k), packs[k]);
            }

    Result results[WIDTH];
    const Index divisor = Index(z.counted()) * y.counted() * x.counted();
#pragma unroll
    for (int i = 0; i < WIDTH; i++) results[i] = pooled.result(i, divisor);
    epilogue.store(args, image, pixel, channel, results);
}
