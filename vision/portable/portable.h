// The headers of this folder compile both as C and, joined to run/kernels.cu, as CUDA, so that the
// host and the GPU run the same arithmetic. Under NVRTC they include nothing.
#ifndef TNV_PORTABLE_H
#define TNV_PORTABLE_H

#ifdef __CUDACC__
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
#define TNV_PORTABLE static __device__ inline
// A product that is rounded by itself, never fused with the sum that follows.
#define TNV_MULTIPLY_FLOAT(a, b) __fmul_rn(a, b)
#define TNV_MULTIPLY_DOUBLE(a, b) __dmul_rn(a, b)
#else
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#define TNV_PORTABLE static inline
#define TNV_MULTIPLY_FLOAT(a, b) ((a) * (b))
#define TNV_MULTIPLY_DOUBLE(a, b) ((a) * (b))
#endif

// The numbers of tn_pixel_format and tn_dtype, whose header CUDA cannot read.
enum { TNV_RGB, TNV_BGR, TNV_RGBA, TNV_BGRA, TNV_MONO8, TNV_MONO16, TNV_NV12 };
enum { TNV_F32 = 1, TNV_U8 = 2, TNV_I32 = 6, TNV_I64 = 7, TNV_F16 = 10, TNV_BF16 = 16 };

TNV_PORTABLE int32_t tnv_clamp(int32_t value, int32_t low, int32_t high) {
    if (value < low) return low;
    return value > high ? high : value;
}

TNV_PORTABLE bool tnv_is_finite(float value) {
    return fabsf(value) <= 3.402823466e38F;
}

#endif
