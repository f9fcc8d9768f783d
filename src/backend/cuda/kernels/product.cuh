// A convolution or a matmul, seen as `args.batches` products of a matrix of rows and a matrix of
// columns. A row of a convolution is the window of one output pixel, tap by tap with the channels
// of each tap together, and its batches are its groups. A matmul is one with no spatial axes.
//
// select/product.c declares the names that are used here.
#pragma once
#include "layer.cuh"

#include "ptx_matrix.cuh"
#include "ptx_pipeline.cuh"

using Element = Input::Element;

constexpr bool IS_CONVOLUTION = AXES > 0;

// Removes the last digit, in base `radix`, from a number that is not negative.
__device__ inline Index take_digit(Index &number, Index radix) {
    const Index rest = Natural(number) / Natural(radix), digit = number - rest * radix;
    number = rest;
    return digit;
}

__device__ inline Index at_most(Index x, Index limit) {
    return x < limit ? x : limit;
}

// Makes the compiler work the elements out by here.
template <class T, int N> __device__ inline void settle_pack(Pack<T, N> &pack) {
    unsigned words[ceil_div(sizeof pack, 4)] = {};
    memcpy(words, &pack, sizeof pack);
#pragma unroll
    for (unsigned &word : words) settle(word);
    memcpy(&pack, words, sizeof pack);
}

// N elements just as they were loaded. Taking them apart waits for the load, so it is put off.
template <class T, int N> struct Loaded {
    static constexpr int BYTES = sizeof(T) * N, WORDS = ceil_div(BYTES, 4);
    Pack<unsigned, WORDS> words;

    __device__ void fill(T filler) {
        Pack<T, N> elements;
#pragma unroll
        for (int e = 0; e < N; e++) elements[e] = filler;
        unsigned bits[WORDS] = {};
        memcpy(bits, &elements, BYTES);
#pragma unroll
        for (int i = 0; i < WORDS; i++) words[i] = bits[i];
    }
    __device__ void load(const T *from) {
        if constexpr (BYTES < 4) words[0] = *(const Either<BYTES == 1, uint8, uint16> *)from;
        else copy_vector<BYTES>(&words, from);
    }
    __device__ T operator[](int e) const {
        unsigned bits[WORDS];
#pragma unroll
        for (int i = 0; i < WORDS; i++) bits[i] = disguise(words[i]);
        Pack<T, N> elements;
        memcpy(&elements, bits, BYTES);
        return elements[e];
    }
};

struct Axis {
    Index inputs, outputs, padding, pitch, taps, stride, dilation;
};

#define AXIS(i)                                                                                    \
    Axis {                                                                                         \
        args.inputs_##i, args.outputs_##i, args.padding_##i, args.pitch_##i, args.taps_##i,        \
            args.stride_##i, args.dilation_##i                                                     \
    }

__device__ inline Axis axis_of(const Arguments &args, int i) {
    return i == 0   ? AXIS(0)
           : i == 1 ? AXIS(1)
           : i == 2 ? AXIS(2)
           : i == 3 ? AXIS(3)
           : i == 4 ? AXIS(4)
                    : AXIS(5);
}

// Small windows have a bit for each tap along each axis, so that one test finds all padding.
constexpr bool HAS_TAP_BITS = !TRANSPOSED && PADDED_AXES && TAP_LINES < 32;
constexpr uint32 PAST_THE_END = 1U << 31;

// Where a row's window lies. Its corner may be in the padding.
struct Row {
    const Element *start;
    Index image, corner[AXES + 1];
    uint32 outside; // the bits of the taps that fall in the padding
};

// A row past the last repeats it, so that loads need no test of their own for that.
__device__ inline Row find_row(const Arguments &args, Index batch, Index number) {
    Row row;
    Index offset = IS_CONVOLUTION ? batch * args.channels * args.channel_pitch : 0;
    row.image = at_most(number, args.rows - 1);
    row.outside = PAST_THE_END;
    int bit = 0;
#pragma unroll
    for (int i = AXES - 1; i >= 0; i--) {
        const Axis axis = axis_of(args, i);
        const Index output = take_digit(row.image, axis.outputs);
        row.corner[i] = TRANSPOSED ? output + axis.padding : output * axis.stride - axis.padding;
        if (!TRANSPOSED) offset += row.corner[i] * axis.pitch;
#pragma unroll
        for (int tap = 0; HAS_TAP_BITS && tap < axis.taps; tap++, bit++)
            row.outside |= (Natural(row.corner[i] + tap * axis.dilation) >= Natural(axis.inputs))
                           << bit;
    }
    row.start = Input::at(args, batch, row.image, 0) + offset;
    return row;
}

// A position along the rows: one channel of one tap.
struct Tap {
    bool exists;
    Index offset, shift[AXES + 1];
    uint32 bits;
};

__device__ inline Tap find_tap(const Arguments &args, Index position) {
    Tap tap;
    tap.exists = !MAY_OVERRUN || position < args.depth;
    tap.offset = args.channel_pitch * (TAPS == 1 ? position : take_digit(position, args.channels));
    tap.bits = tap.exists ? 0 : PAST_THE_END;
    int bit = 0;
#pragma unroll
    for (int i = AXES - 1; i >= 0; i--) {
        const Axis axis = axis_of(args, i);
        const Index number = take_digit(position, axis.taps);
        tap.shift[i] = number * axis.dilation;
        if (HAS_TAP_BITS) tap.bits |= 1U << (bit + number), bit += axis.taps;
        if (!TRANSPOSED) tap.offset += tap.shift[i] * axis.pitch;
    }
    return tap;
}

// Whether a row has an element at a tap, and not padding. Only then may `address` be read.
__device__ inline bool find_element(const Arguments &args, const Row &row, const Tap &tap,
                                    const Element *&address) {
    bool found = HAS_TAP_BITS ? (row.outside & tap.bits) == 0 : tap.exists;
    address = row.start + tap.offset;
#pragma unroll
    for (int i = 0; i < AXES; i++) {
        const Axis axis = axis_of(args, i);
        if constexpr (TRANSPOSED) {
            Index input = row.corner[i] - tap.shift[i];
            found &= input >= 0;
            found &= take_digit(input, axis.stride) == 0;
            found &= input < axis.inputs;
            address += found ? input * axis.pitch : 0;
        } else if (!HAS_TAP_BITS && PADDED_AXES >> i & 1) {
            found &= Natural(row.corner[i] + tap.shift[i]) < Natural(axis.inputs);
        }
    }
    return found;
}

// The column of the output that a column of one product goes to.
__device__ inline Index output_column(const Arguments &args, Index batch, Index column) {
    return IS_CONVOLUTION ? batch * args.columns + column : column;
}

// An element of the second operand, or of its zero point.
template <class Sum, class View>
__device__ inline Sum second_at(const Arguments &args, Index batch, Index tap, Index channel,
                                Index column) {
    if constexpr (!IS_CONVOLUTION) return convert<Sum>(*View::at(args, batch, channel, column));
    else if constexpr (TRANSPOSED)
        return convert<Sum>(*View::at(args, batch * args.channels + channel, tap, column));
    else return convert<Sum>(*View::at(args, batch * args.columns + column, tap, channel));
}
