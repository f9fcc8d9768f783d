// Runs a context's inferences in TensorRT.
#include "engine/bridged/bridge.h"
#include "engine/context.h"

enum { MOST_SHAPE_VALUES = 64 }; // TensorRT's own limit for a shape tensor

// A context of TensorRT's. Each profile keeps its own, as a caller's graph may still use it.
typedef struct session {
    tn_bridge_context *handle;
    bool was_timed;
} session;

typedef struct tn_bridged_state {
    tn_image *image;             // held
    session *sessions;           // by profile
    tn_bridge_context *last_run; // that ran the last inference
    tn_status refusal;           // of the present enqueue's first output with no place

    // By input. TensorRT asks the same alignment of the host's memory as of the device's.
    _Alignas(TN_TENSOR_ALIGNMENT) int64_t shape_values[][MOST_SHAPE_VALUES];
} state;

static tn_bridge_call *enter(tn_bridge_scope *scope, const tn_context *context) {
    return tn_bridge_enter(scope, context->workspace.device, &context->reporter.log);
}

static session *session_of(const tn_context *context) {
    return &context->bridged->sessions[context->profile];
}

static void discard(tn_context *context) {
    state *self = context->bridged;
    if (!self) return;
    tn_bridge_scope scope;
    tn_bridge_call *call = enter(&scope, context);
    for (size_t i = 0; i < tn_engine_profile_count(context->engine); i++)
        if (self->sessions[i].handle) tn_tensorrt.context_destroy(call, self->sessions[i].handle);
    tn_bridge_leave(&scope, TN_OK);
    tn_image_destroy(self->image);
    tn_free(self->sessions);
    tn_free_aligned(self);
    context->bridged = NULL;
}

static tn_status create_state(tn_context *context) {
    state *self = tn_alloc_aligned(sizeof *self +
                                   context->manifest->inputs.count * sizeof *self->shape_values);
    session *sessions = tn_zalloc_array(tn_engine_profile_count(context->engine), sizeof *sessions);
    if (!self || !sessions) {
        tn_free_aligned(self);
        tn_free(sessions);
        return tn_out_of_memory("a context");
    }
    *self = (state){.image = tn_image_hold(context->engine->image), .sessions = sessions};
    context->bridged = self;
    return TN_OK;
}

static tn_status open_profile(tn_context *context) {
    tn_image *image = context->engine->image;
    if (context->bridged && context->bridged->image != image) // the engine was refitted
        TN_TRY(tn_context_start_afresh(context));
    if (!context->bridged) TN_TRY(create_state(context));
    tn_bridge_context **handle = &session_of(context)->handle;
    if (*handle) return TN_OK;
    tn_bridge_scope scope;
    tn_bridge_call *call = enter(&scope, context);
    TN_TRY(tn_bridge_leave(
        &scope, tn_tensorrt.context_create(call, image->bridged, context->profile, handle)));
    return TN_ON_DEVICE(image->device, stream_finish, NULL);
}

static tn_status exchange_shapes(tn_context *context, tn_bridge_call *call) {
    tn_bridge_context *handle = session_of(context)->handle;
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

// An empty tensor needs no address of the caller, but TensorRT wants one for each.
static tn_status stand_in_for_empty(tn_context *context, tn_binding *binding, void **address) {
    TN_TRY(tn_workspace_reserve(&context->workspace, &binding->memory, 0, 0));
    *address = binding->memory.address;
    return TN_OK;
}

// TensorRT reads a shape tensor on the host, and Tenon's callers give it on the device.
static tn_status input_address(tn_context *context, size_t index, void **address) {
    tn_binding *input = &context->inputs[index];
    *address = input->address;
    if (!input->info->is_shape_tensor)
        return *address ? TN_OK : stand_in_for_empty(context, input, address);
    const size_t size = (size_t)tn_bytes_of(input->info->dtype, &input->shape);
    if (size > sizeof *context->bridged->shape_values)
        return tn_fail(TN_LIMIT_EXCEEDED, "the shape tensor '%s' is past the limit of %d elements",
                       input->info->name, MOST_SHAPE_VALUES);
    *address = context->bridged->shape_values[index];
    return tn_workspace_fetch(&context->workspace, *address, input->address, size);
}

// An output whose size is not known yet is left with no address, and placed during the enqueue.
static tn_status output_address(tn_context *context, tn_binding *output, void **address) {
    *address = NULL;
    TN_TRY(tn_binding_reset(output));
    if (output->room < 0) return TN_OK;
    const size_t size = (size_t)output->room;
    TN_TRY(tn_binding_place(output, &context->workspace, size, size));
    *address = output->placed;
    return *address ? TN_OK : stand_in_for_empty(context, output, address);
}

static tn_status set_addresses(tn_context *context, tn_bridge_call *call) {
    tn_bridge_context *handle = session_of(context)->handle;
    void *address = NULL;
    for (size_t i = 0; i < context->manifest->inputs.count; i++) {
        TN_TRY(input_address(context, i, &address));
        TN_TRY(tn_tensorrt.set_address(call, handle, context->inputs[i].info->name, address));
    }
    for (size_t i = 0; i < context->manifest->outputs.count; i++) {
        tn_binding *output = &context->outputs[i];
        output->dtype = output->info->dtype;
        TN_TRY(output_address(context, output, &address));
        TN_TRY(tn_tensorrt.set_address(call, handle, output->info->name, address));
    }
    return TN_OK;
}

static void *place_output(void *user, const char *name, size_t size) {
    tn_context *context = user;
    tn_binding *output = NULL;
    tn_status status = tn_context_find(context, name, TN_OUTPUTS, &output);
    if (status == TN_OK) {
        output->placed = NULL;
        status = tn_binding_place(output, &context->workspace, size, size);
    }
    if (status == TN_OK) return output->placed;
    context->bridged->refusal = status;
    return NULL;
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
    self->last_run = session_of(context)->handle;
    session_of(context)->was_timed |= timed;
    const tn_status status = tn_tensorrt.enqueue(call, self->last_run, &request);
    tn_workspace_queue(&context->workspace); // placing an output may have waited for the stream
    if (self->refusal == TN_OK) return status;
    call->error[0] = '\0';
    return self->refusal;
}

// TensorRT never lets go of a profiler, which slows it. Only a new context is rid of one.
static tn_status stop_timing(tn_context *context) {
    if (!session_of(context)->was_timed || context->workspace.ever_captured) return TN_OK;
    TN_TRY(tn_context_start_afresh(context));
    return tn_context_settle(context);
}

static tn_status run(tn_context *context, bool timed) {
    if (!timed) TN_TRY(stop_timing(context));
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
    return tn_bridge_leave(&scope, tn_tensorrt.report_times(call, context->bridged->last_run,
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
