// Tensor cores multiply bytes as they are stored. Zero points that product_starts.cuh cannot take
// are taken out afterwards:
//
//   sum (a - p)(b - q) = sum ab - q sum a - p sum b + depth p q
//
// Padding reads as p, and so adds nothing. The input has one zero point; the weights one a column.
#pragma once
#include "product_steps.cuh"
#include "product_tile.cuh"

#if !HAS_ZERO_POINTS

template <class Sums> struct ZeroPoints {
    __device__ explicit ZeroPoints(const Arguments &) {}
    __device__ Element of_input() const {
        return {};
    }
    __device__ void tally(const typename Sums::Step &) {}
    __device__ void correct(const Arguments &, const Tile &, Sums &, int) const {}
};

#else

template <class Sums> class ZeroPoints {
    static constexpr unsigned ONES = 0x01010101;

    const Element input_zero;
    int row_sums[Sums::DOWN][4] = {}, column_sums[Sums::ACROSS][4] = {};

  public:
    __device__ explicit ZeroPoints(const Arguments &args)
        : input_zero(convert<Element>(*InputZero::at(args, 0, 0, 0))) {}

    __device__ Element of_input() const {
        return input_zero;
    }

    // Products with ones leave the sums of rows and of columns in the lanes that need them.
    __device__ void tally(const typename Sums::Step &step) {
        const uint4 ones = {ONES, ONES, ONES, ONES};
#pragma unroll
        for (int i = 0; i < Sums::DOWN; i++)
            multiply_step<uint8, Operand>(row_sums[i], {ones, ones}, step.rows.chunk(i));
#pragma unroll
        for (int j = 0; j < Sums::ACROSS; j++)
            multiply_step<Weight, uint8>(column_sums[j], step.columns[j], ones);
    }

    __device__ void correct(const Arguments &args, const Tile &tile, Sums &sums, int depth) const {
        const int p = convert<int>(input_zero);
#pragma unroll
        for (int i = 0; i < Sums::SPOTS * Sums::RUN; i++) {
            const int spot = i / Sums::RUN, e = i % Sums::RUN;
            const Index column = at_most(tile.column + Sums::column(spot) + e, args.columns - 1);
            const int q = second_at<int, SecondZero>(args, tile.batch, 0, 0, column);
            const int row_sum = row_sums[spot / 2 % Sums::DOWN][spot % 2];
            const int column_sum = column_sums[Sums::tile_across(spot, e)][e % 2 * 2];
            sums.at(spot, e) -= q * (row_sum - depth * p) + p * column_sum;
        }
    }
};

#endif
