// Whether an output is what was expected.
#ifndef TENON_CLI_TOLERANCE_H
#define TENON_CLI_TOLERANCE_H

#include "tensor.h"

// A float passes if |got - wanted| <= absolute + relative * |wanted|. Other types must be equal.
typedef struct cli_tolerance {
    double relative, absolute; // below 0: the default for the coarsest type involved
    double l2;                 // above 0: judge floats by their relative L2 error instead
    tn_dtype computed_in;      // the build's precision, if it is coarser than FP32
    bool any_float_type;       // the engine may have been asked for another type than the model's
} cli_tolerance;

// A difference gives CLI_CHECK_FAILED, with a message. May convert both tensors.
tn_status cli_compare(cli_tensor *got, cli_tensor *wanted, const cli_tolerance *tolerance);

// Of two float32 or float64 tensors of one shape. It is infinite if a NaN or an infinity is
// unmatched.
double cli_relative_l2(const cli_tensor *got, const cli_tensor *wanted);

#endif
