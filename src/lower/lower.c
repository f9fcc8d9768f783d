#include "lower/lower.h"

#include "lower/scope.h"

static void set_network_outputs(tn_scope *scope, const tn_onnx_graph *source) {
    const size_t count = source->outputs.count;
    tn_value **values = TN_GRAPH_ARRAY(scope->graph, tn_value *, count);
    const char **names = TN_GRAPH_ARRAY(scope->graph, const char *, count);
    if (!tn_scope_outputs(scope, source, values, count)) return;
    for (size_t i = 0; i < count; i++) names[i] = source->outputs.items[i].name;
    tn_refuse_sequences(scope->graph, values, count);
    if (!tn_graph_failed(scope->graph)) tn_graph_set_outputs(scope->graph, values, names, count);
}

// A loop's body is lowered again if its shapes change, and once for each turn if it is unrolled.
// Nested loops multiply that, and these keep a small model from taking long to turn out too large.
enum { MOST_LOWERINGS_OF_EACH = 4, MOST_FURTHER_LOWERINGS = 200000 };

static tn_status lower_network(tn_lowerer *lowerer, const tn_network *network) {
    const tn_lower_options *options = lowerer->options;
    if (network->parent) return tn_fail(TN_INVALID_STATE, "a subgraph cannot stand by itself");
    TN_TRY(tn_catalogue_init(&lowerer->catalogue, network, options->custom));
    TN_TRY(tn_catalogue_check(&lowerer->catalogue));
    size_t node_count = 0;
    TN_TRY(tn_catalogue_count_nodes(&lowerer->catalogue, &node_count));
    lowerer->nodes_left = MOST_LOWERINGS_OF_EACH * node_count + MOST_FURTHER_LOWERINGS;
    if (!network->graph.outputs.count) return tn_fail(TN_INVALID_MODEL, "the model has no outputs");
    for (size_t i = 0; i < options->given_count; i++)
        TN_TRY(tn_table_put_text(&lowerer->given, options->given[i].name,
                                 (void *)&options->given[i].tensor));
    TN_TRY(tn_module_create(&lowerer->module));
    lowerer->module->relief = tn_network_relief(network);

    tn_graph *graph = lowerer->module->main;
    tn_scope scope = {.lowerer = lowerer, .graph = graph, .prefix = "", .opsets = &network->opsets};
    tn_lower_inputs(&scope);
    tn_scope_lower(&scope, &network->graph, options->progress);
    if (!lowerer->lacking.count) set_network_outputs(&scope, &network->graph);
    else if (!tn_graph_failed(graph))
        tn_graph_set_outputs(graph, lowerer->lacking.items, lowerer->lacking_names.items,
                             lowerer->lacking.count);
    tn_scope_close(&scope);
    return tn_graph_status(graph);
}

tn_status tn_lower(const tn_network *network, const tn_lower_options *options, tn_module **out,
                   bool *deferred) {
    tn_lowerer lowerer = {.options = options};
    const tn_status status = lower_network(&lowerer, network);
    *deferred = lowerer.lacking.count > 0;
    *out = status == TN_OK ? lowerer.module : NULL;
    if (status != TN_OK) tn_module_destroy(lowerer.module);
    tn_catalogue_release(&lowerer.catalogue);
    tn_table_release(&lowerer.given);
    tn_table_release(&lowerer.lacking_by_name);
    tn_free(lowerer.lacking.items);
    tn_free((void *)lowerer.lacking_names.items);
    return status;
}
