// Runs a context's inferences in TensorRT.
#include "engine/bridged/bridge.h"
#include "engine/context.h"

enum { MOST_SHAPE_VALUES = 64 }; // TensorRT's own limit for a shape tensor

typedef struct tn_bridged_state {
    tn_image *image; // held
    size_t profile;
    tn_bridge_context *handle;
    tn_status refusal; // of the present enqueue's first output with no place
    int64_t shape_values[][MOST_SHAPE_VALUES]; // by input
} state;

static tn_bridge_call *enter(tn_bridge_scope *scope, const tn_context *context) {
    return tn_bridge_enter(scope, context->workspace.device, &context->reporter.log);
}

static void discard(tn_context *context) {
    state *self = context->bridged;
    if (!self) return;
    tn_bridge_scope scope;
    tn_tensorrt.context_destroy(enter(&scope, context), self->handle);
    tn_bridge_leave(&scope, TN_OK);
    tn_image_destroy(self->image);
    tn_free(self);
    context->bridged = NULL;
}

// A change of profile takes a new context of TensorRT's, whose queued work is then never in doubt.
static tn_status open_profile(tn_context *context) {
    tn_image *image = context->engine->image;
    state *self = context->bridged;
    if (self && self->image == image && self->profile == context->profile) return TN_OK;
    TN_TRY(tn_workspace_may_prepare(&context->workspace));
    TN_TRY(tn_context_start_afresh(context));
    self = tn_zalloc(sizeof *self + context->manifest->inputs.count * sizeof *self->shape_values);
    if (!self) return tn_out_of_memory("a context");
    tn_bridge_scope scope;
    tn_status status = tn_tensorrt.context_create(enter(&scope, context), image->bridged,
                                                  context->profile, &self->handle);
    if (tn_bridge_leave(&scope, status) != TN_OK) {
        tn_free(self);
        return status;
    }
    self->image = tn_image_hold(image);
    self->profile = context->profile;
    context->bridged = self;
    return TN_ON_DEVICE(image->device, stream_finish, NULL);
}

static tn_status exchange_shapes(tn_context *context, tn_bridge_call *call) {
    tn_bridge_context *handle = context->bridged->handle;
    bool values_decide = false;
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        const tn_binding *input = &context->inputs[i];
        TN_TRY(tn_tensorrt.set_shape(call, handle, input->info->name, &input->shape));
        values_decide |= input->info->is_shape_tensor;
    }
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding *output = &context->outputs[i];
        output->shape = output->info->shape;
        if (!values_decide)
            TN_TRY(tn_tensorrt.get_shape(call, handle, output->info->name, &output->shape));
    }
    return TN_OK;
}

static tn_status take_shapes(tn_context *context) {
    tn_bridge_scope scope;
    tn_bridge_call *call = enter(&scope, context);
    return tn_bridge_leave(&scope, exchange_shapes(context, call));
}

// TensorRT reads a shape tensor on the host, and Tenon's callers give it on the device.
static tn_status input_address(tn_context *context, size_t index, void **address) {
    const tn_binding *input = &context->inputs[index];
    *address = input->address;
    if (!input->info->is_shape_tensor) return TN_OK;
    const size_t size = (size_t)tn_bytes_of(input->info->dtype, &input->shape);
    if (size > sizeof *context->bridged->shape_values)
        return tn_fail(TN_LIMIT_EXCEEDED, "the shape tensor '%s' is past the limit of %d elements",
                       input->info->name, MOST_SHAPE_VALUES);
    *address = context->bridged->shape_values[index];
    return tn_workspace_fetch(&context->workspace, *address, input->address, size);
}

// An output whose size is not known yet is left with no address, and placed during the enqueue.
static tn_status set_addresses(tn_context *context, tn_bridge_call *call) {
    tn_bridge_context *handle = context->bridged->handle;
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        void *address = NULL;
        TN_TRY(input_address(context, i, &address));
        TN_TRY(tn_tensorrt.set_address(call, handle, context->inputs[i].info->name, address));
    }
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding *output = &context->outputs[i];
        output->dtype = output->info->dtype;
        TN_TRY(tn_binding_reset(output));
        const size_t size = (size_t)output->room;
        if (output->room >= 0) TN_TRY(tn_binding_place(output, &context->workspace, size, size));
        TN_TRY(tn_tensorrt.set_address(call, handle, output->info->name, output->placed));
    }
    return TN_OK;
}

static tn_status find_place(tn_workspace *workspace, tn_binding *output, size_t size, void **out) {
    if (output->room == 0) { // the caller owes it no address, but TensorRT wants one
        TN_TRY(tn_workspace_reserve(workspace, &workspace->arena, size, 0));
        *out = workspace->arena.address;
        return TN_OK;
    }
    output->placed = NULL;
    TN_TRY(tn_binding_place(output, workspace, size, size));
    *out = output->placed;
    return TN_OK;
}

static void *place_output(void *user, const char *name, size_t size) {
    tn_context *context = user;
    tn_binding *output = NULL;
    tn_status status = tn_context_find(context, name, TN_OUTPUTS, &output);
    void *address = NULL;
    if (status == TN_OK) status = find_place(&context->workspace, output, size, &address);
    if (status != TN_OK) context->bridged->refusal = status;
    return address;
}

static void note_shape(void *context, const char *name, const tn_shape *shape) {
    tn_binding *output = NULL;
    if (tn_context_find(context, name, TN_OUTPUTS, &output) == TN_OK) output->shape = *shape;
}

static tn_status enqueue(tn_context *context, tn_bridge_call *call, bool timed) {
    state *self = context->bridged;
    TN_TRY(set_addresses(context, call));
    const tn_bridge_run request = {tn_workspace_queue(&context->workspace), timed, context,
                                   place_output, note_shape};
    self->refusal = TN_OK;
    const tn_status status = tn_tensorrt.enqueue(call, self->handle, &request);
    tn_workspace_queue(&context->workspace); // placing an output may have waited for the stream
    if (self->refusal == TN_OK) return status;
    call->error[0] = '\0';
    return self->refusal;
}

static tn_status run(tn_context *context, bool timed) {
    tn_bridge_scope scope;
    tn_bridge_call *call = enter(&scope, context);
    return tn_bridge_leave(&scope, enqueue(context, call, timed));
}

static void report_time(void *profiler, const char *layer, float milliseconds) {
    tn_profiler_report(profiler, layer, milliseconds);
}

static tn_status report_times(tn_context *context) {
    tn_bridge_scope scope;
    tn_bridge_call *call = enter(&scope, context);
    return tn_bridge_leave(&scope, tn_tensorrt.report_times(call, context->bridged->handle,
                                                            report_time, &context->profiler));
}

// TensorRT allocates its own.
static tn_status scratch_size(tn_context *context, size_t *size) {
    (void)context;
    *size = 0;
    return TN_OK;
}

const tn_executor tn_bridged_executor = {open_profile, take_shapes,  run,
                                         report_times, scratch_size, discard};
