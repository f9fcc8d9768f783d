// The references are the oracle of every kernel test, so here they meet values from the
// definitions.
#include <math.h>

#include "ir/operation.h"
#include "support/test.h"

#define DIMS(...) (int)TN_COUNT_OF(((int64_t[]){__VA_ARGS__})), ((int64_t[]){__VA_ARGS__})
#define FLOATS(dims, ...) tn_tensor_dense((float[]){__VA_ARGS__}, TN_FLOAT32, dims)
#define INTS(dims, ...) tn_tensor_dense((int64_t[]){__VA_ARGS__}, TN_INT64, dims)
#define BYTES(dims, ...) tn_tensor_dense((uint8_t[]){__VA_ARGS__}, TN_UINT8, dims)
#define LIST(...) (const tn_tensor[]){__VA_ARGS__}, TN_COUNT_OF(((tn_tensor[]){__VA_ARGS__}))
#define PARAMS(...) ((const tn_scalar[]){__VA_ARGS__})

enum { MOST_ELEMENTS = 32, MOST_OUTPUTS = 2 };

// The outputs have the shapes of `wanted`, and start as zeros.
static tn_status check(tn_operation operation, const tn_scalar *params, const tn_tensor *inputs,
                       size_t input_count, const tn_tensor *wanted, size_t output_count) {
    int64_t memory[MOST_OUTPUTS][MOST_ELEMENTS] = {{0}};
    tn_tensor outputs[MOST_OUTPUTS];
    for (size_t i = 0; i < output_count; i++)
        outputs[i] = tn_tensor_dense(memory[i], wanted[i].dtype, wanted[i].rank, wanted[i].dims);
    operation.own_inputs = (uint32_t)input_count;
    operation.result_type = wanted->dtype;
    TN_TRY(tn_reference_run(
        &(tn_call){&operation, params, inputs, outputs, input_count, output_count}));

    for (size_t i = 0; i < output_count; i++)
        TN_EACH_INDEX (index, wanted[i].rank, wanted[i].dims) {
            const tn_scalar got = tn_tensor_get(&outputs[i], index),
                            right = tn_tensor_get(&wanted[i], index);
            if (!tn_dtype_is_float(wanted[i].dtype)) assert_int_equal(got.i, right.i);
            else if (isnan(right.f)) assert_true(isnan(got.f));
            else if (got.f != right.f && !(fabs(got.f - right.f) <= 1e-6))
                fail_msg("%g is not %g", got.f, right.f);
        }
    return TN_OK;
}

static void gather_counts_negative_indices_from_the_end(void **state) {
    (void)state;
    const tn_operation gather = {TN_GATHER, .attrs.index.axes = {0, TN_NO_AXIS}};
    const tn_tensor data = FLOATS(DIMS(2, 3), 1, 2, 3, 4, 5, 6), y = FLOATS(DIMS(2, 2), 3, 1, 6, 4);
    assert_ok(check(gather, NULL, LIST(data, INTS(DIMS(1, 2), -1, 0)), LIST(y)));
    assert_fails(check(gather, NULL, LIST(data, INTS(DIMS(1, 2), 0, 3)), LIST(y)),
                 TN_INVALID_ARGUMENT, "index 3");
    assert_fails(check(gather, NULL, LIST(data, INTS(DIMS(1, 2), -4, 0)), LIST(y)),
                 TN_INVALID_ARGUMENT, "index -4");
}

static void scatter_keeps_the_last_update_or_combines_all(void **state) {
    (void)state;
    const tn_tensor inputs[] = {FLOATS(DIMS(3), 1, 2, 3), FLOATS(DIMS(3), 10, 20, 30),
                                INTS(DIMS(3), 2, 0, -1)};
    tn_operation scatter = {TN_SCATTER, .attrs.index.axes = {TN_NO_AXIS}};
    assert_ok(check(scatter, NULL, inputs, 3, LIST(FLOATS(DIMS(3), 20, 2, 30))));
    scatter.attrs.index.combine = TN_COMBINE_PRODUCT;
    assert_ok(check(scatter, NULL, inputs, 3, LIST(FLOATS(DIMS(3), 20, 2, 900))));
}

static void check_reduce(tn_reduce_attrs attrs, tn_tensor x, tn_tensor y) {
    assert_ok(check((tn_operation){TN_REDUCE, .attrs.reduce = attrs}, NULL, &x, 1, &y, 1));
}

static void reduce_is_exact_and_takes_empty_axes(void **state) {
    (void)state;
    check_reduce((tn_reduce_attrs){TN_COMBINE_SUM, 1, 0}, FLOATS(DIMS(3), 1e9F, 1, -1e9F),
                 FLOATS(DIMS(1), 1));
    check_reduce((tn_reduce_attrs){TN_COMBINE_MEAN, 1, 0}, FLOATS(DIMS(2, 2), 1, 2, 3, 6),
                 FLOATS(DIMS(1, 2), 2, 4));
    check_reduce((tn_reduce_attrs){TN_COMBINE_MAX, 1, 0}, FLOATS(DIMS(0), 0),
                 FLOATS(DIMS(1), -INFINITY));
    check_reduce((tn_reduce_attrs){TN_COMBINE_MIN, 1, 0}, FLOATS(DIMS(3), 1, NAN, 0),
                 FLOATS(DIMS(1), NAN));
    const tn_tensor ties = INTS(DIMS(4), 5, -2, 5, -2);
    check_reduce((tn_reduce_attrs){TN_COMBINE_ARGMAX, 1, false}, ties, INTS(DIMS(1), 0));
    check_reduce((tn_reduce_attrs){TN_COMBINE_ARGMIN, 1, true}, ties, INTS(DIMS(1), 3));
}

static void scan_runs_either_way(void **state) {
    (void)state;
    const tn_tensor x = INTS(DIMS(2, 3), 1, 2, 3, 4, 5, 6);
    const tn_operation sums = {TN_SCAN,
                               .attrs.scan = {TN_COMBINE_SUM, 1, .exclusive = 1, .reverse = 1}};
    assert_ok(check(sums, NULL, LIST(x), LIST(INTS(DIMS(2, 3), 5, 3, 0, 11, 6, 0))));
    const tn_operation products = {TN_SCAN, .attrs.scan.combine = TN_COMBINE_PRODUCT};
    assert_ok(check(products, NULL, LIST(x), LIST(INTS(DIMS(2, 3), 1, 2, 3, 4, 10, 18))));
}

static void matmul_broadcasts_and_follows_strides(void **state) {
    (void)state;
    const tn_operation matmul = {.primitive = TN_MATMUL};
    const tn_tensor stored = FLOATS(DIMS(1, 2, 2), 1, 2, 3, 4),
                    b = tn_tensor_transpose(&stored, (int[]){0, 2, 1});
    assert_ok(check(matmul, NULL, LIST(FLOATS(DIMS(2, 1, 2), 1, 10, -1, 0), b),
                    LIST(FLOATS(DIMS(2, 1, 2), 21, 43, -1, -3))));
    assert_ok(check(matmul, NULL, LIST(FLOATS(DIMS(1, 0), 0), FLOATS(DIMS(0, 2), 0)),
                    LIST(FLOATS(DIMS(1, 2), 0, 0))));

    // (0 - 255, 5 - 255) times the columns (1, 3) - 0 and (2, 4) - 4.
    const tn_tensor bytes[] = {BYTES(DIMS(1, 2), 0, 5), BYTES(DIMS(2, 2), 1, 2, 3, 4),
                               BYTES(DIMS(1, 1), 255), BYTES(DIMS(1, 2), 0, 4)};
    assert_ok(check(matmul, NULL, bytes, 4, LIST(INTS(DIMS(1, 2), -1005, 510))));
}

static void conv_pads_strides_dilates_and_groups(void **state) {
    (void)state;
    const tn_window window = {.size = {1, 2}, .stride = {1, 2}, .dilation = {1, 2}};
    const tn_tensor x = FLOATS(DIMS(1, 2, 1, 4), 1, 2, 3, 4, 5, 6, 7, 8),
                    w = FLOATS(DIMS(2, 1, 1, 2), 1, 10, -1, 1);
    assert_ok(check((tn_operation){TN_CONV, .attrs.conv = {window, .groups = 2}},
                    PARAMS({0}, {.i = 1}, {0}, {0}), LIST(x, w),
                    LIST(FLOATS(DIMS(1, 2, 1, 2), 20, 42, 6, 2))));
}

static void a_transposed_conv_adds_where_windows_overlap(void **state) {
    (void)state;
    const tn_conv_attrs attrs = {
        {.size = {1, 3}, .stride = {1, 2}, .dilation = {1, 1}}, 1, .transposed = 1};
    const tn_tensor x = FLOATS(DIMS(1, 1, 1, 2), 1, 10),
                    w = FLOATS(DIMS(1, 2, 1, 3), 1, 2, 3, 4, 5, 6);
    assert_ok(check((tn_operation){TN_CONV, .attrs.conv = attrs}, PARAMS({0}, {.i = 1}, {0}, {0}),
                    LIST(x, w), LIST(FLOATS(DIMS(1, 2, 1, 4), 2, 13, 20, 30, 5, 46, 50, 60))));
}

// The windows cover (padding, -1, -2) and (-6, padding, beyond the padding).
static void check_pool(tn_pool_kind kind, tn_tensor y) {
    const tn_pool_attrs attrs = {{.size = {1, 3}, .stride = {1, 3}, .dilation = {1, 1}}, kind};
    assert_ok(check((tn_operation){TN_POOL, .attrs.pool = attrs},
                    PARAMS({0}, {.i = 1}, {0}, {.i = 1}),
                    LIST(FLOATS(DIMS(1, 1, 1, 3), -1, -2, -6)), &y, 1));
}

static void each_pool_treats_padding_in_its_own_way(void **state) {
    (void)state;
    check_pool(TN_POOL_MAX, FLOATS(DIMS(1, 1, 1, 2), -1, -6));
    check_pool(TN_POOL_ARGMAX, INTS(DIMS(1, 1, 1, 2), 0, 2));
    check_pool(TN_POOL_SUM, FLOATS(DIMS(1, 1, 1, 2), -3, -6));
    check_pool(TN_POOL_MEAN, FLOATS(DIMS(1, 1, 1, 2), -1.5F, -6));
    check_pool(TN_POOL_PADDED_MEAN, FLOATS(DIMS(1, 1, 1, 2), -1, -3));
}

static void check_doubling(tn_coordinates coordinates, tn_sampling sampling, float *y) {
    assert_ok(check((tn_operation){TN_RESIZE, .attrs.resize = {coordinates, sampling}},
                    PARAMS({1}, {2}), LIST(FLOATS(DIMS(1, 1, 1, 2), 0, 12)),
                    LIST(tn_tensor_dense(y, TN_FLOAT32, DIMS(1, 1, 1, 4)))));
}

static void resize_places_and_rounds(void **state) {
    (void)state;
    check_doubling(TN_HALF_PIXEL, TN_SAMPLE_LINEAR, (float[]){0, 3, 9, 12});
    check_doubling(TN_ALIGN_CORNERS, TN_SAMPLE_LINEAR, (float[]){0, 4, 8, 12});
    check_doubling(TN_ASYMMETRIC, TN_SAMPLE_HALF_DOWN, (float[]){0, 0, 12, 12});
    check_doubling(TN_ASYMMETRIC, TN_SAMPLE_HALF_UP, (float[]){0, 12, 12, 12});
    check_doubling(TN_HALF_PIXEL, TN_SAMPLE_FLOOR, (float[]){0, 0, 0, 12});
    check_doubling(TN_HALF_PIXEL, TN_SAMPLE_CEIL, (float[]){0, 12, 12, 12});
}

static void check_normalise(tn_norm_kind kind, float epsilon, tn_tensor x, tn_tensor y) {
    assert_ok(check((tn_operation){TN_NORMALISE, .attrs.normalise = {kind, 1, epsilon}}, NULL, &x,
                    1, &y, 1));
}

static void normalise_survives_large_values(void **state) {
    (void)state;
    check_normalise(TN_SOFTMAX, 0, FLOATS(DIMS(2, 2), 1e4F, 0, 1e4F, -INFINITY),
                    FLOATS(DIMS(2, 2), 0.5F, 1, 0.5F, 0));
    check_normalise(TN_LOG_SOFTMAX, 0, FLOATS(DIMS(2), 0, 1e4F), FLOATS(DIMS(2), -1e4F, 0));
    check_normalise(TN_STANDARDISE, 16, FLOATS(DIMS(2), 1e7F - 3, 1e7F + 3),
                    FLOATS(DIMS(2), -0.6F, 0.6F));
    check_normalise(TN_RMS, 0, FLOATS(DIMS(2), 1, 7), FLOATS(DIMS(2), 0.2F, 1.4F));
}

static void attention_masks_and_shares_keys(void **state) {
    (void)state;
    // The second key scores log(3) more for the first head, and the same for the second.
    const tn_tensor inputs[] = {
        FLOATS(DIMS(1, 2, 2, 1), 1, 1, 0, 0), FLOATS(DIMS(1, 1, 2, 1), 0, 2 * logf(3)),
        FLOATS(DIMS(1, 1, 2, 1), 4, 8), FLOATS(DIMS(1, 1, 2, 1), -INFINITY, 0)};
    tn_operation attention = {TN_ATTENTION, .attrs.attention.scale = 0.5F};
    assert_ok(check(attention, PARAMS({0}), inputs, 4, LIST(FLOATS(DIMS(1, 2, 2, 1), 0, 7, 0, 6))));
    attention.attrs.attention.causal = true;
    assert_ok(check(attention, PARAMS({0}), inputs, 3, LIST(FLOATS(DIMS(1, 2, 2, 1), 4, 7, 4, 6))));
    assert_ok(
        check(attention, PARAMS({.i = -1}), inputs, 3, LIST(FLOATS(DIMS(1, 2, 2, 1), 0, 4, 0, 4))));
}

static void sort_is_stable_and_puts_nan_highest(void **state) {
    (void)state;
    const tn_tensor x = FLOATS(DIMS(5), 0, -1, NAN, -0.0F, 2);
    assert_ok(check((tn_operation){TN_SORT, .attrs.sort.descending = 1}, NULL, LIST(x),
                    LIST(FLOATS(DIMS(4), NAN, 2, 0, 0), INTS(DIMS(4), 2, 4, 0, 3))));
    assert_ok(check((tn_operation){.primitive = TN_SORT}, NULL, LIST(x),
                    LIST(FLOATS(DIMS(2), -1, 0), INTS(DIMS(2), 1, 0))));
}

static void nonzero_counts_what_it_writes(void **state) {
    (void)state;
    const tn_tensor x = tn_tensor_dense((uint8_t[]){0, 1, 0, 7}, TN_BOOL, DIMS(4));
    assert_ok(check((tn_operation){.primitive = TN_NONZERO}, NULL, LIST(x),
                    LIST(INTS(DIMS(4), 1, 3, 0, 0), INTS(DIMS(1), 2))));
}

static void nms_suppresses_only_above_its_thresholds(void **state) {
    (void)state;
    // Box 1, with its corners swapped, overlaps box 0 by exactly a half, and box 2 by two thirds.
    const tn_tensor inputs[] = {
        FLOATS(DIMS(1, 4, 4), 0, 0, 1, 1, 1, 2, 0, 0, 0, 0, 1, 3, 5, 5, 6, 6),
        FLOATS(DIMS(1, 1, 4), 0.8F, 0.9F, 0.7F, 0.25F), FLOATS(DIMS(1), 0.5F),
        FLOATS(DIMS(1), 0.25F)};
    assert_ok(check((tn_operation){.primitive = TN_NMS}, PARAMS({.i = 3}), inputs, 4,
                    LIST(INTS(DIMS(3, 3), 0, 0, 1, 0, 0, 0, 0, 0, 0), INTS(DIMS(1), 2))));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gather_counts_negative_indices_from_the_end),
        cmocka_unit_test(scatter_keeps_the_last_update_or_combines_all),
        cmocka_unit_test(reduce_is_exact_and_takes_empty_axes),
        cmocka_unit_test(scan_runs_either_way),
        cmocka_unit_test(matmul_broadcasts_and_follows_strides),
        cmocka_unit_test(conv_pads_strides_dilates_and_groups),
        cmocka_unit_test(a_transposed_conv_adds_where_windows_overlap),
        cmocka_unit_test(each_pool_treats_padding_in_its_own_way),
        cmocka_unit_test(resize_places_and_rounds),
        cmocka_unit_test(normalise_survives_large_values),
        cmocka_unit_test(attention_masks_and_shares_keys),
        cmocka_unit_test(sort_is_stable_and_puts_nan_highest),
        cmocka_unit_test(nonzero_counts_what_it_writes),
        cmocka_unit_test(nms_suppresses_only_above_its_thresholds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
