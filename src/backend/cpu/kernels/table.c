#include "backend/cpu/kernels/kernels.h"

#define PASTE(a, b) a##b
#define NAMED(a, b) PASTE(a, b)
const tn_cpu_kernels NAMED(tn_cpu_kernels_, TN_ISA) = {.lanes = 1};
