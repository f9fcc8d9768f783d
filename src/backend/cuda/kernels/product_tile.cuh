// How a block shares out its tile of a product.
//
// A tile is ROW_WARPS by COLUMN_WARPS warps, each with WARP_ROWS by WARP_COLUMNS sums. The depth is
// split into PARTS: among the SLICES such teams of warps in a block, and the CLUSTER blocks of a
// cluster. select/schedule.c declares these.
#pragma once
#include "product_gather.cuh"

constexpr int TILE_ROWS = ROW_WARPS * WARP_ROWS, TILE_COLUMNS = COLUMN_WARPS * WARP_COLUMNS;
constexpr int TEAM = ROW_WARPS * COLUMN_WARPS * WARP, WORKERS = SLICES * TEAM;
constexpr int PARTS = SLICES * CLUSTER;

__device__ inline int lane() {
    return threadIdx.x % WARP;
}
__device__ inline int warp_row() {
    return threadIdx.x / WARP % ROW_WARPS * WARP_ROWS;
}
__device__ inline int warp_column() {
    return threadIdx.x / WARP / ROW_WARPS % COLUMN_WARPS * WARP_COLUMNS;
}
__device__ inline int slice() {
    return SLICES == 1 ? 0 : threadIdx.x / TEAM;
}
__device__ inline int cluster_rank() {
    return blockIdx.x % CLUSTER;
}
__device__ inline int part() {
    return cluster_rank() * SLICES + slice();
}

struct Tile {
    Index batch, row, column;
};

__device__ inline Index count_tiles(const Arguments &args) {
    return args.batches * args.row_tiles * ceil_div(args.columns, TILE_COLUMNS);
}

// Tiles go down a band of BAND rows of them, then across, so that those that run at once share
// their operands in L2.
__device__ inline Tile find_tile(const Arguments &args, Index number) {
    const Index down = args.row_tiles, across = ceil_div(args.columns, TILE_COLUMNS);
    Index band = args.batches == 1 ? number : take_digit(number, down * across);
    Index column = take_digit(band, BAND * across);
    const Index row = BAND == 1 ? 0 : take_digit(column, at_most(BAND, down - band * BAND));
    return {args.batches == 1 ? 0 : number, (band * BAND + row) * TILE_ROWS, column * TILE_COLUMNS};
}

#if PATCH_TILES

// A tile is a rectangle of one image's outputs, and its rows run through the patch of inputs that
// those read, PATCH_PITCH to a line. So one tap of all rows is one run of the patch; the price is
// that the rows at the end of each line are no outputs.
struct Corner {
    Index image, y, x;
};

__device__ inline Corner find_corner(const Arguments &args, const Tile &tile) {
    Index image = Natural(tile.row) / TILE_ROWS;
    const Index x = take_digit(image, ceil_div(args.outputs_1, PATCH_COLUMNS)) * PATCH_COLUMNS;
    const Index y = take_digit(image, ceil_div(args.outputs_0, PATCH_ROWS)) * PATCH_ROWS;
    return {image, y, x};
}

// Whether a row of the tile is an output. If not, `row` becomes some row that is.
__device__ inline bool find_output(const Arguments &args, const Tile &tile, unsigned own,
                                   Index &row) {
    const Corner corner = find_corner(args, tile);
    const int down = own / PATCH_PITCH, across = own % PATCH_PITCH;
    const Index y = corner.y + down, x = corner.x + across;
    const bool found =
        down < PATCH_ROWS && across < PATCH_COLUMNS && y < args.outputs_0 && x < args.outputs_1;
    row = found ? (corner.image * args.outputs_0 + y) * args.outputs_1 + x : 0;
    return found;
}

#else

__device__ inline bool find_output(const Arguments &args, const Tile &tile, int own, Index &row) {
    const bool found = args.rows % TILE_ROWS == 0 || tile.row + own < args.rows;
    row = found ? tile.row + own : 0;
    return found;
}

#endif

// The output's column for WIDTH of the tile's. What lies outside the output loads what is at its
// edge, and stores nothing.
template <int WIDTH>
__device__ inline Index column_to_load(const Arguments &args, const Tile &tile, int own) {
    const bool whole = args.columns % TILE_COLUMNS == 0;
    const Index column = tile.column + own;
    return output_column(args, tile.batch, whole ? column : at_most(column, args.columns - WIDTH));
}

#if !PACKED
using Weight = Operand;
#else
// The weights of one of a tile's `steps`, each of which is CHUNKS long.
template <int CHUNKS>
__device__ inline const uint4 *packed_step(const Arguments &args, const Tile &tile, Index steps,
                                           Index step) {
    const Index strip =
        tile.batch * ceil_div(args.columns, TILE_COLUMNS) + tile.column / TILE_COLUMNS;
    return (const uint4 *)args.weights + (int64(strip) * steps + step) * CHUNKS;
}
#endif

// Sums whose positions count from the warp's corner, placed in the tile.
template <class Sums> struct InTile : Sums {
    __device__ static bool has(int) {
        return true;
    }
    __device__ static int row(int spot) {
        return warp_row() + Sums::row(spot);
    }
    __device__ static int column(int spot) {
        return warp_column() + Sums::column(spot);
    }
};

// A thread's sums, as tensor cores leave them: SPOTS runs of RUN adjacent columns, SHARING in turn
// having the same ones. The hardware gives a lane two columns of every eight; packing orders the
// weights so that these join into runs.
//
// With ROW_STEP, a warp's groups of 16 rows lie that far apart, and those of the others between.
template <int ROW_STEP = 16, int ROWS = WARP_ROWS> struct MatrixSums {
    static constexpr int DOWN = ROWS / 16, ACROSS = WARP_COLUMNS / 8;
    static constexpr int RUN = PACKED_RUN, SHARING = 2 * DOWN, SPOTS = DOWN * ACROSS * 4 / RUN;

    Sum tiles[DOWN][ACROSS][4] = {};

    __device__ static bool has(int) {
        return true;
    }
    __device__ static int row(int spot) {
        const int warps = ROW_STEP / 16, warp = threadIdx.x / WARP % ROW_WARPS;
        return warp / warps * warps * WARP_ROWS + warp % warps * 16 + spot / 2 % DOWN * ROW_STEP +
               spot % 2 * 8 + lane() / 4;
    }
    __device__ static int column(int spot) {
        return warp_column() + (spot / (2 * DOWN) * 4 + lane() % 4) * RUN;
    }
    __device__ Sum &at(int spot, int e) {
        return tiles[spot / 2 % DOWN][(spot / (2 * DOWN) * RUN + e) / 2][spot % 2 * 2 + e % 2];
    }
};
