// The order of the passes.
#include "rewrite/rewrite.h"

#include "rewrite/calibrated.h"
#include "rewrite/layout.h"
#include "rewrite/precision.h"
#include "rewrite/rule.h"

#define TIDYING &tn_rule_fold_constants, &tn_rule_merge_views, &tn_rule_tidy_map

#define RULES(...)                                                                                 \
    (const tn_rule *const[]) {                                                                     \
        __VA_ARGS__, NULL                                                                          \
    }

typedef struct pass {
    const tn_rule *const *rules;
    bool needs_quantisation;
    void (*then)(tn_graph *graph, const tn_rewrite_options *options); // may be null
} pass;

// Integer products are found before folding can turn their weights into floats. Patterns are
// recognised while each map still holds one operation; fusion would blur them.
static const pass passes[] = {
    {RULES(&tn_rule_fold_to_integers, &tn_rule_integer_product, &tn_rule_dequantise_after_move,
           &tn_rule_cancel_requantising, &tn_rule_quantise_before_concat),
     .needs_quantisation = true},
    {.rules = RULES(TIDYING, &tn_rule_rejoin_slices, &tn_rule_share_equal_nodes)},
    {.rules = RULES(TIDYING, &tn_rule_rms_norm, &tn_rule_distributed_norm, &tn_rule_layer_norm,
                    &tn_rule_attention, &tn_rule_pad_into_conv, &tn_rule_global_pool,
                    &tn_rule_trivial_resize, &tn_rule_conv_before_resize,
                    &tn_rule_tiling_transposed_conv)},
    {.rules = RULES(TIDYING, &tn_rule_scale_into_weights, &tn_rule_merge_biases,
                    &tn_rule_map_before_view),
     .then = tn_quantise_from_ranges},
    {RULES(&tn_rule_dequantise_in_reader), .needs_quantisation = true},
    {.rules = RULES(TIDYING, &tn_rule_fuse_maps, &tn_rule_fuse_epilogue, &tn_rule_map_before_view,
                    &tn_rule_map_before_concat)},
    {.rules = RULES(TIDYING, &tn_rule_merge_siblings)},
};

static void run_pass(tn_graph *graph, const pass *self, const tn_rewrite_options *options) {
    const bool applies = !self->needs_quantisation || graph->module->is_quantised;
    if (applies && !options->only_required) tn_apply_rules(graph, self->rules, options);
    if (self->then && !tn_graph_failed(graph)) self->then(graph, options);
}

static tn_status trace_graph(tn_graph *graph, const tn_log *log) {
    tn_buffer text = {0};
    tn_graph_print(graph, &text);
    for (const char *line = tn_buffer_text(&text); *line;) {
        int length = 0;
        while (line[length] && line[length] != '\n') length++;
        tn_logf(log, TN_TRACE, "%.*s", length, line);
        line += length + (line[length] != 0);
    }
    const tn_status status = tn_buffer_status(&text);
    tn_buffer_release(&text);
    return status;
}

// `progress` takes one step for each pass, and one for the rest.
static tn_status rewrite_graph(tn_graph *graph, const tn_rewrite_options *options,
                               const tn_progress *progress) {
    tn_remove_dead_nodes(graph);
    for (size_t i = 0; i < TN_COUNT_OF(passes); i++) {
        run_pass(graph, &passes[i], options);
        TN_TRY(tn_graph_status(graph));
        TN_TRY(tn_progress_step(progress));
    }
    tn_choose_precision(graph, options);
    TN_TRY(tn_graph_status(graph));
    tn_choose_layout(graph, options);
    TN_TRY(tn_graph_status(graph));

    tn_rewrite_options inner = *options;
    inner.inputs = inner.outputs = NULL;
    inner.ranges = NULL;
    TN_EACH_NODE (node, graph) {
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies) && node->bodies[i]; i++)
            TN_TRY(rewrite_graph(node->bodies[i], &inner, NULL));
    }
    return tn_progress_step(progress);
}

tn_status tn_rewrite(tn_module *module, const tn_rewrite_options *options) {
    TN_TRY(tn_graph_verify(module->main));
    TN_TRY(tn_progress_begin(options->progress, "Rewriting the graph", TN_COUNT_OF(passes) + 1));
    const tn_status status = rewrite_graph(module->main, options, options->progress);
    tn_progress_end(options->progress);
    TN_TRY(status);
    if (tn_tracing("graph")) TN_TRY(trace_graph(module->main, options->log));
    return tn_graph_verify(module->main);
}
