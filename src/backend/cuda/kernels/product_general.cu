// Any convolution or matmul: every type, rank, stride and zero point. A thread sums one output.
#include "product.cuh"

using Sum = Epilogue<1>::Result;

KERNEL(product_general) {
    await_inputs();
    const int64 output = int64(blockIdx.x) * THREADS + threadIdx.x;
    if (output >= int64(args.batches) * args.rows * args.columns) return;

    // Neighbouring threads write neighbouring channels, even where each is a group of its own.
    Index rest = output;
    const Index column = take_digit(rest, args.columns);
    const Index group = IS_CONVOLUTION ? take_digit(rest, args.batches) : 0;
    const Index number = take_digit(rest, args.rows), batch = IS_CONVOLUTION ? group : rest;
    const Row row = find_row(args, batch, number);

    Sum sum = 0, input_zero = 0, second_zero = 0;
#if HAS_ZERO_POINTS
    if (args.depth > 0) {
        input_zero = convert<Sum>(*InputZero::at(args, batch, row.image, group * args.channels));
        second_zero = second_at<Sum, SecondZero>(args, batch, 0, 0, column);
    }
#endif
    for (Index tap = 0; tap < TAPS && args.depth > 0; tap++) {
        const Element *input;
        if (!find_element(args, row, find_tap(args, tap * args.channels), input)) continue;
        for (Index channel = 0; channel < args.channels; channel++)
            sum += (convert<Sum>(input[channel * args.channel_pitch]) - input_zero) *
                   (second_at<Sum, Second>(args, batch, tap, channel, column) - second_zero);
    }
    finish<Epilogue, 1>(args, batch, number, output_column(args, batch, column), {sum});
}
