// Rules that keep a value out of memory by computing it where it is read.
#include "rewrite/fusion.h"
#include "rewrite/match.h"
#include "rewrite/strides.h"

static bool is_cheap(const tn_expr *expr) {
    int steps = 0;
    for (int i = 0; i < expr->count; i++) {
        const tn_opcode op = expr->terms[i].op;
        if (!tn_opcode_arity(op)) continue;
        const bool is_slow =
            (op >= TN_OP_SQRT && op < TN_OP_ADD) || (op >= TN_OP_DIV && op <= TN_OP_POW);
        if (is_slow || ++steps > 2) return false;
    }
    return true;
}

// Whether computing a map again for each of its readers moves fewer bytes than storing it.
static bool is_worth_repeating(const tn_node *map) {
    size_t variables = 0;
    for (size_t i = 0; i < map->input_count; i++) variables += !map->inputs[i]->constant;
    if (variables > 1 || map->outputs[0]->use_count > 4) return false;
    TN_EACH_USE (use, map->outputs[0])
        if (use->node->operation.primitive != TN_MAP) return false;
    return is_cheap(&map->operation.expr);
}

static bool may_inline(const tn_node *inner, const tn_type *outer) {
    const tn_value *x = inner->outputs[0];
    if (tn_type_same_shape(&x->type, outer)) return tn_sole_reader(x) || is_worth_repeating(inner);
    // Along an axis on which it is stretched, a coordinate of the inner map is 0, not the outer
    // one's.
    const tn_expr *expr = &inner->operation.expr;
    for (int i = 0; i < expr->count; i++)
        if (expr->terms[i].op == TN_OP_INDEX &&
            x->type.dims[expr->terms[i].index] != outer->dims[expr->terms[i].index])
            return false;
    return inner->input_count <= 1 && expr->count == 1;
}

static tn_value *fuse(tn_graph *graph, const tn_node *inner, const tn_node *map) {
    tn_fusion fusion;
    tn_fusion_begin(&fusion, inner, NULL);
    tn_fusion_append(&fusion, map);
    return tn_fusion_finish(&fusion, graph, &map->outputs[0]->type);
}

static tn_value *fuse_maps(tn_rewriter *rewriter, tn_node *map) {
    tn_value *fused = NULL;
    for (size_t i = 0; i < map->input_count && !fused; i++) {
        const tn_node *inner = tn_producer(map->inputs[i], TN_MAP);
        if (inner && may_inline(inner, &map->outputs[0]->type))
            fused = fuse(rewriter->graph, inner, map);
    }
    return fused;
}

const tn_rule tn_rule_fuse_maps = {"fuse-maps", TN_MAP, fuse_maps};

static bool takes_epilogue(const tn_target *target, const tn_node *node) {
    return node && node->output_count == 1 && target->epilogues >> node->operation.primitive & 1;
}

// Of several producers it takes the last to be ready, which leaves the others free to run beside
// it.
static tn_value *fuse_epilogue(tn_rewriter *rewriter, tn_node *map) {
    const tn_node *anchor = NULL;
    for (size_t i = 0; i < map->input_count; i++) {
        const tn_value *x = map->inputs[i];
        if (takes_epilogue(rewriter->target, x->producer) && !tn_producer(x, TN_MAP) &&
            tn_sole_reader(x) && tn_type_same_shape(&x->type, &map->outputs[0]->type) &&
            (!anchor || x->producer->depth > anchor->depth))
            anchor = x->producer;
    }
    return anchor ? fuse(rewriter->graph, anchor, map) : NULL;
}

const tn_rule tn_rule_fuse_epilogue = {"fuse-epilogue", TN_MAP, fuse_epilogue};

// Whether a map that reads `x` could join the node behind it, were it moved up past what lies
// between.
static bool leads_to_fusion(const tn_target *target, const tn_value *x) {
    for (int steps = 0; steps < 4 && x->producer && tn_sole_reader(x); steps++) {
        const tn_node *node = x->producer;
        if (node->operation.primitive == TN_MAP || takes_epilogue(target, node)) return true;
        if (node->operation.primitive != TN_RESHAPE && !tn_is_permutation(node)) return false;
        x = node->inputs[0];
    }
    return false;
}

static bool may_move(const tn_node *map, const tn_value *x) {
    return map->input_count <= TN_MOST_FUSED_INPUTS && x->producer && tn_sole_reader(x) &&
           tn_type_same_shape(&x->type, &map->outputs[0]->type) &&
           !tn_expr_uses(&map->operation.expr, TN_OP_INDEX);
}

// `map` on other inputs, with the shape of `like`.
static tn_value *map_again(tn_graph *graph, const tn_node *map, tn_value *const *inputs,
                           const tn_value *like) {
    const tn_type type = tn_type_with_dtype(&like->type, map->outputs[0]->type.dtype);
    tn_fusion fusion;
    tn_fusion_begin(&fusion, map, inputs);
    return tn_fusion_finish(&fusion, graph, &type);
}

// A constant that broadcasts to a reshape's result, made to broadcast to its input; or null.
static tn_value *unreshape(tn_graph *graph, const tn_node *reshape, tn_value *x) {
    if (!x->constant) return NULL;
    const tn_dim zero = tn_dim_in(graph, 0);
    const tn_type *stretched = &reshape->outputs[0]->type;
    tn_strides from = tn_strides_dense(graph, &x->type);
    for (int axis = 0; axis < x->type.rank; axis++) {
        if (tn_dim_is(x->type.dims[axis], 1)) from.of[axis] = zero;
        else if (x->type.dims[axis] != stretched->dims[axis]) return NULL;
    }
    tn_type type = reshape->inputs[0]->type;
    tn_strides to;
    if (!tn_strides_reshape(graph, stretched, &from, &type, &to)) return NULL;
    for (int axis = 0; axis < type.rank; axis++)
        if (to.of[axis] == zero) type.dims[axis] = tn_dim_in(graph, 1);
    return tn_reshape(graph, x, type.rank, type.dims);
}

static tn_value *move_before(tn_graph *graph, const tn_node *map, const tn_node *view) {
    const bool reshapes = view->operation.primitive == TN_RESHAPE;
    tn_value *inputs[TN_MOST_FUSED_INPUTS];
    for (size_t i = 0; i < map->input_count; i++) {
        tn_value *x = map->inputs[i];
        if (x == view->outputs[0]) inputs[i] = view->inputs[0];
        else inputs[i] = reshapes ? unreshape(graph, view, x) : tn_unpermute(graph, view, x);
        if (!inputs[i]) return NULL;
    }
    tn_value *moved = map_again(graph, map, inputs, view->inputs[0]);
    const tn_type *type = &view->outputs[0]->type;
    if (!moved) return NULL;
    if (reshapes) return tn_reshape(graph, moved, type->rank, type->dims);
    return tn_view(graph, moved, &view->operation.attrs.view, NULL, type->rank, type->dims);
}

// Whether `map` already stands right behind a node that it can join.
static bool is_settled(const tn_target *target, const tn_node *map) {
    for (size_t i = 0; i < map->input_count; i++) {
        const tn_value *x = map->inputs[i];
        if (may_move(map, x) && (tn_producer(x, TN_MAP) || takes_epilogue(target, x->producer)))
            return true;
    }
    return false;
}

static tn_value *map_before_view(tn_rewriter *rewriter, tn_node *map) {
    if (is_settled(rewriter->target, map)) return NULL;
    for (size_t i = 0; i < map->input_count; i++) {
        const tn_value *x = map->inputs[i];
        if (may_move(map, x) && leads_to_fusion(rewriter->target, x))
            return move_before(rewriter->graph, map, x->producer);
    }
    return NULL;
}

const tn_rule tn_rule_map_before_view = {"map-before-view", TN_MAP, map_before_view};

enum { MOST_PARTS = 8 };

static bool may_split(const tn_target *target, const tn_node *map, const tn_node *concat) {
    const int axis = concat->operation.attrs.concat_axis;
    for (size_t i = 0; i < map->input_count; i++) {
        const tn_dim length = map->inputs[i]->type.dims[axis];
        if (!tn_dim_is(length, 1) && length != concat->outputs[0]->type.dims[axis]) return false;
    }
    for (size_t i = 0; i < concat->input_count; i++)
        if (i == MOST_PARTS || !leads_to_fusion(target, concat->inputs[i])) return false;
    return true;
}

static tn_value *split_over(tn_graph *graph, const tn_node *map, const tn_node *concat) {
    const int axis = concat->operation.attrs.concat_axis;
    tn_value *parts[MOST_PARTS];
    tn_dim start = tn_dim_in(graph, 0);
    for (size_t p = 0; p < concat->input_count; p++) {
        tn_value *part = concat->inputs[p];
        const tn_dim length = part->type.dims[axis];
        tn_value *inputs[TN_MOST_FUSED_INPUTS];
        for (size_t i = 0; i < map->input_count; i++) {
            tn_value *x = map->inputs[i];
            if (x == concat->outputs[0]) x = part;
            else if (!tn_dim_is(x->type.dims[axis], 1))
                x = tn_slice(graph, x, axis, start, length, 1);
            inputs[i] = x;
        }
        parts[p] = map_again(graph, map, inputs, part);
        if (!parts[p]) return NULL;
        start = tn_dim_add(start, length);
    }
    return tn_concat(graph, parts, concat->input_count, axis);
}

static tn_value *map_before_concat(tn_rewriter *rewriter, tn_node *map) {
    for (size_t i = 0; i < map->input_count; i++) {
        const tn_node *concat = tn_producer(map->inputs[i], TN_CONCAT);
        if (concat && may_move(map, map->inputs[i]) && may_split(rewriter->target, map, concat))
            return split_over(rewriter->graph, map, concat);
    }
    return NULL;
}

const tn_rule tn_rule_map_before_concat = {"map-before-concat", TN_MAP, map_before_concat};
