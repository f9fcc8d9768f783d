#include "backend/cpu/kernels/entries.h"

#define TABLE(quads)                                                                               \
    {                                                                                              \
        .lanes = LANES, .panel_width = PANEL_VECTORS * LANES, .widest_panel = MAX_VECTORS * LANES, \
        .tile_rows = PANEL_ROWS, .multiply = {KERNEL(multiply), KERNEL(multiply_pairs), quads},    \
        .depthwise = KERNEL(depthwise), .winograd_2 = &KERNEL(winograd_2),                         \
        .winograd_4 = &KERNEL(winograd_4), .finish = KERNEL(finish),                               \
        .find_term = KERNEL(find_term), .chains = KERNEL(chains), .copy = KERNEL(copy),            \
        .widen = KERNEL(widen), .narrow = KERNEL(narrow), .reduce = KERNEL(reduce),                \
        .combine = KERNEL(combine), .greatest_bytes = KERNEL(greatest_bytes),                      \
        .blend = KERNEL(blend), .normalise = KERNEL(normalise),                                    \
        .softmax_columns = KERNEL(softmax_columns), .weigh = KERNEL(weigh),                        \
    }

#ifdef TN_FOR_PORTABLE
const tn_cpu_kernels KERNEL(kernels) = TABLE(KERNEL(multiply_quads));
#else
const tn_cpu_kernels KERNEL(kernels) = TABLE(NULL);
#endif

#ifdef TN_FOR_AVX512
const tn_cpu_kernels tn_cpu_kernels_avx512_vnni = TABLE(KERNEL(multiply_quads));
#endif
