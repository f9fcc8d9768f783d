// Recognises the epilogues that kernels apply by themselves; see tn_cpu_store.
#ifndef TN_CPU_ROUTINES_EPILOGUE_H
#define TN_CPU_ROUTINES_EPILOGUE_H

#include "backend/cpu/kernels/kernels.h"

// activation(RESULT + before[0] + before[1]) + after, in floats. An addend or a slope is an INPUT
// or a CONSTANT, or null.
typedef struct tn_cpu_common_epilogue {
    const tn_term *before[2], *after, *slope;
    tn_cpu_activation activation;
    float low, high;
} tn_cpu_common_epilogue;

// If `*term` is an activation that kernels know, notes it and moves on to what it is applied to.
void tn_cpu_peel_activation(const tn_expr *expr, const tn_term **term,
                            tn_cpu_common_epilogue *epilogue);

// Having no expression is common too.
bool tn_cpu_match_epilogue(const tn_expr *expr, tn_cpu_common_epilogue *epilogue);

#endif
