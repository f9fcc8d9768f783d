// An ONNX file: read, built for the CPU and run.
#include "base/checked.h"
#include "base/status.h"
#include "fuzz.h"
#include "tenon/tenon.h"

enum { MOST_TENSORS = 16, MOST_ELEMENTS = 1 << 14, OPEN_LENGTH = 3 };

// Fills an input with small numbers, which make valid indices, lengths and axes. False if it is too
// large.
static bool invent_input(const tn_engine *engine, size_t index, tn_host_tensor *input) {
    static double storage[MOST_TENSORS][MOST_ELEMENTS];
    static uint8_t numbers[MOST_ELEMENTS];
    tn_tensor_info info = {.struct_size = sizeof info};
    if (tn_engine_input(engine, index, &info) != TN_OK) return false;
    info.shape.rank = TN_MAX(info.shape.rank, 0);
    for (int axis = 0; axis < info.shape.rank; axis++)
        if (info.shape.dims[axis] < 0) info.shape.dims[axis] = OPEN_LENGTH;
    const int64_t count = tn_shape_elements(&info.shape);
    if (count < 0 || count > MOST_ELEMENTS) return false;

    for (size_t i = 0; i < (size_t)count; i++) numbers[i] = (uint8_t)((i + index) % 3);
    *input = (tn_host_tensor){
        .name = info.name, .dtype = info.dtype, .shape = info.shape, .data = storage[index]};
    return tn_convert(storage[index], info.dtype, numbers, TN_UINT8, (size_t)count) == TN_OK;
}

static void run(tn_engine *engine) {
    const size_t input_count = tn_engine_input_count(engine),
                 output_count = tn_engine_output_count(engine);
    if (input_count > MOST_TENSORS || output_count > MOST_TENSORS) return;
    tn_host_tensor inputs[MOST_TENSORS], outputs[MOST_TENSORS] = {{0}};
    for (size_t i = 0; i < input_count; i++)
        if (!invent_input(engine, i, &inputs[i])) return;
    tn_context *context = NULL;
    if (tn_context_create(engine, &context) == TN_OK)
        tn_context_run(context, inputs, input_count, outputs, output_count);
    tn_context_destroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const tn_build_options options = {.struct_size = sizeof options,
                                             .backend = TN_BACKEND_CPU,
                                             .level = TN_LEVEL_0,
                                             .flags = TN_BUILD_NO_CACHE,
                                             .thread_count = 1};
    tn_config *config = NULL;
    tn_engine *engine = NULL;
    if (tn_config_create(&options, &config) == TN_OK &&
        tn_engine_open(tn_fuzz_file(bytes, size), config, NULL, &engine) == TN_OK)
        run(engine);
    tn_engine_destroy(engine);
    tn_config_destroy(config);
    return 0;
}
