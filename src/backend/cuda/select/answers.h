// How a choice is kept in the timings, so that a later build makes it again without the GPU's help.
#ifndef TN_CUDA_ANSWERS_H
#define TN_CUDA_ANSWERS_H

#include "backend/cuda/select/choice.h"

// Text that is equal for choices that must come out alike; null if memory runs out.
const char *tn_cuda_problem_of(tn_cuda_selector *selector, const tn_cuda_choice *choice);

// Sets the choice's winner and time from its problem's answer, if there is one.
bool tn_cuda_recall(tn_timings *timings, tn_cuda_choice *choice);
tn_status tn_cuda_remember(tn_timings *timings, const tn_cuda_choice *choice);

#endif
