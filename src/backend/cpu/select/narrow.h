// Layers for the products whose factors are 8-bit integers, or may be rounded to BF16.
#ifndef TN_CPU_SELECT_NARROW_H
#define TN_CPU_SELECT_NARROW_H

#include "backend/cpu/select/products.h"

// Covers `node` if it is such a product, or a map that only quantises the left factor of one, which
// is then covered too.
void tn_cpu_select_narrow(const tn_cpu_selector *selector, tn_node *node);

// Covers the minimum of a whole tensor together with its maximum, if that comes next, as it does in
// dynamic quantisation.
void tn_cpu_select_range(const tn_cpu_selector *selector, tn_node *first);

#endif
