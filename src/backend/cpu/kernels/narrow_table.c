#include "backend/cpu/kernels/narrow_entries.h"

#define PAIRS                                                                                      \
    .stage = KERNEL(stage), .requantise = KERNEL(requantise), .look_up = KERNEL(look_up),          \
    .range = KERNEL(range), .multiply[TN_WORDS_PAIRS] = KERNEL(multiply_pairs)
#define QUADS .multiply[TN_WORDS_QUADS] = KERNEL(multiply_quads)
#define BFLOATS .multiply[TN_WORDS_BFLOATS] = KERNEL(multiply_bfloats)

#ifdef TN_FOR_PORTABLE
const tn_cpu_narrow_kernels KERNEL(narrow_plain) = {PAIRS, QUADS, BFLOATS};
#else
const tn_cpu_narrow_kernels KERNEL(narrow_plain) = {PAIRS};
#endif

#if defined(TN_FOR_AVX2) || defined(TN_FOR_AVX512)
const tn_cpu_narrow_kernels KERNEL(narrow_vnni) = {PAIRS, QUADS};
#endif

#ifdef TN_FOR_AVX512
const tn_cpu_narrow_kernels KERNEL(narrow_bf16) = {PAIRS, QUADS, BFLOATS};
#endif
