// The expressions on integers that one kernel evaluates whole; see tn_cpu_requantising.
#ifndef TN_CPU_ROUTINES_REQUANTISER_H
#define TN_CPU_ROUTINES_REQUANTISER_H

#include "backend/cpu/routines/evaluator.h"

// Sets the evaluator's requantiser, if `expr` has such a form, and its tensors such strides.
tn_status tn_cpu_find_requantiser(tn_cpu_evaluator *evaluator, tn_cpu_step *step,
                                  const tn_expr *expr);

// For a region whose rows are evenly spaced in every tensor. `first` is where they begin.
void tn_cpu_requantise(const tn_cpu_requantiser *requantiser, const tn_cpu_position *first,
                       const tn_cpu_region *region);

#endif
