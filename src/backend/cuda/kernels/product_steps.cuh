// Products of operands that a warp has loaded straight into registers, 64 bytes deep at a step.
//
// Lane 4 g + t holds chunk t of row g. That is not the hardware's order along the depth, but the
// weights are packed to match. They also take the hardware's side of 16, and the rows that of 8,
// which lets both be multiplied in the very registers that they were loaded into.
#pragma once
#include "product_gather.cuh"

constexpr int STEP_DEPTH = 4 * CHUNK;

template <class A, class B, class S>
__device__ inline void multiply_step(S (&sums)[4], const uint4 (&columns)[2], uint4 rows) {
    multiply_add<A, B>(sums, columns[0], rows.x, rows.y);
    multiply_add<A, B>(sums, columns[1], rows.z, rows.w);
}

// A lane's part of ROWS by COLUMNS sums: SPOTS runs of RUN adjacent columns.
template <int ROWS, int COLUMNS, class Rows = Gather<ROWS / 8>> struct StepSums {
    static constexpr int DOWN = ROWS / 8, ACROSS = COLUMNS / 16;
    static constexpr int RUN = PACKED_RUN, SHARING = 2 * DOWN, SPOTS = DOWN * ACROSS * 4 / RUN;

    struct Step {
        Rows rows;
        uint4 columns[ACROSS][2];

        __device__ void load_columns(const uint4 *weights) {
#pragma unroll
            for (int j = 0; j < 2 * ACROSS; j++)
                columns[j / 2][j % 2] = weights[j * WARP + threadIdx.x % WARP];
        }
    };

    Sum tiles[DOWN][ACROSS][4] = {};

    __device__ void add(const Step &step) {
#pragma unroll
        for (int i = 0; i < DOWN; i++)
#pragma unroll
            for (int j = 0; j < ACROSS; j++)
                multiply_step<Weight, Operand>(tiles[i][j], step.columns[j], step.rows.chunk(i));
    }

    __device__ static int row(int spot) {
        return spot / 2 % DOWN * 8 + threadIdx.x % 4 * 2 + spot % 2;
    }
    __device__ static int column(int spot) {
        return (spot / (2 * DOWN) * 8 + threadIdx.x % WARP / 4) * RUN;
    }
    __device__ static constexpr int tile_across(int spot, int e) {
        return (spot / (2 * DOWN) * RUN + e) / 2;
    }
    __device__ Sum &at(int spot, int e) {
        return tiles[spot / 2 % DOWN][tile_across(spot, e)][e % 2 * 2 + spot % 2];
    }
};
