#include "engine/build.h"

#include <string.h>

#include "base/checked.h"
#include "engine/bridged/plans.h"
#include "engine/plugin.h"
#include "engine/precision/support.h"
#include "engine/timing_cache.h"
#include "network/network.h"
#include "rewrite/rewrite.h"

enum { DEFAULT_LEVEL = 3, STEPS_FOR_VARIANT = 3, FALLBACKS_TO_NAME = 8 };

typedef struct build {
    const tn_build_request *request;
    const tn_settings *settings;
    const tn_backend_calls *backend;
    tn_select_options select_options;
    tn_timings *timings;
    tn_arena arena;
    tn_table tensor_ranges;
    tn_manifest manifest;
    tn_buffer variants;
    tn_weight_pool weights;
    bool deferred; // some variant is
} build;

static tn_select_options select_options(const tn_build_options *options, const char *cache_folder) {
    tn_dtype precision = TN_DTYPE_NONE;
    if (options->precision == TN_PRECISION_FP16 || options->precision == TN_PRECISION_INT8)
        precision = TN_FLOAT16;
    if (options->precision == TN_PRECISION_BF16) precision = TN_BFLOAT16;
    return (tn_select_options){
        .level = options->level == TN_LEVEL_DEFAULT ? DEFAULT_LEVEL : options->level - TN_LEVEL_0,
        .precision = precision,
        .allow_tf32 = options->precision == TN_PRECISION_TF32,
        .forbid_winograd = options->flags & TN_BUILD_NO_WINOGRAD,
        .workspace_limit = options->workspace_limit,
        .architectures = options->architectures,
        .architecture_count = options->architecture_count,
        .cache_folder = cache_folder,
        .thread_count = options->thread_count ? (int)options->thread_count : tn_core_count()};
}

// Leaves `*module` null if the rank of an input is open.
static tn_status lower(build *self, size_t profile, tn_module **module, bool *deferred) {
    const tn_build_request *request = self->request;
    const tn_specialisation *known = request->specialisation;
    const tn_onnx_ports *inputs = &request->network->graph.inputs;
    tn_input_range *ranges = TN_ARENA_ARRAY(&self->arena, tn_input_range, inputs->count);
    if (!ranges) return tn_out_of_memory("shape ranges");
    for (size_t i = 0; i < inputs->count; i++) {
        const tn_shape_range *range =
            tn_settings_range(self->settings, profile, inputs->items[i].name);
        if (range) ranges[i] = (tn_input_range){range->min, range->opt, range->max};
        else if (inputs->items[i].shape.rank >= 0 || inputs->items[i].other_kind)
            ranges[i].min.rank = -1;
        else if (known)
            ranges[i] = (tn_input_range){known->shapes[i], known->shapes[i], known->shapes[i]};
        else *deferred = true;
    }
    if (*deferred) return TN_OK;
    const tn_lower_options options = {.ranges = ranges,
                                      .given = known ? known->given : NULL,
                                      .given_count = known ? known->given_count : 0,
                                      .custom = &tn_plugin_operators,
                                      .log = request->log,
                                      .progress = request->progress};
    return tn_lower(request->network, &options, module, deferred);
}

tn_status tn_lower_whole(const tn_network *network, const tn_settings *settings, tn_module **out) {
    TN_TRY(tn_check_settings(network, settings));
    build self = {.request = &(tn_build_request){.network = network}, .settings = settings};
    bool deferred = false;
    const tn_status status = lower(&self, 0, out, &deferred);
    tn_arena_release(&self.arena);
    if (status != TN_OK || !deferred) return status;
    tn_module_destroy(*out);
    return tn_fail(TN_UNSUPPORTED, "sample data cannot be used with a model in which a rank or an "
                                   "axis is known only at run time");
}

static void note_name(tn_graph *graph, tn_table *values, tn_value *value) {
    if (!value->name) return;
    const tn_status status = tn_table_put_text(values, value->name, value);
    if (status != TN_OK) tn_graph_fail(graph, status);
}

// Debug tensors become further outputs, which keeps them from being fused away.
static tn_status add_debug_outputs(const build *self, tn_graph *graph) {
    const size_t own = graph->exit->input_count, total = self->manifest.outputs.count;
    if (own == total) return TN_OK;
    tn_value **outputs = TN_GRAPH_ARRAY(graph, tn_value *, total);
    const char **names = TN_GRAPH_ARRAY(graph, const char *, total);
    tn_table values = {0};
    for (size_t i = 0; i < graph->input_count; i++) note_name(graph, &values, graph->inputs[i]);
    TN_EACH_NODE (node, graph)
        for (size_t i = 0; i < node->output_count; i++) note_name(graph, &values, node->outputs[i]);
    for (size_t i = 0; i < total && !tn_graph_failed(graph); i++) {
        names[i] = self->manifest.outputs.items[i].name;
        outputs[i] = i < own ? graph->exit->inputs[i] : tn_table_find_text(&values, names[i]);
        if (!outputs[i])
            tn_reject(graph, TN_INVALID_ARGUMENT,
                      "the debug tensor '%s' is not one that the main graph computes at run time",
                      names[i]);
    }
    tn_table_release(&values);
    if (!tn_graph_failed(graph)) tn_graph_set_outputs(graph, outputs, names, total);
    return tn_graph_status(graph);
}

static tn_edge_form *edge_forms(build *self, const tn_onnx_ports *ports, size_t count) {
    tn_edge_form *forms = TN_ARENA_ARRAY(&self->arena, tn_edge_form, count);
    for (size_t i = 0; forms && i < ports->count; i++) {
        const tn_tensor_format *format = tn_settings_format(self->settings, ports->items[i].name);
        if (!format) continue;
        if (format->dtype != ports->items[i].dtype) forms[i].dtype = format->dtype;
        forms[i].channels_last = format->layout == TN_LAYOUT_CHANNELS_LAST;
    }
    for (size_t i = ports->count; forms && i < count; i++) forms[i].only_observed = true;
    return forms;
}

static tn_status rewrite(build *self, tn_module *module, bool deferred) {
    const tn_onnx_graph *graph = &self->request->network->graph;
    const tn_edge_form *inputs = edge_forms(self, &graph->inputs, graph->inputs.count);
    const tn_edge_form *outputs = edge_forms(self, &graph->outputs, self->manifest.outputs.count);
    if (!inputs || !outputs) return tn_out_of_memory("tensor formats");
    const tn_target target = self->backend->target(&self->select_options);
    const tn_rewrite_options options = {
        .target = target,
        .precision = self->select_options.precision,
        .only_required = self->settings->options.flags & TN_BUILD_NO_REWRITES,
        .inputs = inputs,
        .outputs = deferred ? NULL : outputs,
        .quantises = self->settings->options.precision == TN_PRECISION_INT8,
        .ranges = self->tensor_ranges.count ? &self->tensor_ranges : NULL,
        .layer_rules = self->settings->layer_rules.items,
        .layer_rule_count = self->settings->layer_rules.count,
        .log = self->request->log,
        .progress = self->request->progress};
    return tn_rewrite(module, &options);
}

static tn_status check_plugins(build *self, tn_program *program) {
    const tn_backend_kind backend = self->settings->options.backend;
    for (size_t i = 0; i < program->layers.count; i++) {
        tn_layer *layer = &program->layers.items[i];
        if (layer->kind != TN_LAYER_PLUGIN) continue;
        tn_plugin_node node;
        TN_TRY(tn_plugin_node_read(layer->config, backend, &self->arena, &node));
        layer->kernel = node.plugin->name;
        layer->falls_back = backend == TN_BACKEND_CUDA && !node.plugin->launch_cuda;
    }
    return TN_OK;
}

// A back end passes over kernels that need too much, where it can. This catches the rest.
static tn_status check_workspace(const build *self, const tn_program *program,
                                 const tn_dims *dims) {
    const size_t limit = self->select_options.workspace_limit;
    for (size_t i = 0; limit && i < program->layers.count; i++) {
        const tn_layer *layer = &program->layers.items[i];
        for (size_t j = 0; j < layer->operands.count; j++) {
            const tn_operand *operand = &layer->operands.items[j];
            const bool of_plugin = layer->kind == TN_LAYER_PLUGIN && j + 1 == layer->operands.count;
            if (operand->access != TN_ACCESS_SCRATCH && !of_plugin) continue;
            const size_t size = (size_t)dims->nodes.items[operand->dims[0]]->typical;
            if (size > limit)
                return tn_fail(TN_LIMIT_EXCEEDED,
                               "'%s' needs %zu bytes, and the workspace limit is %zu", layer->name,
                               size, limit);
        }
    }
    return TN_OK;
}

static tn_status report_fallbacks(const build *self, const tn_program *program) {
    size_t count = 0;
    for (size_t i = 0; i < program->layers.count; i++) {
        const tn_layer *layer = &program->layers.items[i];
        if (!layer->falls_back || ++count > FALLBACKS_TO_NAME) continue;
        tn_set_message("'%s' has no %s kernel for its %s of %s", layer->name, self->backend->name,
                       tn_primitive_of(layer->operation.primitive)->name,
                       tn_dtype_name(layer->operands.items[0].dtype));
        if (self->settings->options.flags & TN_BUILD_NO_FALLBACK)
            return tn_fail(TN_UNSUPPORTED, "%s, and falling back is forbidden", tn_last_error());
        tn_logf(self->request->log, TN_SEVERITY_WARNING,
                "%s, and falls back to slow code on the host", tn_last_error());
    }
    if (count > FALLBACKS_TO_NAME)
        tn_logf(self->request->log, TN_SEVERITY_WARNING,
                "%zu more layers fall back; the inspector lists them", count - FALLBACKS_TO_NAME);
    return TN_OK;
}

static tn_status compile(build *self, tn_module *module, tn_variant *variant) {
    const tn_build_request *request = self->request;
    TN_TRY(tn_progress_step(request->progress));
    if (!variant->deferred) TN_TRY(add_debug_outputs(self, module->main));
    TN_TRY(rewrite(self, module, variant->deferred));
    TN_TRY(tn_progress_step(request->progress));

    const tn_selection selection = {.graph = module->main,
                                    .device = request->device ? request->device->native : NULL,
                                    .options = self->select_options,
                                    .timings = self->timings,
                                    .log = request->log,
                                    .progress = request->progress};
    TN_TRY(tn_program_build(self->backend, &selection, &self->weights, &variant->program));
    variant->output_names.items = module->main->output_names;
    variant->output_names.count = module->main->exit->input_count;
    TN_TRY(check_plugins(self, &variant->program));
    TN_TRY(check_workspace(self, &variant->program, &module->dims));
    TN_TRY(report_fallbacks(self, &variant->program));
    tn_logf(request->log, TN_SEVERITY_VERBOSE, "built %zu layers in %zu steps for %s",
            variant->program.layers.count, variant->program.steps.count, self->backend->name);
    return tn_progress_step(request->progress);
}

static tn_status store_variant(build *self, tn_variant *variant) {
    const tn_build_options *options = &self->settings->options;
    if (variant->deferred && !self->request->specialisation && options->flags & TN_BUILD_LEAN &&
        options->backend != TN_BACKEND_CPU)
        return tn_fail(TN_UNSUPPORTED,
                       "the plan cannot be lean: a rank or an axis is known only at "
                       "run time, when the network must be at hand");
    self->deferred |= variant->deferred;
    tn_manifest_learn(&self->manifest, variant, self->variants.size == 0);
    tn_codec codec = tn_codec_writer(&self->variants);
    tn_code_variant(&codec, variant);
    return tn_annotate(tn_codec_status(&codec), "storing the program");
}

static tn_status build_variant(build *self, size_t profile) {
    tn_module *module = NULL;
    tn_variant variant = {0};
    tn_status status = lower(self, profile, &module, &variant.deferred);
    if (status == TN_OK && module) status = compile(self, module, &variant);
    if (status == TN_OK) status = store_variant(self, &variant);
    tn_module_destroy(module);
    return status;
}

static tn_section section_of(const tn_buffer *buffer) {
    return (tn_section){buffer->data, buffer->size};
}

static bool omits_network(const build *self) {
    const tn_build_options *options = &self->settings->options;
    if (self->request->specialisation) return true;
    if (options->flags & TN_BUILD_PREFER_LEAN) return !self->deferred;
    if (!(options->flags & TN_BUILD_LEAN)) return false;
    if (options->backend != TN_BACKEND_CPU) return true;
    tn_logf(self->request->log, TN_SEVERITY_WARNING,
            "a CPU plan is not made lean: it keeps its network, to be rebuilt from on another kind "
            "of CPU or by a later release");
    return false;
}

static tn_status store_plan(build *self, tn_plan **out) {
    const bool lean = omits_network(self);
    if (!lean) // nor is a plan that is rebuilt from this one
        self->manifest.settings.options.flags &= ~(uint32_t)(TN_BUILD_LEAN | TN_BUILD_PREFER_LEAN);
    if (self->request->specialisation) self->manifest.settings.profile_count = 0;
    tn_buffer manifest = {0}, precision = {0};
    tn_codec codec = tn_codec_writer(&manifest);
    tn_code_manifest(&codec, &self->manifest);
    tn_status status = tn_codec_status(&codec);
    codec = tn_codec_writer(&precision);
    if (!lean) tn_code_precision(&codec, &self->manifest.settings);
    if (status == TN_OK) status = tn_codec_status(&codec);
    const tn_plan_contents contents = {
        &self->weights.bytes, section_of(&manifest), section_of(&self->variants),
        lean ? NULL : self->request->network, section_of(&precision)};
    if (status == TN_OK) status = tn_weight_pool_expect(&self->weights, 0);
    if (status == TN_OK) status = tn_plan_create(&contents, out);
    tn_buffer_release(&manifest);
    tn_buffer_release(&precision);
    return status;
}

static tn_status build_plan(build *self, tn_plan **out) {
    const tn_build_request *request = self->request;
    TN_TRY(tn_check_settings(request->network, self->settings));
    TN_TRY(tn_settings_index_ranges(self->settings, &self->tensor_ranges));
    TN_TRY(tn_manifest_init(&self->manifest, request->network, self->settings, &self->arena));
    const tn_specialisation *known = request->specialisation;
    const size_t count = known ? 1 : tn_settings_profile_count(self->settings);
    if (!known) tn_warn_of_missing_precisions(request, &self->select_options);

    TN_TRY(tn_progress_begin(request->progress, "Building the plan", count * STEPS_FOR_VARIANT));
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && status == TN_OK; i++) {
        status = build_variant(self, known ? known->profile : i);
        if (count > 1) status = tn_annotate(status, "profile %zu", i);
    }
    if (status == TN_OK) status = store_plan(self, out);
    tn_progress_end(request->progress);
    return status;
}

tn_status tn_build(const tn_build_request *request, tn_plan **out) {
    const tn_build_options *options = &request->settings.options;
    if (options->backend == TN_BACKEND_TENSORRT) return tn_bridged_build(request, out);
    tn_disk_cache cache;
    TN_TRY(tn_disk_cache_open(&cache, options, request->timings == NULL));
    build self = {.request = request,
                  .settings = &request->settings,
                  .backend = tn_backend_of(options->backend),
                  .select_options = select_options(options, cache.folder),
                  .timings = request->timings ? request->timings : &cache.timings,
                  .weights = {.relief = tn_network_relief(request->network)}};
    const tn_status status = build_plan(&self, out);
    tn_network_drop_pages(request->network);
    tn_disk_cache_close(&cache, request->log);
    tn_weight_pool_release(&self.weights);
    tn_buffer_release(&self.variants);
    tn_table_release(&self.tensor_ranges);
    tn_arena_release(&self.arena);
    return status;
}

tn_build_request tn_rebuild_request(const tn_plan *plan, const tn_network *network,
                                    tn_device *device, const tn_log *log) {
    return (tn_build_request){
        .network = network, .settings = plan->manifest.settings, .device = device, .log = log};
}
