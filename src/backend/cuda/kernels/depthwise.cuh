// A two-dimensional convolution in which each channel is its own group. A thread holds the weights
// of WIDTH channels, and sums a patch of PATCH_ROWS by PATCH_COLUMNS outputs, reading each input
// that they share once. Weights are floats, tap by tap. select/depthwise.c declares the names.
#pragma once
#include "product.cuh"

// One spatial axis of a thread's patch. Under a dilation its outputs lie that far apart, so that
// they still share inputs.
template <int OUTPUTS, int TAP_COUNT, int STRIDE, int DILATION> struct Span {
    static constexpr int SPACING = STRIDE == 1 ? DILATION : 1, TAP_STEP = DILATION / SPACING;
    static constexpr int INPUTS = (OUTPUTS - 1) * STRIDE + (TAP_COUNT - 1) * TAP_STEP + 1;

    Index first; // output

    // Takes the patch's position along an axis of `length` outputs from the end of `number`.
    __device__ Span(Index length, Index &number) {
        Index patch = take_digit(number, ceil_div(length, OUTPUTS * SPACING) * SPACING);
        const Index phase = take_digit(patch, SPACING);
        first = patch * OUTPUTS * SPACING + phase;
    }
    __device__ Index output(int i) const {
        return first + i * SPACING;
    }
    // Counted from the start of the padding.
    __device__ Index input(int i) const {
        return first * STRIDE + i * SPACING;
    }
    // The input that an output reads at a tap.
    __device__ static constexpr int reach(int output, int tap) {
        return output * STRIDE + tap * TAP_STEP;
    }
};

using Down = Span<PATCH_ROWS, TAPS_DOWN, STRIDE_DOWN, DILATION_DOWN>;
using Across = Span<PATCH_COLUMNS, TAPS_ACROSS, STRIDE_ACROSS, DILATION_ACROSS>;

using PatchSums = float[PATCH_ROWS][PATCH_COLUMNS][WIDTH];

class Filter {
    using Floats = Pack<float, WIDTH>;

    const Arguments &args;
    const Index channel;
    Floats weights[TAPS_DOWN][TAPS_ACROSS];
    Epilogue<WIDTH> epilogue;

    // Adds one row of inputs, seen through one row of taps, to a row of outputs.
    template <class Inputs>
    __device__ void add_row(float (&sums)[PATCH_COLUMNS][WIDTH], const Inputs &inputs,
                            int down) const {
#pragma unroll
        for (int tap = 0; tap < TAPS_ACROSS; tap++)
#pragma unroll
            for (int x = 0; x < PATCH_COLUMNS; x++)
#pragma unroll
                for (int e = 0; e < WIDTH; e++)
                    sums[x][e] +=
                        convert<float>(inputs[Across::reach(x, tap)][e]) * weights[down][tap][e];
    }

    template <class Inputs>
    __device__ void add_input_row(PatchSums &sums, const Inputs &inputs, int row) const {
#pragma unroll
        for (int y = 0; y < PATCH_ROWS; y++) {
            const int reach = row - Down::reach(y, 0), tap = reach / Down::TAP_STEP;
            if (reach >= 0 && reach % Down::TAP_STEP == 0 && tap < TAPS_DOWN)
                add_row(sums[y], inputs, tap);
        }
    }

  public:
    // May precede await_inputs.
    __device__ Filter(const Arguments &args, Index channel) : args(args), channel(channel) {
#pragma unroll
        for (int tap = 0; tap < TAPS_DOWN * TAPS_ACROSS; tap++)
            weights[tap / TAPS_ACROSS][tap % TAPS_ACROSS] =
                *(const Floats *)(args.filters + tap * FILTERS + channel);
        epilogue.load_columns(args, channel);
    }

    // `read(i, j)` loads the inputs at that position of the spans. AT_ONCE rows of them are asked
    // for before the first is used; 0 leaves the order to the compiler.
    template <int AT_ONCE, class Read> __device__ void add(PatchSums &sums, Read read) const {
        constexpr int GROUP = AT_ONCE ? AT_ONCE : 1;
#pragma unroll
        for (int first = 0; first < Down::INPUTS; first += GROUP) {
            decltype(read(0, 0)) inputs[GROUP][Across::INPUTS];
#pragma unroll
            for (int i = 0; i < GROUP; i++)
#pragma unroll
                for (int j = 0; j < Across::INPUTS; j++)
                    if (first + i < Down::INPUTS) inputs[i][j] = read(first + i, j);
            if (AT_ONCE) keep_order();
#pragma unroll
            for (int i = 0; i < GROUP; i++) add_input_row(sums, inputs[i], first + i);
        }
    }

    // Stores the outputs from (top, left) on that the image has.
    __device__ void store(const PatchSums &sums, Index image, Index top, Index left) {
#pragma unroll
        for (int i = 0; i < PATCH_ROWS; i++) {
            const Index y = top + i * Down::SPACING;
            const Index first = (image * args.height + y) * args.width + left;
            const auto exists = [&](int j) {
                return y < args.height && left + j * Across::SPACING < args.width;
            };
            Pack<Epilogue<WIDTH>::Output, WIDTH> outputs[PATCH_COLUMNS];
#pragma unroll
            for (int j = 0; j < PATCH_COLUMNS; j++) {
                const Index row = exists(j) ? first + j * Across::SPACING : 0;
                epilogue.load_rest(args, 0, row, channel);
                Epilogue<WIDTH>::Result results[WIDTH];
#pragma unroll
                for (int e = 0; e < WIDTH; e++) results[e] = sums[i][j][e];
                outputs[j] = epilogue.apply(args, 0, row, channel, results);
                settle_pack(outputs[j]);
            }
#pragma unroll
            for (int j = 0; j < PATCH_COLUMNS; j++)
                if (exists(j))
                    ::store<Epilogue<WIDTH>::Target, WIDTH>(args, 0, first + j * Across::SPACING,
                                                            channel, outputs[j]);
        }
    }
};
