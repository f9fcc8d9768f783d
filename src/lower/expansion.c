// Counts the nodes that calls of functions stand for, so that a small model cannot take long to
// turn out too large.
#include "lower/catalogue.h"

typedef struct tally {
    const tn_catalogue *catalogue;
    size_t *sizes; // of each function, plus one; 0 until it has been counted
    size_t count, most;
    int depth;
} tally;

static tn_node_visitor count_node;

static tn_status count_call(tally *t, const tn_onnx_function *function) {
    size_t *size = &t->sizes[function - t->catalogue->network->functions.items];
    if (!*size) {
        if (t->depth == TN_MAX_NESTING)
            return tn_fail(TN_LIMIT_EXCEEDED,
                           "calls of the function '%s' nest past the limit of %d", function->name,
                           TN_MAX_NESTING);
        tally inner = {t->catalogue, t->sizes, .most = t->most, .depth = t->depth + 1};
        TN_TRY(tn_onnx_graph_visit(&function->body, &function->opsets, count_node, &inner));
        *size = inner.count + 1;
    }
    t->count += *size - 1;
    return TN_OK;
}

static tn_status count_node(void *user, const tn_onnx_node *node, const tn_onnx_opsets *opsets) {
    tally *t = user;
    tn_meaning meaning;
    TN_TRY(tn_catalogue_find(t->catalogue, node, tn_catalogue_opset(t->catalogue, opsets, node),
                             &meaning));
    if (meaning.function) TN_TRY(count_call(t, meaning.function));
    if (++t->count <= t->most) return TN_OK;
    return tn_fail(TN_LIMIT_EXCEEDED,
                   "the model's functions expand past the limit of %d further nodes", TN_MAX_NODES);
}

tn_status tn_catalogue_count_nodes(const tn_catalogue *catalogue, size_t *count) {
    const tn_network *network = catalogue->network;
    *count = 0;
    for (size_t i = 0; i < network->operators.count; i++)
        *count += network->operators.items[i].count;
    if (!network->functions.count) return TN_OK;
    tally t = {catalogue, tn_zalloc_array(network->functions.count, sizeof(size_t)),
               .most = *count + TN_MAX_NODES};
    if (!t.sizes) return tn_out_of_memory("the list of functions");
    const tn_status status = tn_onnx_graph_visit(&network->graph, &network->opsets, count_node, &t);
    tn_free(t.sizes);
    *count = t.count;
    return status;
}
