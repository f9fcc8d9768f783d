// Finds all that is unsupported in a network at once, so that a user need not learn it piecemeal.
#include <inttypes.h>

#include "lower/catalogue.h"

// One cause, however often it occurs.
typedef struct problem {
    const char *cause, *kind_of_place, *first_place;
    size_t count;
} problem;

typedef struct survey {
    const tn_catalogue *catalogue;
    tn_arena arena;
    tn_table by_cause;
    TN_LIST(problem *) problems;
} survey;

// Notes this thread's message as a problem.
static tn_status note(survey *s, const char *kind_of_place, const char *place) {
    problem *found = tn_table_find_text(&s->by_cause, tn_last_error());
    if (!found) {
        const char *cause = tn_arena_strdup(&s->arena, tn_last_error());
        found = TN_ARENA_NEW(&s->arena, problem);
        if (!cause || !found) return tn_out_of_memory("a message");
        *found = (problem){cause, kind_of_place, place, 0};
        TN_TRY(tn_table_put_text(&s->by_cause, cause, found));
        TN_TRY(TN_LIST_PUSH(&s->problems, found));
    }
    found->count++;
    return TN_OK;
}

static tn_status check_dtype(survey *s, tn_dtype dtype, const char *name) {
    if (dtype == TN_DTYPE_NONE || tn_dtype_size(dtype)) return TN_OK;
    tn_set_message("type %s", tn_onnx_type_name(dtype));
    return note(s, "tensor", name);
}

static tn_status check_ports(survey *s, const tn_onnx_ports *ports) {
    for (size_t i = 0; i < ports->count; i++) {
        const tn_onnx_port *port = &ports->items[i];
        TN_TRY(check_dtype(s, port->dtype, port->name));
        if (!port->other_kind) continue;
        tn_set_message("type %s", tn_port_kind_name((uint64_t)port->other_kind));
        TN_TRY(note(s, "value", port->name));
    }
    return TN_OK;
}

static tn_status check_tensors(survey *s, const tn_onnx_graph *graph) {
    TN_TRY(check_ports(s, &graph->inputs));
    TN_TRY(check_ports(s, &graph->outputs));
    for (size_t i = 0; i < graph->weights.count; i++)
        TN_TRY(check_dtype(s, graph->weights.items[i].dtype, graph->weights.items[i].name));
    return TN_OK;
}

static tn_status check_node(void *user, const tn_onnx_node *node, const tn_onnx_opsets *opsets) {
    survey *s = user;
    tn_meaning meaning;
    const int opset = tn_catalogue_opset(s->catalogue, opsets, node);
    if (tn_catalogue_find(s->catalogue, node, opset, &meaning) != TN_OK)
        TN_TRY(note(s, "node", tn_onnx_node_name(node)));
    for (size_t i = 0; i < node->attributes.count; i++) {
        const tn_onnx_attribute *attribute = &node->attributes.items[i];
        if (attribute->graph) TN_TRY(check_tensors(s, attribute->graph));
        if (attribute->tensor)
            TN_TRY(check_dtype(s, attribute->tensor->dtype, tn_onnx_node_name(node)));
    }
    return TN_OK;
}

static tn_status check_network(survey *s) {
    const tn_network *network = s->catalogue->network;
    const int64_t opset = tn_opset_version(&network->opsets, "");
    if (opset > TN_LATEST_OPSET) {
        tn_set_message("opset %" PRId64 ": the newest that Tenon knows is %d", opset,
                       TN_LATEST_OPSET);
        TN_TRY(note(s, NULL, NULL));
    }
    TN_TRY(tn_onnx_graph_visit(&network->graph, &network->opsets, check_node, s));
    for (size_t i = 0; i < network->functions.count; i++) {
        const tn_onnx_function *function = &network->functions.items[i];
        TN_TRY(tn_onnx_graph_visit(&function->body, &function->opsets, check_node, s));
    }
    return check_tensors(s, &network->graph);
}

static tn_status report_problem(const problem *found, void (*report)(void *, const char *),
                                void *user) {
    tn_buffer text = {0};
    tn_buffer_printf(&text, "%s", found->cause);
    if (found->first_place) {
        tn_buffer_printf(&text, " (%s '%s'", found->kind_of_place, found->first_place);
        if (found->count > 1) tn_buffer_printf(&text, " and %zu more", found->count - 1);
        tn_buffer_printf(&text, ")");
    }
    const tn_status status = tn_buffer_status(&text);
    if (status == TN_OK) report(user, text.data);
    tn_buffer_release(&text);
    return status;
}

static tn_status report_all(const tn_catalogue *catalogue, void (*report)(void *, const char *),
                            void *user) {
    survey s = {.catalogue = catalogue};
    tn_status status = check_network(&s);
    for (size_t i = 0; i < s.problems.count && status == TN_OK; i++)
        status = report_problem(s.problems.items[i], report, user);
    tn_free(s.problems.items);
    tn_table_release(&s.by_cause);
    tn_arena_release(&s.arena);
    return status;
}

static void append_problem(void *user, const char *text) {
    tn_buffer *list = user;
    tn_buffer_printf(list, "%s%s", list->size ? "; " : "", text);
}

tn_status tn_catalogue_check(const tn_catalogue *catalogue) {
    tn_buffer list = {0};
    tn_status status = report_all(catalogue, append_problem, &list);
    if (status == TN_OK) status = tn_buffer_status(&list);
    if (status == TN_OK && list.size)
        status = tn_fail(TN_UNSUPPORTED, "the model uses what is not supported: %s", list.data);
    tn_buffer_release(&list);
    return status;
}

tn_status tn_list_unsupported(const tn_network *network, const tn_custom_operators *custom,
                              void (*report)(void *user, const char *problem), void *user) {
    tn_catalogue catalogue;
    tn_status status = tn_catalogue_init(&catalogue, network, custom);
    if (status == TN_OK) status = report_all(&catalogue, report, user);
    tn_catalogue_release(&catalogue);
    return status;
}
