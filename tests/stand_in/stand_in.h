// A stand-in for the CUDA driver and for NVRTC, so that Tenon's host code runs without a GPU. It
// shows one GPU of compute capability 9.0, whose memory is the host's. Copies are made at once, and
// kernels do nothing, so no result means anything.
//
// It aborts on a call that breaks a rule of the driver's documentation, and at exit if anything was
// not given back. It is named libcuda.so.1, and TENON_NVRTC=libcuda.so.1 makes it the compiler too.
#ifndef TN_TESTS_STAND_IN_H
#define TN_TESTS_STAND_IN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The blocks of memory, streams, events, modules, graphs and programs that exist.
size_t stand_in_object_count(void);

// The call that comes after `count` more fails with the CUresult `result`. Negative: none. Only
// calls that make something, or that queue or await work, are counted.
void stand_in_fail_after(int64_t count, int result);
bool stand_in_will_fail(void);

// The kernel that is launched after `count` more meets an illegal address. As on a GPU, the next
// wait reports that, and so does every later call. Negative: none, and the GPU is as new. The
// variable STAND_IN_FAULT_AFTER gives the first count.
void stand_in_fault_after(int64_t count);

#endif
