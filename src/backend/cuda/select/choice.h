// The state of one selection: the choices that it has to make.
#ifndef TN_CUDA_CHOICE_H
#define TN_CUDA_CHOICE_H

#include "backend/cuda/select/trial.h"

typedef struct tn_cuda_outcome {
    size_t candidate;
    bool starts_early;
    int64_t nanoseconds; // 0 if it was not timed
} tn_cuda_outcome;

// The candidates that cover one set of nodes.
typedef struct tn_cuda_choice {
    tn_node *node;
    tn_cuda_candidate **candidates;
    size_t count;

    bool needs_time; // it has rivals, or is part of a fusion that has
    tn_cuda_outcome winner;
    const tn_cuda_outcome *runners_up; // that came close to it in this build
    size_t runner_up_count;

    struct tn_cuda_choice *twin; // the first choice that poses the same problem
    const char *problem;
} tn_cuda_choice;

static inline const tn_cuda_candidate *tn_cuda_winner_of(const tn_cuda_choice *choice) {
    return choice->candidates[choice->winner.candidate];
}

typedef struct tn_cuda_selector {
    tn_selection *selection;
    tn_cuda_target target;
    tn_cuda_compiler compiler;
    tn_arena arena;
    TN_LIST(tn_cuda_choice *) choices; // in running order
    TN_LIST(tn_cuda_choice *) solved;  // by timing, in this build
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

// Once the choices are the layers, and their winners are compiled: tries the runners-up in the
// whole model.
tn_status tn_cuda_refine(tn_cuda_selector *selector);

#endif
