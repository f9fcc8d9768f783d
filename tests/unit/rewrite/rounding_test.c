#include "rewrite/rounding.h"

#include <math.h>

#include "support/test.h"

enum { COUNT = 1000, STEP = 3 };

static void a_channels_errors_cancel(void **state) {
    (void)state;
    for (int seed = 1; seed <= 20; seed++) {
        float weights[COUNT], scale = 0;
        int8_t integers[COUNT * STEP];
        for (int i = 0; i < COUNT; i++) weights[i] = sinf((float)(seed * i * i));
        assert_true(tn_round_weights(weights, COUNT, integers, STEP, &scale));
        float sum = 0;
        for (size_t i = 0; i < COUNT; i++) {
            const float error = weights[i] / scale - (float)integers[i * STEP];
            assert_true(fabsf(error) < 0.6F && integers[i * STEP] > INT8_MIN);
            sum += error;
        }
        assert_true(fabsf(sum) <= 0.501F);
    }
}

static void weights_near_an_integer_stay_there(void **state) {
    (void)state;
    float weights[COUNT] = {INT8_MAX}, scale = 0;
    int8_t integers[COUNT];
    for (int i = 1; i < COUNT; i++) weights[i] = 0.1F;
    assert_true(tn_round_weights(weights, COUNT, integers, 1, &scale));
    assert_memory_equal(integers, (int8_t[COUNT]){INT8_MAX}, COUNT);
    weights[7] = NAN;
    assert_false(tn_round_weights(weights, COUNT, integers, 1, &scale));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_channels_errors_cancel),
        cmocka_unit_test(weights_near_an_integer_stay_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
