// Rules that only take work away.
#include <string.h>

#include "base/checked.h"
#include "base/hash.h"
#include "rewrite/fusion.h"
#include "rewrite/match.h"

// A folded result may be as large as its operands together, or else this large, but no larger: a
// small model must not turn into a huge plan.
enum { MOST_GROWN_ELEMENTS = 1 << 20 };

static tn_value *fold_constants(tn_rewriter *rewriter, tn_node *node) {
    int64_t stored = 0;
    for (size_t i = 0; i < node->input_count; i++) {
        if (!node->inputs[i]->constant) return NULL;
        const tn_tensor compact = tn_tensor_compact(node->inputs[i]->constant);
        stored += tn_tensor_count(&compact);
    }
    tn_type type;
    const tn_node_spec spec = tn_node_respec(node, &type);
    tn_value *folded = NULL;
    return tn_graph_fold(rewriter->graph, &spec, TN_MAX(stored, MOST_GROWN_ELEMENTS), &folded)
               ? folded
               : NULL;
}

const tn_rule tn_rule_fold_constants = {"fold-constants", TN_ANY_PRIMITIVE, fold_constants};

static bool same_bytes(const void *a, const void *b, size_t count, size_t size) {
    return !count || memcmp(a, b, count * size) == 0;
}

static bool computes_the_same(const tn_node *a, const tn_node *b) {
    const tn_operation *p = &a->operation;
    const tn_operation *q = &b->operation;
    const tn_type *type = &a->outputs[0]->type;
    return p->primitive == q->primitive && tn_expr_equals(&p->expr, &q->expr) &&
           a->input_count == b->input_count && a->param_count == b->param_count &&
           type->dtype == b->outputs[0]->type.dtype &&
           tn_type_same_shape(type, &b->outputs[0]->type) &&
           same_bytes(&p->attrs, &q->attrs, 1, sizeof p->attrs) &&
           same_bytes(a->inputs, b->inputs, a->input_count, sizeof(tn_value *)) &&
           same_bytes(a->params, b->params, a->param_count, sizeof(tn_dim));
}

static uint64_t hash_of(const tn_node *node) {
    const tn_operation *operation = &node->operation;
    const tn_type *type = &node->outputs[0]->type;
    uint64_t hash = tn_hash(operation->primitive, &operation->attrs, sizeof operation->attrs);
    hash = tn_hash(hash, operation->expr.terms, (size_t)operation->expr.count * sizeof(tn_term));
    hash = tn_hash(hash, node->inputs, node->input_count * sizeof(tn_value *));
    hash = tn_hash(hash, node->params, node->param_count * sizeof(tn_dim));
    return tn_hash(hash, type->dims, (size_t)type->rank * sizeof(tn_dim));
}

static tn_value *share_equal_nodes(tn_rewriter *rewriter, tn_node *node) {
    if (node->operation.primitive == TN_CUSTOM) return NULL;
    const uint64_t hash = hash_of(node);
    const tn_node *twin = tn_table_find(&rewriter->seen, &hash, sizeof hash);
    if (twin && twin != node && !twin->removed && computes_the_same(twin, node))
        return twin->outputs[0];
    const uint64_t *key = tn_graph_copy(rewriter->graph, &hash, 1, sizeof hash);
    if (key && tn_table_put(&rewriter->seen, key, sizeof hash, node) != TN_OK)
        tn_graph_fail(rewriter->graph, TN_OUT_OF_MEMORY);
    return NULL;
}

const tn_rule tn_rule_share_equal_nodes = {"share-equal-nodes", TN_ANY_PRIMITIVE,
                                           share_equal_nodes};

// The calls that make views merge them; other rules leave pairs that have not been through those.
static tn_value *merge_views(tn_rewriter *rewriter, tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    if ((primitive != TN_VIEW && primitive != TN_RESHAPE) ||
        !tn_producer(node->inputs[0], primitive))
        return NULL;
    const tn_type *type = &node->outputs[0]->type;
    if (primitive == TN_RESHAPE)
        return tn_reshape(rewriter->graph, node->inputs[0], type->rank, type->dims);
    return tn_view(rewriter->graph, node->inputs[0], &node->operation.attrs.view, node->params,
                   type->rank, type->dims);
}

const tn_rule tn_rule_merge_views = {"merge-views", TN_ANY_PRIMITIVE, merge_views};

// If `part` is a plain slice along `axis`, gives its start and returns what it is cut from.
static tn_value *sliced_from(const tn_value *part, int axis, tn_dim *start) {
    const tn_node *view = tn_producer(part, TN_VIEW);
    if (!view || view->inputs[0]->type.rank != part->type.rank) return NULL;
    const tn_view_attrs *attrs = &view->operation.attrs.view;
    for (int i = 0; i < part->type.rank; i++) {
        if (i != axis && part->type.dims[i] != view->inputs[0]->type.dims[i]) return NULL;
        if (!tn_dim_is(part->type.dims[i], 1) && (attrs->axes[i] != i || attrs->steps[i] != 1))
            return NULL;
    }
    *start = view->params[axis];
    return view->inputs[0];
}

// Neighbouring slices of one value are one part, and if that is the whole value, it can be computed
// in place.
static tn_value *rejoin_slices(tn_rewriter *rewriter, tn_node *concat) {
    tn_graph *graph = rewriter->graph;
    const int axis = concat->operation.attrs.concat_axis;
    tn_value **parts = TN_GRAPH_ARRAY(graph, tn_value *, concat->input_count);
    size_t count = 0;
    for (size_t first = 0, next = 0; parts && first < concat->input_count; first = next) {
        tn_dim start = NULL;
        tn_dim following = NULL;
        tn_value *whole = sliced_from(concat->inputs[first], axis, &start);
        tn_dim length = concat->inputs[first]->type.dims[axis];
        for (next = first + 1; whole && next < concat->input_count; next++) {
            if (sliced_from(concat->inputs[next], axis, &following) != whole ||
                following != tn_dim_add(start, length))
                break;
            length = tn_dim_add(length, concat->inputs[next]->type.dims[axis]);
        }
        parts[count++] = next > first + 1 ? tn_slice(graph, whole, axis, start, length, 1)
                                          : concat->inputs[first];
    }
    return parts && count < concat->input_count ? tn_concat(graph, parts, count, axis) : NULL;
}

const tn_rule tn_rule_rejoin_slices = {"rejoin-slices", TN_CONCAT, rejoin_slices};

// `x` cut to length 1 along the axes on which a view only repeats it; a map broadcasts by itself.
static tn_value *unstretched(tn_graph *graph, tn_value *x) {
    const tn_node *view = tn_producer(x, TN_VIEW);
    for (int axis = 0; axis < x->type.rank; axis++) {
        const bool repeats = x->constant
                                 ? x->constant->strides[axis] == 0
                                 : view && view->operation.attrs.view.axes[axis] == TN_NO_AXIS;
        if (repeats && x->type.dims[axis]->high > 1)
            x = tn_slice(graph, x, axis, tn_dim_in(graph, 0), tn_dim_in(graph, 1), 1);
    }
    return x;
}

// Drops a map that changes nothing, and gives others their simplest operands and terms.
static tn_value *tidy_map(tn_rewriter *rewriter, tn_node *map) {
    const tn_expr *expr = &map->operation.expr;
    const tn_type *type = &map->outputs[0]->type;
    if (tn_expr_is_copy(expr)) {
        tn_value *x = map->inputs[expr->terms[0].index];
        if (x->type.dtype == type->dtype && tn_type_same_shape(&x->type, type)) return x;
    }
    if (map->input_count > TN_MOST_FUSED_INPUTS) return NULL;
    tn_value *inputs[TN_MOST_FUSED_INPUTS];
    bool changed = false;
    for (size_t i = 0; i < map->input_count; i++) {
        inputs[i] = unstretched(rewriter->graph, map->inputs[i]);
        changed |= inputs[i] != map->inputs[i];
    }
    tn_fusion fusion;
    tn_fusion_begin(&fusion, map, inputs);
    changed |= !tn_expr_equals(expr, &(tn_expr){fusion.expr.terms, fusion.expr.count});
    return changed ? tn_fusion_finish(&fusion, rewriter->graph, type) : NULL;
}

const tn_rule tn_rule_tidy_map = {"tidy-map", TN_MAP, tidy_map};
