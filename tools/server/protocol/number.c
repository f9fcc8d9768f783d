#include "server/protocol/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/tensor.h"

enum { LONGEST_NUMBER = 400, EXACT_POWERS = 22, SPARE_BITS = 53 - 24 };

// digits * 10^power, unless `overflows`.
typedef struct decimal {
    uint64_t digits;
    int64_t power;
    bool is_negative, is_integer, overflows;
} decimal;

int64_t srv_read_count(const char *text) {
    const size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 18 && !text[digits] ? strtoll(text, NULL, 10) : -1;
}

static bool take(const char **at, const char *end, const char *word) {
    const size_t length = strlen(word);
    if ((size_t)(end - *at) < length || memcmp(*at, word, length) != 0) return false;
    *at += length;
    return true;
}

// The number that eight digits spell, or -1 if those are not all digits. Each step joins
// neighbouring groups, of which the first is in the lower bits.
static int64_t read_eight_digits(const char *text) {
    const uint64_t each_byte = UINT64_MAX / 0xFF;
    uint64_t groups;
    memcpy(&groups, text, sizeof groups);
    groups ^= each_byte * '0';
    if ((groups | (groups + each_byte * 6)) & each_byte * 0xF0) return -1;
    groups = (groups * 10 + (groups >> 8)) & 0x00FF00FF00FF00FF;
    groups = (groups * 100 + (groups >> 16)) & 0x0000FFFF0000FFFF;
    return (uint32_t)(groups * 10000 + (groups >> 32));
}

// Appends digits to the number's, and returns how many.
static inline int64_t take_digits(const char **text, const char *end, decimal *number) {
    const char *at = *text;
    uint64_t digits = number->digits;
    bool overflows = number->overflows;
    for (int64_t eight; end - at >= 8 && (eight = read_eight_digits(at)) >= 0; at += 8) {
        overflows |= __builtin_mul_overflow(digits, 100000000, &digits);
        overflows |= __builtin_add_overflow(digits, (uint64_t)eight, &digits);
    }
    for (; at < end && *at >= '0' && *at <= '9'; at++) {
        overflows |= __builtin_mul_overflow(digits, 10, &digits);
        overflows |= __builtin_add_overflow(digits, (uint64_t)(*at - '0'), &digits);
    }
    number->digits = digits;
    number->overflows = overflows;
    const int64_t count = at - *text;
    *text = at;
    return count;
}

static const char *read_decimal(const char *at, const char *end, decimal *out) {
    *out = (decimal){.is_negative = take(&at, end, "-")};
    if (take_digits(&at, end, out) == 0) return NULL;
    const char *integer_end = at;
    if (take(&at, end, ".") && (out->power = -take_digits(&at, end, out)) == 0) return NULL;
    if (take(&at, end, "e") || take(&at, end, "E")) {
        decimal power = {.is_negative = !take(&at, end, "+") && take(&at, end, "-")};
        if (take_digits(&at, end, &power) == 0) return NULL;
        out->overflows |= power.overflows || power.digits > INT32_MAX;
        out->power += (power.is_negative ? -1 : 1) * (int64_t)(power.digits & INT32_MAX);
    }
    out->is_integer = at == integer_end;
    return at;
}

// One operation on exact operands is rounded correctly. With more digits than a double holds, the
// result may be off in its last two bits, which shows in a float only next to a tie.
static bool convert_quickly(const decimal *number, tn_dtype dtype, double *out) {
    static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->overflows || llabs(number->power) > EXACT_POWERS) return false;
    const double digits = (double)number->digits, scale = powers[llabs(number->power)];
    *out = copysign(number->power < 0 ? digits / scale : digits * scale, -number->is_negative);
    uint64_t bits;
    memcpy(&bits, out, sizeof bits);
    const int64_t past_tie = (int64_t)(bits % (1 << SPARE_BITS)) - (1 << (SPARE_BITS - 1));
    return number->digits >> 53 == 0 || (dtype == TN_FLOAT32 && llabs(past_tie) > 4);
}

static const char *read_real(const char *text, const char *end, tn_dtype dtype, double *out) {
    decimal number;
    const char *after = read_decimal(text, end, &number);
    if (!after) {
        const bool is_negative = take(&text, end, "-");
        *out = take(&text, end, "Infinity") ? (is_negative ? -INFINITY : INFINITY) : NAN;
        return isinf(*out) || take(&text, end, "NaN") ? text : NULL;
    }
    if (convert_quickly(&number, dtype, out)) return after;
    char copy[LONGEST_NUMBER + 1];
    if (after - text > LONGEST_NUMBER) return NULL;
    *(char *)mempcpy(copy, text, (size_t)(after - text)) = '\0';
    *out = strtod(copy, NULL);
    return after;
}

static const char *read_integer(const char *text, const char *end, tn_dtype dtype, uint64_t *out) {
    if (dtype == TN_BOOL)
        return (*out = take(&text, end, "true")) || take(&text, end, "false") ? text : NULL;
    decimal number;
    const char *after = read_decimal(text, end, &number);
    const bool is_signed =
        dtype == TN_INT8 || dtype == TN_INT16 || dtype == TN_INT32 || dtype == TN_INT64;
    const uint64_t most = UINT64_MAX >> (64 - 8 * tn_dtype_size(dtype) + is_signed);
    const uint64_t limit = !number.is_negative ? most : is_signed ? most + 1 : 0;
    *out = number.is_negative ? -number.digits : number.digits;
    return number.is_integer && !number.overflows && number.digits <= limit ? after : NULL;
}

const char *srv_read_element(const char *text, const char *end, tn_dtype dtype, void *element) {
    double real = 0;
    uint64_t integer = 0;
    const bool is_real = cli_is_float(dtype);
    const char *after =
        is_real ? read_real(text, end, dtype, &real) : read_integer(text, end, dtype, &integer);
    if (dtype == TN_FLOAT32) *(float *)element = (float)real;
    else if (is_real) tn_convert(element, dtype, &real, TN_FLOAT64, 1);
    else memcpy(element, &integer, tn_dtype_size(dtype)); // little-endian, as the protocol is
    return after;
}
