// Cancelling an inference.
#include "base/thread.h"
#include "support/engine.h"

// y = x, negated `turns` times.
static tn_network *make_loop(void) {
    tn_network *network = tn_test_network(), *body = NULL;
    tn_test_input(network, "turns", TN_INT64, "");
    tn_test_input(network, "x", TN_FLOAT32, "1");
    assert_ok(tn_network_create_subgraph(network, &body));
    tn_test_input(body, "turn", TN_INT64, "");
    tn_test_input(body, "going", TN_BOOL, "");
    tn_test_input(body, "value", TN_FLOAT32, "1");
    tn_test_node(body, "Identity", "going", "again", NULL);
    tn_test_node(body, "Neg", "value", "next", NULL);
    tn_test_output(body, "again");
    tn_test_output(body, "next");
    tn_test_node(network, "Loop", "turns - x", "y",
                 (tn_node_attribute[]){{"body", TN_ATTRIBUTE_GRAPH, body, 0}, {0}});
    tn_network_destroy(body);
    tn_test_output(network, "y");
    return network;
}

static tn_status run_loop(tn_context *context, int64_t turns, tn_host_tensor *output) {
    const tn_host_tensor inputs[] = {tn_test_tensor(TN_INT64, "", &turns),
                                     tn_test_tensor(TN_FLOAT32, "1", (float[]){5})};
    return tn_context_run(context, inputs, 2, output, 1);
}

typedef struct canceller {
    tn_context *context;
    tn_test_pool memory;
} canceller;

// The context first allocates once its inference is under way.
static void cancel_once_running(void *argument) {
    canceller *self = argument;
    while (self->memory.made == 0) tn_thread_yield();
    tn_context_set_cancelled(self->context, true);
}

static void another_thread_stops_an_endless_loop(void **state) {
    (void)state;
    canceller other = {.context = tn_test_context(make_loop(), NULL)};
    tn_thread thread;
    tn_host_tensor output;
    tn_test_pool_open(&other.memory);
    assert_ok(tn_context_set_allocator(other.context, other.memory.allocator));
    assert_ok(tn_thread_start(&thread, cancel_once_running, &other));
    assert_fails(run_loop(other.context, INT64_MAX, &output), TN_CANCELLED, "cancelled");
    tn_thread_join(&thread);

    tn_context_set_cancelled(other.context, false);
    assert_ok(run_loop(other.context, 3, &output));
    assert_float_equal(*(const float *)output.data, -5, 0);
    tn_context_destroy(other.context);
    tn_test_pool_close(&other.memory);
}

static void a_cancel_that_comes_early_is_not_lost(void **state) {
    (void)state;
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_chain(), NULL));
    tn_context_set_cancelled(bound.context, true);
    for (int i = 0; i < 2; i++)
        assert_fails(tn_context_enqueue(bound.context, bound.stream), TN_CANCELLED, "cancelled");
    tn_context_set_cancelled(bound.context, false);
    tn_test_check_chain(bound.context, 2);
    tn_context_set_cancelled(NULL, true);
    tn_test_unbind(&bound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_thread_stops_an_endless_loop),
        cmocka_unit_test(a_cancel_that_comes_early_is_not_lost),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
