// Runs an ONNX file or a plan once, on the GPU if there is one, with zeros for every input.
//
//   cc onnx_infer.c $(pkg-config --cflags --libs tenon) && ./a.out model.onnx
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

static void *zeros(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    check(memory ? TN_OK : tn_set_last_error(TN_OUT_OF_MEMORY, "out of memory"));
    return memory;
}

static tn_host_tensor make_input(const tn_engine *engine, size_t index) {
    tn_tensor_info info = {.struct_size = sizeof info};
    check(tn_engine_input(engine, index, &info));
    for (int32_t axis = 0; axis < info.shape.rank; axis++)
        if (info.shape.dims[axis] < 0) info.shape.dims[axis] = 1; // dynamic: any valid size will do
    const void *data = zeros((size_t)tn_shape_elements(&info.shape), tn_dtype_size(info.dtype));
    return (tn_host_tensor){info.name, info.dtype, info.shape, data};
}

static void print_output(const tn_host_tensor *output) {
    printf("Output=%s Type=%s Shape=", output->name, tn_dtype_name(output->dtype));
    for (int32_t axis = 0; axis < output->shape.rank; axis++)
        printf("%s%lld", axis ? "x" : "", (long long)output->shape.dims[axis]);
    if (tn_shape_elements(&output->shape) > 0) {
        double first;
        check(tn_convert(&first, TN_FLOAT64, output->data, output->dtype, 1));
        printf(" First=%g", first);
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: %s MODEL\n", argv[0]);
        return 2;
    }
    tn_engine *engine;
    tn_context *context;
    check(tn_engine_open(argv[1], NULL, NULL, &engine));
    check(tn_context_create(engine, &context));
    printf("Backend=%s\n", tn_backend_name(tn_engine_backend(engine)));

    const size_t input_count = tn_engine_input_count(engine);
    const size_t output_count = tn_engine_output_count(engine);
    tn_host_tensor *inputs = zeros(input_count, sizeof *inputs);
    tn_host_tensor *outputs = zeros(output_count, sizeof *outputs);
    for (size_t i = 0; i < input_count; i++) inputs[i] = make_input(engine, i);

    check(tn_context_run(context, inputs, input_count, outputs, output_count));
    for (size_t i = 0; i < output_count; i++)
        print_output(&outputs[i]); // the context owns the data

    for (size_t i = 0; i < input_count; i++) free((void *)inputs[i].data);
    free(inputs);
    free(outputs);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    puts("Passed=True");
    return 0;
}
