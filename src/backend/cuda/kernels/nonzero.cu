// The positions of the true elements of Input. Each block takes one chunk. A first kernel, which
// only COUNTS, leaves the count of every chunk but the last.
#include "block.cuh"

KERNEL(nonzero) {
    const Index begin = blockIdx.x * args.chunk, end = minimum(begin + args.chunk, args.length);
    const auto is_set = [&](Index i) { return i < end && widen(*Input::at(args, 0, 0, i)); };
    await_inputs();
    if constexpr (COUNTS) {
        int64 own = 0;
        for (Index i = begin + threadIdx.x; i < end; i += THREADS) own += is_set(i);
        const int64 total = sum_block(own).total;
        if (threadIdx.x == 0) args.counts[blockIdx.x] = total;
    } else {
        int64 written = sum_block(threadIdx.x < blockIdx.x ? args.counts[threadIdx.x] : 0).total;
        for (Index first = begin; first < end; first += THREADS) {
            const Index i = first + threadIdx.x;
            const bool set = is_set(i);
            const Scanned<int> found = sum_block(int(set));
            if (set) *Positions::at(args, 0, 0, Index(written) + found.before) = i;
            written += found.total;
        }
        if (threadIdx.x == 0 && blockIdx.x == gridDim.x - 1) *args.count = written;
    }
}
