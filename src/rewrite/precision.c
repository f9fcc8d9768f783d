#include "rewrite/precision.h"

#include <math.h>

#include "rewrite/choices.h"
#include "rewrite/demands.h"
#include "rewrite/rule.h"

// What a value's readers want of it; kept in its mark.
typedef struct wants {
    tn_dtype declared; // its type in the model
    tn_dtype at_edge;  // the type in which it, or a view or concat of it, leaves the graph; or 0
    bool is_factor;    // it, or a view or concat of it, is a factor of a product
    bool feeds_a_product;
    bool is_computed_on; // something other than the edge reads it
    bool stays_wide;     // a reader, or its own size, holds it to FLOAT32
} wants;

typedef struct chooser {
    tn_graph *graph;
    const tn_rewrite_options *options;
} chooser;

static bool is_float32_like(const tn_value *value) {
    return tn_dtype_computed_as(value->type.dtype) == TN_FLOAT32;
}

static void attach_wants(tn_graph *graph, tn_value *const *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        values[i]->mark =
            tn_graph_copy(graph, &(wants){.declared = values[i]->type.dtype}, 1, sizeof(wants));
}

static tn_dtype declared_type(const tn_value *value) {
    return value->constant ? value->type.dtype : ((const wants *)value->mark)->declared;
}

static tn_dtype in_form(const tn_edge_form *forms, size_t i, tn_dtype declared) {
    const bool applies = forms && forms[i].dtype && tn_dtype_computed_as(declared) == TN_FLOAT32;
    return applies ? forms[i].dtype : declared;
}

// The type in which a boundary node must be handed an input.
static tn_dtype edge_type(const chooser *self, const tn_node *node, size_t input) {
    const bool is_exit = node == self->graph->exit;
    return in_form(is_exit ? self->options->outputs : NULL, input,
                   declared_type(node->inputs[input]));
}

// The type that a node narrows FLOAT32 to; 0 for none.
static tn_dtype precision_of(const chooser *self, const tn_node *node) {
    const tn_dtype ruled = tn_ruled_dtype(self->options, node);
    return tn_dtype_is_half(ruled) ? ruled : self->options->precision;
}

// Whether calibration shows that FP16 may not hold `x`. Other data may go further than the samples
// did, so half of the range is kept spare.
static bool may_overflow(const chooser *self, const tn_node *node, const tn_value *x) {
    const double most = 65504.0 / 2;
    if (!self->options->ranges || !self->options->target.stores_halves || !is_float32_like(x) ||
        precision_of(self, node) != TN_FLOAT16)
        return false;
    if (x->constant) {
        const tn_tensor stored = tn_tensor_compact(x->constant);
        TN_EACH_INDEX (index, stored.rank, stored.dims)
            if (fabs(tn_tensor_get(&stored, index).f) > most) return true;
    }
    const tn_tensor_range *range = tn_range_of(self->options, x);
    return range && (double)range->peak > most;
}

// A node is wide if it reads and writes FLOAT32 whatever the precision; its mark is then set.
static void decide_width(const chooser *self, tn_node *node) {
    bool overflows = false;
    for (size_t i = 0; i < tn_factor_count(node); i++)
        overflows = overflows || may_overflow(self, node, node->inputs[i]);
    if (overflows)
        tn_logf(self->options->log, TN_SEVERITY_WARNING,
                "'%s' is kept in FP32: what it reads is too large for FP16", tn_node_name(node));
    node->mark = overflows || tn_ruled_dtype(self->options, node) == TN_FLOAT32 ? node : NULL;
    const tn_dtype rounded = self->options->target.rounded_factors;
    node->may_round_factors = rounded && !node->mark && precision_of(self, node) == rounded;
    for (size_t i = 0; i < node->output_count; i++)
        ((wants *)node->outputs[i]->mark)->stays_wide |= may_overflow(self, node, node->outputs[i]);
}

// Whether an expression may make an index of a floating operand. 16 bits would move it.
static bool makes_an_index(const tn_expr *expr) {
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        if (term->op == TN_OP_CAST && (term->dtype == TN_INT32 || term->dtype == TN_INT64) &&
            expr->terms[term->operands[0]].dtype == TN_FLOAT32)
            return true;
    }
    return false;
}

static void pass_wants_up(const chooser *self, const tn_node *node, size_t input) {
    wants *x = node->inputs[input]->mark;
    const tn_edge_form *forms = node == self->graph->exit ? self->options->outputs : NULL;
    if (forms && forms[input].only_observed) return;
    if (tn_is_boundary(node)) {
        const tn_dtype edge = edge_type(self, node, input);
        x->at_edge = x->at_edge && x->at_edge != edge ? TN_FLOAT32 : edge;
        return;
    }
    const wants *y = node->outputs[0]->mark;
    const bool is_factor = input < tn_factor_count(node);
    if (node->mark) {
        x->stays_wide = x->is_computed_on = true;
        return;
    }
    const bool is_rounded_for_one =
        self->graph->module->is_calibrated && tn_dtype_is_byte(node->outputs[0]->type.dtype);
    x->feeds_a_product |= is_factor || is_rounded_for_one ||
                          (y->feeds_a_product && is_float32_like(node->outputs[0]));
    if (tn_is_alias(node) || node->operation.primitive == TN_CONCAT) {
        x->is_factor |= y->is_factor;
        x->stays_wide |= y->stays_wide;
        x->is_computed_on |= y->is_computed_on;
        if (!x->at_edge) x->at_edge = y->at_edge;
    } else {
        x->is_factor |= is_factor;
        x->stays_wide |= !is_factor && makes_an_index(&node->operation.expr);
        x->is_computed_on = true;
    }
}

// Whether a term casts integers that calibration brought in, and that its scale takes back to what
// they stand for.
static bool dequantises(const chooser *self, const tn_expr *expr, const tn_term *term) {
    const tn_term *from = &expr->terms[term->operands[0]];
    return self->graph->module->is_calibrated && term->op == TN_OP_CAST &&
           (from->op == TN_OP_RESULT || tn_dtype_is_byte(from->dtype));
}

// Whether an expression's result stays about as large as its operands.
static bool is_tame(const chooser *self, const tn_expr *expr) {
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        const bool by_constant = expr->terms[term->operands[1]].op == TN_OP_CONSTANT;
        if (dequantises(self, expr, term)) continue;
        if (term->op == TN_OP_EXP || term->op == TN_OP_POW || term->op == TN_OP_SINH ||
            term->op == TN_OP_COSH || term->op == TN_OP_TAN || term->op == TN_OP_CAST ||
            term->op == TN_OP_PARAM || (term->op == TN_OP_DIV && !by_constant) ||
            (term->op == TN_OP_MUL && term->operands[0] == term->operands[1]))
            return false;
        if (term->op == TN_OP_CONSTANT && term->dtype == TN_FLOAT32 && fabs(term->constant.f) > 1e3)
            return false;
    }
    return true;
}

static bool gives_an_activation(const chooser *self, const tn_node *node) {
    const tn_operation *operation = &node->operation;
    if (!is_tame(self, &operation->expr)) return false;
    if (tn_factor_count(node) || operation->primitive == TN_NORMALISE) return true;
    if (operation->primitive == TN_SCAN ||
        (operation->primitive == TN_POOL && operation->attrs.pool.kind == TN_POOL_SUM) ||
        (operation->primitive == TN_REDUCE &&
         operation->attrs.reduce.combine <= TN_COMBINE_PRODUCT))
        return false;
    for (size_t i = 0; i < node->input_count; i++)
        if (tn_dtype_is_half(node->inputs[i]->type.dtype)) return true;
    return false;
}

// The type for activations and factors that the model declares as `declared`.
static tn_dtype narrow_type(const chooser *self, const tn_node *node, tn_dtype declared) {
    if (!self->options->target.stores_halves || node->mark) return TN_FLOAT32;
    const tn_dtype precision = precision_of(self, node);
    return precision && declared == TN_FLOAT32 ? precision : declared;
}

static tn_dtype choose(const chooser *self, const tn_node *node, const tn_value *value) {
    const wants *y = value->mark;
    if (tn_is_boundary(node)) return y->declared;
    if (tn_is_alias(node)) return node->inputs[0]->type.dtype;
    const bool only_moves =
        node->operation.primitive == TN_CONCAT ||
        (node->operation.primitive == TN_MAP && tn_expr_is_copy(&node->operation.expr));
    if (y->at_edge && !y->is_computed_on && (self->options->target.stores_halves || only_moves))
        return y->at_edge;
    if (y->at_edge == TN_FLOAT32 || y->stays_wide) return TN_FLOAT32;
    const bool narrows = y->is_factor || (y->feeds_a_product && gives_an_activation(self, node));
    return narrows ? narrow_type(self, node, y->declared) : TN_FLOAT32;
}

static void convert_input(const chooser *self, tn_node *node, size_t input, tn_dtype dtype) {
    tn_graph *graph = self->graph;
    tn_value *x = node->inputs[input];
    if (x->type.dtype == dtype || !is_float32_like(x)) return;
    if (x->constant) {
        const tn_tensor stored = tn_tensor_compact(x->constant);
        const tn_type type = tn_type_static(graph, dtype, stored.rank, stored.dims);
        void *data = NULL;
        tn_value *converted = tn_new_constant(graph, &type, &data);
        if (data) tn_tensor_copy(converted->constant, &stored);
        converted = tn_expand(graph, converted, x->type.rank, x->type.dims);
        if (!tn_graph_failed(graph)) tn_node_set_input(node, input, converted);
        return;
    }
    tn_value *copy = tn_copy_input(graph, node, input, dtype);
    if (!tn_graph_failed(graph)) copy->mark = x->mark;
}

static void convert_factors(const chooser *self, tn_node *node) {
    if (tn_is_stem(&self->options->target, node)) return;
    tn_dtype dtype = TN_DTYPE_NONE;
    for (size_t i = 0; i < tn_factor_count(node); i++) {
        if (node->inputs[i]->constant) continue;
        const tn_dtype own = narrow_type(self, node, declared_type(node->inputs[i]));
        dtype = dtype && dtype != own ? TN_FLOAT32 : own;
    }
    for (size_t i = 0; i < tn_factor_count(node); i++)
        if (!node->inputs[i]->constant) convert_input(self, node, i, dtype);
}

static void convert_inputs(const chooser *self, tn_node *node) {
    convert_factors(self, node);
    const bool takes_halves = self->options->target.stores_halves || tn_is_alias(node) ||
                              node->operation.primitive == TN_CONCAT ||
                              (node->operation.primitive == TN_MAP && node->input_count == 1 &&
                               !node->inputs[0]->constant);
    for (size_t i = tn_factor_count(node); i < node->input_count; i++) {
        if (tn_is_boundary(node)) convert_input(self, node, i, edge_type(self, node, i));
        else if (!takes_halves) convert_input(self, node, i, TN_FLOAT32);
    }
}

void tn_choose_precision(tn_graph *graph, const tn_rewrite_options *options) {
    const chooser self = {graph, options};
    attach_wants(graph, graph->inputs, graph->input_count);
    TN_EACH_NODE (node, graph) attach_wants(graph, node->outputs, node->output_count);
    if (tn_graph_failed(graph)) return;
    TN_EACH_NODE (node, graph) decide_width(&self, node);
    for (const tn_node *node = graph->exit; node; node = node->previous)
        for (size_t i = 0; i < node->input_count; i++)
            if (!node->inputs[i]->constant && is_float32_like(node->inputs[i]))
                pass_wants_up(&self, node, i);

    for (size_t i = 0; i < graph->input_count; i++)
        graph->inputs[i]->type.dtype = in_form(options->inputs, i, graph->inputs[i]->type.dtype);
    for (tn_node *node = graph->first; node && !tn_graph_failed(graph); node = node->next) {
        convert_inputs(&self, node);
        for (size_t i = 0; i < node->output_count; i++)
            if (is_float32_like(node->outputs[i]))
                node->outputs[i]->type.dtype = choose(&self, node, node->outputs[i]);
    }
}
