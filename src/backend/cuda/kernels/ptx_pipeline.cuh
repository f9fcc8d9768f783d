// The means to keep loads ahead of their use: copies in the background, and limits on the compiler.
#pragma once

// Copies 16 bytes to shared memory, or zeros if not `valid`; `from` is then not read. With CACHED
// they also pass through L1, for data that the block will ask for again.
template <bool CACHED = false>
__device__ inline void copy_async(void *to, const void *from, bool valid = true) {
#if __CUDA_ARCH__ >= 800
    const unsigned address = __cvta_generic_to_shared(to);
    if constexpr (CACHED)
        asm volatile("cp.async.ca.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                     "r"(valid ? 16 : 0));
    else
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(address), "l"(from),
                     "r"(valid ? 16 : 0));
#else
    *(uint4 *)to = valid ? *(const uint4 *)from : uint4{};
#endif
}

// Closes a group of copies.
__device__ inline void commit_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;");
#endif
}

// Waits until no more than PENDING of this thread's groups are under way.
template <int PENDING> __device__ inline void await_copies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
#endif
}

// The compiler moves no work across this, either way. It sees a loop, though one that never
// repeats.
__device__ inline void keep_order() {
    asm volatile("{ .reg .pred repeats; .reg .u32 layers;\n"
                 "again: mov.u32 layers, %nctaid.z; setp.eq.u32 repeats, layers, 0;\n"
                 "@repeats bra.uni again; }" ::
                     : "memory");
}

// Makes the compiler work a value out by here, and forget how. An address must be global.
template <class T> __device__ inline void settle(T *&address) {
    asm volatile("" : "+l"(address));
    __builtin_assume(__isGlobal(address));
}
__device__ inline void settle(unsigned &bits) {
    asm volatile("" : "+r"(bits));
}

// The same bits, which the compiler cannot trace back to where they came from.
__device__ inline unsigned disguise(unsigned bits) {
    asm("" : "+r"(bits));
    return bits;
}

// For an address that the compiler no longer knows to be global.
__device__ inline uint4 load_global(const void *from) {
    uint4 x;
    asm volatile("ld.global.v4.u32 {%0,%1,%2,%3}, [%4];"
                 : "=r"(x.x), "=r"(x.y), "=r"(x.z), "=r"(x.w)
                 : "l"(from));
    return x;
}

// A barrier for the block's first COUNT threads.
template <int COUNT> __device__ inline void sync_first() {
    if constexpr (COUNT == THREADS) __syncthreads();
    else asm volatile("bar.sync 1, %0;" ::"n"(COUNT) : "memory");
}
