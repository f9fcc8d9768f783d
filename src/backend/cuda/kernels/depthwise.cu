// A two-dimensional convolution in which each channel is its own group. A thread holds the weights
// of WIDTH channels, and sums a patch of PATCH_ROWS by PATCH_COLUMNS outputs, reading each input
// that they share once. Weights are floats, tap by tap.
#include "product.cuh"

#include "ptx_matrix.cuh"

// One spatial axis of a thread's patch. Under a dilation its outputs lie that far apart, so that
// they still share inputs.
template <int OUTPUTS, int TAP_COUNT, int STRIDE, int DILATION> struct Span {
    static constexpr int SPACING = STRIDE == 1 ? DILATION : 1, TAP_STEP = DILATION / SPACING;
    static constexpr int INPUTS = (OUTPUTS - 1) * STRIDE + (TAP_COUNT - 1) * TAP_STEP + 1;

    const Axis axis;
    Index first; // output

    __device__ Span(const Axis &axis, Index &number) : axis(axis) {
        Index patch = take_digit(number, ceil_div(axis.outputs, OUTPUTS * SPACING) * SPACING);
        const Index phase = take_digit(patch, SPACING);
        first = patch * OUTPUTS * SPACING + phase;
    }
    __device__ Index output(int i) const {
        return first + i * SPACING;
    }
    __device__ Index input(int i) const {
        return first * STRIDE - axis.padding + i * SPACING;
    }
    __device__ bool has_input(int i) const {
        return Natural(input(i)) < Natural(axis.inputs);
    }
    // The input that an output reads at a tap.
    __device__ static constexpr int reach(int output, int tap) {
        return output * STRIDE + tap * TAP_STEP;
    }
};

constexpr int TAPS_DOWN = Arguments::taps_0, TAPS_ACROSS = Arguments::taps_1;
using Down = Span<PATCH_ROWS, TAPS_DOWN, Arguments::stride_0, Arguments::dilation_0>;
using Across = Span<PATCH_COLUMNS, TAPS_ACROSS, Arguments::stride_1, Arguments::dilation_1>;
using Floats = Pack<float, WIDTH>;

// Adds one row of inputs, seen through one row of taps, to a row of outputs.
__device__ void add_row(float (&sums)[PATCH_COLUMNS][WIDTH],
                        const Pack<Element, WIDTH> (&inputs)[Across::INPUTS],
                        const Floats (&weights)[TAPS_ACROSS]) {
#pragma unroll
    for (int x = 0; x < PATCH_COLUMNS; x++)
#pragma unroll
        for (int tap = 0; tap < TAPS_ACROSS; tap++)
#pragma unroll
            for (int e = 0; e < WIDTH; e++)
                sums[x][e] += convert<float>(inputs[Across::reach(x, tap)][e]) * weights[tap][e];
}

KERNEL(depthwise) {
    Index image = Index(blockIdx.x) * THREADS + threadIdx.x;
    const Index channel = take_digit(image, args.batches / WIDTH) * WIDTH;
    const Across across(axis_of(args, 1), image);
    const Down down(axis_of(args, 0), image);

    Floats weights[TAPS_DOWN][TAPS_ACROSS];
#pragma unroll
    for (int tap = 0; tap < TAPS; tap++)
        weights[tap / TAPS_ACROSS][tap % TAPS_ACROSS] =
            *(const Floats *)(args.weights + tap * args.batches + channel);
    Epilogue<WIDTH> epilogue;
    epilogue.load_columns(args, channel);

    const Element *corner = Input::at(args, 0, image, 0) + channel * args.channel_pitch +
                            down.input(0) * args.pitch_0 + across.input(0) * args.pitch_1;

    keep_order();
    await_inputs();
    if (image >= args.images) return;
    float sums[PATCH_ROWS][PATCH_COLUMNS][WIDTH] = {};
#pragma unroll
    for (int i = 0; i < Down::INPUTS; i++) {
        Pack<Element, WIDTH> inputs[Across::INPUTS] = {};
#pragma unroll
        for (int j = 0; j < Across::INPUTS; j++)
            if (down.has_input(i) & across.has_input(j))
                copy_vector<sizeof inputs[j]>(&inputs[j], corner +
                                                              i * Down::SPACING * args.pitch_0 +
                                                              j * Across::SPACING * args.pitch_1);
#pragma unroll
        for (int y = 0; y < PATCH_ROWS; y++)
#pragma unroll
            for (int tap = 0; tap < TAPS_DOWN; tap++)
                if (Down::reach(y, tap) == i) add_row(sums[y], inputs, weights[tap]);
    }

#pragma unroll
    for (int i = 0; i < PATCH_ROWS * PATCH_COLUMNS; i++) {
        const Index y = down.output(i / PATCH_COLUMNS), x = across.output(i % PATCH_COLUMNS);
        if (y >= args.outputs_0 || x >= args.outputs_1) continue;
        const Index row = (image * args.outputs_0 + y) * args.outputs_1 + x;
        epilogue.load_rest(args, 0, row, channel);
        epilogue.store(args, 0, row, channel, sums[i / PATCH_COLUMNS][i % PATCH_COLUMNS]);
    }
}
