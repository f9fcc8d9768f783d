// Expressions that end in a function of one byte, as an activation does between two quantisations.
#ifndef TN_CPU_ROUTINES_BYTE_TABLE_H
#define TN_CPU_ROUTINES_BYTE_TABLE_H

#include "ir/expr.h"

enum { TN_CPU_BYTE_VALUES = 256 };

// If the expression gives a byte, and that depends on nothing but an earlier byte and constants:
// the first such term. Else null.
const tn_term *tn_cpu_find_deciding_byte(const tn_expr *expr);

// The result for each bit pattern of that term.
void tn_cpu_tabulate(const tn_expr *expr, const tn_term *deciding, uint8_t *table);

#endif
