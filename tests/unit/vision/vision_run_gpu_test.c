// tn_vision_run on each back end, against the steps done one by one on the host.
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "support/engine.h"
#include "tenon/vision.h"

// The linker sends the libraries' allocations here.
static atomic_long allocations, failing_allocation;
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    return ++allocations == failing_allocation ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return ++allocations == failing_allocation ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return ++allocations == failing_allocation ? NULL : __real_realloc(block, size);
}

enum { SIDE = 16, ELEMENTS = 3 * SIDE * SIDE, FRAMES = 7, FRAME_BYTES = 64 * 1024 };

// Its outputs are the image itself: as 8 channels of 96 boxes, and as a map of 3 channels.
static tn_engine *make_engine(tn_backend_kind backend) {
    if (tn_device_count(backend) == 0) skip();
    static const int64_t table[] = {-1, 8, ELEMENTS / 8};
    const tn_tensor_info input = {sizeof input, TN_FLOAT32, "x", .shape = {4, {-1, 3, SIDE, SIDE}}};
    const tn_build_options options = {sizeof options, backend, .level = TN_LEVEL_0,
                                      .flags = tn_test_cache_flag(), .thread_count = 1};
    tn_network *network;
    tn_config *config;
    assert_ok(tn_network_create(20, &network));
    assert_ok(tn_network_add_input(network, &input));
    assert_ok(
        tn_network_add_weights(network, &(tn_host_tensor){"table", TN_INT64, {1, {3}}, table}));
    assert_ok(tn_add_reshape(network, "rows", "x", "table"));
    assert_ok(tn_add_activation(network, "map", "x", TN_ACTIVATION_RELU, 0, 0));
    assert_ok(tn_network_mark_output(network, "rows"));
    assert_ok(tn_network_mark_output(network, "map"));
    assert_ok(tn_config_create(&options, &config));
    return tn_test_engine(network, config);
}

enum { OPTION_COUNT = 6 };
static const tn_vision_option recipes[][OPTION_COUNT] = {
    {{"task", "det"},
     {"resize", "letterbox"},
     {"box-units", "normalized"},
     {"confidence", "0.6"},
     {"batch", "3"}},
    {{"task", "seg"},
     {"resize", "stretch"},
     {"box-units", "normalized"},
     {"mask-threshold", "0.68"},
     {"batch", "2"}},
    {{"task", "pose"},
     {"resize", "center-crop"},
     {"keypoint-count", "1"},
     {"scale", "0.0039"},
     {"batch", "7"}},
    {{"task", "sem"},
     {"resize", "letterbox"},
     {"output-name", "map"},
     {"color-order", "BGR"},
     {"batch", "4"}},
};

static tn_status make_vision(tn_engine *engine, size_t recipe, bool uses_gpu, tn_vision **out) {
    tn_vision_option options[OPTION_COUNT];
    memcpy(options, recipes[recipe], sizeof options);
    options[OPTION_COUNT - 1] = (tn_vision_option){"gpu-processing", uses_gpu ? "true" : "false"};
    return tn_vision_create(engine, options, OPTION_COUNT, out);
}

typedef struct frames {
    uint8_t bytes[FRAME_BYTES];
    tn_frame items[FRAMES];
    tn_vision_results *results[FRAMES];
} frames;

// One frame of each format, all over the same bytes.
static frames *make_frames(void) {
    frames *made = malloc(sizeof *made);
    tn_test_random random = 3;
    for (size_t i = 0; i < FRAME_BYTES; i++)
        made->bytes[i] = (uint8_t)tn_test_integer(&random, 0, 255);
    for (int32_t i = 0; i < FRAMES; i++) {
        made->items[i] = (tn_frame){sizeof(tn_frame),
                                    i,
                                    made->bytes,
                                    60 - 5 * i,
                                    21 + 7 * i,
                                    250,
                                    .region = {i, 2 * i + 1, 20, 11 + 4 * i}};
        assert_ok(tn_vision_results_create(&made->results[i]));
    }
    return made;
}

static void destroy_frames(frames *made) {
    for (size_t i = 0; i < FRAMES; i++) tn_vision_results_destroy(made->results[i]);
    free(made);
}

static void assert_same_results(const tn_vision_results *got, const tn_vision_results *wanted) {
    const tn_vision_summary *summary = tn_vision_results_summary(wanted);
    assert_true(summary->item_count > 0);
    assert_int_equal(tn_vision_results_summary(got)->item_count, summary->item_count);
    if (summary->class_map)
        assert_memory_equal(tn_vision_results_summary(got)->class_map, summary->class_map,
                            sizeof(int32_t) * SIDE * SIDE);
    for (size_t i = 0; i < summary->item_count; i++) {
        const tn_vision_item *a = tn_vision_results_item(got, i),
                             *b = tn_vision_results_item(wanted, i);
        assert_true(a->class_id == b->class_id && a->score == b->score &&
                    a->model_row == b->model_row);
        assert_memory_equal(a->box, b->box, sizeof a->box);
        assert_int_equal(a->pixel_count, b->pixel_count);
        if (b->keypoints) assert_memory_equal(a->keypoints, b->keypoints, sizeof *b->keypoints);
    }
}

static void check_run(tn_vision *vision, frames *made, const tn_frame *given) {
    tn_vision_results *wanted;
    assert_ok(tn_vision_results_create(&wanted));
    assert_ok(tn_vision_run(vision, given, FRAMES, made->results));
    float tensor[ELEMENTS];
    for (size_t i = 0; i < FRAMES; i++) {
        assert_ok(tn_vision_preprocess(vision, &made->items[i], tensor, sizeof tensor));
        assert_ok(
            tn_vision_decode(vision, (const void *[]){tensor, tensor}, 0, &made->items[i], wanted));
        assert_same_results(made->results[i], wanted);
    }
    tn_host_tensor fed;
    assert_ok(tn_vision_read_tensor(vision, 0, &fed));
    assert_memory_equal((const float *)fed.data + (fed.shape.dims[0] - 1) * ELEMENTS, tensor,
                        sizeof tensor);
    tn_vision_results_destroy(wanted);
}

static void check_backend(tn_backend_kind backend, bool uses_gpu) {
    tn_engine *engine = make_engine(backend);
    tn_device *device = tn_engine_device(engine);
    frames *made = make_frames();
    void *uploaded;
    assert_ok(tn_device_allocate(device, TN_MEMORY_DEVICE, FRAME_BYTES, &uploaded));
    assert_ok(tn_device_copy(device, uploaded, made->bytes, FRAME_BYTES, NULL));
    tn_frame on_device[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        on_device[i] = made->items[i];
        on_device[i].pixels = uploaded;
        on_device[i].on_device = true;
    }
    for (size_t recipe = 0; recipe < TN_COUNT_OF(recipes); recipe++) {
        tn_vision *vision;
        assert_ok(make_vision(engine, recipe, uses_gpu, &vision));
        assert_int_equal(tn_vision_get_info(vision)->processes_on_device, uses_gpu);
        check_run(vision, made, made->items);
        check_run(vision, made, on_device);
        check_run(vision, made, made->items);
        const long before = allocations;
        assert_ok(tn_vision_run(vision, made->items, FRAMES, made->results));
        assert_int_equal(allocations, before);
        tn_vision_destroy(vision);
    }
    tn_device_free(device, TN_MEMORY_DEVICE, uploaded);
    destroy_frames(made);
    tn_engine_destroy(engine);
}

static void on_the_cpu(void **state) {
    (void)state;
    check_backend(TN_BACKEND_CPU, false);
}

static void on_a_gpu_with_its_kernels(void **state) {
    (void)state;
    check_backend(TN_BACKEND_CUDA, true);
}

static void on_a_gpu_without_them(void **state) {
    (void)state;
    check_backend(TN_BACKEND_CUDA, false);
}

static void the_kernels_compile(void **state) {
    (void)state;
    const char *key, *ptx;
    const tn_status status = tn_vision_get_kernels(&key, &ptx);
    if (status == TN_UNAVAILABLE) skip();
    assert_ok(status);
    assert_non_null(strstr(ptx, "tnv_resize_kernel"));
    assert_null(strstr(ptx, "fma.rn")); // it would round otherwise than the host
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    tn_engine *engine = make_engine(TN_BACKEND_CPU);
    for (size_t recipe = 0; recipe < TN_COUNT_OF(recipes); recipe++)
        for (long count = 1;; count++) {
            frames *made = make_frames();
            tn_vision *vision = NULL;
            failing_allocation = allocations + count;
            tn_status status = make_vision(engine, recipe, false, &vision);
            if (status == TN_OK) status = tn_vision_run(vision, made->items, 2, made->results);
            const bool was_reached = allocations >= failing_allocation;
            failing_allocation = 0;
            if (status != TN_OK)
                assert_int_equal(tn_vision_results_summary(made->results[0])->item_count, 0);
            assert_true(status == TN_OK || (was_reached && status == TN_OUT_OF_MEMORY));
            tn_vision_destroy(vision);
            destroy_frames(made);
            if (!was_reached) break;
        }
    tn_engine_destroy(engine);
}

static void wrong_calls_are_errors(void **state) {
    (void)state;
    tn_engine *engine = make_engine(TN_BACKEND_CPU);
    tn_vision *vision;
    tn_host_tensor tensor;
    assert_fails(tn_vision_create(NULL, NULL, 0, &vision), TN_INVALID_ARGUMENT, "null");
    assert_fails(tn_vision_create(engine, &(tn_vision_option){"colour", "x"}, 1, &vision),
                 TN_INVALID_ARGUMENT, "colour");
    assert_fails(make_vision(engine, 0, true, &vision), TN_INVALID_ARGUMENT, "runs on the CPU");
    assert_null(vision);
    assert_ok(make_vision(engine, 0, false, &vision));
    tn_engine_destroy(engine); // the vision keeps it alive
    assert_fails(tn_vision_read_tensor(vision, 0, &tensor), TN_INVALID_STATE, "not run");
    frames *made = make_frames();
    assert_fails(tn_vision_run(vision, made->items, 1, (tn_vision_results *[]){NULL}),
                 TN_INVALID_ARGUMENT, "null");
    made->items[1].width = 0;
    assert_fails(tn_vision_run(vision, made->items, 2, made->results), TN_INVALID_ARGUMENT, "0x28");
    assert_ok(tn_vision_run(vision, made->items, 1, made->results));
    assert_fails(tn_vision_read_tensor(vision, 3, &tensor), TN_INVALID_ARGUMENT, "no tensor 3");
    destroy_frames(made);
    tn_vision_destroy(vision);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_cpu),
        cmocka_unit_test(on_a_gpu_with_its_kernels),
        cmocka_unit_test(on_a_gpu_without_them),
        cmocka_unit_test(the_kernels_compile),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(wrong_calls_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
