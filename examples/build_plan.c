// Builds an ONNX file into a plan, for the GPU if there is one. onnx_infer.c runs the result.
//
//   cc build_plan.c $(pkg-config --cflags --libs tenon) && ./a.out model.onnx model.plan
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

// The library never prints: its warnings, such as of a layer with no fast kernel, come here.
static tn_status on_message(void *user, tn_severity severity, const char *message, size_t length) {
    (void)user, (void)length;
    if (severity == TN_SEVERITY_WARNING) printf("Warning=%s\n", message);
    return TN_OK;
}

// A build would stop at the first of these.
static void on_unsupported(void *user, const char *problem) {
    (void)user;
    printf("Unsupported=%s\n", problem);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s MODEL PLAN\n", argv[0]);
        return 2;
    }
    tn_network *network;
    tn_callback *logger;
    tn_builder *builder;
    tn_config *config;
    tn_plan *plan;
    const tn_build_options options = {.struct_size = sizeof options,
                                      .precision = TN_PRECISION_FP32};

    check(tn_network_load(argv[1], &network));
    check(tn_network_unsupported(network, on_unsupported, NULL));
    check(tn_logger_create(on_message, NULL, &logger));
    check(tn_builder_create(logger, &builder));
    check(tn_config_create(&options, &config));
    check(tn_builder_build(builder, network, config, &plan));
    check(tn_plan_save(plan, argv[2]));
    printf("Backend=%s Bytes=%zu\n", tn_backend_name(tn_plan_backend(plan)), tn_plan_size(plan));

    tn_plan_destroy(plan);
    tn_config_destroy(config);
    tn_builder_destroy(builder);
    tn_callback_release(logger);
    tn_network_destroy(network);
    puts("Passed=True");
    return 0;
}
