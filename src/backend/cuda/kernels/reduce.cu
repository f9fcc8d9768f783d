// Folds each slice of Input into one element, as HOW says; slices.cuh shares out the work.
//
// Long slices that are too few to fill the GPU take two kernels: one that LEAVES_PARTS, in which
// blockIdx.y is a part of the slice, and one that JOINS_PARTS.
#include "combine.cuh"
#include "slices.cuh"

using Value = Computed<Input::Element>;
using Result = Epilogue<TOTALS>::Result;

struct Accumulator {
    using Total =
        Either<HOW != MEAN || is_float<Value>, Value, Either<is_signed<Value>, int64, uint64>>;
    static __device__ Total none() {
        return identity_of<HOW, Total>();
    }
    static __device__ Total of(Value x, Index) {
        return x;
    }
    static __device__ Total join(Total a, Total b) {
        return combined<HOW>(a, b);
    }
    static __device__ Result finish(Total total, Index count) {
        return Result(HOW == MEAN ? Exact::op_div(total, Total(count)) : total);
    }
};

// A NaN is both the least and the greatest element.
struct Finder {
    struct Total {
        Key<Value> merit;
        Index position;
    };
    static __device__ Total none() {
        return {0, LAST_WINS ? -1 : highest<Index>()};
    }
    static __device__ Total of(Value x, Index position) {
        return {HOW == ARG_LEAST && x == x ? ~key_of(x) : key_of(x), position};
    }
    static __device__ Total join(Total a, Total b) {
        const bool wins_tie = (a.position > b.position) == bool(LAST_WINS);
        return a.merit > b.merit || (a.merit == b.merit && wins_tie) ? a : b;
    }
    static __device__ Result finish(Total total, Index) {
        return Result(total.position);
    }
};

using Folder = Either<HOW == ARG_LEAST || HOW == ARG_GREATEST, Finder, Accumulator>;
using Total = Folder::Total;
static_assert(sizeof(Total) <= 16, "the host sizes the parts by this");

// A template, because only a kernel with parts has the argument.
template <class Args> __device__ inline Total *part_of(const Args &args, Index slice, int part) {
    if constexpr (PARTS == 1) return nullptr;
    else return reinterpret_cast<Total *>(args.parts) + (part * args.slices + slice) * TOTALS;
}

__device__ inline void gather(const Arguments &args, const Slice &slice, Total (&totals)[TOTALS]) {
    if constexpr (JOINS_PARTS) {
        for (int part = slice.lane; part < PARTS; part += LANES)
#pragma unroll
            for (int i = 0; i < TOTALS; i++)
                totals[i] = Folder::join(totals[i], part_of(args, slice.number, part)[i]);
        return;
    }
    // All of a round's loads are in flight before the first is used.
    constexpr int LEAP = LANES * PARTS;
    for (Index first = blockIdx.y * LANES + slice.lane; first < args.steps; first += ROUND * LEAP) {
        Pack<Input::Element, WIDTH> packs[ROUND];
#pragma unroll
        for (int k = 0; k < ROUND; k++)
            if (first + k * LEAP < args.steps) packs[k] = slice.read(args, first + k * LEAP);
#pragma unroll
        for (int k = 0; k < ROUND; k++) {
            const Index step = first + k * LEAP;
            if (step >= args.steps) break;
#pragma unroll
            for (int i = 0; i < WIDTH; i++) {
                const Total one =
                    Folder::of(widen(packs[k][i]), FOLDS_COLUMNS ? step * WIDTH + i : step);
                totals[total_of(i)] = Folder::join(totals[total_of(i)], one);
            }
        }
    }
}

KERNEL(reduce) {
    const Slice slice(args);
    const bool writes = slice.exists && slice.lane == 0;
    Total totals[TOTALS];
#pragma unroll
    for (Total &total : totals) total = Folder::none();
    await_inputs();
    if (slice.exists) gather(args, slice, totals);
    fold_lanes(totals, [](Total a, Total b) { return Folder::join(a, b); });
    if (!writes) return;

    if constexpr (LEAVES_PARTS) {
#pragma unroll
        for (int i = 0; i < TOTALS; i++) part_of(args, slice.number, blockIdx.y)[i] = totals[i];
    } else {
        Result results[TOTALS];
#pragma unroll
        for (int i = 0; i < TOTALS; i++)
            results[i] = Folder::finish(totals[i], args.steps * (WIDTH / TOTALS));
        finish<Epilogue, TOTALS>(args, slice.batch, slice.row(0), slice.column(0), results);
    }
}
