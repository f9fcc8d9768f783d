// A bridge whose "TensorRT" is Tenon's own CPU back end, for testing libtenon's side of
// tenon/bridge.h. It needs the stand-in driver, whose device memory is the host's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tenon/bridge.h"
#include "tenon/tenon.h"

#define TRY(step)                                                                                  \
    do {                                                                                           \
        const tn_status status_ = (step);                                                          \
        if (status_ != TN_OK) return explain(call, status_);                                       \
    } while (0)

static const char magic[4] = {'f', 't', 'r', 't'};

struct tn_bridge_context {
    const tn_engine *engine;
    tn_context *context;
    uint64_t unplaced; // a bit for each output that has no address
    bool timed;
};

static tn_status explain(tn_bridge_call *call, tn_status status) {
    if (status != TN_OK) snprintf(call->error, sizeof call->error, "stand-in: %s", tn_last_error());
    return status;
}

static tn_status keep(const tn_bridge_build *request, const tn_plan *plan) {
    char *bytes = malloc(sizeof magic + tn_plan_size(plan));
    if (!bytes) return TN_OUT_OF_MEMORY;
    memcpy(bytes, magic, sizeof magic);
    memcpy(bytes + sizeof magic, tn_plan_data(plan), tn_plan_size(plan));
    const tn_status status = request->keep(request->user, bytes, sizeof magic + tn_plan_size(plan));
    free(bytes);
    return status;
}

static tn_status build_plan(const tn_bridge_build *request, tn_plan **out) {
    const tn_build_options options = {sizeof options, .backend = TN_BACKEND_CPU};
    tn_network *network = NULL;
    tn_config *config = NULL;
    tn_builder *builder = NULL;
    tn_status status = tn_network_load_memory(request->onnx, request->onnx_size, NULL, &network);
    if (status == TN_OK) status = tn_config_create(&options, &config);
    for (size_t i = 0; i < request->range_count && status == TN_OK; i++) {
        const tn_bridge_range *range = &request->ranges[i];
        status = tn_config_set_shape_range(config, range->profile, range->input, &range->min,
                                           &range->opt, &range->max);
    }
    if (status == TN_OK) status = tn_builder_create(NULL, &builder);
    if (status == TN_OK) status = tn_builder_build(builder, network, config, out);
    tn_builder_destroy(builder);
    tn_config_destroy(config);
    tn_network_destroy(network);
    return status;
}

static tn_status build(tn_bridge_call *call, const tn_bridge_build *request) {
    char message[64];
    snprintf(message, sizeof message, "the stand-in builds at precision %d", request->precision);
    call->log(call->user, TN_SEVERITY_WARNING, message);
    const tn_bridge_progress *progress = request->progress;
    if (progress) {
        TRY(progress->begin(progress->user, "Standing in", 1));
        const tn_status status = progress->step(progress->user);
        progress->end(progress->user);
        TRY(status);
    }
    tn_plan *plan = NULL;
    TRY(build_plan(request, &plan));
    const tn_status status = keep(request, plan);
    tn_plan_destroy(plan);
    return status;
}

static tn_status load(tn_bridge_call *call, const void *bytes, size_t size,
                      tn_bridge_engine **out) {
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_status status =
        tn_plan_load_memory((const char *)bytes + sizeof magic, size - sizeof magic, &plan);
    if (status == TN_OK) status = tn_runtime_create(NULL, NULL, &runtime);
    if (status == TN_OK) status = tn_runtime_load(runtime, plan, (tn_engine **)out);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    return explain(call, status == TN_OK ? TN_OK : TN_UNAVAILABLE);
}

static void unload(tn_bridge_call *call, tn_bridge_engine *engine) {
    (void)call;
    tn_engine_destroy((tn_engine *)engine);
}

static tn_status describe(tn_bridge_call *call, const tn_bridge_engine *handle,
                          const tn_bridge_visitor *visitor) {
    const tn_engine *engine = (const tn_engine *)handle;
    tn_tensor_info port = {.struct_size = sizeof port};
    for (size_t i = 0; tn_engine_input(engine, i, &port) == TN_OK; i++) {
        TRY(visitor->port(visitor->user, &port, true));
        if (tn_shape_elements(&port.shape) >= 0) continue;
        for (tn_bridge_range range = {.input = port.name};
             range.profile < tn_engine_profile_count(engine); range.profile++) {
            TRY(tn_engine_shape_range(engine, range.profile, port.name, &range.min, &range.opt,
                                      &range.max));
            TRY(visitor->range(visitor->user, &range));
        }
    }
    for (size_t i = 0; tn_engine_output(engine, i, &port) == TN_OK; i++)
        TRY(visitor->port(visitor->user, &port, false));
    return TN_OK;
}

static void context_destroy(tn_bridge_call *call, tn_bridge_context *self) {
    (void)call;
    tn_context_destroy(self->context);
    free(self);
}

static tn_status context_create(tn_bridge_call *call, tn_bridge_engine *engine, size_t profile,
                                tn_bridge_context **out) {
    tn_bridge_context *self = calloc(1, sizeof *self);
    if (!self) return TN_OUT_OF_MEMORY;
    self->engine = (tn_engine *)engine;
    tn_status status = tn_context_create((tn_engine *)engine, &self->context);
    if (status == TN_OK) status = tn_context_set_profile(self->context, profile);
    if (explain(call, status) == TN_OK) *out = self;
    else context_destroy(call, self);
    return status;
}

static tn_status set_shape(tn_bridge_call *call, tn_bridge_context *self, const char *input,
                           const tn_shape *shape) {
    return explain(call, tn_context_set_input_shape(self->context, input, shape));
}

static tn_status get_shape(tn_bridge_call *call, tn_bridge_context *self, const char *output,
                           tn_shape *shape) {
    return explain(call, tn_context_get_shape(self->context, output, shape));
}

static tn_status refuse(tn_bridge_call *call, const char *why) {
    snprintf(call->error, sizeof call->error, "stand-in: %s", why);
    return TN_INVALID_ARGUMENT;
}

// TensorRT's headers ask this of every address.
static tn_status set_address(tn_bridge_call *call, tn_bridge_context *self, const char *name,
                             void *address) {
    if ((uintptr_t)address % 256 != 0) return refuse(call, "an address is not aligned");
    tn_tensor_info port = {.struct_size = sizeof port};
    for (size_t i = 0; !address && tn_engine_input(self->engine, i, &port) == TN_OK; i++)
        if (strcmp(port.name, name) == 0) return refuse(call, "an input has no address");
    TRY(tn_context_set_address(self->context, name, address));
    for (size_t i = 0; tn_engine_output(self->engine, i, &port) == TN_OK; i++) {
        if (strcmp(port.name, name) != 0) continue;
        self->unplaced = (self->unplaced & ~(UINT64_C(1) << i)) | (uint64_t)!address << i;
        if (!address) TRY(tn_context_own_output(self->context, name));
    }
    return TN_OK;
}

static tn_status enqueue(tn_bridge_call *call, tn_bridge_context *self, const tn_bridge_run *run) {
    if (self->timed && !run->timed) return refuse(call, "a profiler cannot be detached");
    self->timed = run->timed;
    TRY(tn_context_enqueue(self->context, NULL));
    tn_tensor_info port = {.struct_size = sizeof port};
    for (size_t i = 0; tn_engine_output(self->engine, i, &port) == TN_OK; i++) {
        if (!(self->unplaced >> i & 1)) continue;
        void *computed = NULL;
        TRY(tn_context_get_shape(self->context, port.name, &port.shape));
        TRY(tn_context_get_address(self->context, port.name, &computed));
        const size_t size = (size_t)tn_shape_elements(&port.shape) * tn_dtype_size(port.dtype);
        void *place = run->place(run->user, port.name, size ? size : 1);
        if (!place) return explain(call, TN_DEVICE_ERROR);
        if (size) memcpy(place, computed, size);
        run->notify(run->user, port.name, &port.shape);
    }
    return TN_OK;
}

static tn_status report_times(tn_bridge_call *call, tn_bridge_context *self, tn_bridge_timer *timer,
                              void *user) {
    (void)call;
    if (!self->timed) return TN_INVALID_STATE;
    timer(user, "all of it", 2.5F);
    return TN_OK;
}

TN_API tn_bridge_opener tn_bridge_open;

tn_status tn_bridge_open(tn_bridge_call *call, int32_t version, tn_bridge *out) {
    if (version != TN_BRIDGE_VERSION || getenv("STAND_IN_REFUSES")) {
        snprintf(call->error, sizeof call->error, "the stand-in found another version");
        return TN_UNAVAILABLE;
    }
    *out = (tn_bridge){101203,          build,     load,      unload,      describe, context_create,
                       context_destroy, set_shape, get_shape, set_address, enqueue,  report_times};
    return TN_OK;
}
