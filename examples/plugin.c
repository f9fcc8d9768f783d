// An operator of your own, example.Deadband: y = x - amount where x > amount, and otherwise 0.
//
// Built with -shared -fPIC, this file is also a library for `tenon run --plugin`.
//
//   cc plugin.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

enum { BLOCK = 256 };

static const char source[] =
    "extern \"C\" __global__ void deadband(float *y, const float *x, float amount, long long n) {\n"
    "    const long long i = (long long)blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    if (i < n) y[i] = x[i] > amount ? x[i] - amount : 0;\n"
    "}\n";

static tn_kernel *kernel; // for GPU 0; like the registration, it lasts as long as the process

static tn_status infer(void *user, tn_plugin_signature *node) {
    (void)user;
    const tn_field *amount = tn_field_find(node->fields, node->field_count, "amount");
    if (node->input_count != 1 || node->output_count != 1 || node->inputs[0].dtype != TN_FLOAT32 ||
        !amount || amount->kind != TN_FIELD_FLOATS || amount->count != 1)
        return tn_set_last_error(TN_INVALID_MODEL, "Deadband takes a float32 tensor and an amount");
    node->outputs[0] = node->inputs[0];
    return TN_OK;
}

static float amount_of(const tn_plugin_call *call) {
    return *(const float *)tn_field_find(call->fields, call->field_count, "amount")->data;
}

static tn_status run_cpu(void *user, const tn_plugin_call *call) {
    (void)user;
    const float *x = call->inputs[0].data, amount = amount_of(call);
    float *y = call->outputs[0].data;
    for (int64_t i = 0, n = tn_shape_elements(&call->inputs[0].shape); i < n; i++)
        y[i] = x[i] > amount ? x[i] - amount : 0;
    return TN_OK;
}

static tn_status launch_cuda(void *user, const tn_plugin_call *call) {
    (void)user;
    void *x = call->inputs[0].data, *y = call->outputs[0].data;
    float amount = amount_of(call);
    int64_t n = tn_shape_elements(&call->inputs[0].shape);
    const tn_launch_shape shape = {.struct_size = sizeof shape,
                                   .grid = {(uint32_t)((n + BLOCK - 1) / BLOCK)},
                                   .block = {BLOCK}};
    return tn_kernel_launch(kernel, &shape, (void *[]){&y, &x, &amount, &n}, call->stream);
}

// The name that tn_plugin_load_library looks for.
TN_EXPORT tn_status tenon_register_plugins(void) {
    tn_plugin plugin = {.struct_size = sizeof plugin,
                        .version = 1,
                        .domain = "example",
                        .name = "Deadband",
                        .infer = infer,
                        .run_cpu = run_cpu};
    tn_device *gpu = NULL;
    if (tn_device_open(TN_BACKEND_CUDA, 0, &gpu) == TN_OK &&
        tn_kernel_create(gpu, source, "deadband", &kernel) == TN_OK)
        plugin.launch_cuda = launch_cuda;
    tn_device_destroy(gpu);
    return tn_plugin_register(&plugin);
}

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

static tn_network *make_network(void) {
    const tn_tensor_info x = {
        .struct_size = sizeof x, .dtype = TN_FLOAT32, .name = "x", .shape = {1, {-1}}};
    const float amount = 1.5f;
    const tn_node_info node = {
        .struct_size = sizeof node,
        .domain = "example",
        .op_type = "Deadband",
        .inputs = (const char *[]){"x"},
        .input_count = 1,
        .outputs = (const char *[]){"y"},
        .output_count = 1,
        .attributes = &(tn_node_attribute){"amount", TN_ATTRIBUTE_FLOAT, &amount, 1},
        .attribute_count = 1,
    };
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &x));
    check(tn_network_add_node(network, &node));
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

int main(void) {
    check(tenon_register_plugins());
    tn_engine *engine = build(make_network());
    tn_context *context;
    check(tn_context_create(engine, &context));

    const float x[] = {1, 2, 4};
    tn_host_tensor output;
    check(tn_context_run(context, &(tn_host_tensor){"x", TN_FLOAT32, {1, {3}}, x}, 1, &output, 1));
    const float *y = output.data;
    const bool passed = y[0] == 0 && y[1] == 0.5f && y[2] == 2.5f;
    printf("Output=%g,%g,%g\n", (double)y[0], (double)y[1], (double)y[2]);

    tn_context_destroy(context);
    tn_engine_destroy(engine);
    printf("Passed=%s\n", passed ? "True" : "False");
    return !passed;
}
