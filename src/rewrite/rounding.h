// Rounding one output channel's weights to 8 bits.
#ifndef TN_REWRITE_ROUNDING_H
#define TN_REWRITE_ROUNDING_H

#include <stdbool.h>
#include <stdint.h>

// Writes `count` integers from -127 to 127, `step` apart, and the scale that they are multiples of.
// False if a weight is not finite.
bool tn_round_weights(const float *weights, int64_t count, int8_t *integers, int64_t step,
                      float *scale);

#endif
