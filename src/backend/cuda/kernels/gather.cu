// Reads Data where the indices point, WIDTH columns a thread. The host generates follow_indices.
#include "block.cuh"

KERNEL(gather) {
    const Natural item = global_thread(), vectors = Natural(args.columns) / WIDTH;
    const Index row = item / vectors, column = item % vectors * WIDTH;
    await_inputs();
    if (row >= args.rows) return;

    using Result = Epilogue<WIDTH>::Result;
    Result results[WIDTH] = {};
    if (Index offset = 0; follow_indices(args, 0, row, column, offset)) {
        Pack<Data::Element, WIDTH> pack;
        copy_vector<sizeof pack>(&pack, Data::at(args, 0, row, column) + offset);
#pragma unroll
        for (int i = 0; i < WIDTH; i++) results[i] = convert<Result>(pack[i]);
    } else {
        args.fault.raise();
    }
    finish<Epilogue, WIDTH>(args, 0, row, column, results);
}
