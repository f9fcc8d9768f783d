// The left factor of an 8-bit product, which is operand 0, with its zero point in operand 1.
//
// Against pairs or floats it is staged as INT16 or FLOAT32, less the zero point. Against quads it
// is staged as UINT8, and the zero point is taken off the sums instead, times each column's sum of
// weights.
#ifndef TN_CPU_ROUTINES_BYTES_H
#define TN_CPU_ROUTINES_BYTES_H

#include "backend/cpu/routines/evaluator.h"
#include "backend/cpu/routines/product.h"

tn_status tn_cpu_byte_reader_init(tn_cpu_evaluator *reader, tn_cpu_step *step,
                                  const tn_cpu_order *order);

// The byte that stands for 0 in what the step stages; for any but quads, 0.
uint8_t tn_cpu_staged_zero(const tn_cpu_step *step);

// Makes a store that begins at `column` of the weights allow for that.
void tn_cpu_allow_for_zero(const tn_cpu_step *step, const tn_cpu_weights *weights, int64_t column,
                           tn_cpu_store *store);

#endif
