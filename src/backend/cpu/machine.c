#include "backend/cpu/machine.h"

#include <string.h>

#include "backend/cpu/kernels/narrow.h"
#include "base/checked.h"
#include "base/host.h"
#include "base/thread.h"

static const char *const isa_names[TN_ISA_COUNT] = {
    "portable", "neon", "avx2", "avxvnni", "avx512", "avx512vnni", "avx512bf16"};

typedef struct tables {
    const tn_cpu_kernels *kernels;
    const tn_cpu_narrow_kernels *narrow;
} tables;

const char *tn_cpu_isa_name(tn_cpu_isa isa) {
    return isa_names[isa];
}

#if defined(__x86_64__)

#include <cpuid.h>
#include <immintrin.h>

// Older compilers have no names for these two.
enum { AVX_VNNI_BIT = 4, AVX512_BF16_BIT = 5 };

static bool has_extension(int bit) {
    unsigned words[4];
    return __get_cpuid_count(7, 1, &words[0], &words[1], &words[2], &words[3]) &&
           words[0] >> bit & 1;
}

// Every processor with AVX2 and FMA also has F16C. The compiler's checks include the system's
// consent to the wide registers.
static tables vector_tables(tn_cpu_isa isa) {
    const tn_cpu_kernels *avx2 = &tn_cpu_kernels_avx2, *avx512 = &tn_cpu_kernels_avx512;
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return (tables){0};
    if (isa == TN_ISA_AVX2) return (tables){avx2, &tn_cpu_narrow_plain_avx2};
    if (isa == TN_ISA_AVX_VNNI && has_extension(AVX_VNNI_BIT))
        return (tables){avx2, &tn_cpu_narrow_vnni_avx2};
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl"))
        return (tables){0};
    if (isa == TN_ISA_AVX512) return (tables){avx512, &tn_cpu_narrow_plain_avx512};
    if (!__builtin_cpu_supports("avx512vnni")) return (tables){0};
    if (isa == TN_ISA_AVX512_VNNI) return (tables){avx512, &tn_cpu_narrow_vnni_avx512};
    if (isa == TN_ISA_AVX512_BF16 && has_extension(AVX512_BF16_BIT))
        return (tables){avx512, &tn_cpu_narrow_bf16_avx512};
    return (tables){0};
}

uint64_t tn_cpu_enter_float_mode(void) {
    const uint64_t mode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
    return mode;
}

void tn_cpu_restore_float_mode(uint64_t mode) {
    _mm_setcsr((unsigned)mode);
}

void tn_cpu_relax(void) {
    _mm_pause();
}

#elif defined(__aarch64__)

static tables vector_tables(tn_cpu_isa isa) {
    if (isa != TN_ISA_NEON) return (tables){0};
    return (tables){&tn_cpu_kernels_neon, &tn_cpu_narrow_plain_neon};
}

uint64_t tn_cpu_enter_float_mode(void) {
    const uint64_t flush_to_zero = 1u << 24;
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    tn_cpu_restore_float_mode(flush_to_zero);
    return mode;
}

void tn_cpu_restore_float_mode(uint64_t mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
}

void tn_cpu_relax(void) {
    __asm__ volatile("isb");
}

#else

#include <fenv.h>

static tables vector_tables(tn_cpu_isa isa) {
    (void)isa;
    return (tables){0};
}

// Standard C can set the rounding, but not the treatment of denormal numbers.
uint64_t tn_cpu_enter_float_mode(void) {
    const int mode = fegetround();
    fesetround(FE_TONEAREST);
    return (uint64_t)mode;
}

void tn_cpu_restore_float_mode(uint64_t mode) {
    fesetround((int)mode);
}

void tn_cpu_relax(void) {}

#endif

static tables tables_for(tn_cpu_isa isa) {
    if (isa != TN_ISA_PORTABLE) return vector_tables(isa);
    return (tables){&tn_cpu_kernels_portable, &tn_cpu_narrow_plain_portable};
}

const tn_cpu_kernels *tn_cpu_kernels_for(tn_cpu_isa isa) {
    return tables_for(isa).kernels;
}

static tn_status read_cap(tn_cpu_isa *cap) {
    const char *name = tn_variable("TENON_CPU_ISA");
    *cap = TN_ISA_COUNT - 1;
    if (!name) return TN_OK;
    for (*cap = 0; *cap < TN_ISA_COUNT; ++*cap)
        if (strcmp(name, isa_names[*cap]) == 0) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT,
                   "TENON_CPU_ISA is '%s'; it may be portable, neon, avx2, avxvnni, avx512, "
                   "avx512vnni or avx512bf16",
                   name);
}

static int64_t cache_size(void) {
    enum { LEAST = 256 << 10, USUAL = 512 << 10, MOST = 2 << 20 };
    const int64_t size = (int64_t)tn_level2_cache_size();
    return size >= LEAST ? TN_MIN(size, MOST) : USUAL;
}

tn_status tn_cpu_machine_detect(int thread_count, tn_cpu_machine *machine) {
    tn_cpu_isa isa;
    TN_TRY(read_cap(&isa));
    while (!tn_cpu_kernels_for(isa)) isa--;
    const tables found = tables_for(isa);
    *machine = (tn_cpu_machine){.isa = isa,
                                .kernels = found.kernels,
                                .narrow = found.narrow,
                                .cache_size = cache_size(),
                                .thread_count = thread_count > 0 ? thread_count : tn_core_count()};
    return TN_OK;
}
