// A depthwise convolution that reads its input straight from memory.
#include "depthwise.cuh"

using Inputs = Loaded<Element, WIDTH>;

// Bytes are summed as floats, which hold any sum of so few of their products exactly.
struct CentredBytes {
    Inputs bytes;
    float zero;

    __device__ float operator[](int e) const {
        return byte_as_float<Element>(bytes.words[e / 4], e % 4) - zero;
    }
};

// What padding reads as.
__device__ Element zero_point(const Arguments &args) {
#if HAS_ZERO_POINTS
    return convert<Element>(*InputZero::at(args, 0, 0, 0));
#else
    return {};
#endif
}

KERNEL_FITTING(depthwise, RESIDENT) {
    Index image = Index(blockIdx.x) * THREADS + threadIdx.x;
    const Index channel = take_digit(image, FILTERS / WIDTH) * WIDTH;
    const Across across(args.width, image);
    const Down down(args.height, image);
    const Index top = down.input(0) - args.padding_0, left = across.input(0) - args.padding_1;
    const Element *corner = Input::at(args, 0, image, 0) + channel * args.channel_pitch +
                            top * args.pitch_0 + left * args.pitch_1;
    settle(corner);
    Filter filter(args, channel);

    keep_order();
    await_inputs();
    if (image >= args.images) return;
    const Element zero = zero_point(args);
    PatchSums sums = {};
    filter.add<ROWS_AT_ONCE>(sums, [&](int i, int j) {
        const int y = i * Down::SPACING, x = j * Across::SPACING;
        Inputs inputs;
        inputs.fill(zero);
        if (Natural(top + y) < Natural(args.inputs_0) && Natural(left + x) < Natural(args.inputs_1))
            inputs.load(corner + y * args.pitch_0 + x * args.pitch_1);
        if constexpr (is_byte<Element>) return CentredBytes{inputs, convert<float>(zero)};
        else return inputs;
    });
    filter.store(sums, image, down.output(0), across.output(0));
}
