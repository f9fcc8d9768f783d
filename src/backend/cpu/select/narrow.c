#include "backend/cpu/select/narrow.h"

#include <stdio.h>

#include "backend/cpu/routines/encoding.h"
#include "backend/cpu/select/narrow_pack.h"

enum { X, W, X_ZERO_POINT };

static bool is_one_number(const tn_value *value) {
    return tn_type_is_static(&value->type) && tn_type_typical_count(&value->type) == 1;
}

// Quads are padded with their zero point, so that must be one byte.
static tn_cpu_words integer_words(const tn_cpu_machine *machine, const tn_node *node) {
    const tn_value *zero_point =
        node->operation.own_inputs > X_ZERO_POINT ? node->inputs[X_ZERO_POINT] : NULL;
    const bool can_pad = !zero_point || (is_one_number(zero_point) &&
                                         zero_point->type.dtype == node->inputs[X]->type.dtype);
    return can_pad && machine->narrow->multiply[TN_WORDS_QUADS] ? TN_WORDS_QUADS : TN_WORDS_PAIRS;
}

// A narrow group would leave most of a tile idle, and Winograd's method may save more.
static bool gains_from_bfloats(const tn_cpu_selector *selector, const tn_node *node) {
    enum { NARROWEST_GROUP = 8, SPEEDUP = 2 };
    if (node->operation.primitive == TN_MATMUL) return true;
    const int64_t depth = node->inputs[W]->constant->dims[1];
    return (node->operation.attrs.conv.groups == 1 || depth >= NARROWEST_GROUP) &&
           tn_cpu_winograd_speedup(selector, node) < SPEEDUP;
}

// FLOATS for a node that is no narrow product.
static tn_cpu_words words_for(const tn_cpu_selector *selector, const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    if ((primitive != TN_MATMUL && (primitive != TN_CONV || !tn_cpu_can_be_staged(node))) ||
        tn_is_covered(selector->selection, node))
        return TN_WORDS_FLOATS;
    if (tn_cpu_has_byte_filter(node)) return integer_words(&selector->machine, node);
    const bool rounds = node->may_round_factors && tn_cpu_has_float_filter(node) &&
                        selector->machine.narrow->multiply[TN_WORDS_BFLOATS] &&
                        tn_cpu_is_read_as_float(node->inputs[X]);
    return rounds && gains_from_bfloats(selector, node) ? TN_WORDS_BFLOATS : TN_WORDS_FLOATS;
}

static bool is_number(const tn_node *map, const tn_term *leaf) {
    return !leaf || leaf->op == TN_OP_CONSTANT || is_one_number(map->inputs[leaf->index]);
}

// The floats that a map only quantises, with one scale and one zero point; or null.
static const tn_value *quantised_by(const tn_node *map) {
    const tn_expr *expr = &map->operation.expr;
    const tn_term *term = &expr->terms[expr->count - 1];
    tn_cpu_encoding_terms encoding;
    if (!tn_cpu_peel_quantise(expr, &term, &encoding) || term->op != TN_OP_INPUT ||
        !is_number(map, encoding.scale) || !is_number(map, encoding.zero_point) ||
        map->input_count != 1 + tn_cpu_encoding_inputs(&encoding))
        return NULL;
    const tn_value *x = map->inputs[term->index];
    const bool is_whole = tn_type_same_shape(&x->type, &map->outputs[0]->type);
    return is_whole && x->type.dtype == TN_FLOAT32 ? x : NULL;
}

// The product that could quantise for itself what the map does. Staging is quick along a row, and
// across a stem's few planes, but a map is the better at any other transpose.
static tn_node *quantising_reader(const tn_node *map) {
    const tn_value *q = map->outputs[0], *x = quantised_by(map);
    if (!x || q->use_count != 1 || q->uses->input != X || x->type.rank < 2) return NULL;
    tn_node *product = q->uses->node;
    const int axis = product->operation.primitive == TN_CONV ? 1 : x->type.rank - 1;
    return tn_is_contiguous(x, axis) || x->type.dims[axis]->high <= TN_CPU_STEM_CHANNELS ? product
                                                                                         : NULL;
}

// `first` is the product, or the map before it.
static void add_layer(const tn_cpu_selector *selector, tn_node *first, tn_node *product,
                      tn_cpu_words words, const tn_cpu_narrow_weights *weights) {
    static const char *const forms[] = {[TN_WORDS_PAIRS] = "int8 by 2",
                                        [TN_WORDS_QUADS] = "int8 by 4",
                                        [TN_WORDS_BFLOATS] = "bf16"};
    const tn_cpu_kernels *kernels = selector->machine.kernels;
    const bool quantises = first != product, is_conv = product->operation.primitive == TN_CONV;
    char details[32];
    snprintf(details, sizeof details, "%s%s", forms[words], quantises ? " with quantise" : "");
    tn_cpu_layer_spec spec = {.routine = is_conv ? &tn_cpu_narrow_conv : &tn_cpu_narrow_matmul,
                              .details = details,
                              .variant = (int)weights->extra_count,
                              .stage_count = 1 + quantises,
                              .stages = {{.node = first}}};
    tn_cpu_stage_spec *stage = &spec.stages[quantises];
    *stage = tn_cpu_packed_stage(product, tn_cpu_narrow_size(kernels, weights));
    stage->words = words;
    if (quantises) stage->unread |= 1u << X;
    tn_cpu_add_layer(selector, &spec);
    if (stage->packed) tn_cpu_pack_narrow(kernels, weights, stage->packed);
}

void tn_cpu_select_narrow(const tn_cpu_selector *selector, tn_node *node) {
    tn_node *product = node->operation.primitive == TN_MAP ? quantising_reader(node) : node;
    const tn_cpu_words words = product ? words_for(selector, product) : TN_WORDS_FLOATS;
    if (words == TN_WORDS_FLOATS) return;
    const tn_cpu_filter filter = tn_cpu_filter_of(product);
    tn_cpu_narrow_weights weights;
    const tn_status status = tn_cpu_convert_narrow(&filter, words, &weights);
    if (status == TN_OK) add_layer(selector, node, product, words, &weights);
    tn_cpu_keep_failure(selector, status);
    tn_cpu_release_narrow(&weights);
}

static bool reduces_all(const tn_node *node, tn_combine combine) {
    return node->operation.primitive == TN_REDUCE &&
           node->operation.attrs.reduce.combine == combine && node->inputs[0]->type.rank > 0 &&
           node->inputs[0]->type.dtype == TN_FLOAT32 &&
           node->outputs[0]->type.dtype == TN_FLOAT32 && is_one_number(node->outputs[0]);
}

void tn_cpu_select_range(const tn_cpu_selector *selector, tn_node *first) {
    if (!reduces_all(first, TN_COMBINE_MIN)) return;
    tn_node *second = first->next;
    while (second->operation.primitive == TN_RESHAPE || second->operation.primitive == TN_VIEW)
        second = second->next;
    if (!reduces_all(second, TN_COMBINE_MAX) || first->inputs[0] != second->inputs[0]) return;
    tn_cpu_layer_spec spec = {
        .routine = &tn_cpu_range,
        .stage_count = 2,
        .stages = {{.node = first, .is_stored = true}, {.node = second, .unread = 1}}};
    tn_cpu_add_layer(selector, &spec);
}
