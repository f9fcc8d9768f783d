// Products that read the same value with different weights become one, wider product.
#include <string.h>

#include "rewrite/fusion.h"
#include "rewrite/match.h"

// Keeps the search quick where a value has very many readers.
enum { MOST_READERS = 32 };

// The axis of an input that runs along the output's channels.
static int channel_axis(const tn_node *node, size_t input) {
    return input == 1 && node->operation.primitive == TN_CONV ? 0 : tn_output_channel_axis(node);
}

// A slice of a merged result could no longer be computed straight into a concat or an output.
static bool is_read_in_place(const tn_value *y) {
    TN_EACH_USE (use, y) {
        const tn_primitive_id reader = use->node->operation.primitive;
        if (reader == TN_CONCAT || reader == TN_EXIT) return true;
    }
    return false;
}

static bool may_merge(const tn_node *node) {
    const tn_operation *operation = &node->operation;
    const tn_conv_attrs *conv = &operation->attrs.conv;
    if (operation->primitive != TN_MATMUL &&
        (operation->primitive != TN_CONV || conv->groups != 1 || conv->transposed))
        return false;
    const tn_value *y = node->outputs[0];
    const tn_dim channels = y->type.dims[tn_output_channel_axis(node)];
    for (size_t i = 1; i < node->input_count; i++)
        if (!node->inputs[i]->constant ||
            node->inputs[i]->type.dims[channel_axis(node, i)] != channels)
            return false;
    // Whole vectors of channels keep each slice aligned.
    return operation->own_inputs == 2 && node->input_count <= TN_MOST_FUSED_INPUTS && y->uses &&
           tn_dim_is_multiple(channels, 8) && !tn_expr_uses(&operation->expr, TN_OP_INDEX) &&
           !is_read_in_place(y);
}

static bool match_but_along(const tn_type *a, const tn_type *b, int axis) {
    tn_type same_channels = *b;
    same_channels.dims[axis] = a->dims[axis];
    return a->dtype == b->dtype && tn_type_same_shape(a, &same_channels);
}

static bool are_alike(const tn_node *a, const tn_node *b) {
    const tn_operation *p = &a->operation;
    const tn_operation *q = &b->operation;
    if (p->primitive != q->primitive || a->input_count != b->input_count ||
        a->param_count != b->param_count ||
        memcmp(&p->attrs.conv, &q->attrs.conv, sizeof p->attrs.conv) != 0)
        return false;
    for (size_t i = 0; i < a->param_count; i++)
        if (a->params[i] != b->params[i]) return false;
    for (size_t i = 1; i < a->input_count; i++)
        if (!match_but_along(&a->inputs[i]->type, &b->inputs[i]->type, channel_axis(a, i)))
            return false;
    return tn_expr_equals(&p->expr, &q->expr) &&
           match_but_along(&a->outputs[0]->type, &b->outputs[0]->type, tn_output_channel_axis(a));
}

static tn_value *merge(tn_graph *graph, tn_node *const *siblings, size_t count) {
    const tn_node *first = siblings[0];
    const int axis = tn_output_channel_axis(first);
    tn_value *inputs[TN_MOST_FUSED_INPUTS] = {first->inputs[0]};
    for (size_t i = 1; i < first->input_count; i++) {
        tn_value *parts[MOST_READERS];
        for (size_t s = 0; s < count; s++) parts[s] = siblings[s]->inputs[i];
        inputs[i] = tn_concat(graph, parts, count, channel_axis(first, i));
    }
    tn_type type;
    tn_node_spec spec = tn_node_respec(first, &type);
    spec.inputs = inputs;
    type.dims[axis] = inputs[1]->type.dims[channel_axis(first, 1)];
    tn_value *all = tn_graph_emit_one(graph, &spec);

    tn_value *own = NULL;
    tn_dim start = tn_dim_in(graph, 0);
    for (size_t s = 0; s < count; s++) {
        tn_value *y = siblings[s]->outputs[0];
        tn_value *slice = tn_slice(graph, all, axis, start, y->type.dims[axis], 1);
        start = tn_dim_add(start, y->type.dims[axis]);
        if (tn_graph_failed(graph)) return slice;
        if (s == 0) own = slice;
        else tn_value_replace(y, slice); // the driver finds the sibling dead when it gets there
        if (all->producer) tn_node_inherit(graph, all->producer, siblings[s]);
    }
    return own;
}

// The first of the siblings finds them all, so the others come later in the graph.
static tn_value *merge_siblings(tn_rewriter *rewriter, tn_node *node) {
    if (!rewriter->target->prefers_few_steps || !may_merge(node) ||
        node->inputs[0]->use_count > MOST_READERS)
        return NULL;
    tn_node *siblings[MOST_READERS] = {node};
    size_t count = 1;
    TN_EACH_USE (use, node->inputs[0])
        if (use->input == 0 && use->node != node && may_merge(use->node) &&
            are_alike(node, use->node))
            siblings[count++] = use->node;
    return count > 1 ? merge(rewriter->graph, siblings, count) : NULL;
}

const tn_rule tn_rule_merge_siblings = {"merge-siblings", TN_ANY_PRIMITIVE, merge_siblings};
