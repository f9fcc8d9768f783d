// Chooses the type that each floating value is stored in.
#ifndef TN_REWRITE_PRECISION_H
#define TN_REWRITE_PRECISION_H

#include "rewrite/rewrite.h"

// Arithmetic stays in FLOAT32 whatever is chosen. A value is stored in 16 bits only if it is an
// ordinary activation on its way to a product, where the bytes matter and the precision does not.
// Sums, exponentials, masks and all that follows the last product, such as box arithmetic, stay
// wide.
void tn_choose_precision(tn_graph *graph, const tn_rewrite_options *options);

#endif
