// The matrix products of a warpgroup, which is four warps: compute capability 9.0 alone.
#pragma once
#include "ptx_cluster.cuh"

constexpr int WARPGROUP = 4 * WARP;

// Names an operand in shared memory: lines of LINE bytes with the swizzle of that width, in groups
// of eight that lie `group_pitch` apart. Where lines run along the columns, panels of one line's
// width lie `panel_pitch` apart.
template <int LINE>
__device__ inline uint64 describe_operand(const void *start, unsigned group_pitch = 8 * LINE,
                                          unsigned panel_pitch = 16) {
    constexpr uint64 SWIZZLE = LINE == 128 ? 1 : LINE == 64 ? 2 : 3;
    return (shared_address(start) & 0x3ffff) >> 4 | panel_pitch >> 4 << 16 |
           uint64(group_pitch >> 4) << 32 | SWIZZLE << 62;
}

// The same operand, `bytes` further on.
__device__ inline uint64 advance_operand(uint64 operand, unsigned bytes) {
    return operand >> 32 << 32 | unsigned(operand) + (bytes >> 4);
}

// Products are issued between these two, and run in the background.
__device__ inline void begin_products() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}
__device__ inline void commit_products() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}
template <int PENDING> __device__ inline void await_products() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// Keeps the compiler from moving a use of the sums across the calls above.
__device__ inline void pin(float &sum) {
    asm volatile("" : "+f"(sum)::"memory");
}
__device__ inline void pin(int &sum) {
    asm volatile("" : "+r"(sum)::"memory");
}
template <class T, int N> __device__ inline void pin(T (&sums)[N]) {
#pragma unroll
    for (T &item : sums) pin(item);
}

template <int COUNT> __device__ inline void shrink_registers() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(COUNT));
}
template <int COUNT> __device__ inline void grow_registers() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(COUNT));
}

// The instruction names each sum, so each width has its own list of operands.
// clang-format off
#define NAMES_16 "%3,%4,%5,%6,%7,%8,%9,%10"
#define NAMES_32 NAMES_16 ",%11,%12,%13,%14,%15,%16,%17,%18"
#define NAMES_48 NAMES_32 ",%19,%20,%21,%22,%23,%24,%25,%26"
#define NAMES_64 NAMES_48 ",%27,%28,%29,%30,%31,%32,%33,%34"
#define NAMES_80 NAMES_64 ",%35,%36,%37,%38,%39,%40,%41,%42"
#define NAMES_96 NAMES_80 ",%43,%44,%45,%46,%47,%48,%49,%50"
#define NAMES_112 NAMES_96 ",%51,%52,%53,%54,%55,%56,%57,%58"
#define NAMES_128 NAMES_112 ",%59,%60,%61,%62,%63,%64,%65,%66"
#define NAMES_144 NAMES_128 ",%67,%68,%69,%70,%71,%72,%73,%74"
#define NAMES_160 NAMES_144 ",%75,%76,%77,%78,%79,%80,%81,%82"
#define NAMES_176 NAMES_160 ",%83,%84,%85,%86,%87,%88,%89,%90"
#define NAMES_192 NAMES_176 ",%91,%92,%93,%94,%95,%96,%97,%98"
#define NAMES_208 NAMES_192 ",%99,%100,%101,%102,%103,%104,%105,%106"
#define NAMES_224 NAMES_208 ",%107,%108,%109,%110,%111,%112,%113,%114"
#define NAMES_240 NAMES_224 ",%115,%116,%117,%118,%119,%120,%121,%122"
#define NAMES_256 NAMES_240 ",%123,%124,%125,%126,%127,%128,%129,%130"
#define SUMS_OF(IN, j) IN(sums[j][0]), IN(sums[j][1]), IN(sums[j][2]), IN(sums[j][3])
#define SUMS_16(IN) SUMS_OF(IN, 0), SUMS_OF(IN, 1)
#define SUMS_32(IN) SUMS_16(IN), SUMS_OF(IN, 2), SUMS_OF(IN, 3)
#define SUMS_48(IN) SUMS_32(IN), SUMS_OF(IN, 4), SUMS_OF(IN, 5)
#define SUMS_64(IN) SUMS_48(IN), SUMS_OF(IN, 6), SUMS_OF(IN, 7)
#define SUMS_80(IN) SUMS_64(IN), SUMS_OF(IN, 8), SUMS_OF(IN, 9)
#define SUMS_96(IN) SUMS_80(IN), SUMS_OF(IN, 10), SUMS_OF(IN, 11)
#define SUMS_112(IN) SUMS_96(IN), SUMS_OF(IN, 12), SUMS_OF(IN, 13)
#define SUMS_128(IN) SUMS_112(IN), SUMS_OF(IN, 14), SUMS_OF(IN, 15)
#define SUMS_144(IN) SUMS_128(IN), SUMS_OF(IN, 16), SUMS_OF(IN, 17)
#define SUMS_160(IN) SUMS_144(IN), SUMS_OF(IN, 18), SUMS_OF(IN, 19)
#define SUMS_176(IN) SUMS_160(IN), SUMS_OF(IN, 20), SUMS_OF(IN, 21)
#define SUMS_192(IN) SUMS_176(IN), SUMS_OF(IN, 22), SUMS_OF(IN, 23)
#define SUMS_208(IN) SUMS_192(IN), SUMS_OF(IN, 24), SUMS_OF(IN, 25)
#define SUMS_224(IN) SUMS_208(IN), SUMS_OF(IN, 26), SUMS_OF(IN, 27)
#define SUMS_240(IN) SUMS_224(IN), SUMS_OF(IN, 28), SUMS_OF(IN, 29)
#define SUMS_256(IN) SUMS_240(IN), SUMS_OF(IN, 30), SUMS_OF(IN, 31)
// clang-format on

#define WGMMA(WIDTH, KIND, IN, OPTIONS)                                                            \
    asm volatile("{ .reg .pred adds; setp.ne.b32 adds, %2, 0;\n"                                   \
                 "wgmma.mma_async.sync.aligned.m64n" #WIDTH KIND " {" NAMES_##WIDTH                \
                 "}, %0, %1, adds" OPTIONS "; }"                                                   \
                 : "+l"(a), "+l"(b), "+r"(adds), SUMS_##WIDTH(IN))
#define HALF_WGMMA(WIDTH, TYPE, BY_COLUMNS)                                                        \
    WGMMA(WIDTH, "k16.f32." TYPE "." TYPE, "+f", ", 1, 1, 0, " BY_COLUMNS)
#define BYTE_WGMMA(WIDTH, TYPES) WGMMA(WIDTH, "k32.s32." TYPES, "+r", "")

// Adds the product of 64 rows of A and WIDTH columns of B, 32 bytes deep. Each warp gets 16 of the
// rows, laid out as multiply_add has them. With BY_COLUMNS, the lines of `b` run along the columns.
#define DEFINE_WARPGROUP_PRODUCT(WIDTH)                                                            \
    template <class A, bool BY_COLUMNS, class B = A>                                               \
    __device__ inline void issue_product(float(&sums)[WIDTH / 8][4], uint64 a, uint64 b) {         \
        int adds = 1;                                                                              \
        if constexpr (is_same<A, half> && BY_COLUMNS) HALF_WGMMA(WIDTH, "f16", "1");               \
        else if constexpr (is_same<A, half>) HALF_WGMMA(WIDTH, "f16", "0");                        \
        else if constexpr (BY_COLUMNS) HALF_WGMMA(WIDTH, "bf16", "1");                             \
        else HALF_WGMMA(WIDTH, "bf16", "0");                                                       \
    }                                                                                              \
    template <class A, bool BY_COLUMNS, class B>                                                   \
    __device__ inline void issue_product(int(&sums)[WIDTH / 8][4], uint64 a, uint64 b) {           \
        static_assert(!BY_COLUMNS, "only 16-bit operands can be transposed");                      \
        int adds = 1;                                                                              \
        if constexpr (is_same<A, int8> && is_same<B, int8>) BYTE_WGMMA(WIDTH, "s8.s8");            \
        else if constexpr (is_same<A, int8>) BYTE_WGMMA(WIDTH, "s8.u8");                           \
        else if constexpr (is_same<B, int8>) BYTE_WGMMA(WIDTH, "u8.s8");                           \
        else BYTE_WGMMA(WIDTH, "u8.u8");                                                           \
    }

DEFINE_WARPGROUP_PRODUCT(16)
DEFINE_WARPGROUP_PRODUCT(32)
DEFINE_WARPGROUP_PRODUCT(48)
DEFINE_WARPGROUP_PRODUCT(64)
DEFINE_WARPGROUP_PRODUCT(80)
DEFINE_WARPGROUP_PRODUCT(96)
DEFINE_WARPGROUP_PRODUCT(112)
DEFINE_WARPGROUP_PRODUCT(128)
DEFINE_WARPGROUP_PRODUCT(144)
DEFINE_WARPGROUP_PRODUCT(160)
DEFINE_WARPGROUP_PRODUCT(192)
DEFINE_WARPGROUP_PRODUCT(256)

#define REGISTER_WGMMA(WIDTH, TYPE, LAST_TWO)                                                      \
    asm volatile("{ .reg .pred adds; setp.eq.b32 adds, 0, 0;\n"                                    \
                 "wgmma.mma_async.sync.aligned.m64n" #WIDTH "k16.f32." TYPE "." TYPE               \
                 " {" NAMES_##WIDTH "}, {%1,%2," LAST_TWO "}, %0, adds, 1, 1, 1; }"                \
                 : "+l"(b), "+r"(a.x), "+r"(a.y), SUMS_##WIDTH("+f")                               \
                 : "r"(a.z), "r"(a.w))

// The same with each warp's rows in registers, as for multiply_add, and `b` by columns.
#define DEFINE_REGISTER_PRODUCT(WIDTH, LAST_TWO)                                                   \
    template <class T>                                                                             \
    __device__ inline void issue_product(float(&sums)[WIDTH / 8][4], uint4 a, uint64 b) {          \
        if constexpr (is_same<T, half>) REGISTER_WGMMA(WIDTH, "f16", LAST_TWO);                    \
        else REGISTER_WGMMA(WIDTH, "bf16", LAST_TWO);                                              \
    }

DEFINE_REGISTER_PRODUCT(32, "%19,%20")
DEFINE_REGISTER_PRODUCT(64, "%35,%36")
DEFINE_REGISTER_PRODUCT(128, "%67,%68")
