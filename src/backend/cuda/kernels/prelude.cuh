// What every kernel builds on. A kernel includes "layer.cuh", which the host generates for one
// layer (see select/candidate.h), and which includes this file. It declares:
//
//   using Index;            int if every offset provably fits one, and else long long
//   constexpr int THREADS;  and the family's other constants and types
//   struct Arguments;       addresses and sizes; a size known at build time is static constexpr
//
// Views, which give a tensor three coordinates whatever its rank and strides:
//
//   struct View {
//       using Element;
//       static constexpr int VECTOR; // columns that are adjacent and aligned
//       static Element *at(args, batch, row, column);
//   };
//
// And epilogues, which finish N columns from `column` on. N is a power of two that divides
// `column`, and all N must exist: a ragged edge takes Epilogue<1>.
//
//   template <int N> struct Epilogue {
//       using Result;                          // the type of the primitive's sums
//       using Output;                          // the type that is stored
//       static constexpr int COLUMN_INPUTS;    // that load_columns reads
//       static constexpr int REST_BYTES;       // that load_rest reads, for each column
//       void load_columns(args, column);       // constants such as a bias; may precede the wait
//       void load_rest(args, batch, row, column);
//       Pack<Output, N> apply(args, batch, row, column, const Result (&)[N]) const;
//       void store(args, batch, row, column, const Result (&)[N]) const; // applies, too
//       struct Target;                         // the view that `store` writes
//   };
//
// One load_columns serves any number of rows, and an Epilogue may be copied.
#pragma once
#include "ptx.cuh"

#ifndef CLUSTER_SHAPE
#define CLUSTER_SHAPE
#endif

// Opens the definition of the function in NAME.cu. BLOCKS of it should fit a multiprocessor.
#define KERNEL_FITTING(NAME, BLOCKS)                                                               \
    extern "C" __global__ CLUSTER_SHAPE __launch_bounds__(THREADS, BLOCKS) void tn_##NAME(         \
        const __grid_constant__ Arguments args)
#define KERNEL(NAME) KERNEL_FITTING(NAME, 0)

using int8 = signed char;
using int16 = short;
using int32 = int;
using int64 = long long;
using uint8 = unsigned char;
using uint16 = unsigned short;
using uint32 = unsigned;
using uint64 = unsigned long long;

// A stored bool: any byte but 0 is true.
struct boolean {
    uint8 byte;
};

struct alignas(64) TensorMap {
    uint64 opaque[16];
};

// Where a kernel reports an index that is out of range.
struct Fault {
    volatile uint32 *word;
    uint32 layer;
    __device__ void raise() const {
        *word = layer;
    }
};

constexpr int WARP = 32;
constexpr unsigned ALL_LANES = 0xffffffff;

template <class A, class B> constexpr bool is_same = false;
template <class A> constexpr bool is_same<A, A> = true;
template <class T> constexpr bool is_float = is_same<T, float> || is_same<T, double>;

template <bool CONDITION, class A, class B> struct Choose { using Type = A; };
template <class A, class B> struct Choose<false, A, B> { using Type = B; };
template <bool CONDITION, class A, class B> using Either = typename Choose<CONDITION, A, B>::Type;

// An Index that is not negative, which divides faster.
using Natural = Either<sizeof(Index) == 4, uint32, uint64>;

template <class A, class B> __device__ constexpr auto ceil_div(A a, B b) {
    return (a + b - 1) / b;
}

__device__ constexpr int least(int a, int b) {
    return a < b ? a : b;
}

// A stored element in the type that arithmetic runs in.
template <class T> __device__ inline T widen(T x) {
    return x;
}
__device__ inline float widen(bfloat16 x) {
    return __uint_as_float(unsigned(x.bits) << 16);
}
__device__ inline bool widen(boolean x) {
    return x.byte != 0;
}
template <class T> using Computed = decltype(widen(T()));

// The least and the greatest value of a computed type; for floats, the infinities.
template <class T> __device__ inline T highest() {
    if constexpr (is_float<T>) return T(__uint_as_float(0x7f800000));
    else if constexpr (T(-1) < T(0)) return T(~0ULL >> (65 - 8 * sizeof(T)));
    else return T(~0ULL);
}
template <class T> __device__ inline T lowest() {
    if constexpr (is_float<T>) return -highest<T>();
    else if constexpr (T(-1) < T(0)) return T(-highest<T>() - 1);
    else return T(0);
}

// ONNX's Cast, between any two stored or computed types.
template <class To, class From> __device__ inline To convert(From from) {
    if constexpr (is_same<To, From>) return from;
    else {
        const auto x = widen(from);
        if constexpr (is_same<To, half>) return to_half(float(x));
        else if constexpr (is_same<To, bfloat16>) return to_bfloat16(float(x));
        else if constexpr (is_same<To, boolean>) return {x != 0};
        else if constexpr (is_float<Computed<From>> && !is_float<To> && !is_same<To, bool>)
            return x != x               ? To(0)
                   : x >= highest<To>() ? highest<To>()
                   : x <= lowest<To>()  ? lowest<To>()
                                        : To(x);
        else return To(x);
    }
}

// N elements that move as vectors of up to 16 bytes. N is a power of two.
template <class T, int N> struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Pack {
    T items[N];
    __device__ T &operator[](int i) {
        return items[i];
    }
    __device__ const T &operator[](int i) const {
        return items[i];
    }
};

// Copies aligned bytes with one access, which assigning a Pack of small elements would not.
template <int BYTES> __device__ inline void copy_vector(void *to, const void *from) {
    if constexpr (BYTES == 16) *(uint4 *)to = *(const uint4 *)from;
    else if constexpr (BYTES == 8) *(uint2 *)to = *(const uint2 *)from;
    else if constexpr (BYTES == 4) *(uint32 *)to = *(const uint32 *)from;
    else if constexpr (BYTES == 2) *(uint16 *)to = *(const uint16 *)from;
    else *(uint8 *)to = *(const uint8 *)from;
}

// Adds to `offset` the place of an index that comes from data, and counts from the end if it is
// negative. False if it is out of range.
__device__ inline bool follow_index(int64 index, Index length, Index stride, Index &offset) {
    if (index < -length || index >= length) return false;
    offset += Index(index < 0 ? index + length : index) * stride;
    return true;
}

struct Arguments;

// N columns of a view from `column` on, which is a multiple of N.
template <class View, int N>
__device__ inline auto load(const Arguments &args, Index batch, Index row, Index column) {
    constexpr int STEP = N < View::VECTOR ? N : View::VECTOR;
    Pack<typename View::Element, N> pack;
#pragma unroll
    for (int i = 0; i < N; i += STEP)
        copy_vector<sizeof(pack[0]) * STEP>(&pack[i], View::at(args, batch, row, column + i));
    return pack;
}

template <class View, int N>
__device__ inline void store(const Arguments &args, Index batch, Index row, Index column,
                             const Pack<typename View::Element, N> &pack) {
    constexpr int STEP = N < View::VECTOR ? N : View::VECTOR;
#pragma unroll
    for (int i = 0; i < N; i += STEP)
        copy_vector<sizeof(pack[0]) * STEP>(View::at(args, batch, row, column + i), &pack[i]);
}

// A whole epilogue at once, where loading early gains nothing.
template <template <int> class Epilogue, int N>
__device__ inline void finish(const Arguments &args, Index batch, Index row, Index column,
                              const typename Epilogue<N>::Result (&results)[N]) {
    Epilogue<N> epilogue;
    epilogue.load_columns(args, column);
    epilogue.load_rest(args, batch, row, column);
    epilogue.store(args, batch, row, column, results);
}
