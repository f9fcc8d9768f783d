#include <math.h>

#include "base/status.h"
#include "ir/opcode.h"
#include "support/test.h"

static void integers_wrap_and_never_trap(void **state) {
    (void)state;
    static const struct {
        tn_opcode op;
        tn_dtype dtype;
        int64_t a, b, wanted;
    } cases[] = {
        {TN_OP_ADD, TN_INT8, 127, 1, -128},       {TN_OP_DIV, TN_INT32, -7, 2, -3},
        {TN_OP_FLOOR_DIV, TN_INT32, -7, 2, -4},   {TN_OP_REM, TN_INT64, -7, 2, -1},
        {TN_OP_MOD, TN_INT64, -7, 2, 1},          {TN_OP_MOD, TN_INT64, 7, -2, -1},
        {TN_OP_DIV, TN_INT64, 7, 0, 0},           {TN_OP_DIV, TN_INT64, INT64_MIN, -1, INT64_MIN},
        {TN_OP_DIV, TN_UINT64, -2, 2, INT64_MAX}, {TN_OP_POW, TN_INT64, 3, 39, 4052555153018976267},
        {TN_OP_POW, TN_INT32, -1, -3, -1},        {TN_OP_POW, TN_INT32, 2, -1, 0},
        {TN_OP_MAX, TN_UINT64, -1, 1, -1},        {TN_OP_SHIFT_LEFT, TN_UINT8, 1, 8, 0},
        {TN_OP_NOT, TN_UINT16, 1, 0, 65534},      {TN_OP_NOT, TN_BOOL, 1, 0, 0},
    };
    for (size_t i = 0; i < TN_COUNT_OF(cases); i++) {
        const tn_scalar operands[] = {{.i = cases[i].a}, {.i = cases[i].b}};
        assert_int_equal(tn_opcode_apply(cases[i].op, cases[i].dtype, cases[i].dtype, operands).i,
                         cases[i].wanted);
    }
}

static double on_floats(tn_opcode op, double a, double b) {
    return tn_opcode_apply(op, TN_FLOAT32, TN_FLOAT32, (tn_scalar[]){{.f = a}, {.f = b}}).f;
}

static void floats_keep_their_special_values(void **state) {
    (void)state;
    assert_true(isnan(on_floats(TN_OP_MAX, NAN, 0)) && isnan(on_floats(TN_OP_MIN, 0, NAN)));
    assert_true(on_floats(TN_OP_ROUND, 2.5, 0) == 2 && on_floats(TN_OP_MOD, -1, 3) == 2);
    assert_true(on_floats(TN_OP_SOFTPLUS, 1000, 0) == 1000);
    assert_true(on_floats(TN_OP_SIGMOID, -1000, 0) == 0);
    assert_true(on_floats(TN_OP_ADD, 0x1p24, 1) == 0x1p24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_wrap_and_never_trap),
        cmocka_unit_test(floats_keep_their_special_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
