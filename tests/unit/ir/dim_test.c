#include "ir/dim.h"
#include "support/test.h"

static void equal_polynomials_are_one_dimension(void **state) {
    (void)state;
    tn_dims table;
    tn_dims_init(&table);
    const tn_dim h = tn_dim_symbol(&table, "h", 0, 8, TN_DIM_LIMIT);
    const tn_dim w = tn_dim_symbol(&table, "w", 0, 8, TN_DIM_LIMIT);
    const tn_dim two = tn_dim_of(&table, 2);
    const tn_dim area = tn_dim_mul(tn_dim_plus(h, 1), tn_dim_times(w, 6));
    assert_ptr_equal(area, tn_dim_times(tn_dim_add(w, tn_dim_mul(w, h)), 6));
    assert_ptr_equal(tn_dim_div(area, tn_dim_plus(tn_dim_times(h, 2), 2)), tn_dim_times(w, 3));
    assert_ptr_equal(tn_dim_ceil_div(tn_dim_ceil_div(h, two), two),
                     tn_dim_ceil_div(h, tn_dim_of(&table, 4)));
    assert_ptr_equal(tn_dim_min(h, tn_dim_of(&table, INT64_MAX)), h);
    assert_true(tn_dim_is(tn_dim_equal(h, tn_dim_of(&table, -1)), 0));
    assert_true(tn_dim_is(tn_dim_less(h, tn_dim_plus(h, 1)), 1));
    assert_int_equal(tn_dim_divisor(area), 6);

    const tn_dim scaled = tn_dim_mul(tn_dim_cast(h, TN_FLOAT32), tn_dim_cast(two, TN_FLOAT32));
    assert_ptr_equal(tn_dim_cast(tn_dim_apply(TN_OP_FLOOR, scaled, NULL, NULL), TN_INT64),
                     tn_dim_times(h, 2));
    tn_dims_release(&table);
}

// `typical` evaluates the simplified form, so it must match the arithmetic as it was asked for.
static void simplifying_keeps_values_and_bounds(void **state) {
    (void)state;
    static const tn_opcode ops[] = {TN_OP_ADD,       TN_OP_ADD,   TN_OP_SUB,  TN_OP_MUL,
                                    TN_OP_FLOOR_DIV, TN_OP_DIV,   TN_OP_MOD,  TN_OP_MIN,
                                    TN_OP_MAX,       TN_OP_EQUAL, TN_OP_LESS, TN_OP_LESS_EQUAL};
    tn_test_random random = 1;
    for (int round = 0; round < 2000; round++) {
        tn_dims table;
        tn_dims_init(&table);
        tn_dim dims[32];
        int count = 0;
        for (; count < 8; count++) {
            const int64_t value = tn_test_integer(&random, count % 4 ? 0 : -6, 6);
            dims[count] = count % 2 ? tn_dim_symbol(&table, "s", 0, value, 6 + count * count)
                                    : tn_dim_of(&table, value);
        }
        while (count < (int)TN_COUNT_OF(dims)) {
            const tn_opcode op = ops[tn_test_integer(&random, 0, TN_COUNT_OF(ops) - 1)];
            const tn_dim a = dims[tn_test_integer(&random, 0, count - 1)];
            const tn_dim b = dims[tn_test_integer(&random, 0, count - 1)];
            const tn_scalar operands[] = {{.i = a->typical}, {.i = b->typical}};
            const int64_t wanted = tn_opcode_apply(op, TN_INT64, TN_INT64, operands).i;
            const bool divides = op == TN_OP_FLOOR_DIV || op == TN_OP_DIV;
            if ((divides && b->typical == 0) || wanted > 10000 || wanted < -10000) continue;
            const tn_dim got = dims[count++] = tn_dim_cast(tn_dim_apply(op, a, b, NULL), TN_INT64);
            assert_int_equal(got->typical, wanted);
            assert_true(got->low <= wanted && wanted <= got->high);
            assert_true(tn_dim_is(got, 0) || wanted % tn_dim_divisor(got) == 0);
        }
        assert_ok(tn_dims_status(&table));
        tn_dims_release(&table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_polynomials_are_one_dimension),
        cmocka_unit_test(simplifying_keeps_values_and_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
