// Scaled dot-product attention, with a mask and with heads that share keys.
#include <math.h>

#include "base/checked.h"
#include "ir/primitives/operands.h"
#include "ir/primitives/primitives.h"
#include "ir/primitives/reference.h"

static void require_matching(tn_graph *graph, const tn_dim *q, const tn_dim *k, const tn_dim *v) {
    tn_require_equal(graph, q[0], k[0], "the queries and the keys differ in their batch");
    tn_require_equal(graph, q[3], k[3], "the queries and the keys differ in their head size");
    for (int axis = 0; axis < 3; axis++)
        tn_require_equal(graph, k[axis], v[axis], "the keys and the values differ in shape");
    tn_require(graph, tn_dim_equal(tn_dim_mul(tn_dim_div(q[1], k[1]), k[1]), q[1]),
               "the query heads are not a multiple of the key heads", q[1], k[1]);
}

tn_value *tn_attention(tn_graph *graph, tn_value *q, tn_value *k, tn_value *v, tn_value *mask,
                       const tn_attention_attrs *attrs, tn_dim causal_offset) {
    if (q->type.rank != 4 || k->type.rank != 4 || v->type.rank != 4)
        return tn_reject(graph, TN_INVALID_MODEL, "queries, keys and values must have rank 4");
    tn_value *inputs[] = {q, k, v, mask};
    const size_t input_count = mask ? 4 : 3;
    for (size_t i = 0; i < input_count; i++) tn_expect_floating(graph, inputs[i]);
    require_matching(graph, q->type.dims, k->type.dims, v->type.dims);

    tn_type type = q->type;
    type.dims[3] = k->type.dims[2];
    if (mask) inputs[3] = tn_broadcasting_operand(graph, mask, &type);
    type.dims[3] = v->type.dims[3];
    if (!causal_offset) causal_offset = tn_dim_in(graph, 0);
    tn_node_spec spec = {.operation.primitive = TN_ATTENTION,
                         .inputs = inputs,
                         .input_count = input_count,
                         .params = &causal_offset,
                         .param_count = 1,
                         .types = &type,
                         .output_count = 1};
    spec.operation.attrs.attention = *attrs;
    return tn_graph_emit_one(graph, &spec);
}

typedef struct attention {
    const tn_call *call;
    tn_tensor q, k, v;  // widened; v is (B, G, E, S)
    tn_scalar *weights; // of one query: one for each key
} attention;

// Fills the weights of the keys that the query at `index` sees, and returns their count.
static int64_t weigh_keys(const attention *state, const int64_t *index, const tn_scalar *keys) {
    const tn_call *call = state->call;
    const tn_attention_attrs *attrs = &call->operation->attrs.attention;
    const tn_scalar *query = tn_lane(&state->q, tn_axis_bit(3), index).data;
    const int64_t depth = state->q.dims[3];
    int64_t seen = state->k.dims[2];
    if (attrs->causal) seen = TN_MIN(seen, index[2] + call->params[0].i + 1);

    double greatest = -INFINITY, sum = 0;
    for (int64_t key = 0; key < seen; key++) {
        double score = tn_add_products((tn_scalar){0}, query, keys + key * depth, depth, true).f;
        score *= attrs->scale;
        if (call->operation->own_inputs == 4)
            score +=
                tn_tensor_get(&call->inputs[3], (int64_t[]){index[0], index[1], index[2], key}).f;
        state->weights[key].f = score;
        if (score > greatest || isnan(score)) greatest = score;
    }
    if (greatest == -INFINITY) return 0;
    for (int64_t key = 0; key < seen; key++) {
        state->weights[key].f = exp(state->weights[key].f - greatest);
        sum += state->weights[key].f;
    }
    for (int64_t key = 0; key < seen; key++) state->weights[key].f /= sum;
    return seen;
}

static void attend(const attention *state, const tn_tensor *y) {
    const uint32_t matrix = tn_axis_bit(2) | tn_axis_bit(3);
    TN_EACH_INDEX (index, 3, y->dims) {
        const int64_t group[4] = {index[0], index[1] / (y->dims[1] / state->k.dims[1])};
        const int64_t seen = weigh_keys(state, index, tn_lane(&state->k, matrix, group).data);
        const tn_scalar *values = tn_lane(&state->v, matrix, group).data;
        for (; index[3] < y->dims[3]; index[3]++, values += state->v.dims[3])
            tn_tensor_set(y, index,
                          tn_add_products((tn_scalar){0}, state->weights, values, seen, true));
        index[3] = 0;
    }
}

static tn_status attention_reference(const tn_call *call) {
    attention state = {.call = call};
    state.weights = tn_zalloc_array((size_t)call->inputs[1].dims[2], sizeof *state.weights);
    if (!state.weights) return tn_out_of_memory("attention's weights");
    tn_status status = tn_widen_factor(&call->inputs[0], NULL, 3, &state.q);
    if (status == TN_OK) status = tn_widen_factor(&call->inputs[1], NULL, 3, &state.k);
    if (status == TN_OK) status = tn_widen_factor(&call->inputs[2], NULL, 2, &state.v);
    if (status == TN_OK) attend(&state, &call->outputs[0]);
    tn_free(state.q.data);
    tn_free(state.k.data);
    tn_free(state.v.data);
    tn_free(state.weights);
    return status;
}

const tn_primitive tn_primitive_attention = {.name = "attention", .reference = attention_reference};
