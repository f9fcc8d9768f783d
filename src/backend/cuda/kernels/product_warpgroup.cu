// A product on Hopper's warpgroup instructions. One thread, in a warp of its own, fills a ring of
// STAGES buffers with bulk copies; the workers multiply what arrives. A block takes tile after
// tile, so the next one's operands load while this one's results are stored.
//
// A step is LINE_BYTES of the channels of one tap or, with PATCH_TILES, of all taps. What a copy
// finds outside its tensor reads as zero.
#include "product_output.cuh"

#include "product_starts.cuh"
#include "ptx_warpgroup.cuh"

using Matrix = MatrixSums<64>;

// Two products of integers have different scales, so only the epilogue can add them.
struct TwoMatrices : Matrix {
    Matrix addend;
};
using Sums = Either<ADDEND_APART, TwoMatrices, Matrix>;
static_assert(!ADDEND_APART || CLUSTER == 1, "blocks exchange only one matrix");

constexpr int LINE = LINE_BYTES / sizeof(Operand);

// The rows of a patch serve all taps, and are followed by room for those that are no outputs.
constexpr int STEP_TAPS = PATCH_TILES ? TAPS : 1;
constexpr int STEP_BYTES = (COPIED_LINES + STEP_TAPS * TILE_COLUMNS) * LINE_BYTES;

struct alignas(1024) Stage { // the swizzle follows the address
    uint8 rows[HELD_LINES][LINE_BYTES], columns[STEP_TAPS * TILE_COLUMNS][LINE_BYTES];
};
static_assert(sizeof(Stage::rows) % 1024 == 0);
static_assert(SLICES == 1 && COLUMN_WARPS == 1, "warpgroups differ only in their rows");

// A position in the ring.
struct Cursor {
    unsigned index = 0, parity = 0;

    __device__ Stage &stage() const {
        return shared_memory<Stage>()[index];
    }
    __device__ Barrier &filled() const {
        return ((Barrier *)(shared_memory() + BARRIER_OFFSET))[index];
    }
    __device__ Barrier &emptied() const {
        return (&filled())[STAGES];
    }
    __device__ void advance() {
        if (++index == STAGES) index = 0, parity ^= 1;
    }
};

// After its own steps, a tile may take those of an addend: a pointwise product of another input.
constexpr int OWN_STEPS = TAPS / STEP_TAPS * ceil_div(Arguments::channels, LINE);

// The steps that fall to this block.
constexpr int ALL_STEPS = OWN_STEPS + ADDEND_STEPS;
__device__ int first_step() {
    return ALL_STEPS * cluster_rank() / CLUSTER;
}
__device__ int end_step() {
    return ALL_STEPS * (cluster_rank() + 1) / CLUSTER;
}

// Copies a tile's rows, step by step.
class RowWalk {
    int x, y, z; // where the tile starts in the tensor map
    int channel, tap_x, tap_y;
    int first_row, addend_step; // the latter is negative during the tile's own steps

  public:
    __device__ RowWalk(const Arguments &args, const Tile &tile) {
#if PATCH_TILES
        const Corner corner = find_corner(args, tile);
        x = corner.x - args.padding_1, y = corner.y - args.padding_0, z = corner.image;
#else
        const Row first = find_row(args, 0, tile.row);
        x = IS_CONVOLUTION ? first.corner[AXES / 2] : 0;
        y = IS_CONVOLUTION ? first.corner[0] : tile.row;
        z = IS_CONVOLUTION ? first.image : INPUT_IS_BATCHED ? tile.batch : 0;
#endif
        Index step = first_step();
        first_row = tile.row, addend_step = step - OWN_STEPS;
        tap_x = PATCH_TILES ? 0 : take_digit(step, args.taps_1) * args.dilation_1;
        tap_y = PATCH_TILES ? 0 : take_digit(step, args.taps_0) * args.dilation_0;
        channel = step * LINE;
    }

    __device__ void copy_next(const Arguments &args, const Cursor &at) {
        void *rows = at.stage().rows;
#if HAS_ADDEND
        if (const int step = addend_step++; step >= 0)
            return copy_box(rows, args.addend_map, step * LINE, first_row, 0, &at.filled());
#endif
        if constexpr (PATCH_TILES) copy_box(rows, args.input_map, channel, x, y, z, &at.filled());
        else if constexpr (!IS_CONVOLUTION)
            copy_box(rows, args.input_map, channel, y, z, &at.filled());
        else copy_windows(rows, args.input_map, channel, x, y, z, tap_x, tap_y, &at.filled());

        if constexpr (TAPS > STEP_TAPS) {
            if ((tap_x += args.dilation_1) < args.taps_1 * args.dilation_1) return;
            tap_x = 0;
            if ((tap_y += args.dilation_0) < args.taps_0 * args.dilation_0) return;
            tap_y = 0;
        }
        channel += LINE;
    }
};

#if PACKED

__device__ const uint4 *packed_step(const Arguments &args, const Tile &tile, int step) {
    return packed_step<sizeof(Stage::columns) / 16>(args, tile, ALL_STEPS, step);
}

__device__ void copy_columns(const Arguments &args, const Cursor &at, const Tile &tile, int step) {
    copy_bulk(at.stage().columns, packed_step(args, tile, step), sizeof(Stage::columns),
              &at.filled());
}

// Every block has at least this many steps, and starts their weights before the wait.
constexpr int EARLY_STEPS = least(ALL_STEPS / CLUSTER, STAGES);

__device__ void begin_early(const Arguments &args, const Tile &tile) {
    Cursor at;
#pragma unroll
    for (int i = 0; i < EARLY_STEPS; i++, at.advance()) {
        at.filled().arrive_expecting(STEP_BYTES);
        copy_columns(args, at, tile, first_step() + i);
    }
    if (tile.row != 0) return;
#pragma unroll 1
    for (int step = first_step() + EARLY_STEPS; step < end_step(); step++)
        prefetch_bulk_to_l2(packed_step(args, tile, step), sizeof(Stage::columns));
}

#else

__device__ void copy_columns(const Arguments &args, const Cursor &at, const Tile &tile, int step) {
    auto &columns = at.stage().columns;
    const int batch = SECOND_IS_BATCHED ? tile.batch : 0;
    if constexpr (BY_COLUMNS) {
#pragma unroll
        for (int panel = 0; panel < TILE_COLUMNS; panel += LINE)
            copy_box(columns[panel], args.second_map, tile.column + panel, step * LINE, batch,
                     &at.filled());
    } else {
        copy_box(columns, args.second_map, step * LINE, tile.column, batch, &at.filled());
    }
}

constexpr int EARLY_STEPS = 0;

__device__ void begin_early(const Arguments &args, const Tile &) {
    prefetch_map(args.second_map);
}

#endif

// With KEEPS_WEIGHTS, each buffer serves the same step of the same columns on every lap.
__device__ void produce(const Arguments &args) {
    Index number = blockIdx.x / CLUSTER;
    Tile tile = find_tile(args, number);
    RowWalk walk(args, tile);
    prefetch_map(args.input_map);
#if HAS_ADDEND
    prefetch_map(args.addend_map);
#endif
    begin_early(args, tile);

    keep_order();
    await_inputs();
    Cursor at;
#pragma unroll
    for (int i = 0; i < EARLY_STEPS; i++, at.advance()) walk.copy_next(args, at);
    Index filled = EARLY_STEPS;
    for (int step = first_step() + EARLY_STEPS;; step = first_step()) {
#pragma unroll 1
        for (; step < end_step(); step++, at.advance()) {
            at.emptied().wait(at.parity ^ 1);
            const bool has_weights = KEEPS_WEIGHTS && filled++ >= STAGES;
            at.filled().arrive_expecting(has_weights ? COPIED_LINES * LINE_BYTES : STEP_BYTES);
            walk.copy_next(args, at);
            if (!has_weights) copy_columns(args, at, tile, step);
        }
        number += gridDim.x;
        if (!PERSISTENT || number >= count_tiles(args)) return;
        tile = find_tile(args, number);
        walk = RowWalk(args, tile);
    }
}

__device__ void multiply(Matrix &sums, const Stage &stage, unsigned group) {
    const uint64 a = describe_operand<LINE_BYTES>(stage.rows[group * 4 * WARP_ROWS]);
    const uint64 b = describe_operand<LINE_BYTES>(stage.columns, 8 * LINE_BYTES,
                                                  BY_COLUMNS ? LINE * LINE_BYTES : 16);
    begin_products();
#pragma unroll
    for (int tap = 0; tap < STEP_TAPS; tap++) {
        const int shift = tap / Arguments::taps_1 * Arguments::dilation_0 * PATCH_PITCH +
                          tap % Arguments::taps_1 * Arguments::dilation_1;
#pragma unroll
        for (int byte = 0; byte < LINE_BYTES; byte += 32)
#pragma unroll
            for (int i = 0; i < Matrix::DOWN; i++)
                issue_product<Operand, BY_COLUMNS != 0, Weight>(
                    sums.tiles[i], advance_operand(a, (shift + i * 64) * LINE_BYTES + byte),
                    advance_operand(b, tap * TILE_COLUMNS * LINE_BYTES +
                                           byte * (BY_COLUMNS ? LINE : 1)));
    }
    commit_products();
}

// A step is issued before the last has ended, unless steps are long and buffers few.
constexpr int OVERLAP = !PATCH_TILES;

__device__ void add_steps(Matrix &sums, Cursor &at, int first, int end, unsigned group) {
    Cursor last = at;
    pin(sums.tiles);
#pragma unroll 1
    for (int step = first; step < end; step++, at.advance()) {
        at.filled().wait(at.parity);
        multiply(sums, at.stage(), group);
        await_products<OVERLAP>();
        if (lane() == 0 && (!OVERLAP || step > first)) (OVERLAP ? last : at).emptied().arrive();
        last = at;
    }
    await_products<0>();
    pin(sums.tiles);
    if (OVERLAP && lane() == 0) last.emptied().arrive();
}

__device__ void consume(const Arguments &args, unsigned group) {
    Cursor at;
    Index number = blockIdx.x / CLUSTER;
    do {
        const Tile tile = find_tile(args, number);
        Output<Sums> output(args, tile);
        Sums sums;
        start_sums(args, tile, sums);
        if (number == blockIdx.x / CLUSTER) await_inputs();
        output.fetch();

#if ADDEND_APART
        add_steps(sums, at, 0, OWN_STEPS, group);
        add_steps(sums.addend, at, OWN_STEPS, ALL_STEPS, group);
#else
        add_steps(sums, at, first_step(), end_step(), group);
#endif
        if constexpr (PARTS > 1) sync_first<WORKERS>();
        output.write(sums);
    } while (PERSISTENT && (number += gridDim.x) < count_tiles(args));
}

KERNEL_FITTING(product_warpgroup, RESIDENT) {
    if (threadIdx.x == 0) {
        for (Cursor at; at.parity == 0; at.advance()) {
            at.filled().start(1);
            at.emptied().start(WORKERS / WARP);
        }
        publish_barriers();
    }
    __syncthreads();
    Output<Sums>::open();

    // With WORKER_REGISTERS, the producer is in a whole warpgroup, which gives up its registers.
    const unsigned warp = __shfl_sync(ALL_LANES, threadIdx.x / WARP, 0); // provably uniform
    if (warp >= WORKERS / WARP) {
        if constexpr (WORKER_REGISTERS > 0) shrink_registers<PRODUCER_REGISTERS>();
        if (warp == WORKERS / WARP && elect_one()) produce(args);
    } else {
        if constexpr (WORKER_REGISTERS > 0) grow_registers<WORKER_REGISTERS>();
        consume(args, warp / 4);
    }
}
