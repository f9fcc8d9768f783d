// Transaction barriers, clusters and bulk copies: compute capability 9.0 and later.
#pragma once

__device__ inline unsigned shared_address(const void *pointer) {
    return __cvta_generic_to_shared(pointer);
}

// Lies in shared memory. A phase ends when all its arrivals, and the bytes that they announced,
// have come.
struct Barrier {
    uint64 state;

    // Call publish_barriers and synchronise before any other use.
    __device__ void start(int arrivals) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(shared_address(this)),
                     "r"(arrivals)
                     : "memory");
    }
    __device__ void arrive() {
        asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(shared_address(this))
                     : "memory");
    }
    __device__ void arrive_expecting(int bytes) {
        asm volatile(
            "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(shared_address(this)),
            "r"(bytes)
            : "memory");
    }
    // Waits for the end of the phase of that parity; the one before the first counts as ended.
    __device__ void wait(unsigned parity) {
        asm volatile("{ .reg .pred ended;\n"
                     "again: mbarrier.try_wait.parity.shared::cta.b64 ended, [%0], %1;\n"
                     "@!ended bra again; }" ::"r"(shared_address(this)),
                     "r"(parity)
                     : "memory");
    }
};

// True in one lane of a warp. The compiler then knows that what follows runs just once.
__device__ inline bool elect_one() {
    unsigned elected;
    asm volatile(
        "{ .reg .pred chosen; elect.sync _|chosen, 0xffffffff; selp.u32 %0, 1, 0, chosen; }"
        : "=r"(elected));
    return elected;
}

__device__ inline void publish_barriers() {
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

// Orders nothing but published barriers.
__device__ inline void sync_cluster() {
    asm volatile("barrier.cluster.arrive.relaxed;\nbarrier.cluster.wait;" ::: "memory");
}

// The same place as `pointer`, in the shared memory of another block of the cluster.
__device__ inline unsigned address_in_block(const void *pointer, unsigned block) {
    unsigned address;
    asm("mapa.shared::cluster.u32 %0, %1, %2;"
        : "=r"(address)
        : "r"(shared_address(pointer)), "r"(block));
    return address;
}

// Stores 16 bytes in a block of the cluster, and counts them at its barrier.
__device__ inline void send_to_block(unsigned block, void *to, uint4 x, Barrier *barrier) {
    asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.v4.b32 [%0], "
                 "{%1,%2,%3,%4}, [%5];" ::"r"(address_in_block(to, block)),
                 "r"(x.x), "r"(x.y), "r"(x.z), "r"(x.w), "r"(address_in_block(barrier, block))
                 : "memory");
}

// Each of these copies to shared memory, and counts the bytes at the barrier.

__device__ inline void copy_bulk(void *to, const void *from, int bytes, Barrier *barrier) {
    asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], "
                 "%2, [%3];" ::"r"(shared_address(to)),
                 "l"(from), "r"(bytes), "r"(shared_address(barrier))
                 : "memory");
}

__device__ inline void copy_box(void *to, const TensorMap &map, int x, int y, int z,
                                Barrier *barrier) {
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2,%3,%4}], [%5];" ::"r"(shared_address(to)),
                 "l"(&map), "r"(x), "r"(y), "r"(z), "r"(shared_address(barrier))
                 : "memory");
}

__device__ inline void copy_box(void *to, const TensorMap &map, int x, int y, int z, int w,
                                Barrier *barrier) {
    asm volatile("cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2,%3,%4,%5}], [%6];" ::"r"(shared_address(to)),
                 "l"(&map), "r"(x), "r"(y), "r"(z), "r"(w), "r"(shared_address(barrier))
                 : "memory");
}

// One tap of a run of windows, the first of which has its corner at (x, y) of the image.
__device__ inline void copy_windows(void *to, const TensorMap &map, int channel, int x, int y,
                                    int image, uint16 tap_x, uint16 tap_y, Barrier *barrier) {
    asm volatile("cp.async.bulk.tensor.4d.shared::cluster.global.im2col.mbarrier::complete_tx::"
                 "bytes [%0], [%1, {%2,%3,%4,%5}], [%6], {%7,%8};" ::"r"(shared_address(to)),
                 "l"(&map), "r"(channel), "r"(x), "r"(y), "r"(image), "r"(shared_address(barrier)),
                 "h"(tap_x), "h"(tap_y)
                 : "memory");
}

__device__ inline void prefetch_map(const TensorMap &map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

__device__ inline void prefetch_bulk_to_l2(const void *from, int bytes) {
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(from), "r"(bytes) : "memory");
}
