// Builds and runs whatever model a fuzzer has made.
#include <signal.h>
#include <sys/time.h>

#include "base/checked.h"
#include "base/status.h"
#include "fuzz.h"

enum { MOST_TENSORS = 16, MOST_ELEMENTS = 1 << 14, OPEN_LENGTH = 3 };

tn_status tn_fuzz_build(const tn_network *network, tn_engine **out) {
    static const tn_build_options options = {.struct_size = sizeof options,
                                             .backend = TN_BACKEND_CPU,
                                             .level = TN_LEVEL_0,
                                             .flags = TN_BUILD_NO_CACHE | TN_BUILD_PREFER_LEAN,
                                             .thread_count = 1};
    static const tn_runtime_options one_thread = {.struct_size = sizeof one_thread,
                                                  .thread_count = 1};
    tn_config *config = NULL;
    tn_builder *builder = NULL;
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_status status = tn_config_create(&options, &config);
    if (status == TN_OK) status = tn_builder_create(NULL, &builder);
    if (status == TN_OK) status = tn_builder_build(builder, network, config, &plan);
    if (status == TN_OK) status = tn_runtime_create(&one_thread, NULL, &runtime);
    if (status == TN_OK) status = tn_runtime_load(runtime, plan, out);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    return status;
}

// Fills an input with small numbers, which make valid indices, lengths and axes.
static tn_status invent_input(const tn_engine *engine, size_t index, tn_host_tensor *input) {
    static double storage[MOST_TENSORS][MOST_ELEMENTS];
    static uint8_t numbers[MOST_ELEMENTS];
    tn_tensor_info info = {.struct_size = sizeof info};
    TN_TRY(tn_engine_input(engine, index, &info));
    info.shape.rank = TN_MAX(info.shape.rank, 0);
    for (int axis = 0; axis < info.shape.rank; axis++)
        if (info.shape.dims[axis] < 0) info.shape.dims[axis] = OPEN_LENGTH;
    const int64_t count = tn_shape_elements(&info.shape);
    if (count < 0 || count > MOST_ELEMENTS) return TN_LIMIT_EXCEEDED;

    for (size_t i = 0; i < (size_t)count; i++) numbers[i] = (uint8_t)((i + index) % 3);
    *input = (tn_host_tensor){
        .name = info.name, .dtype = info.dtype, .shape = info.shape, .data = storage[index]};
    return tn_convert(storage[index], info.dtype, numbers, TN_UINT8, (size_t)count);
}

static tn_context *_Atomic running;

static void cancel(int signal_number) {
    (void)signal_number;
    tn_context_set_cancelled(running, true); // NOLINT(bugprone-signal-handler): it is made for this
}

// A Loop may never end. Null calls the cancelling off.
static void cancel_soon(tn_context *context) {
    running = context;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = cancel}, NULL);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = context ? 200000 : 0}, NULL);
}

static tn_status run(tn_engine *engine, uint64_t *digest) {
    const size_t input_count = tn_engine_input_count(engine),
                 output_count = tn_engine_output_count(engine);
    if (input_count > MOST_TENSORS || output_count > MOST_TENSORS) return TN_LIMIT_EXCEEDED;
    tn_host_tensor inputs[MOST_TENSORS], outputs[MOST_TENSORS] = {{0}};
    for (size_t i = 0; i < input_count; i++) TN_TRY(invent_input(engine, i, &inputs[i]));
    tn_context *context = NULL;
    TN_TRY(tn_context_create(engine, &context));
    cancel_soon(context);
    const tn_status status = tn_context_run(context, inputs, input_count, outputs, output_count);
    cancel_soon(NULL);
    for (size_t i = 0; i < output_count && status == TN_OK; i++)
        *digest = tn_fuzz_digest(*digest, &outputs[i]);
    tn_context_destroy(context);
    return status;
}

tn_status tn_fuzz_model(const uint8_t *bytes, size_t size, uint64_t *digest) {
    tn_network *network = NULL;
    tn_engine *engine = NULL;
    *digest = 0;
    tn_status status = tn_network_load_memory(bytes, size, NULL, &network);
    if (status == TN_OK) status = tn_fuzz_build(network, &engine);
    tn_network_destroy(network);
    if (status == TN_OK) status = run(engine, digest);
    tn_engine_destroy(engine);
    return status;
}
