// Scatter, in three STAGEs with one thread for each element. The marks or totals are dense, of the
// data's shape. The host generates follow_indices, and place_of for the axes that no index gives.
//
//   to REPLACE:  clear the marks;  mark each place with its last update;  take that or the data
//   to combine:  widen the data;   combine each update into its total;    narrow the totals
#include "block.cuh"
#include "combine.cuh"

using Value = Computed<Output::Element>;
using Total = Either<(sizeof(Value) < 4), Either<is_signed<Value>, int32, uint32>, Value>;
using Mark = uint64; // one more than an update's number; 0 for none
using Word = Key<Total>;

template <typename T> __device__ inline void combine_into(T *total, T update) {
    if constexpr (HOW == SUM && is_float<T>) {
        atomicAdd(total, update);
        return;
    }
    for (Word seen = *(volatile Word *)total, expected = ~seen; seen != expected;) {
        T value;
        Word wanted;
        memcpy(&value, &(expected = seen), sizeof value);
        value = combined<HOW>(value, update);
        memcpy(&wanted, &value, sizeof wanted);
        seen = atomicCAS((Word *)total, expected, wanted);
    }
}

KERNEL(scatter) {
    Mark *marks = (Mark *)args.scratch;
    Total *totals = (Total *)args.scratch;
    const Index i = global_thread();
    await_inputs();
    if (i >= args.count) return;

    if constexpr (STAGE == 0) {
        if (HOW == REPLACE) marks[i] = 0;
        else totals[i] = convert<Total>(*Data::at(args, 0, 0, i));
    } else if constexpr (STAGE == 1) {
        Index place = place_of(args, 0, 0, i);
        if (!follow_indices(args, 0, 0, i, place)) args.fault.raise();
        else if (HOW == REPLACE) atomicMax(&marks[place], Mark(i) + 1);
        else combine_into(&totals[place], convert<Total>(*Updates::at(args, 0, 0, i)));
    } else {
        using Element = Output::Element;
        Element *y = Output::at(args, 0, 0, i);
        if (HOW != REPLACE) *y = convert<Element>(totals[i]);
        else if (marks[i]) *y = convert<Element>(*Updates::at(args, 0, 0, Index(marks[i] - 1)));
        else *y = convert<Element>(*Data::at(args, 0, 0, i));
    }
}
