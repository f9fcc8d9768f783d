// A product with constant weights whose operands go straight from memory to tensor cores.
//
// It has the shortest path from the wait to the store, and so serves small layers, and any whose
// rows are short or must be gathered. A warp takes STEPS steps of 64 bytes along the rows, and
// keeps the operands of STAGES steps in registers; its first weights arrive before the wait.
#include "product_output.cuh"

#include "product_starts.cuh"
#include "product_steps.cuh"
#include "product_zero_points.cuh"

constexpr int STEP_CHUNKS = TILE_COLUMNS * 4;

KERNEL_FITTING(product_direct, RESIDENT) {
    using Sums = StepSums<WARP_ROWS, WARP_COLUMNS>;
    const Tile tile = find_tile(args, blockIdx.x / CLUSTER);
    const uint4 *weights =
        packed_step<STEP_CHUNKS>(args, tile, PARTS * STEPS, part() * STEPS) + warp_column() * 4;

    Sums::Step steps[STAGES];
#pragma unroll
    for (int s = 0; s < STAGES; s++) steps[s].load_columns(weights + s * STEP_CHUNKS);
    if (tile.row + warp_row() == 0 && lane() < WARP_COLUMNS / 2)
        for (int s = STAGES; s < STEPS; s++) prefetch_to_l2(weights + s * STEP_CHUNKS + lane() * 8);

    Row rows[Sums::DOWN];
#pragma unroll
    for (int i = 0; i < Sums::DOWN; i++)
        rows[i] = find_row(args, tile.batch, tile.row + warp_row() + i * 8 + lane() / 4);
    const Index start = part() * STEPS * STEP_DEPTH + lane() % 4 * CHUNK;
#pragma unroll
    for (int s = 0; s < STAGES; s++) steps[s].rows.aim(args, rows, start + s * STEP_DEPTH);
    Output<InTile<Sums>>::open();
    Output<InTile<Sums>> output(args, tile);
    InTile<Sums> sums;
    start_sums(args, tile, sums);

    keep_order();
    await_inputs();
    ZeroPoints<InTile<Sums>> zero_points(args);
#pragma unroll
    for (int s = 0; s < STAGES; s++) steps[s].rows.load(args, rows, zero_points.of_input());
    output.fetch();
    keep_order();

#pragma unroll(STEPS <= 2 * STAGES ? 2 : 1)
    for (int first = 0; first < STEPS; first += STAGES) {
#pragma unroll
        for (int s = 0; s < STAGES; s++) {
            if (STEPS % STAGES != 0 && first + s >= STEPS) break;
            sums.add(steps[s]);
            zero_points.tally(steps[s]);
            if (const int next = first + s + STAGES; next < STEPS) {
                steps[s].load_columns(weights + next * STEP_CHUNKS);
                steps[s].rows.aim(args, rows, start + next * STEP_DEPTH);
                steps[s].rows.load(args, rows, zero_points.of_input());
            }
        }
    }
    zero_points.correct(args, tile, sums, STEPS * STEP_DEPTH);
    output.write(sums);
}
