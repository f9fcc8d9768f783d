// Places are settled in two walks. Backwards, outputs and concats hand their places to the nodes
// that compute their contents. Forwards, all other values get memory of their own, or are derived.
#include "rewrite/layout.h"

#include "base/checked.h"
#include "rewrite/layout_advice.h"
#include "rewrite/rule.h"

typedef struct placer {
    tn_graph *graph;
    const tn_target *target;
} placer;

// A place whose strides can be handed around as one value.
typedef struct spot {
    tn_storage *storage;
    tn_dim offset;
    tn_strides strides;
} spot;

static spot new_spot(tn_graph *graph, tn_storage_kind kind, size_t index, const tn_type *type,
                     tn_strides strides) {
    const tn_storage storage = {kind, index, type->dtype, .count = tn_type_count(graph, type)};
    return (spot){tn_graph_copy(graph, &storage, 1, sizeof storage), tn_dim_in(graph, 0), strides};
}

static spot edge_spot(tn_graph *graph, tn_storage_kind kind, size_t index, const tn_type *type,
                      const tn_edge_form *forms) {
    const bool channels_last = forms && forms[index].channels_last;
    return new_spot(graph, kind, index, type,
                    tn_demanded_strides(graph, channels_last ? TN_CHANNELS_LAST : TN_DENSE, type));
}

static void put(tn_graph *graph, tn_value *value, const spot *at) {
    if (tn_graph_failed(graph)) return;
    value->place = (tn_place){.storage = at->storage, .offset = at->offset};
    for (int axis = 0; axis < value->type.rank; axis++)
        value->place.strides[axis] = at->strides.of[axis];
}

static void put_in_scratch(tn_graph *graph, tn_value *value, tn_strides strides) {
    const spot own = new_spot(graph, TN_STORAGE_SCRATCH, 0, &value->type, strides);
    put(graph, value, &own);
}

// ---- Backwards ----

// Whether `at` can be worked out by the time that `value` is computed.
static bool is_known_in_time(const tn_value *value, const spot *at) {
    uint32_t needed = TN_MAX(at->storage->count->symbols_used, at->offset->symbols_used);
    for (int axis = 0; axis < value->type.rank; axis++)
        needed = TN_MAX(needed, at->strides.of[axis]->symbols_used);
    return needed <= ((const tn_advice *)value->mark)->symbols_bound;
}

// Whether readers that want one axis contiguous would still find it so.
static bool suits_readers(const tn_value *value, const spot *at) {
    const tn_advice *advice = value->mark;
    for (int axis = 0; advice->has_wish && axis < value->type.rank; axis++)
        if (value->type.dims[axis]->high > 1 && tn_dim_is(advice->wish.of[axis], 1) &&
            !tn_dim_is(at->strides.of[axis], 1))
            return false;
    return true;
}

static bool may_compute_into(const placer *self, const tn_value *value, const spot *at) {
    const tn_node *node = value->producer;
    return node && !tn_is_alias(node) && !tn_is_boundary(node) && !value->place.storage &&
           value->type.dtype == at->storage->dtype && is_known_in_time(value, at) &&
           suits_readers(value, at) &&
           tn_meets_demand(tn_output_demand(self->target, node), &value->type, &at->strides);
}

// Sees to it that an input of `node` lies at `at`: by having it computed there, through any views
// that can be undone, or else by a copy. That is made as early as it can be without other readers
// seeing it, where it may also serve a reshape that would need one.
static void deliver(const placer *self, tn_node *node, size_t input, spot at) {
    tn_value *value = node->inputs[input];
    spot source = at;
    for (bool is_private = true; value->producer && tn_is_alias(value->producer);) {
        tn_node *alias = value->producer;
        is_private = is_private && value->use_count == 1 && is_known_in_time(value, &source) &&
                     value->type.dtype == at.storage->dtype;
        if (!tn_strides_backward(self->graph, alias, &source.strides, &source.strides)) break;
        if (is_private) {
            node = alias;
            input = 0;
            at = source;
        }
        value = alias->inputs[0];
    }
    if (may_compute_into(self, value, &source)) put(self->graph, value, &source);
    else put(self->graph, tn_copy_input(self->graph, node, input, at.storage->dtype), &at);
}

static void deliver_parts(const placer *self, tn_node *concat) {
    tn_value *whole = concat->outputs[0];
    if (!whole->place.storage)
        put_in_scratch(self->graph, whole, ((const tn_advice *)whole->mark)->strides);
    const int axis = concat->operation.attrs.concat_axis;
    spot at = {whole->place.storage, whole->place.offset, tn_strides_of(whole)};
    for (size_t i = 0; i < concat->input_count && !tn_graph_failed(self->graph); i++) {
        const tn_dim length = concat->inputs[i]->type.dims[axis];
        deliver(self, concat, i, at);
        at.offset = tn_dim_add(at.offset, tn_dim_mul(length, at.strides.of[axis]));
    }
}

// ---- Forwards ----

static spot spot_of_constant(tn_graph *graph, const tn_value *value) {
    const tn_tensor stored = tn_tensor_compact(value->constant);
    const tn_type type = tn_type_static(graph, stored.dtype, stored.rank, stored.dims);
    spot at = new_spot(graph, TN_STORAGE_CONSTANT, 0, &type, tn_strides_dense(graph, &type));
    for (int axis = 0; axis < type.rank; axis++)
        if (stored.dims[axis] == 1) at.strides.of[axis] = tn_dim_in(graph, 0);
    void *data = NULL;
    const tn_value *dense = tn_tensor_is_dense(&stored) ? tn_constant(graph, &stored)
                                                        : tn_new_constant(graph, &type, &data);
    if (data) tn_tensor_copy(dense->constant, &stored);
    if (at.storage) at.storage->constant = dense->constant;
    return at;
}

static spot spot_of(tn_graph *graph, const tn_value *value) {
    if (value->constant) return spot_of_constant(graph, value);
    return (spot){value->place.storage, value->place.offset, tn_strides_of(value)};
}

static tn_value *copy_to_scratch(tn_graph *graph, tn_node *node, size_t input, tn_strides strides) {
    tn_value *copy = tn_copy_input(graph, node, input, node->inputs[input]->type.dtype);
    put_in_scratch(graph, copy, strides);
    return copy;
}

static void place_alias(tn_graph *graph, tn_node *node) {
    tn_value *y = node->outputs[0];
    spot at = spot_of(graph, node->inputs[0]);
    for (size_t axis = 0; axis < node->param_count; axis++)
        at.offset = tn_dim_add(at.offset, tn_dim_mul(node->params[axis], at.strides.of[axis]));
    if (!tn_strides_forward(graph, node, &at.strides, &at.strides)) {
        const tn_advice *advice = y->mark;
        tn_strides result = advice->wish;
        tn_strides source;
        if (!advice->has_wish || !tn_strides_backward(graph, node, &result, &source)) {
            result = tn_strides_dense(graph, &y->type);
            source = tn_strides_dense(graph, &node->inputs[0]->type);
        }
        at = spot_of(graph, copy_to_scratch(graph, node, 0, source));
        at.strides = result;
    }
    put(graph, y, &at);
}

// A copy of `x` made earlier, for another reader, that meets the demand; or null.
static tn_value *earlier_copy(const tn_value *x, tn_demand demand) {
    tn_value *copy = x->mark ? ((const tn_advice *)x->mark)->copy : NULL;
    if (!copy) return NULL;
    const tn_strides strides = tn_strides_of(copy);
    return tn_meets_demand(demand, &copy->type, &strides) ? copy : NULL;
}

static void meet_demand(const placer *self, tn_node *node, size_t input) {
    const tn_value *x = node->inputs[input];
    const tn_demand demand = tn_input_demand(self->target, node, input);
    const tn_strides strides = tn_strides_of(x);
    if (x->constant || tn_meets_demand(demand, &x->type, &strides)) return;
    tn_value *copy = earlier_copy(x, demand);
    if (copy) tn_node_set_input(node, input, copy);
    else
        copy = copy_to_scratch(self->graph, node, input,
                               tn_demanded_strides(self->graph, demand, &x->type));
    if (x->mark) ((tn_advice *)x->mark)->copy = copy;
}

static void place_node(const placer *self, tn_node *node) {
    if (tn_is_alias(node)) {
        place_alias(self->graph, node);
        return;
    }
    for (size_t i = 0; i < node->input_count && !tn_graph_failed(self->graph); i++)
        meet_demand(self, node, i);
    for (size_t i = 0; i < node->output_count; i++) {
        tn_value *y = node->outputs[i];
        if (!y->place.storage)
            put_in_scratch(self->graph, y, ((const tn_advice *)y->mark)->strides);
    }
}

void tn_choose_layout(tn_graph *graph, const tn_rewrite_options *options) {
    const placer self = {graph, &options->target};
    for (size_t i = 0; i < graph->input_count; i++) {
        tn_value *input = graph->inputs[i];
        const spot at = edge_spot(graph, TN_STORAGE_INPUT, i, &input->type, options->inputs);
        put(graph, input, &at);
    }
    tn_advise_layout(graph, self.target);

    tn_node *exit = graph->exit;
    for (size_t i = 0; i < exit->input_count; i++) {
        const spot at =
            edge_spot(graph, TN_STORAGE_OUTPUT, i, &exit->inputs[i]->type, options->outputs);
        if (!tn_graph_failed(graph)) deliver(&self, exit, i, at);
    }
    for (tn_node *node = exit; node && !tn_graph_failed(graph); node = node->previous)
        if (node->operation.primitive == TN_CONCAT) deliver_parts(&self, node);

    for (tn_node *node = graph->first; node != exit && !tn_graph_failed(graph); node = node->next)
        place_node(&self, node);
}
