// Writes the boxes that nms.cu kept as (image, class, box) rows, with no gaps, and their count.
#include "block.cuh"

KERNEL(nms_rows) {
    const Index task = blockIdx.x;
    await_inputs();
    int64 earlier = 0;
    for (Index i = threadIdx.x; i < task; i += THREADS) earlier += args.counts[i];
    const Index first = sum_block(earlier).total;
    const Index kept = task < args.tasks ? args.counts[task] : 0;
    for (Index i = threadIdx.x; i < kept; i += THREADS) {
        *Rows::at(args, 0, first + i, 0) = task / args.classes;
        *Rows::at(args, 0, first + i, 1) = task % args.classes;
        *Rows::at(args, 0, first + i, 2) = args.kept_numbers[task * args.most + i];
    }
    if (threadIdx.x == 0 && task == gridDim.x - 1) *args.count = first + kept;
}
