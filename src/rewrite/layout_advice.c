#include "rewrite/layout_advice.h"

#include "base/checked.h"

tn_strides tn_strides_of(const tn_value *value) {
    tn_strides strides = {{NULL}};
    for (int axis = 0; axis < value->type.rank; axis++)
        strides.of[axis] = value->place.strides[axis];
    return strides;
}

static void attach(tn_graph *graph, tn_value *const *values, size_t count, uint32_t symbols_bound) {
    for (size_t i = 0; i < count; i++)
        values[i]->mark = tn_graph_copy(graph, &(tn_advice){.symbols_bound = symbols_bound}, 1,
                                        sizeof(tn_advice));
}

static void attach_all(tn_graph *graph) {
    uint32_t bound = graph->outer_symbols;
    for (size_t i = 0; i < graph->input_count; i++)
        for (int axis = 0; axis < graph->inputs[i]->type.rank; axis++)
            bound = TN_MAX(bound, graph->inputs[i]->type.dims[axis]->symbols_used);
    attach(graph, graph->inputs, graph->input_count, bound);
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < node->bind_count; i++)
            bound = TN_MAX(bound, node->binds[i]->symbols_used);
        attach(graph, node->outputs, node->output_count, bound);
    }
}

// Of several readers, the first has its way.
static void pass_wishes_up(tn_graph *graph, const tn_target *target, const tn_node *node) {
    for (size_t i = 0; i < node->input_count; i++) {
        const tn_value *x = node->inputs[i];
        if (x->constant) continue;
        tn_advice *advice = x->mark;
        const tn_demand demand = tn_input_demand(target, node, i);
        if (demand != TN_ANY_STRIDES && demand != TN_ROWS_OR_COLUMNS) {
            advice->wish = tn_demanded_strides(graph, demand, &x->type);
            advice->has_wish = true;
        } else if (tn_is_alias(node)) {
            const tn_advice *result = node->outputs[0]->mark;
            if (result->has_wish && tn_strides_backward(graph, node, &result->wish, &advice->wish))
                advice->has_wish = true;
        }
    }
}

// The input whose order of axes a result should follow, so that both are walked in step; or null.
static const tn_value *leading_input(const tn_node *node, const tn_type *type) {
    const tn_primitive_id primitive = node->operation.primitive;
    if (primitive == TN_GATHER) return NULL;
    const size_t count = primitive == TN_MAP || primitive == TN_CONCAT ? node->input_count : 1;
    const tn_value *leader = NULL;
    int most_axes = 0;
    for (size_t i = 0; i < count; i++) {
        const tn_value *x = node->inputs[i];
        if (x->constant || x->type.rank != type->rank) continue;
        const tn_advice *advice = x->mark;
        int axes = 0;
        for (int axis = 0; axis < type->rank; axis++)
            axes += x->type.dims[axis]->high > 1 && !tn_dim_is(advice->strides.of[axis], 0);
        if (axes <= most_axes) continue;
        leader = x;
        most_axes = axes;
    }
    return leader;
}

static tn_strides advise(tn_graph *graph, const tn_target *target, const tn_node *node,
                         const tn_value *y) {
    const tn_advice *own = y->mark;
    tn_strides strides;
    if (tn_is_alias(node) && !node->inputs[0]->constant) {
        const tn_advice *source = node->inputs[0]->mark;
        if (tn_strides_forward(graph, node, &source->strides, &strides)) return strides;
    }
    // A conv that may write any layout is still fastest in its own, so it heeds only a firm place.
    const tn_demand demand =
        node->operation.primitive == TN_CONV ? TN_CHANNELS_LAST : tn_output_demand(target, node);
    if (own->has_wish && tn_meets_demand(demand, &y->type, &own->wish)) return own->wish;
    const tn_value *leader =
        demand == TN_ANY_STRIDES && !tn_is_alias(node) ? leading_input(node, &y->type) : NULL;
    if (!leader) return tn_demanded_strides(graph, demand, &y->type);
    const tn_advice *leading = leader->mark;
    return tn_strides_like(graph, &y->type, &leader->type, &leading->strides);
}

void tn_advise_layout(tn_graph *graph, const tn_target *target) {
    attach_all(graph);
    if (tn_graph_failed(graph)) return;
    // An output's place is firm, and is dealt with apart; as a wish it would override a conv's.
    for (const tn_node *node = graph->exit->previous; node; node = node->previous)
        pass_wishes_up(graph, target, node);
    for (size_t i = 0; i < graph->input_count; i++)
        ((tn_advice *)graph->inputs[i]->mark)->strides = tn_strides_of(graph->inputs[i]);
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < node->output_count; i++)
            ((tn_advice *)node->outputs[i]->mark)->strides =
                advise(graph, target, node, node->outputs[i]);
    }
}
