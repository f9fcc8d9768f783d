// One convolution in FP32, in FP16 and in INT8, for which it is calibrated on sample data; and how
// far the last two are from the first.
//
//   cc precision.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

enum { CHANNELS = 32, SIDE = 16, COUNT = CHANNELS * SIDE * SIDE, BATCHES = 8 };

static const tn_shape image_shape = {4, {1, CHANNELS, SIDE, SIDE}};

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

// From -1 to 1, and the same for the same seed.
static void fill_with_noise(float *values, size_t count, uint32_t seed) {
    for (size_t i = 0; i < count; i++) {
        seed = seed * 1664525 + 1013904223;
        values[i] = (float)(seed >> 8) / (1 << 23) - 1;
    }
}

static tn_network *make_network(void) {
    static float filters[CHANNELS * CHANNELS * 3 * 3];
    fill_with_noise(filters, sizeof filters / sizeof *filters, 1000);
    const tn_tensor_info x = {
        .struct_size = sizeof x, .dtype = TN_FLOAT32, .name = "x", .shape = image_shape};
    const tn_window_options window = {.struct_size = sizeof window,
                                      .padding = TN_PADDING_SAME_UPPER};
    const tn_host_tensor weights = {"w", TN_FLOAT32, {4, {CHANNELS, CHANNELS, 3, 3}}, filters};
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &x));
    check(tn_network_add_weights(network, &weights));
    check(tn_add_convolution(network, "y", "x", "w", NULL, &window));
    check(tn_network_mark_output(network, "y"));
    return network;
}

// A real program would load typical inputs here, prepared as they will be in use.
static tn_status give_batch(void *user, size_t index, tn_host_tensor *inputs, size_t count,
                            bool *ended) {
    (void)count;
    *ended = index >= BATCHES;
    fill_with_noise(user, COUNT, (uint32_t)index);
    inputs[0].shape = image_shape;
    inputs[0].data = user;
    return TN_OK;
}

static tn_calibration *calibrate(const tn_builder *builder, const tn_network *network) {
    static float batch[COUNT];
    tn_callback *samples;
    tn_calibration *scales;
    check(tn_samples_create(give_batch, batch, &samples));
    check(tn_builder_calibrate(builder, network, NULL, samples, NULL, &scales));
    tn_callback_release(samples);
    return scales;
}

static tn_plan *build_in(tn_precision precision, const tn_network *network) {
    const tn_build_options options = {.struct_size = sizeof options, .precision = precision};
    tn_builder *builder;
    tn_config *config;
    tn_plan *plan;
    check(tn_builder_create(NULL, &builder));
    check(tn_config_create(&options, &config));
    if (precision == TN_PRECISION_INT8) {
        tn_calibration *scales = calibrate(builder, network);
        check(tn_config_set_calibration(config, scales));
        tn_calibration_destroy(scales);
    }
    check(tn_builder_build(builder, network, config, &plan));
    tn_config_destroy(config);
    tn_builder_destroy(builder);
    return plan;
}

// Runs an image that was not among the samples. Inputs and outputs are FP32 in any precision.
static void run_in(tn_precision precision, const tn_network *network, float *y) {
    static float x[COUNT];
    fill_with_noise(x, COUNT, BATCHES);
    tn_plan *plan = build_in(precision, network);
    tn_runtime *runtime;
    tn_engine *engine;
    tn_context *context;
    tn_host_tensor output;
    check(tn_runtime_create(NULL, NULL, &runtime));
    check(tn_runtime_load(runtime, plan, &engine));
    check(tn_context_create(engine, &context));
    check(
        tn_context_run(context, &(tn_host_tensor){"x", TN_FLOAT32, image_shape, x}, 1, &output, 1));
    check(tn_convert(y, TN_FLOAT32, output.data, output.dtype, COUNT));
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
}

static float magnitude(float value) {
    return value < 0 ? -value : value;
}

// The mean error over the mean magnitude.
static double error_in(tn_precision precision, const tn_network *network, const float *exact) {
    static float found[COUNT];
    run_in(precision, network, found);
    double errors = 0, magnitudes = 0;
    for (int i = 0; i < COUNT; i++) {
        errors += magnitude(found[i] - exact[i]);
        magnitudes += magnitude(exact[i]);
    }
    return errors / magnitudes;
}

int main(void) {
    static float exact[COUNT];
    tn_network *network = make_network();
    run_in(TN_PRECISION_FP32, network, exact);
    const double fp16 = error_in(TN_PRECISION_FP16, network, exact);
    const double int8 = error_in(TN_PRECISION_INT8, network, exact);
    tn_network_destroy(network);

    const bool passed = fp16 < 0.005 && int8 < 0.05;
    printf("Precision=fp16 Error=%.2g\nPrecision=int8 Error=%.2g\n", fp16, int8);
    printf("Passed=%s\n", passed ? "True" : "False");
    return !passed;
}
