// The processor that we run on: its instruction set, its caches and its floating-point mode.
#ifndef TN_CPU_MACHINE_H
#define TN_CPU_MACHINE_H

#include "base/status.h"

// Plans store these numbers: add new ones at the end.
typedef enum tn_cpu_isa {
    TN_ISA_PORTABLE,
    TN_ISA_NEON,
    TN_ISA_AVX2, // with FMA and F16C
    TN_ISA_AVX_VNNI,
    TN_ISA_AVX512, // F, BW, DQ and VL
    TN_ISA_AVX512_VNNI,
    TN_ISA_AVX512_BF16, // with VNNI
    TN_ISA_COUNT
} tn_cpu_isa;

typedef struct tn_cpu_machine {
    tn_cpu_isa isa;
    const struct tn_cpu_kernels *kernels;
    const struct tn_cpu_narrow_kernels *narrow;
    int64_t cache_size; // of one core's second level, in bytes
    int thread_count;
} tn_cpu_machine;

// As TENON_CPU_ISA spells it.
const char *tn_cpu_isa_name(tn_cpu_isa isa);

// Null if this processor, or this build, lacks the instruction set.
const struct tn_cpu_kernels *tn_cpu_kernels_for(tn_cpu_isa isa);

// Takes the best instruction set that TENON_CPU_ISA allows. A `thread_count` of 0 is one a core.
tn_status tn_cpu_machine_detect(int thread_count, tn_cpu_machine *machine);

// Kernels round to nearest, never trap, and treat denormal numbers as zero, which some processors
// would take a hundred times as long over. Returns the thread's mode as it was.
uint64_t tn_cpu_enter_float_mode(void);
void tn_cpu_restore_float_mode(uint64_t mode);

// Tells the core that the thread is waiting in a loop.
void tn_cpu_relax(void);

#endif
