// The ways of combining elements, numbered as tn_combine is, and their order.
#pragma once
#include "layer.cuh"

enum Combining { REPLACE, SUM, PRODUCT, LEAST, GREATEST, MEAN, ARG_LEAST, ARG_GREATEST };

template <int HOW, class T> __device__ inline T identity_of() {
    if constexpr (HOW == LEAST) return highest<T>();
    else if constexpr (HOW == GREATEST) return lowest<T>();
    else return T(HOW == PRODUCT);
}

template <int HOW, class T> __device__ inline T combined(T a, T b) {
    if constexpr (HOW == LEAST) return minimum(a, b);
    else if constexpr (HOW == GREATEST) return maximum(a, b);
    else if constexpr (HOW == PRODUCT) return Exact::op_mul(a, b);
    else return Exact::op_add(a, b);
}

template <class T> using Key = Either<sizeof(T) == 8, uint64, uint32>;

// An unsigned number that orders as `x` does. The zeros are equal, and NaN is the greatest.
template <class T> __device__ inline Key<T> key_of(T x) {
    constexpr Key<T> TOP = Key<T>(1) << (8 * sizeof(Key<T>) - 1);
    if constexpr (is_float<T>) {
        Key<T> bits;
        memcpy(&bits, &x, sizeof bits);
        return x != x ? ~Key<T>(0) : x == 0 ? TOP : x < 0 ? ~bits : bits | TOP;
    } else {
        return is_signed<T> ? Key<T>(x) ^ TOP : Key<T>(x);
    }
}
