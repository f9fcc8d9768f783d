// What every unit test includes: cmocka, a status assertion and seeded random numbers.
#ifndef TN_TESTS_SUPPORT_TEST_H
#define TN_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "tenon/base.h"

#define assert_ok(call) tn_test_check_status(call, TN_OK, "", __FILE__, __LINE__)

// The call must fail with `status` and a message that holds `text`.
#define assert_fails(call, status, text)                                                           \
    tn_test_check_status(call, status, text, __FILE__, __LINE__)

void tn_test_check_status(tn_status got, tn_status wanted, const char *text, const char *file,
                          int line);

// cmocka's own lets a NaN or an infinity pass for any number. Like it, this allows one rounding.
#undef assert_float_equal
#define assert_float_equal(got, wanted, tolerance)                                                 \
    tn_test_check_float(got, wanted, tolerance, __FILE__, __LINE__)

void tn_test_check_float(float got, float wanted, float tolerance, const char *file, int line);

// Any value is a seed.
typedef uint64_t tn_test_random;

// From `low` to `high`, both included.
int64_t tn_test_integer(tn_test_random *random, int64_t low, int64_t high);
double tn_test_uniform(tn_test_random *random, double low, double high);

#endif
