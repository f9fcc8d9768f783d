#include "backend/cpu/layer.h"

// Raise this whenever a config, or the packing of any weights, changes its meaning.
enum { REVISION = 3 };

// A config is a header, then for each stage a record and its terms.
typedef struct header {
    uint32_t revision, isa;
    int32_t input_count, output_count, variant, stage_count;
} header;

typedef struct stage_record {
    tn_attrs attrs;
    int64_t input_channels, output_channels;
    int32_t packed_weights, first_param;
    uint32_t primitive, own_inputs;
    uint16_t result_type, words;
    uint32_t term_count;
} stage_record;

// The least instruction set with the same packing that has a kernel for those words.
static tn_cpu_isa least_isa(tn_cpu_isa isa, tn_cpu_words words) {
    if (words == TN_WORDS_BFLOATS) return isa;
    if (words == TN_WORDS_QUADS) return isa == TN_ISA_AVX512_BF16 ? TN_ISA_AVX512_VNNI : isa;
    return isa == TN_ISA_AVX_VNNI ? TN_ISA_AVX2 : TN_MIN(isa, TN_ISA_AVX512);
}

void tn_cpu_layer_encode(const tn_cpu_layer *layer, tn_cpu_isa isa, tn_buffer *out) {
    const header head = {.revision = REVISION,
                         .isa = least_isa(isa, layer->stages[layer->stage_count - 1].words),
                         .input_count = layer->input_count,
                         .output_count = layer->output_count,
                         .variant = layer->variant,
                         .stage_count = layer->stage_count};
    tn_buffer_append(out, &head, sizeof head);
    for (int i = 0; i < layer->stage_count; i++) {
        const tn_cpu_stage *stage = &layer->stages[i];
        const tn_operation *operation = &stage->operation;
        const stage_record record = {.attrs = operation->attrs,
                                     .input_channels = stage->input_channels,
                                     .output_channels = stage->output_channels,
                                     .packed_weights = stage->packed_weights,
                                     .first_param = stage->first_param,
                                     .primitive = operation->primitive,
                                     .own_inputs = operation->own_inputs,
                                     .result_type = (uint16_t)operation->result_type,
                                     .words = (uint16_t)stage->words,
                                     .term_count = (uint32_t)operation->expr.count};
        tn_buffer_append(out, &record, sizeof record);
        if (record.term_count > 0)
            tn_buffer_append(out, operation->expr.terms, record.term_count * sizeof(tn_term));
    }
}

// Null if fewer than `size` bytes are left.
static const void *take(tn_blob *rest, size_t size) {
    if (rest->size < size) return NULL;
    const char *taken = rest->data;
    *rest = (tn_blob){taken + size, rest->size - size};
    return taken;
}

static bool decode_stage(const tn_kernel_layer *stored, tn_blob *rest, tn_cpu_stage *stage) {
    const stage_record *record = take(rest, sizeof *record);
    if (!record || record->term_count > TN_MAX_TERMS) return false;
    const tn_expr expr = {take(rest, record->term_count * sizeof(tn_term)),
                          (int)record->term_count};
    *stage = (tn_cpu_stage){.operation = {.primitive = record->primitive,
                                          .attrs = record->attrs,
                                          .own_inputs = record->own_inputs,
                                          .expr = expr,
                                          .result_type = (tn_dtype)record->result_type},
                            .input_channels = record->input_channels,
                            .output_channels = record->output_channels,
                            .packed_weights = record->packed_weights,
                            .first_param = record->first_param,
                            .words = record->words};
    return expr.terms && record->primitive < TN_PRIMITIVE_COUNT && record->words < TN_WORDS_COUNT &&
           record->packed_weights < (int64_t)stored->operand_count &&
           (size_t)record->first_param <= stored->param_count &&
           (expr.count == 0 ||
            tn_expr_is_valid(&expr, stored->operand_count, stored->param_count, TN_MAX_RANK));
}

static bool decode_body(const tn_kernel_layer *stored, const header *head, tn_blob rest,
                        tn_cpu_layer *layer) {
    if (head->stage_count < 1 || head->stage_count > TN_CPU_MAX_STAGES || head->input_count < 0 ||
        head->output_count < 1 ||
        (size_t)head->input_count + (size_t)head->output_count > stored->operand_count)
        return false;
    *layer = (tn_cpu_layer){.input_count = head->input_count,
                            .output_count = head->output_count,
                            .variant = head->variant,
                            .stage_count = head->stage_count};
    for (int i = 0; i < head->stage_count; i++)
        if (!decode_stage(stored, &rest, &layer->stages[i])) return false;
    return rest.size == 0;
}

tn_status tn_cpu_layer_decode(const tn_kernel_layer *stored, tn_cpu_isa isa, tn_cpu_layer *layer) {
    tn_blob rest = stored->config;
    const header *head = take(&rest, sizeof *head);
    if (head && (head->revision != REVISION || head->isa >= TN_ISA_COUNT))
        return tn_fail(TN_UNAVAILABLE, "the plan was packed for another release's CPU kernels");
    if (head && (head->isa > isa || head->isa < least_isa(isa, TN_WORDS_FLOATS)))
        return tn_fail(TN_UNAVAILABLE, "the plan was packed for %s, and this CPU runs %s",
                       tn_cpu_isa_name(head->isa), tn_cpu_isa_name(isa));
    if (head && decode_body(stored, head, rest, layer)) return TN_OK;
    return tn_fail(TN_INVALID_MODEL, "layer '%s' has a damaged config", stored->name);
}
