// Rescales each slice of Input by its own statistics; slices.cuh shares out the work. A thread
// holds its KEPT vectors in registers; if KEPT is 0 the slice is too long, and each pass reads it.
// If it WEIGHS, it stores only the slice's product with Weights: after a softmax, an expectation.
#include "combine.cuh"
#include "slices.cuh"

enum Kind { SOFTMAX, LOG_SOFTMAX, STANDARDISE, RMS }; // as tn_norm_kind

using Real = Epilogue<WIDTH>::Result;
using Vector = Pack<Input::Element, WIDTH>;
using Math = Either<sizeof(Normalised) == 2, Rough, Exact>;

constexpr int SLOTS = KEPT ? KEPT : 1;
constexpr bool LOADS_EARLY = !WEIGHS && KEPT && KEPT * WIDTH <= 24; // while registers are to spare

struct Share {
    const Arguments &args;
    const Slice slice;

    // Calls visit(slot, step) for each of this thread's steps.
    template <class Visit> __device__ void each(Visit visit) const {
        if (!slice.exists) return;
        if constexpr (KEPT > 0) {
#pragma unroll
            for (int slot = 0; slot < KEPT; slot++)
                if (slot * LANES + slice.lane < args.steps) visit(slot, slot * LANES + slice.lane);
        } else {
#pragma unroll 4
            for (Index step = slice.lane; step < args.steps; step += LANES) visit(0, step);
        }
    }
};

KERNEL(normalise) {
    const Share share = {args, Slice(args)};
    const Slice &slice = share.slice;
    Epilogue<WIDTH> epilogues[SLOTS];
    if (LOADS_EARLY)
        share.each(
            [&](int slot, Index step) { epilogues[slot].load_columns(args, slice.column(step)); });
    await_inputs();
    Vector kept[SLOTS];
    if (KEPT) share.each([&](int slot, Index step) { kept[slot] = slice.read(args, step); });

    // Folds term(x - shift) over the slice.
    Real shifts[TOTALS] = {}, totals[TOTALS];
    const auto fold = [&](Real identity, auto combine, auto term) {
#pragma unroll
        for (Real &total : totals) total = identity;
        share.each([&](int slot, Index step) {
            const Vector x = KEPT ? kept[slot] : slice.read(args, step);
#pragma unroll
            for (int i = 0; i < WIDTH; i++) {
                const int t = total_of(i);
                totals[t] = combine(totals[t], term(Real(widen(x[i])) - shifts[t]));
            }
        });
        fold_lanes(totals, combine);
    };
    const auto add = [](Real a, Real b) { return a + b; };
    const auto itself = [](Real x) { return x; };
    const Real count = Real(args.steps * (WIDTH / TOTALS));
    constexpr bool IS_SOFT = KIND == SOFTMAX || KIND == LOG_SOFTMAX;

    if constexpr (IS_SOFT)
        fold(
            lowest<Real>(), [](Real a, Real b) { return fmax(a, b); }, itself);
    else if constexpr (KIND == STANDARDISE) fold(0, add, itself);
#pragma unroll
    for (int t = 0; t < TOTALS && KIND != RMS; t++)
        shifts[t] = IS_SOFT ? totals[t] : totals[t] / count;

    fold(0, add, [](Real x) { return IS_SOFT ? Math::op_exp(x) : x * x; });
#pragma unroll
    for (Real &total : totals)
        total = KIND == SOFTMAX       ? 1 / total
                : KIND == LOG_SOFTMAX ? log(total)
                                      : rsqrt(total / count + args.epsilon);

    Real products[TOTALS] = {};
    share.each([&](int slot, Index step) {
        const Vector x = KEPT ? kept[slot] : slice.read(args, step);
        const Index row = slice.row(step), column = slice.column(step);
        Real results[WIDTH];
#pragma unroll
        for (int i = 0; i < WIDTH; i++) {
            const Real shifted = Real(widen(x[i])) - shifts[total_of(i)], by = totals[total_of(i)];
            results[i] = KIND == SOFTMAX       ? Math::op_exp(shifted) * by
                         : KIND == LOG_SOFTMAX ? shifted - by
                                               : shifted * by;
        }
        if constexpr (WEIGHS) {
            const auto weights = load<Weights, WIDTH>(args, slice.batch, row, column);
#pragma unroll
            for (int i = 0; i < WIDTH; i++) products[total_of(i)] += results[i] * widen(weights[i]);
        } else {
            if (!LOADS_EARLY) epilogues[slot].load_columns(args, column);
            epilogues[slot].load_rest(args, slice.batch, row, column);
            epilogues[slot].store(args, slice.batch, row, column, results);
        }
    });
    if constexpr (WEIGHS) {
        fold_lanes(products, add);
        if (slice.exists && slice.lane == 0)
            finish<Epilogue, TOTALS>(args, slice.batch, slice.row(0), slice.column(0), products);
    }
}
