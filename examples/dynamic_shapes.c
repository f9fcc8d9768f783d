// One engine for any batch from 1 to 8, and what happens outside that range.
//
//   cc dynamic_shapes.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

enum { MOST_ROWS = 8, COLUMNS = 3 };

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

// y = x w, where x has any number of rows.
static tn_network *make_network(void) {
    const tn_tensor_info x = {.struct_size = sizeof x,
                              .dtype = TN_FLOAT32,
                              .name = "x",
                              .shape = {2, {-1, COLUMNS}},
                              .dim_names = {"batch"}};
    const float w[COLUMNS] = {1, 10, 100};
    tn_network *network;
    check(tn_network_create(0, &network));
    check(tn_network_add_input(network, &x));
    check(
        tn_network_add_weights(network, &(tn_host_tensor){"w", TN_FLOAT32, {2, {COLUMNS, 1}}, w}));
    check(tn_add_matrix_multiply(network, "y", "x", false, "w", false));
    check(tn_network_mark_output(network, "y"));
    return network;
}

// Takes over the network. The engine keeps alive whatever else it needs.
static tn_engine *build(tn_network *network, const tn_config *config) {
    tn_builder *builder;
    tn_runtime *runtime;
    tn_plan *plan;
    tn_engine *engine;
    check(tn_builder_create(NULL, &builder));
    check(tn_builder_build(builder, network, config, &plan));
    check(tn_runtime_create(NULL, NULL, &runtime));
    check(tn_runtime_load(runtime, plan, &engine));
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return engine;
}

static bool run(tn_context *context, int rows) {
    float x[MOST_ROWS][COLUMNS];
    for (int row = 0; row < rows; row++) x[row][0] = (float)row, x[row][1] = 2, x[row][2] = 3;
    tn_host_tensor y;
    check(tn_context_run(context, &(tn_host_tensor){"x", TN_FLOAT32, {2, {rows, COLUMNS}}, x}, 1,
                         &y, 1));
    bool right = y.shape.dims[0] == rows;
    for (int row = 0; right && row < rows; row++)
        right = ((const float *)y.data)[row] == (float)(320 + row);
    printf("Batch=%d Right=%s\n", rows, right ? "True" : "False");
    return right;
}

int main(void) {
    tn_config *config;
    check(tn_config_create(NULL, &config));
    check(tn_config_set_shape_range(config, 0, "x", &(tn_shape){2, {1, COLUMNS}},
                                    &(tn_shape){2, {4, COLUMNS}},
                                    &(tn_shape){2, {MOST_ROWS, COLUMNS}}));
    tn_engine *engine = build(make_network(), config);
    tn_config_destroy(config);
    tn_context *context;
    check(tn_context_create(engine, &context));

    bool passed = run(context, 1) && run(context, MOST_ROWS) && run(context, 3);
    const tn_shape too_many = {2, {MOST_ROWS + 1, COLUMNS}};
    passed &= tn_context_set_input_shape(context, "x", &too_many) == TN_INVALID_ARGUMENT;
    printf("Refusal=%s\n", tn_last_error());

    tn_context_destroy(context);
    tn_engine_destroy(engine);
    printf("Passed=%s\n", passed ? "True" : "False");
    return !passed;
}
