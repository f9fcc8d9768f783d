// Read: brings a few elements back to the host, as symbols for later shapes.
#include "base/checked.h"
#include "ir/fold.h"
#include "ir/primitives/primitives.h"

static void add_read(tn_graph *graph, tn_value *value, const tn_dim *symbols, size_t count) {
    const tn_dim *binds = tn_graph_copy(graph, symbols, count, sizeof(tn_dim));
    tn_node *node = tn_graph_add_node(
        graph, &(tn_node_spec){.operation.primitive = TN_READ, .inputs = &value, .input_count = 1});
    if (!node) return;
    node->binds = binds;
    node->bind_count = count;
}

size_t tn_elements(tn_graph *graph, tn_value *value, tn_dim *elements, size_t capacity) {
    for (size_t i = 0; i < capacity; i++) elements[i] = &graph->module->dims.stand_in;
    const size_t count = (size_t)tn_type_typical_count(&value->type);
    if (!tn_type_is_static(&value->type))
        tn_reject(graph, TN_UNSUPPORTED, "the length of a shape input is known only at run time");
    else if (count > capacity)
        tn_reject(graph, TN_INVALID_MODEL, "an input has %zu elements where at most %zu are taken",
                  count, capacity);
    if (tn_graph_failed(graph) || !count) return 0;

    const bool is_known = value->constant || value->elements;
    for (size_t i = 0; i < count; i++)
        elements[i] =
            is_known ? tn_known_element(graph, value, (int64_t)i)
                     : tn_dim_free_symbol(&graph->module->dims, value->name, value->type.dtype);
    if (!is_known) add_read(graph, value, elements, count);
    return count;
}

tn_dim tn_read_count(tn_graph *graph, tn_value *count, tn_dim most) {
    if (tn_graph_failed(graph) || tn_dim_is(most, 0)) return most;
    if (count->constant || count->elements) return tn_known_element(graph, count, 0);
    const tn_dim symbol = tn_dim_symbol(&graph->module->dims, "count", 0, (most->typical + 1) / 2,
                                        TN_MIN(most->high, TN_DIM_LIMIT));
    add_read(graph, count, &symbol, 1);
    return symbol;
}

const tn_primitive tn_primitive_read = {.name = "read"};
