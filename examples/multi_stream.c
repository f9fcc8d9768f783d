// Several inferences in flight at once: a context and a stream for each, and one copy of the
// weights.
//
//   cc multi_stream.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

enum { LANES = 4, COUNT = 1 << 16, BYTES = COUNT * sizeof(float) };

typedef struct lane {
    tn_context *context;
    tn_stream *stream;
    void *host, *x, *y;
} lane;

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

// y = 3 x
static tn_network *make_network(void) {
    const tn_tensor_info x = {
        .struct_size = sizeof x, .dtype = TN_FLOAT32, .name = "x", .shape = {1, {COUNT}}};
    const float three = 3;
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &x));
    check(tn_network_add_weights(network, &(tn_host_tensor){"three", TN_FLOAT32, {0}, &three}));
    check(tn_add_scale(network, "y", "x", "three", NULL, NULL));
    check(tn_network_mark_output(network, "y"));
    return network;
}

// Takes over the network. The engine keeps alive whatever else it needs.
static tn_engine *build(tn_network *network) {
    tn_builder *builder;
    tn_runtime *runtime;
    tn_plan *plan;
    tn_engine *engine;
    check(tn_builder_create(NULL, &builder));
    check(tn_builder_build(builder, network, NULL, &plan));
    check(tn_runtime_create(NULL, NULL, &runtime));
    check(tn_runtime_load(runtime, plan, &engine));
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return engine;
}

static lane open_lane(tn_engine *engine) {
    tn_device *device = tn_engine_device(engine);
    lane own;
    check(tn_context_create(engine, &own.context));
    check(tn_stream_create(device, &own.stream));
    check(tn_device_allocate(device, TN_MEMORY_PINNED, BYTES, &own.host));
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, BYTES, &own.x));
    check(tn_device_allocate(device, TN_MEMORY_DEVICE, BYTES, &own.y));
    check(tn_context_set_address(own.context, "x", own.x));
    check(tn_context_set_address(own.context, "y", own.y));
    return own;
}

static void close_lane(tn_device *device, lane own) {
    tn_context_destroy(own.context);
    tn_stream_destroy(own.stream);
    tn_device_free(device, TN_MEMORY_PINNED, own.host);
    tn_device_free(device, TN_MEMORY_DEVICE, own.x);
    tn_device_free(device, TN_MEMORY_DEVICE, own.y);
}

int main(void) {
    tn_engine *engine = build(make_network());
    tn_device *device = tn_engine_device(engine);
    lane lanes[LANES];
    for (int n = 0; n < LANES; n++) lanes[n] = open_lane(engine);

    for (int n = 0; n < LANES; n++) { // none of these calls waits
        float *values = lanes[n].host;
        for (int i = 0; i < COUNT; i++) values[i] = (float)(i + n);
        check(tn_device_copy(device, lanes[n].x, values, BYTES, lanes[n].stream));
        check(tn_context_enqueue(lanes[n].context, lanes[n].stream));
        check(tn_device_copy(device, values, lanes[n].y, BYTES, lanes[n].stream));
    }

    int wrong = 0;
    for (int n = 0; n < LANES; n++) {
        check(tn_device_synchronize(device, lanes[n].stream));
        const float *values = lanes[n].host;
        for (int i = 0; i < COUNT; i++) wrong += values[i] != (float)(3 * (i + n));
        close_lane(device, lanes[n]);
    }
    tn_engine_destroy(engine);
    printf("Streams=%d Wrong=%d\nPassed=%s\n", LANES, wrong, wrong ? "False" : "True");
    return wrong > 0;
}
