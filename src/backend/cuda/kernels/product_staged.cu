// A product whose operands pass through a ring of STAGES buffers in shared memory, where the warps
// of a team share them. It multiplies on tensor cores or, for true FP32, on CUDA cores.
#include "product_output.cuh"

#include "product_lines.cuh"
#include "product_starts.cuh"

constexpr int ROW_COPIES = ceil_div(TILE_ROWS * LINE_CHUNKS, TEAM);
constexpr int COLUMN_CHUNKS = TILE_COLUMNS * LINE_CHUNKS;

__device__ unsigned team_member() {
    return threadIdx.x % TEAM;
}

// The line of a thread's copy number i. All of its copies are at the same chunk of their lines.
__device__ unsigned copied_line(int i) {
    return i * (TEAM / LINE_CHUNKS) + team_member() / LINE_CHUNKS;
}

__device__ void stage_rows(const Arguments &args, Stage &stage, const Row (&rows)[ROW_COPIES],
                           Index step) {
    const unsigned chunk = team_member() % LINE_CHUNKS;
    const Index position = step * LINE + chunk * CHUNK;
    const Tap tap = find_tap(args, position);
    Gather<ROW_COPIES> gather;
    if constexpr (!WHOLE_CHUNKS) {
        gather.aim(args, rows, position);
        gather.load(args, rows);
        keep_order();
    }
#pragma unroll
    for (int i = 0; i < ROW_COPIES; i++) {
        if (copied_line(i) >= TILE_ROWS) break;
        uint4 *to = &chunk_at(stage.rows, copied_line(i), chunk);
        if constexpr (WHOLE_CHUNKS) {
            const Element *address;
            const bool found = find_element(args, rows[i], tap, address);
            copy_async<(TAPS > 1)>(to, address, found);
        } else *to = gather.chunk(i);
    }
}

#if PACKED

// Packed weights are images of the buffers, one step after another.
__device__ const uint4 *packed_step(const Arguments &args, const Tile &tile, Index step) {
    return packed_step<COLUMN_CHUNKS>(args, tile, ceil_div(args.depth, PARTS * LINE) * PARTS, step);
}

__device__ void stage_chunk(const Arguments &args, Stage &stage, const Tile &tile, Index step,
                            unsigned line, unsigned chunk) {
    copy_async(&stage.columns[line][chunk],
               packed_step(args, tile, step) + line * LINE_CHUNKS + chunk);
}

#else

__device__ void stage_chunk(const Arguments &args, Stage &stage, const Tile &tile, Index step,
                            unsigned line, unsigned chunk) {
    uint4 *to = &column_chunk(stage.columns, line, chunk);
    Index position = step * LINE + (BY_COLUMNS ? line % LINE : chunk * CHUNK);
    Index column = tile.column + (BY_COLUMNS ? line / LINE * LINE + chunk * CHUNK : line);
    if constexpr (WHOLE_SECOND_CHUNKS) {
        copy_async(to, Second::at(args, tile.batch, position, column),
                   position < args.depth && column < args.columns);
    } else {
        Pack<Operand, CHUNK> operands = {};
#pragma unroll
        for (int e = 0; e < CHUNK; e++, BY_COLUMNS ? column++ : position++)
            if (position < args.depth && column < args.columns)
                operands[e] = convert<Operand>(*Second::at(args, tile.batch, position, column));
        *to = as_chunk(operands);
    }
}

#endif

__device__ void stage_columns(const Arguments &args, Stage &stage, const Tile &tile, Index step) {
#pragma unroll
    for (int i = 0; i < ceil_div(COLUMN_CHUNKS, TEAM); i++)
        if (copied_line(i) < TILE_COLUMNS)
            stage_chunk(args, stage, tile, step, copied_line(i), team_member() % LINE_CHUNKS);
}

KERNEL_FITTING(product_staged, RESIDENT) {
    using Sums = LineSums;
    Stage *stages = shared_memory<Stage>() + slice() * STAGES;
    const Tile tile = find_tile(args, blockIdx.x / CLUSTER);
    const Index steps = ceil_div(args.depth, PARTS * LINE), start = part() * steps;

    // With a buffer for every step, all are filled at once. Else one is read while the rest fill.
    constexpr int AHEAD = HOLDS_ALL ? STAGES : STAGES - 1;
#if PACKED
    for (int s = 0; s < AHEAD && s < steps; s++) stage_columns(args, stages[s], tile, start + s);
    if (!HOLDS_ALL && tile.row == 0)
        for (Index i = team_member() * 4; i < (steps - AHEAD) * COLUMN_CHUNKS; i += TEAM * 4)
            prefetch_to_l2(packed_step(args, tile, start + AHEAD) + i);
#endif
    Row rows[ROW_COPIES];
#pragma unroll
    for (int i = 0; i < ROW_COPIES; i++) {
        rows[i] = find_row(args, tile.batch, tile.row + copied_line(i));
        settle_row(rows[i]);
    }
    Output<Sums>::open();
    Output<Sums> output(args, tile);
    Sums sums;
    start_sums(args, tile, sums);

    keep_order();
    await_inputs();
#pragma unroll(WHOLE_CHUNKS ? AHEAD : 1)
    for (int s = 0; s < AHEAD; s++) {
        if (s < steps) {
            stage_rows(args, stages[s], rows, start + s);
            if constexpr (!PACKED) stage_columns(args, stages[s], tile, start + s);
        }
        commit_copies();
    }
    output.fetch();

    int read = 0, filled = STAGES - 1;
#pragma unroll 1
    for (Index step = 0; step < steps; step++) {
        await_copies<AHEAD - 1>();
        __syncthreads();
        if (!HOLDS_ALL && step + AHEAD < steps) {
            stage_rows(args, stages[filled], rows, start + step + AHEAD);
            stage_columns(args, stages[filled], tile, start + step + AHEAD);
        }
        commit_copies();
        sums.add(stages[read]);
        filled = read;
        read = read == STAGES - 1 ? 0 : read + 1;
    }
    if constexpr (PARTS > 1) __syncthreads();
    output.write(sums);
}
