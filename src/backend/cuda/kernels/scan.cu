// Running sums or products along the columns of each row: by a whole block if BY_BLOCK, and else
// by one thread.
#include "block.cuh"
#include "combine.cuh"

using Value = Computed<Input::Element>;

KERNEL(scan) {
    const auto combine = [](Value a, Value b) { return combined<HOW>(a, b); };
    const Value identity = identity_of<HOW, Value>();
    const Index row = BY_BLOCK ? blockIdx.x : global_thread();
    await_inputs();
    if (row >= args.rows) return;

    Value carried = identity;
    for (Index first = 0; first < args.columns; first += BY_BLOCK ? THREADS : 1) {
        const Index step = first + (BY_BLOCK ? threadIdx.x : 0);
        const Index column = REVERSE ? args.columns - 1 - step : step;
        const Value x = step < args.columns ? widen(*Input::at(args, 0, row, column)) : identity;
        Scanned<Value> scanned = {identity, x};
        if constexpr (BY_BLOCK) scanned = scan_block(x, identity, combine);
        const Value before = combine(carried, scanned.before);
        if (step < args.columns)
            *Output::at(args, 0, row, column) =
                convert<Output::Element>(EXCLUSIVE ? before : combine(before, x));
        carried = combine(carried, scanned.total);
    }
}
