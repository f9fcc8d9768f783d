// Sorts a graph's nodes by a depth-first walk with a stack of its own, as chains can be long.
#include <string.h>

#include "network/network.h"

typedef enum progress { UNSEEN, OPEN, PLACED } progress;

// What defines a name: a node and how far its reads have been followed, or, with no node, an input,
// a weight or a capture.
typedef struct definer {
    const tn_onnx_node *node;
    progress progress;
    size_t list, item;      // the next read: list 0 is the inputs, then each subgraph's captures
    struct definer *waiter; // the one below it on the stack
} definer;

typedef struct sorter {
    tn_network *network;
    tn_onnx_graph *graph;
    tn_table definers;
    definer outside;
    definer *nodes;
    tn_onnx_node *sorted;
    size_t sorted_count;
} sorter;

static tn_status define(sorter *s, const char *name, definer *by) {
    if (tn_table_find_text(&s->definers, name))
        return tn_fail(TN_INVALID_MODEL, "the tensor '%s' is defined twice", name);
    return tn_table_put_text(&s->definers, name, by);
}

static tn_status define_all(sorter *s) {
    const tn_onnx_graph *graph = s->graph;
    for (size_t i = 0; i < graph->inputs.count; i++)
        TN_TRY(define(s, graph->inputs.items[i].name, &s->outside));
    for (size_t i = 0; i < graph->weights.count; i++) // some exporters repeat a shared weight
        TN_TRY(tn_table_put_text(&s->definers, graph->weights.items[i].name, &s->outside));
    for (size_t i = 0; i < graph->nodes.count; i++) {
        const tn_onnx_node *node = s->nodes[i].node = &graph->nodes.items[i];
        for (size_t j = 0; j < node->outputs.count; j++)
            if (*node->outputs.items[j]) TN_TRY(define(s, node->outputs.items[j], &s->nodes[i]));
    }
    return TN_OK;
}

// Null once all of the node's reads have been given.
static const char *next_read(definer *reader) {
    const tn_onnx_node *node = reader->node;
    for (; reader->list <= node->attributes.count; reader->list++, reader->item = 0) {
        const tn_names *names = &node->inputs;
        if (reader->list > 0) {
            const tn_onnx_graph *subgraph = node->attributes.items[reader->list - 1].graph;
            if (!subgraph) continue;
            names = &subgraph->captures;
        }
        if (reader->item < names->count) return names->items[reader->item++];
    }
    return NULL;
}

// A name that the graph does not define becomes a capture.
static tn_status find_definer(sorter *s, const char *name, definer **out) {
    *out = *name ? tn_table_find_text(&s->definers, name) : &s->outside;
    if (*out) return TN_OK;
    *out = &s->outside;
    const char **capture = TN_NETWORK_APPEND(s->network, &s->graph->captures);
    if (!capture) return tn_out_of_memory("the network");
    *capture = name;
    return tn_table_put_text(&s->definers, name, *out);
}

static tn_status place(sorter *s, definer *top) {
    while (top) {
        top->progress = OPEN;
        const char *name = next_read(top);
        if (!name) {
            top->progress = PLACED;
            s->sorted[s->sorted_count++] = *top->node;
            top = top->waiter;
            continue;
        }
        definer *needed = NULL;
        TN_TRY(find_definer(s, name, &needed));
        if (needed->progress == OPEN)
            return tn_fail(TN_INVALID_MODEL, "the graph has a cycle: '%s' depends on itself", name);
        if (needed->progress == PLACED) continue;
        needed->waiter = top;
        top = needed;
    }
    return TN_OK;
}

static tn_status sort(sorter *s) {
    tn_onnx_graph *graph = s->graph;
    if (!s->nodes || !s->sorted) return tn_out_of_memory("sorting the nodes");
    TN_TRY(define_all(s));
    for (size_t i = 0; i < graph->nodes.count; i++)
        if (s->nodes[i].progress == UNSEEN) TN_TRY(place(s, &s->nodes[i]));
    for (size_t i = 0; i < graph->outputs.count; i++) {
        definer *by = NULL;
        TN_TRY(find_definer(s, graph->outputs.items[i].name, &by));
    }
    if (s->sorted_count) memcpy(graph->nodes.items, s->sorted, s->sorted_count * sizeof *s->sorted);
    return TN_OK;
}

tn_status tn_onnx_graph_order(tn_network *network, tn_onnx_graph *graph) {
    sorter s = {.network = network, .graph = graph, .outside.progress = PLACED};
    s.nodes = tn_zalloc_array(graph->nodes.count, sizeof *s.nodes);
    s.sorted = tn_zalloc_array(graph->nodes.count, sizeof *s.sorted);
    graph->captures.count = 0;
    const tn_status status = sort(&s);
    tn_free(s.nodes);
    tn_free(s.sorted);
    tn_table_release(&s.definers);
    return status;
}
