// Allocators, scratch memory and the debug listener. Names cite the rules of docs/callbacks.md.
#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "support/engine.h"

static void g6_g8_engines_and_contexts_inherit_the_allocator(void **state) {
    (void)state;
    tn_test_pool memory;
    tn_test_pool_open(&memory);
    tn_plan *plan = tn_test_plan(tn_test_chain(), NULL);
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    assert_ok(tn_runtime_create(NULL, NULL, &runtime));
    assert_ok(tn_runtime_set_allocator(runtime, memory.allocator));
    assert_ok(tn_runtime_load(runtime, plan, &engine));
    assert_ok(tn_runtime_set_allocator(runtime, NULL));
    assert_int_equal(memory.live,
                     tn_test_backend == TN_BACKEND_CUDA); // the CPU reads the plan itself
    assert_ok(tn_context_create(engine, &context));
    tn_test_check_chain(context, 2);
    assert_true(memory.live > 1);

    memory.most = 0;
    static const float zeros[800];
    tn_host_tensor output, input = tn_test_tensor(TN_FLOAT32, "200 4", zeros);
    assert_fails(tn_context_run(context, &input, 1, &output, 1), TN_OUT_OF_MEMORY, "it refused");
    memory.most = INT_MAX;
    tn_test_check_chain(context, 200);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_test_pool_close(&memory);
}

static void g6_g8_kernels_are_timed_in_the_builders_allocator(void **state) {
    (void)state;
    if (tn_test_backend == TN_BACKEND_CPU) skip(); // it times nothing
    tn_test_pool memory;
    tn_test_pool_open(&memory);
    const tn_build_options options = {
        .struct_size = sizeof options, .backend = tn_test_backend, .flags = TN_BUILD_NO_CACHE};
    tn_network *network = tn_test_tunable();
    tn_builder *builder = NULL;
    tn_config *config = NULL;
    tn_plan *plan = NULL;
    assert_ok(tn_config_create(&options, &config));
    assert_ok(tn_builder_create(NULL, &builder));
    assert_ok(tn_builder_set_allocator(builder, memory.allocator));
    assert_ok(tn_builder_build(builder, network, config, &plan));
    assert_true(memory.made > 0);
    tn_plan_destroy(plan);
    memory.most = 0;
    assert_fails(tn_builder_build(builder, network, config, &plan), TN_OUT_OF_MEMORY, "allocator");
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_network_destroy(network);
    tn_test_pool_close(&memory);
}

// x (256) -> 10 times the elements that are not 0.
static tn_network *make_filter(void) {
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "256");
    tn_test_weights(network, "ten", TN_FLOAT32, "", (float[]){10});
    tn_test_node(network, "NonZero", "x", "places", NULL);
    tn_test_node(network, "Gather", "x places", "kept", NULL);
    tn_test_node(network, "Mul", "kept ten", "y", NULL);
    tn_test_output(network, "y");
    return network;
}

static void feed_ones(const tn_test_bound *bound, size_t count) {
    float x[256] = {0};
    for (size_t i = 0; i < count; i++) x[255 - i] = 1;
    assert_ok(tn_device_copy(bound->device, bound->input, x, sizeof x, NULL));
}

static float first_of(const tn_test_bound *bound, const void *address) {
    float first = 0;
    assert_ok(tn_context_synchronize(bound->context));
    assert_ok(tn_device_copy(bound->device, &first, address, sizeof first, NULL));
    return first;
}

static void g7_a_changing_count_takes_no_more_device_memory(void **state) {
    (void)state;
    tn_test_pool memory;
    tn_test_pool_open(&memory);
    tn_test_bound bound = tn_test_bind(tn_test_engine(make_filter(), NULL));
    assert_ok(tn_context_set_allocator(bound.context, memory.allocator));
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_INVALID_STATE,
                 "depends on data");
    assert_ok(tn_context_own_output(bound.context, "y"));
    int made_when_warm = 0;
    for (size_t count = 1; count <= 256; count += 5) {
        feed_ones(&bound, count);
        assert_ok(tn_context_enqueue(bound.context, bound.stream));
        tn_shape shape;
        void *address = NULL;
        assert_ok(tn_context_get_shape(bound.context, "y", &shape));
        assert_ok(tn_context_get_address(bound.context, "y", &address));
        assert_int_equal(shape.dims[1], count);
        assert_float_equal(first_of(&bound, address), 10, 0);
        if (count == 1) made_when_warm = memory.made;
    }
    assert_true(made_when_warm > 0);
    assert_int_equal(memory.made, made_when_warm);
    tn_test_unbind(&bound);
    tn_test_pool_close(&memory);
}

typedef struct receiver {
    void *memory;
    tn_output_request request;
    tn_shape shape;
    int requests, shapes;
} receiver;

static tn_status reallocate(void *user, const tn_output_request *request, void **memory) {
    receiver *self = user;
    self->request = *request;
    self->requests++;
    *memory = self->memory;
    return TN_OK;
}

static tn_status notify_shape(void *user, const char *name, const tn_shape *shape) {
    receiver *self = user;
    assert_string_equal(name, "y");
    assert_int_equal(++self->shapes, self->requests);
    self->shape = *shape;
    return TN_OK;
}

static tn_callback *attach_receiver(const tn_test_bound *bound, receiver *self) {
    const tn_output_handlers handlers = {sizeof handlers, reallocate, notify_shape};
    tn_callback *allocator = NULL;
    self->memory = bound->output;
    assert_ok(tn_output_allocator_create(&handlers, self, &allocator));
    assert_ok(tn_context_set_output_allocator(bound->context, "y", allocator));
    return allocator;
}

static void o1_o2_o3_o4_o5_an_output_allocator_learns_the_size(void **state) {
    (void)state;
    receiver seen = {0};
    tn_test_bound bound = tn_test_bind(tn_test_engine(make_filter(), NULL));
    tn_callback *allocator = attach_receiver(&bound, &seen);
    assert_fails(tn_context_set_output_allocator(bound.context, "x", allocator),
                 TN_INVALID_ARGUMENT, "no output 'x'");
    feed_ones(&bound, 3);
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    assert_int_equal(seen.request.size, 12);
    assert_ptr_equal(seen.request.current, bound.output);
    assert_ptr_equal(seen.request.stream, bound.stream);
    assert_shape(seen.shape, "1 3");
    assert_float_equal(first_of(&bound, bound.output), 10, 0);

    feed_ones(&bound, 0);
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    assert_int_equal(seen.requests, 2);
    assert_true(seen.request.size > 0);
    assert_shape(seen.shape, "1 0");

    seen.memory = NULL;
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_OUT_OF_MEMORY, "output 'y'");
    assert_int_equal(tn_test_state(allocator).failures, 1);
    tn_callback_release(allocator);
    tn_test_unbind(&bound);
}

static void o1_o6_a_static_output_needs_an_address_or_an_allocator(void **state) {
    (void)state;
    tn_network *network = tn_test_network();
    tn_test_input(network, "x", TN_FLOAT32, "1 4");
    tn_test_node(network, "Identity", "x", "y", NULL);
    tn_test_output(network, "y");
    receiver seen = {0};
    tn_test_bound bound = tn_test_bind(tn_test_engine(network, NULL));
    assert_ok(tn_context_set_address(bound.context, "y", NULL));
    tn_callback *allocator = attach_receiver(&bound, &seen);
    feed_ones(&bound, 256);
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    assert_shape(seen.shape, "1 4");
    assert_float_equal(first_of(&bound, bound.output), 1, 0);
    assert_ok(tn_context_set_output_allocator(bound.context, "y", NULL));
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_INVALID_STATE,
                 "has no address");
    assert_int_equal(tn_test_state(allocator).borrowers, 0);
    tn_callback_release(allocator);
    tn_test_unbind(&bound);
}

static void the_caller_may_supply_scratch_memory(void **state) {
    (void)state;
    tn_test_pool memory;
    tn_test_pool_open(&memory);
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    size_t size = 0;
    void *scratch = NULL;
    assert_ok(tn_context_set_allocator(bound.context, memory.allocator));
    assert_ok(tn_context_scratch_size(bound.context, &size));
    assert_true(size > 0);
    assert_ok(tn_device_allocate(bound.device, TN_MEMORY_DEVICE, size, &scratch));
    assert_ok(tn_context_set_scratch(bound.context, scratch, size - 1));
    assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_INVALID_STATE, "scratch");
    assert_ok(tn_context_set_scratch(bound.context, scratch, size));
    assert_ok(tn_context_enqueue(bound.context, bound.stream));
    assert_float_equal(first_of(&bound, bound.output), 0.25F, 1e-6F);
    assert_int_equal(memory.made, 0);
    tn_device_free(bound.device, TN_MEMORY_DEVICE, scratch);
    tn_test_unbind(&bound);
    tn_test_pool_close(&memory);
}

static void a_warm_enqueue_allocates_nothing_even_at_new_addresses(void **state) {
    (void)state;
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    for (int round = 0; round < 6; round++) {
        if (round == 4) tn_fail_allocation_after(0);
        assert_ok(
            tn_context_set_input_shape(bound.context, "x", &(tn_shape){2, {2 + round % 2, 4}}));
        assert_ok(tn_context_set_address(bound.context, "y", (char *)bound.output + 256 * round));
        assert_ok(tn_context_enqueue(bound.context, bound.stream));
        assert_float_equal(first_of(&bound, (char *)bound.output + 256 * round), 0.25F, 1e-6F);
    }
    assert_true(tn_allocation_will_fail());
    tn_fail_allocation_after(-1);
    tn_test_unbind(&bound);
}

typedef struct listener {
    tn_device *device;
    float hidden[4];
    int calls;
} listener;

static tn_status on_tensor(void *user, const tn_debug_tensor *tensor) {
    listener *self = user;
    self->calls++;
    assert_string_equal(tensor->name, "product");
    assert_int_equal(tensor->dtype, TN_FLOAT32);
    assert_int_equal(tensor->on_host, tn_test_backend == TN_BACKEND_CPU);
    assert_shape(tensor->shape, "1 4");
    assert_ok(tn_device_copy(self->device, self->hidden, tensor->data, sizeof self->hidden, NULL));
    return TN_INVALID_STATE;
}

static void d1_d2_d3_d4_a_listener_sees_marked_tensors_that_are_on(void **state) {
    (void)state;
    tn_config *config = tn_test_config(0);
    assert_ok(tn_config_mark_debug_tensor(config, "product"));
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), config));
    assert_int_equal(tn_engine_output_count(bound.engine), 1);
    listener seen = {.device = bound.device};
    tn_callback *callback = NULL;
    assert_ok(tn_debug_listener_create(on_tensor, &seen, &callback));
    assert_ok(tn_context_set_debug_listener(bound.context, callback));
    tn_test_check_chain(bound.context, 1);
    assert_int_equal(seen.calls, 0);
    assert_fails(tn_context_set_debug_state(bound.context, "hidden", true), TN_INVALID_ARGUMENT,
                 "no debug tensor");
    assert_ok(tn_context_set_debug_state(bound.context, "product", true));
    tn_test_check_chain(bound.context, 1);
    assert_memory_equal(seen.hidden, ((float[]){-1, -2, 1, 0}), sizeof seen.hidden);
    assert_int_equal(tn_test_state(callback).failures, 1);
    tn_callback_release(callback);
    tn_test_unbind(&bound);
}

static tn_status take_first(void *user, const tn_debug_tensor *tensor) {
    listener *self = user;
    return tn_device_copy(self->device, self->hidden, tensor->data, sizeof(float), NULL);
}

static void watching_a_tensor_does_not_widen_it(void **state) {
    (void)state;
    if (tn_test_backend == TN_BACKEND_CPU) skip(); // it stores no 16-bit floats
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = tn_test_backend,
                                      .precision = TN_PRECISION_FP16,
                                      .level = TN_LEVEL_0,
                                      .flags = tn_test_cache_flag()};
    tn_config *config = NULL;
    tn_callback *callback = NULL;
    assert_ok(tn_config_create(&options, &config));
    assert_ok(tn_config_mark_debug_tensor(config, "shares"));
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), config));
    listener seen = {.device = bound.device};
    assert_ok(tn_debug_listener_create(take_first, &seen, &callback));
    assert_ok(tn_context_set_debug_listener(bound.context, callback));
    assert_ok(tn_context_set_debug_state(bound.context, NULL, true));
    tn_host_tensor output, input = tn_test_tensor(TN_FLOAT32, "1 4", (float[]){0, 1, 0, 0});
    assert_ok(tn_context_run(bound.context, &input, 1, &output, 1));
    assert_float_equal(seen.hidden[0], 1947.0F / 4096, 1e-7F); // e / (e + 3), in FP16
    tn_callback_release(callback);
    tn_test_unbind(&bound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(g6_g8_engines_and_contexts_inherit_the_allocator),
        cmocka_unit_test(g6_g8_kernels_are_timed_in_the_builders_allocator),
        cmocka_unit_test(g7_a_changing_count_takes_no_more_device_memory),
        cmocka_unit_test(o1_o2_o3_o4_o5_an_output_allocator_learns_the_size),
        cmocka_unit_test(o1_o6_a_static_output_needs_an_address_or_an_allocator),
        cmocka_unit_test(the_caller_may_supply_scratch_memory),
        cmocka_unit_test(a_warm_enqueue_allocates_nothing_even_at_new_addresses),
        cmocka_unit_test(d1_d2_d3_d4_a_listener_sees_marked_tensors_that_are_on),
        cmocka_unit_test(watching_a_tensor_does_not_widen_it),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
