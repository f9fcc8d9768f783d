// If. A known condition leaves only its branch. Where the branches cannot both be built for the
// shapes at hand, or give different ranks, the node waits for its condition to be known.
#include "lower/arithmetic.h"
#include "lower/body.h"

static void inline_branch(tn_lowering *op, const tn_onnx_graph *branch) {
    tn_scope scope = tn_scope_open(op, op->graph);
    tn_scope_lower(&scope, branch, NULL);
    op->deferred = !tn_scope_outputs(&scope, branch, op->outputs, op->output_count);
    tn_scope_close(&scope);
}

static void keep_both(tn_lowering *op, const tn_onnx_graph *const branches[2]) {
    tn_arguments arguments = {0};
    for (int i = 0; i < 2; i++) tn_arguments_capture(op, &arguments, branches[i]);
    tn_graph *bodies[2];
    for (int i = 0; i < 2; i++) {
        bodies[i] = tn_graph_create_body(op->graph);
        tn_body_take_rest(bodies[i], &arguments);
        tn_value **outputs = TN_GRAPH_ARRAY(op->graph, tn_value *, branches[i]->outputs.count);
        if (tn_body_lower(op, bodies[i], &arguments, branches[i], NULL, outputs))
            tn_graph_set_outputs(bodies[i], outputs, NULL, op->output_count);
    }
    if (!tn_stopped(op))
        tn_if(op->graph, tn_cast(op->graph, tn_only_element(op->graph, op->inputs[0]), TN_BOOL),
              bodies, arguments.values, op->outputs);
    tn_arguments_release(&arguments);
}

static void lower_if(tn_lowering *op) {
    const tn_onnx_graph *const branches[] = {tn_attribute_graph(op, "then_branch"),
                                             tn_attribute_graph(op, "else_branch")};
    if (tn_stopped(op)) return;
    for (int i = 0; i < 2; i++)
        if (branches[i]->inputs.count || branches[i]->outputs.count < op->output_count) {
            tn_invalid(op, "a branch must have no inputs, and as many outputs as the node");
            return;
        }
    if (op->inputs[0]->constant) {
        inline_branch(op, branches[tn_known_int(op, 0, 0) ? 0 : 1]);
        return;
    }
    keep_both(op, branches);
    tn_status *status = &op->graph->module->status;
    if (tn_can_defer(op) && (*status == TN_INVALID_MODEL || *status == TN_UNSUPPORTED)) {
        *status = TN_OK; // the failure lies in bodies that no node holds
        tn_defer(op, 0);
    }
}

static const tn_operator operators[] = {
    {"If", lower_if, .since = 1, .inputs = {1, 1}, .outputs = TN_VARIADIC},
};
TN_DEFINE_FAMILY(branch, "", operators);
