#include <math.h>

#include "base/dtype.h"
#include "support/test.h"

static void every_float16_converts_and_rounds_to_even(void **state) {
    (void)state;
    for (uint16_t bits = 0; bits < 0x7bff; bits++) {
        const float low = tn_float16_to_float(bits);
        const float middle = (low + tn_float16_to_float((uint16_t)(bits + 1))) / 2;
        assert_int_equal(tn_float_to_float16(low), bits);
        assert_int_equal(tn_float_to_float16(-low), bits | 0x8000);
        assert_int_equal(tn_float_to_float16(nextafterf(middle, 0)), bits);
        assert_int_equal(tn_float_to_float16(middle), bits + (bits & 1));
        assert_int_equal(tn_float_to_float16(nextafterf(middle, INFINITY)), bits + 1);
    }
    assert_true(tn_float16_to_float(0x3c00) == 1 && tn_float16_to_float(0x7bff) == 65504);
    assert_int_equal(tn_float_to_float16(65519), 0x7bff);
    assert_int_equal(tn_float_to_float16(65520), 0x7c00);
    assert_true(isnan(tn_float16_to_float(tn_float_to_float16(NAN))));
    assert_true(isnan(tn_bfloat16_to_float(tn_float_to_bfloat16(NAN))));
    assert_true(tn_bfloat16_to_float(tn_float_to_bfloat16(257)) == 256);
}

static void floats_saturate_and_integers_wrap(void **state) {
    (void)state;
    int8_t bytes[4];
    assert_ok(tn_convert(bytes, TN_INT8, (float[]){-1.9F, 300, -INFINITY, NAN}, TN_FLOAT32, 4));
    assert_memory_equal(bytes, ((int8_t[]){-1, 127, -128, 0}), sizeof bytes);
    assert_ok(tn_convert(bytes, TN_INT8, (int64_t[]){-1, 300, 128, 0}, TN_INT64, 4));
    assert_memory_equal(bytes, ((int8_t[]){-1, 44, -128, 0}), sizeof bytes);
    assert_int_equal(tn_scalar_cast((tn_scalar){.f = 0x1p63}, TN_FLOAT64, TN_INT64).i, INT64_MAX);
    assert_fails(tn_convert(bytes, 8, bytes, TN_INT8, 1), TN_INVALID_ARGUMENT, "8 is not");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_float16_converts_and_rounds_to_even),
        cmocka_unit_test(floats_saturate_and_integers_wrap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
