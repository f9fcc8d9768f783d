// A module's life, its memory, and its sticky failure.
#include <stdio.h>
#include <string.h>

#include "ir/graph.h"

static tn_graph *create_graph(tn_module *module) {
    tn_graph *graph = TN_ARENA_NEW(&module->arena, tn_graph);
    tn_node *exit = TN_ARENA_NEW(&module->arena, tn_node);
    if (!graph || !exit) return NULL;
    exit->operation.primitive = TN_EXIT;
    *graph = (tn_graph){.module = module, .first = exit, .exit = exit, .cursor = exit};
    graph->outer_symbols = module->dims.symbol_count;
    return graph;
}

tn_status tn_module_create(tn_module **out) {
    tn_module *module = tn_zalloc(sizeof *module);
    if (!module) return tn_out_of_memory("a graph");
    tn_dims_init(&module->dims);
    module->stand_in.type.dtype = TN_FLOAT32;
    for (int axis = 0; axis < TN_MAX_RANK; axis++)
        module->stand_in.type.dims[axis] = module->stand_in.place.strides[axis] =
            &module->dims.stand_in;
    module->stand_in.place.offset = &module->dims.stand_in;
    module->main = create_graph(module);
    if (!module->main) {
        tn_module_destroy(module);
        return tn_out_of_memory("a graph");
    }
    *out = module;
    return TN_OK;
}

void tn_module_destroy(tn_module *module) {
    if (!module) return;
    for (size_t i = 0; i < module->constants.count; i++) tn_free(module->constants.items[i].data);
    tn_free(module->constants.items);
    tn_dims_release(&module->dims);
    tn_arena_release(&module->arena);
    tn_free(module);
}

tn_graph *tn_graph_create_body(tn_graph *parent) {
    tn_graph *body = tn_graph_failed(parent) ? NULL : create_graph(parent->module);
    if (!body) tn_graph_fail(parent, tn_out_of_memory("a subgraph"));
    return body ? body : parent;
}

bool tn_graph_failed(const tn_graph *graph) {
    return graph->module->status != TN_OK || graph->module->dims.failed;
}

tn_status tn_graph_status(tn_graph *graph) {
    const tn_module *module = graph->module;
    if (module->status != TN_OK) return tn_fail(module->status, "%s", module->message);
    return tn_dims_status(&module->dims);
}

tn_value *tn_graph_fail(tn_graph *graph, tn_status status) {
    tn_module *module = graph->module;
    if (!tn_graph_failed(graph)) {
        module->status = status;
        (void)snprintf(module->message, sizeof module->message, "%s", tn_last_error());
    }
    return &module->stand_in;
}

tn_value *tn_reject(tn_graph *graph, tn_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tn_set_message_v(format, arguments);
    va_end(arguments);
    return tn_graph_fail(graph, status);
}

tn_value *tn_reject_rank(tn_graph *graph, int rank) {
    return tn_reject(graph, TN_LIMIT_EXCEEDED, "rank %d is past the rank limit of %d", rank,
                     TN_MAX_RANK);
}

void *tn_graph_alloc(tn_graph *graph, size_t count, size_t item_size) {
    void *items = tn_arena_array(&graph->module->arena, count, item_size);
    if (!items) tn_graph_fail(graph, tn_out_of_memory("the graph"));
    return items;
}

void *tn_graph_copy(tn_graph *graph, const void *items, size_t count, size_t item_size) {
    void *copy = tn_graph_alloc(graph, count, item_size);
    return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

void tn_require(tn_graph *graph, tn_dim condition, const char *message, tn_dim a, tn_dim b) {
    if (tn_graph_failed(graph) || tn_dim_is(condition, 1)) return;
    if (tn_dim_is(condition, 0)) {
        tn_buffer shown = {0};
        for (int i = 0; i < 2 && (i ? b : a); i++) {
            tn_buffer_printf(&shown, i ? " and " : ": ");
            tn_dim_print(i ? b : a, &shown);
        }
        tn_reject(graph, TN_INVALID_MODEL, "%s%s", message, tn_buffer_text(&shown));
        tn_buffer_release(&shown);
        return;
    }
    if (graph->checks && graph->checks->condition == condition) return;
    const tn_check check = {condition, graph->module->origin, message, {a, b}, graph->checks};
    tn_check *kept = tn_graph_copy(graph, &check, 1, sizeof check);
    if (kept) graph->checks = kept;
}

tn_dim tn_require_equal(tn_graph *graph, tn_dim a, tn_dim b, const char *message) {
    if (a == b) return a;
    tn_require(graph, tn_dim_equal(a, b), message, a, b);
    if (a->symbols_used != b->symbols_used) return a->symbols_used < b->symbols_used ? a : b;
    return a->index < b->index ? a : b;
}
