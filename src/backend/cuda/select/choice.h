// The state of one selection: the choices that it has to make.
#ifndef TN_CUDA_CHOICE_H
#define TN_CUDA_CHOICE_H

#include "backend/cuda/select/trial.h"

// The candidates that cover one set of nodes.
typedef struct tn_cuda_choice {
    tn_node *node;
    tn_cuda_candidate **candidates;
    size_t count;

    bool needs_time; // it has rivals, or is part of a fusion that has
    size_t winner;
    bool starts_early;
    double seconds; // the winner's; 0 if it was not timed

    struct tn_cuda_choice *twin; // the first choice that poses the same problem
    const char *problem;
} tn_cuda_choice;

typedef struct tn_cuda_selector {
    tn_selection *selection;
    tn_cuda_target target;
    tn_cuda_compiler compiler;
    tn_arena arena;
    TN_LIST(tn_cuda_choice *) choices; // in running order
} tn_cuda_selector;

// Sets the target and the compiler up for the selection's device or architectures.
tn_status tn_cuda_selector_init(tn_cuda_selector *selector, tn_selection *selection);
void tn_cuda_selector_release(tn_cuda_selector *selector);

// Every candidate for a node, sealed.
tn_status tn_cuda_candidates_for(tn_cuda_selector *selector, tn_node *node,
                                 tn_cuda_candidate **first);

// Settles the choices that need a time, from the timings or on the device. Where neither serves,
// it leaves the first candidate as the winner.
tn_status tn_cuda_tune(tn_cuda_selector *selector);

#endif
