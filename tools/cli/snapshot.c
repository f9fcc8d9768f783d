#include "snapshot.h"

#include <string.h>

#include "memory.h"

typedef struct snapshot {
    tn_device *device;
    cli_list names;
    cli_tensor *values;
    tn_status status; // the first failure of the listener, which cannot fail the run itself
} snapshot;

// Takes over the tensor.
static tn_status keep(snapshot *taken, const char *name, cli_tensor *tensor) {
    for (size_t i = 0; i < taken->names.count; i++) {
        if (taken->values[i].data || strcmp(taken->names.items[i], name) != 0) continue;
        taken->values[i] = *tensor;
        *tensor = (cli_tensor){0};
        return cli_tensor_convert(&taken->values[i], TN_FLOAT32);
    }
    return TN_OK;
}

static tn_status on_tensor(void *user, const tn_debug_tensor *seen) {
    snapshot *taken = user;
    cli_tensor copy = {0};
    tn_status status = taken->status;
    if (status == TN_OK) status = cli_tensor_create(seen->dtype, &seen->shape, &copy);
    if (status == TN_OK)
        status = cli_library(tn_device_copy(taken->device, (void *)copy.data, seen->data,
                                            cli_tensor_bytes(&copy), NULL));
    if (status == TN_OK) status = keep(taken, seen->name, &copy);
    cli_tensor_release(&copy);
    return taken->status = status;
}

static tn_status run(snapshot *taken, const tn_engine *engine, tn_context *context,
                     const cli_tensor *inputs) {
    const size_t ins = tn_engine_input_count(engine), outs = tn_engine_output_count(engine);
    cli_tensor *feed = cli_allocate(ins + outs, sizeof *feed), *outputs = feed + ins;
    tn_status status = TN_OK;
    for (size_t i = 0; i < ins && status == TN_OK; i++)
        status = cli_tensor_copy(&inputs[i], &feed[i]);
    if (status == TN_OK) status = cli_adapt_inputs(engine, context, feed);
    if (status == TN_OK) status = cli_infer(engine, context, feed, outputs);
    if (status == TN_OK) status = taken->status;
    for (size_t i = 0; i < outs && status == TN_OK; i++)
        status = keep(taken, outputs[i].name, &outputs[i]);
    cli_tensors_free(feed, ins + outs);
    return status;
}

tn_status cli_snapshot(tn_engine *engine, const cli_tensor *inputs, cli_list names,
                       cli_tensor *values) {
    snapshot taken = {.device = tn_engine_device(engine), .names = names, .values = values};
    tn_context *context;
    CLI_CALL(tn_context_create(engine, &context));
    tn_callback *listener = NULL;
    tn_status status = cli_library(tn_debug_listener_create(on_tensor, &taken, &listener));
    if (status == TN_OK) status = cli_library(tn_context_set_debug_listener(context, listener));
    if (status == TN_OK) status = cli_library(tn_context_set_debug_state(context, NULL, true));
    if (status == TN_OK) status = run(&taken, engine, context, inputs);
    tn_context_destroy(context);
    tn_callback_release(listener);
    return status;
}
