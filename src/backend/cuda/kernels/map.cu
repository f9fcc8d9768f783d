// An element-wise expression over (row, column). Each thread computes WIDTH columns.
#include "block.cuh"

KERNEL(map) {
    const Natural item = global_thread(), vectors = Natural(args.columns) / WIDTH;
    const Index row = item / vectors, column = item % vectors * WIDTH;
    Epilogue<WIDTH> epilogue;
    epilogue.load_columns(args, column);
    await_inputs();
    if (row >= args.rows) return;
    epilogue.load_rest(args, 0, row, column);
    epilogue.store(args, 0, row, column, {});
}
