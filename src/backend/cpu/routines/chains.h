// Finds the chains of terms that run as one vector loop; see tn_cpu_chain.
#ifndef TN_CPU_ROUTINES_CHAINS_H
#define TN_CPU_ROUTINES_CHAINS_H

#include "backend/cpu/kernels/kernels.h"

// What becomes of one term.
typedef struct tn_cpu_link {
    bool is_inner;      // a later term's chain computes it
    tn_cpu_chain chain; // that ends in this term
    int arity, operands[TN_MAX_ARITY];
} tn_cpu_link;

// Fills in a link for each term.
void tn_cpu_find_chains(const tn_expr *expr, tn_cpu_link *links);

#endif
