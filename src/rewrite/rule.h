// Rewrite rules, and the driver that applies them.
#ifndef TN_REWRITE_RULE_H
#define TN_REWRITE_RULE_H

#include "ir/build.h"
#include "rewrite/rewrite.h"

typedef struct tn_rewriter {
    tn_graph *graph;
    const tn_rewrite_options *options;
    const tn_target *target;
    tn_table seen; // the nodes that this pass has left behind, by hash
} tn_rewriter;

enum { TN_ANY_PRIMITIVE = TN_PRIMITIVE_COUNT };

typedef struct tn_rule {
    const char *name;
    int root; // the primitive that it looks at, or TN_ANY_PRIMITIVE

    // Returns a better value for the node's one output, built at the cursor, which stands just
    // before the node; or null. The driver replaces the output, and removes what is then unread.
    tn_value *(*apply)(tn_rewriter *rewriter, tn_node *node);
} tn_rule;

// Walks the graph once, in order, trying each rule on each node, new nodes included, and dropping
// those that nothing reads. `rules` ends with null.
void tn_apply_rules(tn_graph *graph, const tn_rule *const *rules,
                    const tn_rewrite_options *options);

// Removes every node that neither leads to an output nor binds a symbol.
void tn_remove_dead_nodes(tn_graph *graph);

// A new map, at the cursor, that copies `x` into a value stored as `dtype`.
tn_value *tn_copy(tn_graph *graph, tn_value *x, tn_dtype dtype);

// Makes a node read such a copy of one input, computed just before it; returns the copy.
tn_value *tn_copy_input(tn_graph *graph, tn_node *node, size_t input, tn_dtype dtype);

extern const tn_rule tn_rule_fold_constants, tn_rule_share_equal_nodes, tn_rule_merge_views,
    tn_rule_rejoin_slices, tn_rule_tidy_map;
extern const tn_rule tn_rule_pad_into_conv, tn_rule_global_pool, tn_rule_trivial_resize,
    tn_rule_conv_before_resize, tn_rule_tiling_transposed_conv;
extern const tn_rule tn_rule_rms_norm, tn_rule_distributed_norm, tn_rule_layer_norm,
    tn_rule_attention;
extern const tn_rule tn_rule_scale_into_weights, tn_rule_merge_biases;
extern const tn_rule tn_rule_fuse_maps, tn_rule_fuse_epilogue, tn_rule_map_before_view,
    tn_rule_map_before_concat;
extern const tn_rule tn_rule_merge_siblings;
extern const tn_rule tn_rule_fold_to_integers, tn_rule_integer_product,
    tn_rule_dequantise_after_move, tn_rule_cancel_requantising, tn_rule_quantise_before_concat,
    tn_rule_dequantise_in_reader;

#endif
