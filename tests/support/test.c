#include "support/test.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/hash.h"

void tn_test_check_status(tn_status got, tn_status wanted, const char *text, const char *file,
                          int line) {
    if (got == wanted && strstr(tn_last_error(), text)) return;
    print_error("wanted %s '%s', got %s '%s'\n", tn_status_name(wanted), text, tn_status_name(got),
                got == TN_OK ? "" : tn_last_error());
    _fail(file, line);
}

void tn_test_check_float(float got, float wanted, float tolerance, const char *file, int line) {
    if (fabsf(got - wanted) <= fmaxf(tolerance, FLT_EPSILON * fabsf(wanted))) return;
    print_error("wanted %.9g, got %.9g\n", wanted, got);
    _fail(file, line);
}

static uint64_t next_bits(tn_test_random *random) {
    ++*random;
    return tn_hash(0, random, sizeof *random);
}

int64_t tn_test_integer(tn_test_random *random, int64_t low, int64_t high) {
    return low + (int64_t)(next_bits(random) % (uint64_t)(high - low + 1));
}

double tn_test_uniform(tn_test_random *random, double low, double high) {
    return low + (high - low) * (double)(next_bits(random) >> 11) * 0x1p-53;
}
