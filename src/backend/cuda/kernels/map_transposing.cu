// An element-wise expression whose input is contiguous along rows and whose output along columns.
// A block computes TILE_ROWS x TILE_COLUMNS in the input's order, and stores them in the output's.
#include "layer.cuh"

constexpr int TILE = TILE_ROWS * TILE_COLUMNS;
static_assert(TILE % THREADS == 0);

KERNEL(map_transposing) {
    using Output = Epilogue<1>::Output;
    __shared__ Pack<Output, 1> tile[TILE_COLUMNS][TILE_ROWS + ceil_div(4, sizeof(Output))];
    const Natural across = ceil_div(args.columns, TILE_COLUMNS),
                  down = ceil_div(args.rows, TILE_ROWS);
    const Index batch = blockIdx.x / across / down, top = blockIdx.x / across % down * TILE_ROWS;
    const Index left = blockIdx.x % across * TILE_COLUMNS;
    await_inputs();

#pragma unroll
    for (int i = 0; i < TILE; i += THREADS) {
        const int row = (i + threadIdx.x) % TILE_ROWS, column = (i + threadIdx.x) / TILE_ROWS;
        if (top + row >= args.rows || left + column >= args.columns) continue;
        Epilogue<1> epilogue;
        epilogue.load_columns(args, left + column);
        epilogue.load_rest(args, batch, top + row, left + column);
        tile[column][row] = epilogue.apply(args, batch, top + row, left + column, {});
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < TILE; i += THREADS) {
        const int row = (i + threadIdx.x) / TILE_COLUMNS, column = (i + threadIdx.x) % TILE_COLUMNS;
        if (top + row < args.rows && left + column < args.columns)
            store<Epilogue<1>::Target, 1>(args, batch, top + row, left + column, tile[column][row]);
    }
}
