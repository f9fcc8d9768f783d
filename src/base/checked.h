// Integer helpers. The checked ones return false on overflow.
#ifndef TN_BASE_CHECKED_H
#define TN_BASE_CHECKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define tn_checked_add(a, b, sum) (!__builtin_add_overflow(a, b, sum))
#define tn_checked_sub(a, b, difference) (!__builtin_sub_overflow(a, b, difference))
#define tn_checked_mul(a, b, product) (!__builtin_mul_overflow(a, b, product))

// These evaluate their arguments twice.
#define TN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TN_CEIL_DIV(a, b) (((a) + (b)-1) / (b))
#define TN_ROUND_UP(a, b) (TN_CEIL_DIV(a, b) * (b))

#endif
