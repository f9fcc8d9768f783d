// Operands in shared memory as lines of 128 bytes, and the two ways to multiply them.
#pragma once
#include "product_tile.cuh"

constexpr int LINE_CHUNKS = 8, LINE = LINE_CHUNKS * CHUNK;

using Line = uint4[LINE_CHUNKS];

// One step of the depth. A line of `columns` is one column or, with BY_COLUMNS, one position of a
// panel of LINE columns.
struct Stage {
    Line rows[TILE_ROWS], columns[TILE_COLUMNS];
};
static_assert(!BY_COLUMNS || TILE_COLUMNS % LINE == 0, "a tile is whole panels");

// Swizzled, so that the same chunk of eight lines covers all banks.
__device__ inline uint4 &chunk_at(Line *lines, unsigned line, unsigned chunk) {
    return lines[line][chunk ^ line % LINE_CHUNKS];
}

// On CUDA cores a warp reads one line of the columns at a time, which needs no swizzle.
__device__ inline uint4 &column_chunk(Line *lines, unsigned line, unsigned chunk) {
    return USES_TENSOR_CORES ? chunk_at(lines, line, chunk) : lines[line][chunk];
}

__device__ inline uint4 &panel_chunk(Stage &stage, unsigned position, unsigned column) {
    return column_chunk(stage.columns + column / LINE * LINE, position, column % LINE / CHUNK);
}

#if USES_TENSOR_CORES

struct LineSums : MatrixSums<> {
    // Two groups of eight columns, two chunks deep.
    __device__ static uint4 load_columns(Stage &stage, int column, int chunk) {
        if constexpr (BY_COLUMNS)
            return load_matrices<true>(
                &panel_chunk(stage, chunk * CHUNK + lane() % 16, column + lane() / 16 * 8));
        else
            return load_matrices(&chunk_at(stage.columns + column, lane() / 16 * 8 + lane() % 8,
                                           chunk + lane() / 8 % 2));
    }

    __device__ void add(Stage &stage) {
#pragma unroll
        for (int chunk = 0; chunk < LINE_CHUNKS; chunk += 2) {
            uint4 a[DOWN];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                a[i] = load_matrices(
                    &chunk_at(stage.rows + warp_row() + i * 16, lane() % 16, chunk + lane() / 16));
#pragma unroll
            for (int j = 0; j < ACROSS; j += 2) {
                const uint4 b = load_columns(stage, warp_column() + j * 8, chunk);
#pragma unroll
                for (int i = 0; i < DOWN; i++) {
                    multiply_add<Operand, Weight>(tiles[i][j], a[i], b.x, b.y);
                    multiply_add<Operand, Weight>(tiles[i][j + 1], a[i], b.z, b.w);
                }
            }
        }
    }
};

#else

// On CUDA cores the lanes stand four down by eight across, and each has runs of four columns.
struct LineSums {
    static constexpr int DOWN = WARP_ROWS / 4, ACROSS = WARP_COLUMNS / 32;
    static constexpr int RUN = 4, SHARING = DOWN, SPOTS = DOWN * ACROSS;

    float runs[ACROSS][DOWN][RUN] = {};

    __device__ static bool has(int) {
        return true;
    }
    __device__ static int row(int spot) {
        return warp_row() + spot % DOWN * 4 + lane() / 8;
    }
    __device__ static int column(int spot) {
        return warp_column() + spot / DOWN * 32 + lane() % 8 * RUN;
    }
    // A sum that went straight to a vector store would have to share a register bank with the
    // weight that it meets. A factor of one, which the compiler cannot see, sets it free.
    __device__ float at(int spot, int e) const {
        return runs[spot / DOWN][spot % DOWN][e] * float(gridDim.z);
    }

    __device__ void add(Stage &stage) {
        static_assert(BY_COLUMNS && is_same<Operand, float>, "a chunk of a panel is one run");
        using Floats = Pack<float, 4>;

        // Unrolled in full, a large tile would overflow the instruction cache.
#pragma unroll(SPOTS > 8 ? 2 : LINE_CHUNKS)
        for (int chunk = 0; chunk < LINE_CHUNKS; chunk++) {
            Floats a[DOWN];
#pragma unroll
            for (int i = 0; i < DOWN; i++)
                copy_vector<16>(&a[i], &chunk_at(stage.rows, row(i), chunk));
#pragma unroll
            for (int k = 0; k < 4; k++) {
                Floats b[ACROSS];
#pragma unroll
                for (int j = 0; j < ACROSS; j++)
                    copy_vector<16>(&b[j], &panel_chunk(stage, chunk * 4 + k, column(j * DOWN)));
#pragma unroll
                for (int i = 0; i < DOWN; i++)
#pragma unroll
                    for (int j = 0; j < ACROSS * RUN; j++) {
                        // To and fro, so that each product reuses an operand of the last.
                        const int n = i % 2 ? ACROSS * RUN - 1 - j : j;
                        runs[n / RUN][i][n % RUN] += a[i][k] * b[n / RUN][n % RUN];
                    }
            }
        }
    }
};

#endif
