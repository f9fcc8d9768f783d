// Writing, reading and lowering a model: whole, damaged, and with memory running out.
#include <string.h>

#include "base/buffer.h"
#include "lower/lower.h"
#include "network/network.h"
#include "support/test.h"
#include "tenon/layer.h"

static tn_status add_ints(tn_network *network, const char *name, const int64_t *items,
                          int64_t count) {
    return tn_network_add_weights(network, &(tn_host_tensor){name, TN_INT64, {1, {count}}, items});
}

static tn_status fill_body(tn_network *body) {
    static const char *const inputs[] = {"number", "goes_on", "carried"};
    for (size_t i = 0; i < TN_COUNT_OF(inputs); i++)
        TN_TRY(tn_network_add_input(body,
                                    &(tn_tensor_info){sizeof(tn_tensor_info), .name = inputs[i]}));
    TN_TRY(tn_add_concatenation(body, "longer", (const char *[]){"carried", "pooled"}, 2, 2));
    TN_TRY(tn_network_mark_output(body, "goes_on"));
    return tn_network_mark_output(body, "longer");
}

static tn_status fill_sample(tn_network *network) {
    static const float taps[2 * 9] = {1, 2, 3};
    const tn_window_options window = {sizeof window, .size = {2, 2},
                                      .padding = TN_PADDING_SAME_UPPER};
    const tn_tensor_info input = {
        sizeof input, TN_FLOAT32, "x", {4, {-1, 1, 8, -1}}, .dim_names = {"N"}};
    TN_TRY(tn_network_set_metadata(network, "author", "a test"));
    TN_TRY(tn_network_add_input(network, &input));
    TN_TRY(tn_network_add_weights(network,
                                  &(tn_host_tensor){"w", TN_FLOAT32, {4, {2, 1, 3, 3}}, taps}));
    TN_TRY(add_ints(network, "pads", (int64_t[]){0, 0, 1, 2, 0, 0, 2, 1}, 8));
    TN_TRY(add_ints(network, "sizes", (int64_t[]){1, 2, 5, 6}, 4));
    TN_TRY(add_ints(network, "trips", (int64_t[]){3}, 1));
    TN_TRY(tn_add_padding(network, "padded", "x", "pads", TN_OUTSIDE_REFLECT, NULL));
    TN_TRY(tn_add_convolution(network, "features", "padded", "w", NULL, NULL));
    TN_TRY(tn_add_resize(network, "resized", "features", NULL, "sizes", TN_INTERPOLATE_CUBIC,
                         TN_RESIZE_HALF_PIXEL));
    TN_TRY(tn_add_pooling(network, "pooled", "resized", 0.5F, &window));

    tn_network *body = NULL;
    TN_TRY(tn_network_create_subgraph(network, &body));
    tn_status status = fill_body(body);
    if (status == TN_OK)
        status = tn_add_loop(network, (const char *[]){"y"}, 1,
                             (const char *[]){"trips", NULL, "pooled"}, 3, body);
    tn_network_destroy(body);
    TN_TRY(status);
    return tn_network_mark_output(network, "y");
}

static tn_status append(void *buffer, const void *bytes, size_t size) {
    tn_buffer_append(buffer, bytes, size);
    return tn_buffer_status(buffer);
}

static tn_status encode_sample(tn_buffer *bytes) {
    tn_network *network = NULL;
    TN_TRY(tn_network_create(0, &network));
    tn_status status = fill_sample(network);
    if (status == TN_OK) status = tn_network_encode(network, append, bytes);
    tn_network_destroy(network);
    return status;
}

static tn_status read_and_lower(const void *bytes, size_t size) {
    tn_network *network = NULL;
    TN_TRY(tn_network_load_memory(bytes, size, NULL, &network));
    tn_module *module = NULL;
    tn_status status = tn_lower(network, &(tn_lower_options){0}, &module, &(bool){false});
    if (status == TN_OK) status = tn_graph_verify(module->main);
    tn_module_destroy(module);
    tn_network_destroy(network);
    return status;
}

static void a_model_that_is_read_writes_the_same_bytes(void **state) {
    (void)state;
    tn_buffer first = {0}, second = {0};
    assert_ok(encode_sample(&first));
    tn_network *network = NULL;
    assert_ok(tn_network_load_memory(first.data, first.size, NULL, &network));
    assert_ok(tn_network_encode(network, append, &second));
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);

    tn_tensor_info info = {.struct_size = sizeof info};
    assert_ok(tn_network_input(network, 0, &info));
    assert_string_equal(info.dim_names[0], "N");
    assert_null(info.dim_names[3]);
    tn_operator_use use = {.struct_size = sizeof use};
    assert_ok(tn_network_operator(network, tn_network_operator_count(network) - 3, &use));
    assert_true(strcmp(use.name, "Mul") == 0 && use.count == 2 && use.opset == 24);
    assert_fails(tn_network_output(network, 1, &info), TN_INVALID_ARGUMENT, "has 1 outputs");

    assert_ok(tn_add_softmax(network, "more", "y", 1)); // a loaded network can be added to
    assert_ok(tn_network_mark_output(network, "more"));
    tn_network_destroy(network);
    tn_buffer_release(&first);
    tn_buffer_release(&second);
}

// Returns how many of the damaged copies were still models.
static int try_damaged_copies(tn_bytes model, int count) {
    static const uint8_t telling[] = {0, 1, 2, 3, 4, 7, 9, 0x7f, 0x80, 0xff};
    tn_test_random random = model.size;
    uint8_t *copy = tn_alloc(model.size);
    int lowered = 0;
    for (int i = 0; i < count; i++) {
        memcpy(copy, model.data, model.size);
        for (int64_t left = tn_test_integer(&random, 1, 2); left > 0; left--)
            copy[tn_test_integer(&random, 0, (int64_t)model.size - 1)] =
                i % 2 ? (uint8_t)tn_test_integer(&random, 0, UINT8_MAX)
                      : telling[tn_test_integer(&random, 0, TN_COUNT_OF(telling) - 1)];
        const tn_status status = read_and_lower(copy, model.size);
        if (status == TN_INTERNAL_ERROR) fail_msg("copy %d: %s", i, tn_last_error());
        lowered += status == TN_OK;
    }
    tn_free(copy);
    return lowered;
}

static void damaged_bytes_are_refused_or_read(void **state) {
    (void)state;
    enum { COPIES = 5000 };
    tn_buffer bytes = {0};
    assert_ok(encode_sample(&bytes));
    assert_in_range(try_damaged_copies((tn_bytes){bytes.data, bytes.size}, COPIES), COPIES / 50,
                    COPIES / 2);

    size_t whole = 0; // only the metadata, which comes last, can be cut off unnoticed
    for (size_t size = 0; size < bytes.size; size++)
        whole += read_and_lower(bytes.data, size) != TN_INVALID_MODEL;
    assert_int_equal(whole, 1);
    tn_buffer_release(&bytes);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    int64_t allowed = 0;
    for (bool failed = true; failed; allowed++) {
        tn_buffer bytes = {0};
        tn_fail_allocation_after(allowed);
        tn_status status = encode_sample(&bytes);
        if (status == TN_OK) status = read_and_lower(bytes.data, bytes.size);
        failed = !tn_allocation_will_fail();
        tn_fail_allocation_after(-1);
        tn_buffer_release(&bytes);
        if (!failed || status != TN_OUT_OF_MEMORY) assert_ok(status);
    }
    assert_true(allowed > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_that_is_read_writes_the_same_bytes),
        cmocka_unit_test(damaged_bytes_are_refused_or_read),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
