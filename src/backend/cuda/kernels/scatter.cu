// Scatter, in STAGEs that have one thread for each place in the output, or for each update. Updates
// meet in their place's cell, in such a way that the order in which they come changes no bit.
// The host generates follow_indices, and place_of for the axes that no index gives.
#include "block.cuh"
#include "combine.cuh"

enum Stage { OPEN, NOTE, ADD, CLOSE }; // only floating sums need ADD

using Element = Output::Element;
using Value = Computed<Element>;

template <class To, class From> __device__ inline To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

__device__ inline Value update_at(const Arguments &args, Index number) {
    return convert<Value>(*Updates::at(args, 0, 0, number));
}

// The last update wins.
struct Replacing {
    uint64 end; // one more than its number

    __device__ void open(Element) {
        end = 0;
    }
    __device__ void note(const Arguments &, Index number) {
        atomicMax(&end, uint64(number) + 1);
    }
    __device__ Element close(const Arguments &args, Element data) const {
        return end ? convert<Element>(*Updates::at(args, 0, 0, Index(end - 1))) : data;
    }
};

// Integers and extremes combine in any order.
struct Commuting {
    using Total = Either<(sizeof(Value) < 4), Either<is_signed<Value>, int32, uint32>, Value>;
    using Word = Key<Total>;
    Word total;

    // Taken in the order of their bits, so that of two zeros or two NaNs the same one always wins.
    __device__ static Word combine(Word a, Word b) {
        return bits_as<Word>(
            combined<HOW>(bits_as<Total>(minimum(a, b)), bits_as<Total>(maximum(a, b))));
    }

    __device__ void open(Element data) {
        total = bits_as<Word>(convert<Total>(data));
    }
    __device__ void note(const Arguments &args, Index number) {
        const Word update = bits_as<Word>(convert<Total>(update_at(args, number)));
        for (Word seen = *(volatile Word *)&total, expected = ~seen; seen != expected;) {
            expected = seen;
            seen = atomicCAS(&total, expected, combine(expected, update));
        }
    }
    __device__ Element close(const Arguments &, Element) const {
        return convert<Element>(bits_as<Total>(total));
    }
};

// Floats are added as integers, in units that the place's largest update sets. Each digit leaves
// room for all updates, and still has at least 31 bits for each of under 2^31.
struct Summing {
    static constexpr int DIGITS = ceil_div(sizeof(Value), 4);
    uint64 largest; // the bits of a double; 0 if there is no update
    uint64 digits[DIGITS];

    __device__ static int digit_bits(const Arguments &args) {
        return __clzll(args.updates) - 1;
    }
    __device__ int top() const {
        return max(int(largest >> 52), 1) - 1022;
    }
    // Infinities and NaNs give the same sum in any order, and the first digit holds that.
    __device__ bool is_finite() const {
        return isfinite(__longlong_as_double(largest));
    }

    __device__ void open(Element) {
        *this = {};
    }
    __device__ void note(const Arguments &args, Index number) {
        const uint64 magnitude = __double_as_longlong(double(update_at(args, number))) & ~0ULL >> 1;
        atomicMax(&largest, magnitude ? magnitude : 1);
    }
    __device__ void add(const Arguments &args, Index number) {
        double rest = update_at(args, number);
        if (!isfinite(rest)) atomicAdd((double *)digits, rest);
        if (!is_finite()) return;
        for (int i = 0; i < DIGITS; i++) {
            rest = scalbn(rest, digit_bits(args) - (i ? 0 : top()));
            atomicAdd(&digits[i], uint64(int64(rest)));
            rest -= trunc(rest);
        }
    }
    __device__ Element close(const Arguments &args, Element data) const {
        double sum = is_finite() ? 0 : __longlong_as_double(digits[0]);
        for (int i = DIGITS - 1; i >= 0 && is_finite(); i--)
            sum = scalbn(sum + double(int64(digits[i])), (i ? 0 : top()) - digit_bits(args));
        return largest ? convert<Element>(convert<double>(data) + sum) : data;
    }
};

// Floats are multiplied in order. A place's updates form a list, which is sorted by merging.
struct Multiplying {
    using Link = uint64; // one more than an update's number; 0 ends a list
    Link first;

    __device__ static Link &next(const Arguments &args, Link link) {
        return ((Link *)args.links)[link - 1];
    }
    __device__ static Link merge(const Arguments &args, Link a, Link b) {
        Link merged, *end = &merged;
        while (a && b) {
            Link &earlier = a < b ? a : b;
            *end = earlier;
            end = &next(args, earlier);
            earlier = *end;
        }
        *end = a | b;
        return merged;
    }
    __device__ Link sort(const Arguments &args) const {
        Link runs[64], sorted = 0; // where `count` has bit i, runs[i] has 2^i updates
        uint64 count = 0;
        for (Link rest = first; rest; count++) {
            Link run = rest;
            rest = next(args, run);
            next(args, run) = 0;
            int i = 0;
            for (; count >> i & 1; i++) run = merge(args, runs[i], run);
            runs[i] = run;
        }
        for (int i = 0; count >> i; i++)
            if (count >> i & 1) sorted = merge(args, runs[i], sorted);
        return sorted;
    }

    __device__ void open(Element) {
        first = 0;
    }
    __device__ void note(const Arguments &args, Index number) {
        const Link own = Link(number) + 1;
        next(args, own) = atomicExch(&first, own);
    }
    __device__ Element close(const Arguments &args, Element data) const {
        Value product = convert<Value>(data);
        for (Link link = sort(args); link; link = next(args, link))
            product = combined<PRODUCT>(product, update_at(args, Index(link - 1)));
        return convert<Element>(product);
    }
};

using Rounding = Either<HOW == SUM, Summing, Multiplying>;
constexpr bool ROUNDS = is_float<Value> && (HOW == SUM || HOW == PRODUCT);
using Cell = Either<HOW == REPLACE, Replacing, Either<ROUNDS, Rounding, Commuting>>;
static_assert(sizeof(Cell) <= CELL_BYTES);

template <class Cell> __device__ inline void run_stage(const Arguments &args, Index i) {
    Cell *cells = (Cell *)args.scratch;
    if constexpr (STAGE == OPEN || STAGE == CLOSE) {
        const Element data = convert<Element>(*Data::at(args, 0, 0, i));
        if constexpr (STAGE == OPEN) cells[i].open(data);
        else *Output::at(args, 0, 0, i) = cells[i].close(args, data);
    } else if (Index place = place_of(args, 0, 0, i); !follow_indices(args, 0, 0, i, place)) {
        args.fault.raise();
    } else if constexpr (STAGE == NOTE) {
        cells[place].note(args, i);
    } else {
        cells[place].add(args, i);
    }
}

KERNEL(scatter) {
    await_inputs();
    if (global_thread() < args.count) run_stage<Cell>(args, global_thread());
}
