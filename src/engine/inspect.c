// The inspector: a plan's layers as JSON, under the keys that TensorRT uses where it has one.
#include <inttypes.h>
#include <string.h>

#include "base/checked.h"
#include "engine/context.h"

typedef struct inspector {
    tn_buffer json;
    const tn_program *program;
    const tn_scalar *values; // null without a context
} inspector;

// The length of the well-formed UTF-8 character at `text`; 0 if there is none.
static size_t character_size(const unsigned char *text) {
    if (text[0] < 0x80) return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4) return 0;
    const size_t size = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xc0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? size : 0;
}

static void put(inspector *self, const char *text) {
    tn_buffer_append(&self->json, text, strlen(text));
}

// Writes `before` as it is, and then `text` as a JSON string.
static void put_string(inspector *self, const char *before, const char *text) {
    put(self, before);
    put(self, "\"");
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        const size_t size = character_size(next);
        if (size == 0) put(self, "\\ufffd");
        else if (*next < ' ') tn_buffer_printf(&self->json, "\\u%04x", *next);
        else if (*next == '"' || *next == '\\') tn_buffer_printf(&self->json, "\\%c", *next);
        else tn_buffer_append(&self->json, next, size);
        next += TN_MAX(size, 1);
    }
    put(self, "\"");
}

static const char *separator(size_t index) {
    return index ? ", " : "";
}

static int64_t value_of(const inspector *self, tn_formula_id id) {
    const tn_formula *formula = &self->program->formulas.items[id];
    if (formula->op == TN_OP_CONSTANT) return formula->value.i;
    return self->values && formula->early ? self->values[id].i : -1;
}

static void put_tensor(inspector *self, const char *name, tn_dtype dtype, const tn_shape *shape,
                       tn_layout layout) {
    put_string(self, "{\"Name\": ", name);
    put(self, shape->rank < 0 ? ", \"Dimensions\": null" : ", \"Dimensions\": [");
    for (int32_t axis = 0; axis < shape->rank; axis++)
        tn_buffer_printf(&self->json, "%s%" PRId64, separator((size_t)axis), shape->dims[axis]);
    tn_buffer_printf(&self->json, "%s, \"Format/Datatype\": \"%s%s\"}", shape->rank < 0 ? "" : "]",
                     tn_dtype_name(dtype),
                     layout == TN_LAYOUT_CHANNELS_LAST ? " channels-last" : "");
}

static void put_operands(inspector *self, const tn_layer *layer, bool written) {
    size_t count = 0;
    for (size_t i = 0; i < layer->operands.count; i++) {
        const tn_operand *operand = &layer->operands.items[i];
        if (operand->access >= TN_ACCESS_SCRATCH || tn_operand_is_written(operand) != written)
            continue;
        tn_shape shape = {.rank = operand->rank};
        for (int axis = 0; axis < operand->rank; axis++)
            shape.dims[axis] = value_of(self, operand->dims[axis]);
        const bool channels_last = operand->rank > 2 && value_of(self, operand->strides[1]) == 1 &&
                                   shape.dims[1] != 1 &&
                                   value_of(self, operand->strides[operand->rank - 1]) != 1;
        put(self, separator(count++));
        put_tensor(self, operand->name ? operand->name : "", operand->dtype, &shape,
                   channels_last ? TN_LAYOUT_CHANNELS_LAST : TN_LAYOUT_LINEAR);
    }
}

// The least that a layer must read and write: each distinct element once.
static int64_t traffic(const inspector *self, const tn_layer *layer) {
    int64_t total = 0;
    for (size_t i = 0; i < layer->operands.count; i++) {
        const tn_operand *operand = &layer->operands.items[i];
        if (operand->access == TN_ACCESS_SCRATCH) continue;
        tn_shape shape = {.rank = operand->rank};
        for (int axis = 0; axis < operand->rank; axis++)
            shape.dims[axis] = value_of(self, operand->strides[axis]) == 0
                                   ? 1
                                   : value_of(self, operand->dims[axis]);
        const int64_t size = tn_bytes_of(operand->dtype, &shape);
        if (size < 0 || !tn_checked_add(total, size, &total)) return -1;
    }
    return total;
}

static void put_layer(inspector *self, const tn_layer *layer, size_t block, size_t step) {
    put_string(self, "\n    {\"Name\": ", layer->name);
    put_string(self, ", \"LayerType\": ", tn_primitive_of(layer->operation.primitive)->name);
    put_string(self, ", \"TacticName\": ", layer->kernel);
    put(self, ", \"Nodes\": [");
    for (size_t i = 0; i < layer->nodes.count; i++)
        put_string(self, separator(i), layer->nodes.items[i]);
    put(self, "], \"Inputs\": [");
    put_operands(self, layer, false);
    put(self, "], \"Outputs\": [");
    put_operands(self, layer, true);
    tn_buffer_printf(&self->json,
                     "], \"Flops\": %" PRId64 ", \"Bytes\": %" PRId64
                     ", \"Fallback\": %s, \"Segment\": %zu, \"InBody\": %s}",
                     value_of(self, layer->flops), traffic(self, layer),
                     layer->falls_back ? "true" : "false", step,
                     block + 1 < self->program->blocks.count ? "true" : "false");
}

static void put_layers(inspector *self) {
    const tn_program *program = self->program;
    size_t count = 0, segment = 0;
    for (size_t block = 0; block < program->blocks.count; block++) {
        const tn_block *found = &program->blocks.items[block];
        for (size_t i = 1; i + 1 < found->step_count; i++, segment++) {
            const tn_step *step = &program->steps.items[found->first_step + i];
            for (size_t j = 0; j < step->layer_count; j++) {
                put(self, count++ ? "," : "");
                put_layer(self, &program->layers.items[step->first_layer + j], block, segment);
            }
        }
    }
}

// `bindings` may be null.
static void put_ports(inspector *self, const char *key, const tn_tensor_info *ports, size_t count,
                      const tn_binding *bindings) {
    tn_buffer_printf(&self->json, ",\n  \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        put(self, separator(i));
        put_tensor(self, ports[i].name, ports[i].dtype,
                   bindings ? &bindings[i].shape : &ports[i].shape, ports[i].layout);
    }
    put(self, "]");
}

static const char *precision_name(tn_precision precision) {
    static const char *const names[] = {"fp32", "tf32", "fp16", "bf16", "int8"};
    return precision >= 0 && (size_t)precision < TN_COUNT_OF(names) ? names[precision] : "unknown";
}

// `context` and `runner` may be null.
static tn_status inspect(const tn_plan *plan, const tn_context *context, const tn_runner *runner,
                         char **json) {
    const tn_manifest *manifest = &plan->manifest;
    static const tn_variant none; // TensorRT keeps its layers to itself
    const tn_variant *variant = plan->variants.count ? &plan->variants.items[0] : &none;
    if (runner) variant = runner->loaded->variant;
    const size_t input_count = manifest->inputs.count, output_count = tn_plan_output_count(plan);
    inspector self = {.program = &variant->program, .values = runner ? runner->values : NULL};
    put_string(&self, "{\n  \"Backend\": ", tn_backend_name(tn_plan_backend(plan)));
    put_string(&self, ",\n  \"Precision\": ", precision_name(manifest->settings.options.precision));
    tn_buffer_printf(&self.json,
                     ",\n  \"Profiles\": %zu,\n  \"Lean\": %s,\n  \"Deferred\": %s,\n  "
                     "\"WeightBytes\": %zu,\n  \"Bindings\": [",
                     tn_plan_profile_count(plan), plan->source.size ? "false" : "true",
                     variant->deferred ? "true" : "false", plan->weights.size);
    for (size_t i = 0; i < input_count + output_count; i++)
        put_string(&self, separator(i),
                   i < input_count ? manifest->inputs.items[i].name
                                   : manifest->outputs.items[i - input_count].name);
    put(&self, "]");
    put_ports(&self, "Inputs", manifest->inputs.items, input_count,
              context ? context->inputs : NULL);
    put_ports(&self, "Outputs", manifest->outputs.items, output_count,
              context ? context->outputs : NULL);
    put(&self, ",\n  \"Metadata\": {");
    for (size_t i = 0; i < manifest->settings.metadata.count; i++) {
        put_string(&self, separator(i), manifest->settings.metadata.items[i].key);
        put_string(&self, ": ", manifest->settings.metadata.items[i].value);
    }
    put(&self, "},\n  \"Layers\": [");
    put_layers(&self);
    put(&self, "\n  ]\n}\n");

    const tn_status status = tn_buffer_status(&self.json);
    if (status == TN_OK) *json = self.json.data;
    else tn_buffer_release(&self.json);
    return status;
}

tn_status tn_plan_inspect(const tn_plan *plan, char **json) {
    TN_REQUIRE_OUT(json);
    TN_REQUIRE(plan);
    return inspect(plan, NULL, NULL, json);
}

tn_status tn_engine_inspect(const tn_engine *engine, char **json) {
    TN_REQUIRE_OUT(json);
    TN_REQUIRE(engine);
    return tn_report(&engine->reporter, inspect(engine->image->plan, NULL, NULL, json));
}

tn_status tn_context_inspect(tn_context *context, char **json) {
    TN_REQUIRE_OUT(json);
    TN_REQUIRE(context);
    tn_status status = tn_context_settle(context);
    const tn_runner *runner = context->runners[context->profile];
    if (status == TN_OK) status = inspect(context->engine->image->plan, context, runner, json);
    return tn_report(&context->reporter, status);
}

void tn_string_free(char *text) {
    tn_free(text);
}
