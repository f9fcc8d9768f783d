// What the inspector and the profiler say of a layer: its name, its nodes and its arithmetic.
#include <string.h>

#include "backend/draft.h"
#include "base/checked.h"

// A name lists this many of the layer's nodes; the inspector has them all.
enum { NODES_IN_NAME = 8 };

static tn_dim product_flops(tn_graph *graph, const tn_type *counted, tn_dim depth) {
    return tn_dim_times(tn_dim_mul(tn_type_count(graph, counted), depth), 2);
}

// Products count as two operations each. Elsewhere an element counts as one.
static tn_dim node_flops(tn_graph *graph, const tn_node *node) {
    const tn_operation *operation = &node->operation;
    if (!tn_primitive_of(operation->primitive)->reference && operation->primitive != TN_MAP)
        return tn_dim_of(&graph->module->dims, 0);
    const tn_type *y = &node->outputs[0]->type;
    if (operation->own_inputs == 0) return tn_type_count(graph, y);
    const tn_type *x = &node->inputs[0]->type;
    switch (operation->primitive) {
    case TN_CONV: {
        const tn_type *w = &node->inputs[1]->type;
        return product_flops(graph, operation->attrs.conv.transposed ? x : y,
                             tn_type_span(graph, w, 1, w->rank));
    }
    case TN_MATMUL: return product_flops(graph, y, x->dims[x->rank - 1]);
    case TN_ATTENTION: {
        const tn_dim keys = node->inputs[1]->type.dims[2];
        return tn_dim_add(product_flops(graph, x, keys), product_flops(graph, y, keys));
    }
    case TN_POOL:
    case TN_REDUCE: return tn_type_count(graph, x);
    default: return tn_type_count(graph, y);
    }
}

// The back end covers the last node first, and the others in any order.
static void sort_nodes(const tn_layer_draft *draft, const tn_node **nodes) {
    for (size_t i = 0; i < draft->nodes.count; i++) {
        const tn_node_cover *cover = tn_drafts_cover(draft->drafts, draft->nodes.items[i]);
        size_t place = i;
        for (; cover && place > 0; place--) {
            const tn_node_cover *before = tn_drafts_cover(draft->drafts, nodes[place - 1]);
            if (!before || before->order <= cover->order) break;
            nodes[place] = nodes[place - 1];
        }
        nodes[place] = draft->nodes.items[i];
    }
}

static void list_origins(tn_graph *graph, const tn_layer_draft *draft, tn_layer *layer) {
    size_t most = 0;
    for (size_t i = 0; i < draft->nodes.count; i++) most += draft->nodes.items[i]->origin_count;
    const tn_node **nodes = TN_GRAPH_ARRAY(graph, const tn_node *, draft->nodes.count);
    layer->nodes.items = TN_GRAPH_ARRAY(graph, const char *, most);
    if (!nodes || !layer->nodes.items) return;
    sort_nodes(draft, nodes);
    tn_table seen = {0};
    for (size_t i = 0; i < draft->nodes.count; i++)
        for (size_t j = 0; j < nodes[i]->origin_count; j++) {
            const char *origin = nodes[i]->origins[j];
            if (!origin || !*origin || tn_table_find_text(&seen, origin)) continue;
            tn_graph_keep(graph, tn_table_put_text(&seen, origin, layer));
            layer->nodes.items[layer->nodes.count++] = origin;
        }
    tn_table_release(&seen);
}

// `names` maps each name to the number of layers that have wanted it.
static const char *take_name(tn_graph *graph, tn_table *names, tn_buffer *name) {
    for (size_t *uses = NULL; (uses = tn_table_find_text(names, tn_buffer_text(name)));) {
        tn_buffer_printf(name, " #%zu", ++*uses);
        if (name->failed) break;
    }
    size_t *uses = TN_GRAPH_ARRAY(graph, size_t, 1);
    char *copy = TN_GRAPH_ARRAY(graph, char, name->size + 1);
    if (!uses || !copy || !tn_graph_keep(graph, tn_buffer_status(name))) return "";
    memcpy(copy, tn_buffer_text(name), name->size);
    *uses = 1;
    tn_graph_keep(graph, tn_table_put_text(names, copy, uses));
    return copy;
}

void tn_describe_layer(const tn_layer_draft *draft, tn_table *names, tn_layer *layer) {
    tn_graph *graph = draft->drafts->selection.graph;
    list_origins(graph, draft, layer);
    tn_buffer name = {0};
    for (size_t i = 0; i < TN_MIN(layer->nodes.count, NODES_IN_NAME); i++)
        tn_buffer_printf(&name, "%s%s", i ? " + " : "", layer->nodes.items[i]);
    if (layer->nodes.count > NODES_IN_NAME)
        tn_buffer_printf(&name, " + %zu more", layer->nodes.count - NODES_IN_NAME);
    if (layer->nodes.count == 0) tn_buffer_printf(&name, "(%s)", draft->kernel);
    layer->name = take_name(graph, names, &name);
    tn_buffer_release(&name);

    // Where several layers share a node, the last is credited with its arithmetic.
    tn_dim flops = tn_dim_of(&graph->module->dims, 0);
    for (size_t i = draft->next ? 1 : 0; i < draft->nodes.count; i++)
        flops = tn_dim_add(flops, node_flops(graph, draft->nodes.items[i]));
    layer->flops = flops->index;
}
