#include "engine/bridged/plans.h"

#include <string.h>

#include "base/checked.h"
#include "engine/bridged/bridge.h"
#include "network/network.h"

// A plan in the making. Its ports and ranges are the engine's own, which may differ from the
// network's: TensorRT 8.6 narrows INT64.
typedef struct wrapper {
    tn_arena arena;
    tn_settings settings;
    TN_LIST(tn_tensor_info) inputs, outputs;
    tn_aligned_buffer file;
} wrapper;

static void release_wrapper(wrapper *self) {
    tn_arena_release(&self->arena);
    tn_free(self->settings.ranges.items);
    tn_free(self->inputs.items);
    tn_free(self->outputs.items);
    tn_free(self->file.block);
}

static tn_status keep_engine(void *user, const void *engine, size_t size) {
    wrapper *self = user;
    size_t offset = 0;
    TN_TRY(tn_aligned_buffer_extend(&self->file, TN_SECTION_ALIGNMENT + size, &offset));
    memcpy(self->file.data + TN_SECTION_ALIGNMENT, engine, size);
    return TN_OK;
}

static tn_status note_port(void *user, const tn_tensor_info *port, bool is_input) {
    wrapper *self = user;
    const tn_tensor_info own = {.dtype = port->dtype,
                                .name = tn_arena_strdup(&self->arena, port->name),
                                .shape = port->shape,
                                .layout = port->layout,
                                .is_shape_tensor = port->is_shape_tensor};
    if (!own.name) return tn_out_of_memory("a plan");
    return is_input ? TN_LIST_PUSH(&self->inputs, own) : TN_LIST_PUSH(&self->outputs, own);
}

static tn_status note_range(void *user, const tn_bridge_range *range) {
    wrapper *self = user;
    const char *input = tn_arena_strdup(&self->arena, range->input);
    if (!input) return tn_out_of_memory("a plan");
    self->settings.profile_count = TN_MAX(self->settings.profile_count, range->profile + 1);
    return TN_LIST_PUSH(&self->settings.ranges, (tn_shape_range){range->profile, input, range->min,
                                                                 range->opt, range->max});
}

// Loads an engine, and if `self` is not null describes it there.
static tn_status load(wrapper *self, const tn_device *device, const tn_log *log, tn_section bytes,
                      tn_bridge_engine **out) {
    tn_bridge_scope scope;
    tn_bridge_call *call = tn_bridge_enter(&scope, device, log);
    tn_status status = tn_tensorrt.load(call, bytes.data, bytes.size, out);
    if (status == TN_OK && self)
        status =
            tn_tensorrt.describe(call, *out, &(tn_bridge_visitor){self, note_port, note_range});
    return tn_bridge_leave(&scope, status);
}

void tn_bridged_unload(const tn_device *device, tn_bridge_engine *engine) {
    if (!engine) return;
    tn_bridge_scope scope;
    tn_tensorrt.unload(tn_bridge_enter(&scope, device, NULL), engine);
    tn_bridge_leave(&scope, TN_OK);
}

static tn_status finish_plan(wrapper *self, const tn_network *source, tn_plan **out) {
    tn_manifest manifest = {self->settings,
                            {self->inputs.items, self->inputs.count},
                            {self->outputs.items, self->outputs.count}};
    tn_buffer bytes = {0};
    tn_codec codec = tn_codec_writer(&bytes);
    tn_code_manifest(&codec, &manifest);
    tn_status status = tn_codec_status(&codec);
    const tn_plan_contents contents = {
        .weights = &self->file, .manifest = {bytes.data, bytes.size}, .source = source};
    if (status == TN_OK) status = tn_plan_create(&contents, out);
    tn_buffer_release(&bytes);
    return status;
}

tn_status tn_bridged_load(tn_image *image, const tn_log *log) {
    tn_plan *given = image->plan;
    if (!given->is_bare_engine)
        return load(NULL, image->device, log, given->weights, &image->bridged);
    wrapper self = {.settings.options.backend = TN_BACKEND_TENSORRT};
    tn_status status = load(&self, image->device, log, given->weights, &image->bridged);
    if (status == TN_OK) status = keep_engine(&self, given->weights.data, given->weights.size);
    if (status == TN_OK) status = finish_plan(&self, NULL, &image->plan);
    if (status == TN_OK) tn_plan_destroy(given);
    release_wrapper(&self);
    return status;
}

static const char *unsupported_setting(const tn_settings *settings) {
    if (settings->formats.count) return "tensor formats";
    if (settings->debug_tensors.count) return "debug tensors";
    if (settings->layer_rules.count) return "precisions for single layers";
    if (settings->tensor_ranges.count) return "calibration: quantise the model instead";
    return settings->options.architecture_count ? "named architectures" : NULL;
}

static tn_status check_request(const tn_build_request *request) {
    const tn_settings *settings = &request->settings;
    const char *unsupported = unsupported_setting(settings);
    if (unsupported)
        return tn_fail(TN_UNSUPPORTED, "the TensorRT back end does not take %s", unsupported);
    TN_TRY(tn_check_settings(request->network, settings));
    const tn_onnx_ports *inputs = &request->network->graph.inputs;
    for (size_t profile = 0; profile < tn_settings_profile_count(settings); profile++)
        for (const tn_onnx_port *input = inputs->items; input < inputs->items + inputs->count;
             input++)
            if (tn_shape_elements(&input->shape) < 0 &&
                !tn_settings_range(settings, profile, input->name))
                return tn_fail(TN_INVALID_ARGUMENT,
                               "input '%s' is dynamic, so TensorRT needs its shape or its range in "
                               "profile %zu",
                               input->name, profile);
    return TN_OK;
}

static tn_status append_bytes(void *buffer, const void *bytes, size_t size) {
    tn_buffer_append(buffer, bytes, size);
    return tn_buffer_status(buffer);
}

static tn_status build_engine(wrapper *self, const tn_build_request *request,
                              const tn_buffer *onnx) {
    const tn_settings *settings = &request->settings;
    tn_bridge_range *ranges = TN_ARENA_ARRAY(&self->arena, tn_bridge_range, settings->ranges.count);
    if (!ranges) return tn_out_of_memory("shape ranges");
    for (size_t i = 0; i < settings->ranges.count; i++) {
        const tn_shape_range *range = &settings->ranges.items[i];
        ranges[i] =
            (tn_bridge_range){range->profile, range->input, range->min, range->opt, range->max};
    }
    const tn_progress *own = request->progress;
    const tn_bridge_progress progress =
        own ? (tn_bridge_progress){own->sink, own->begin, own->step, own->end}
            : (tn_bridge_progress){0};
    const tn_bridge_build build = {.onnx = onnx->data,
                                   .onnx_size = onnx->size,
                                   .precision = settings->options.precision,
                                   .level = settings->options.level,
                                   .workspace_limit = settings->options.workspace_limit,
                                   .profile_count = settings->profile_count,
                                   .range_count = settings->ranges.count,
                                   .ranges = ranges,
                                   .progress = own ? &progress : NULL,
                                   .user = self,
                                   .keep = keep_engine};
    tn_bridge_scope scope;
    tn_bridge_call *call = tn_bridge_enter(&scope, request->device, request->log);
    return tn_bridge_leave(&scope, tn_tensorrt.build(call, &build));
}

static tn_status describe_built(wrapper *self, const tn_build_request *request) {
    tn_manifest declared;
    TN_TRY(tn_manifest_init(&declared, request->network, &request->settings, &self->arena));
    self->settings.options = declared.settings.options;
    self->settings.metadata = declared.settings.metadata;
    const tn_section bytes = {self->file.data + TN_SECTION_ALIGNMENT,
                              self->file.size - TN_SECTION_ALIGNMENT};
    tn_bridge_engine *engine = NULL;
    const tn_status status = load(self, request->device, request->log, bytes, &engine);
    tn_bridged_unload(request->device, engine);
    return status;
}

tn_status tn_bridged_build(const tn_build_request *request, tn_plan **out) {
    TN_TRY(check_request(request));
    const bool lean = request->settings.options.flags & (TN_BUILD_LEAN | TN_BUILD_PREFER_LEAN);
    wrapper self = {0};
    tn_buffer onnx = {0};
    tn_status status = tn_network_encode(request->network, append_bytes, &onnx);
    if (status == TN_OK) status = build_engine(&self, request, &onnx);
    tn_buffer_release(&onnx);
    if (status == TN_OK) status = describe_built(&self, request);
    if (status == TN_OK) status = finish_plan(&self, lean ? NULL : request->network, out);
    release_wrapper(&self);
    return status;
}
