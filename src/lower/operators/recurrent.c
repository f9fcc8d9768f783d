// RNN, GRU and LSTM. The products with the input are taken for all time steps at once; each step
// then needs only those with the hidden state.
#include <math.h>

#include "lower/arithmetic.h"
#include "lower/layers.h"
#include "lower/repeat.h"

enum { X, W, R, BIAS, LENGTHS, INITIAL_HIDDEN, INITIAL_CELL, PEEPHOLE_WEIGHTS }; // the inputs
enum { FORWARD, REVERSE, BIDIRECTIONAL };
enum { RNN, GRU, LSTM };

// What a step sees, for G gates of H units.
enum {
    HIDDEN,     // (B, H)
    CELL,       // LSTM: (B, H)
    PROJECTED,  // (T, B, G * H), with the biases
    RECURRENCE, // (H, G * H)
    LIVE,       // (T, B, 1): whether a sequence has not yet ended; null if none ends early
    EXTRA, // LSTM: the peepholes (3 * H); GRU: the bias that the reset gate scales (H); or null
};

typedef struct cell {
    const struct cell_kind *kind;
    tn_dim units;
    tn_activation activations[3];
    float clip;
    bool resets_late, couples_gates;
} cell;

typedef struct cell_kind {
    // Replaces the states in `values`, given one time step of PROJECTED.
    void (*advance)(tn_graph *graph, const cell *c, tn_value *projected, tn_value **values);
    int gate_count;
    size_t state_count, activation_count;
    const char *activations[3];
} cell_kind;

// ---- One step ----

static tn_value *gate(tn_graph *graph, const cell *c, tn_value *all, int number) {
    return tn_part(graph, all, all->type.rank - 1, number, c->units);
}

static tn_value *activate(tn_graph *graph, const cell *c, int activation, tn_value *x) {
    if (c->clip < INFINITY) x = tn_clamp(graph, x, -c->clip, c->clip);
    return tn_activate(graph, x, &c->activations[activation]);
}

static tn_value *add_product(tn_graph *graph, tn_value *sum, tn_value *a, tn_value *b) {
    return tn_add(graph, tn_matmul(graph, a, b, NULL), sum);
}

static tn_value *one_minus(tn_graph *graph, tn_value *x) {
    return tn_sub(graph, tn_number(graph, x->type.dtype, 1), x);
}

static void advance_rnn(tn_graph *graph, const cell *c, tn_value *projected, tn_value **values) {
    values[HIDDEN] =
        activate(graph, c, 0, add_product(graph, projected, values[HIDDEN], values[RECURRENCE]));
}

static void advance_gru(tn_graph *graph, const cell *c, tn_value *projected, tn_value **values) {
    enum { UPDATE, RESET, CANDIDATE };
    const tn_dim both = tn_dim_times(c->units, 2);
    tn_value *hidden = values[HIDDEN], *weights = tn_part(graph, values[RECURRENCE], 1, 0, both);
    tn_value *gates = activate(
        graph, c, 0, add_product(graph, tn_part(graph, projected, 1, 0, both), hidden, weights));
    tn_value *update = gate(graph, c, gates, UPDATE), *reset = gate(graph, c, gates, RESET);

    weights = gate(graph, c, values[RECURRENCE], CANDIDATE);
    tn_value *recalled =
        tn_matmul(graph, c->resets_late ? hidden : tn_mul(graph, reset, hidden), weights, NULL);
    if (values[EXTRA]) recalled = tn_add(graph, recalled, values[EXTRA]);
    if (c->resets_late) recalled = tn_mul(graph, reset, recalled);
    tn_value *candidate =
        activate(graph, c, 1, tn_add(graph, recalled, gate(graph, c, projected, CANDIDATE)));
    tn_value *kept = tn_mul(graph, update, hidden);
    values[HIDDEN] = tn_add(graph, tn_mul(graph, one_minus(graph, update), candidate), kept);
}

static tn_value *lstm_gate(tn_graph *graph, const cell *c, tn_value *sums, int number,
                           tn_value *const *values) {
    tn_value *sum = gate(graph, c, sums, number);
    if (values[EXTRA])
        sum =
            tn_add(graph, sum, tn_mul(graph, gate(graph, c, values[EXTRA], number), values[CELL]));
    return activate(graph, c, 0, sum);
}

static void advance_lstm(tn_graph *graph, const cell *c, tn_value *projected, tn_value **values) {
    enum { INPUT, OUTPUT, FORGET, CANDIDATE };
    tn_value *sums = add_product(graph, projected, values[HIDDEN], values[RECURRENCE]);
    tn_value *input = lstm_gate(graph, c, sums, INPUT, values);
    tn_value *forget =
        c->couples_gates ? one_minus(graph, input) : lstm_gate(graph, c, sums, FORGET, values);
    tn_value *added = tn_mul(graph, input, activate(graph, c, 1, gate(graph, c, sums, CANDIDATE)));
    values[CELL] = tn_add(graph, tn_mul(graph, forget, values[CELL]), added);
    tn_value *output = lstm_gate(graph, c, sums, OUTPUT, values); // peeps at the new cell
    values[HIDDEN] = tn_mul(graph, output, tn_activate(graph, values[CELL], &c->activations[2]));
}

static const cell_kind kinds[] = {
    [RNN] = {advance_rnn, 1, 1, 1, {"Tanh"}},
    [GRU] = {advance_gru, 3, 1, 2, {"Sigmoid", "Tanh"}},
    [LSTM] = {advance_lstm, 4, 2, 3, {"Sigmoid", "Tanh", "Tanh"}},
};

// Past the end of its sequence, a state stands still and the output is zero.
static tn_value *take_step(tn_graph *graph, const void *state, tn_value *number,
                           tn_value **values) {
    const cell *c = state;
    tn_value *const before[] = {values[HIDDEN], values[CELL]};
    c->kind->advance(graph, c, tn_take(graph, values[PROJECTED], 0, number), values);
    if (!values[LIVE]) return values[HIDDEN];
    tn_value *live = tn_take(graph, values[LIVE], 0, number);
    for (size_t i = 0; i < c->kind->state_count; i++)
        values[i] = tn_select(graph, live, values[i], before[i]);
    return tn_keep_where(graph, live, values[HIDDEN], 0);
}

// ---- One direction ----

// The part of an input that is for one direction, which must have `rank` axes of `dims`. Null if
// the input is absent.
static tn_value *share_of(tn_lowering *op, size_t input, int axis, int direction, int rank,
                          const tn_dim *dims) {
    if (!op->inputs[input] || !tn_expect_rank(op, input, rank + 1, rank + 1))
        return op->inputs[input];
    tn_value *share = tn_pick(op->graph, op->inputs[input], axis, direction);
    for (int i = 0; i < share->type.rank; i++)
        tn_require_equal(op->graph, share->type.dims[i], dims[i],
                         "an input does not fit the hidden size or X");
    return tn_reshape(op->graph, share, rank, dims);
}

// Fills PROJECTED, RECURRENCE and a GRU's EXTRA. x is (T, B, I).
static void apply_weights(tn_lowering *op, const cell *c, tn_value *x, int direction,
                          tn_value **values) {
    tn_graph *graph = op->graph;
    const tn_dim width = tn_dim_times(c->units, c->kind->gate_count);
    tn_value *w = share_of(op, W, 0, direction, 2, (tn_dim[]){width, x->type.dims[2]});
    tn_value *r = share_of(op, R, 0, direction, 2, (tn_dim[]){width, c->units});
    tn_value *biases = share_of(op, BIAS, 0, direction, 1, (tn_dim[]){tn_dim_times(width, 2)});
    if (tn_stopped(op)) return;
    values[RECURRENCE] = tn_swap_axes(graph, r, 0, 1);
    values[PROJECTED] = tn_matmul(graph, x, tn_swap_axes(graph, w, 0, 1), NULL);
    if (!biases) return;

    tn_value *recurrent = tn_part(graph, biases, 0, 1, width);
    if (c->resets_late) {
        values[EXTRA] = gate(graph, c, recurrent, 2);
        tn_value *first_two = tn_from_dim(graph, tn_dim_times(c->units, 2));
        recurrent = tn_keep_where(graph, tn_less(graph, tn_iota(graph, width, 0, 1), first_two),
                                  recurrent, 0);
    }
    values[PROJECTED] = tn_add(graph, values[PROJECTED],
                               tn_add(graph, tn_part(graph, biases, 0, 0, width), recurrent));
}

// Fills `results` with Y (T, B, H) and the last states.
static void run_direction(tn_lowering *op, const cell *c, tn_value *x, int direction,
                          bool backwards, tn_value **results) {
    tn_graph *graph = op->graph;
    const tn_dim steps = x->type.dims[0];
    const tn_type state = {x->type.dtype, 2, {x->type.dims[1], c->units}};
    const int direction_axis = tn_attribute_int(op, "layout", 0) != 0;
    tn_repetition repetition = {take_step, c, .carried_count = c->kind->state_count};
    tn_value **values = repetition.values;
    for (size_t i = 0; i < c->kind->state_count; i++) {
        values[i] = share_of(op, INITIAL_HIDDEN + i, direction_axis, direction, 2, state.dims);
        if (!values[i]) values[i] = tn_filled(graph, &state, 0);
    }
    if (op->variant == LSTM)
        values[EXTRA] =
            share_of(op, PEEPHOLE_WEIGHTS, 0, direction, 1, (tn_dim[]){tn_dim_times(c->units, 3)});
    apply_weights(op, c, x, direction, values);
    if (op->inputs[LENGTHS]) {
        tn_value *lengths =
            tn_reshape(graph, tn_cast(graph, op->inputs[LENGTHS], TN_INT64), 1, state.dims);
        lengths = tn_along_axis(graph, lengths, 1, 3);
        values[LIVE] = tn_less(graph, tn_iota(graph, steps, 0, 3), lengths);
    }
    if (tn_stopped(op)) return;
    if (backwards) {
        values[PROJECTED] = tn_reverse(graph, values[PROJECTED]);
        if (values[LIVE]) values[LIVE] = tn_reverse(graph, values[LIVE]);
    }
    tn_value *y = tn_repeat(graph, steps, &repetition);
    results[0] = backwards ? tn_reverse(graph, y) : y;
    for (size_t i = 0; i < c->kind->state_count; i++) results[1 + i] = values[i];
}

// ---- The operators ----

static float next_parameter(const tn_onnx_attribute *list, size_t *used, float fallback) {
    return list && *used < list->floats.count ? list->floats.items[(*used)++] : fallback;
}

// Each activation takes as many alphas and betas from their lists as it has parameters.
static void read_activations(tn_lowering *op, cell *cells, int direction_count) {
    const tn_onnx_attribute *names = tn_attribute(op, "activations", TN_ATTRIBUTE_STRINGS);
    const tn_onnx_attribute *alphas = tn_attribute(op, "activation_alpha", TN_ATTRIBUTE_FLOATS);
    const tn_onnx_attribute *betas = tn_attribute(op, "activation_beta", TN_ATTRIBUTE_FLOATS);
    const cell_kind *kind = &kinds[op->variant];
    const size_t count = kind->activation_count * (size_t)direction_count;
    if (names && names->strings.count < count)
        tn_invalid(op, "'activations' must name %zu functions", count);
    size_t alphas_used = 0, betas_used = 0;
    for (size_t i = 0; i < count && !tn_stopped(op); i++) {
        const size_t role = i % kind->activation_count;
        tn_activation f =
            tn_find_activation(op, names ? names->strings.items[i].data : kind->activations[role]);
        if (f.parameter_count > 0) f.alpha = next_parameter(alphas, &alphas_used, f.alpha);
        if (f.parameter_count > 1) f.beta = next_parameter(betas, &betas_used, f.beta);
        cells[i / kind->activation_count].activations[role] = f;
    }
}

static void lower_recurrent(tn_lowering *op) {
    static const char *const directions[] = {"forward", "reverse", "bidirectional", NULL};
    if (!tn_expect_float(op, X) || !tn_expect_rank(op, X, 3, 3) || !tn_expect_rank(op, R, 3, 3))
        return;
    tn_graph *graph = op->graph;
    const int way = tn_attribute_choice(op, "direction", directions),
              count = way == BIDIRECTIONAL ? 2 : 1;
    const bool batch_first = tn_attribute_int(op, "layout", 0);
    cell cells[2] = {{
        .kind = &kinds[op->variant],
        .units = op->inputs[R]->type.dims[2],
        .clip = tn_attribute_float(op, "clip", INFINITY),
        .resets_late = op->variant == GRU && tn_attribute_int(op, "linear_before_reset", 0),
        .couples_gates = tn_attribute_int(op, "input_forget", 0),
    }};
    cells[1] = cells[0];
    read_activations(op, cells, count);

    tn_value *x = batch_first ? tn_swap_axes(graph, op->inputs[X], 0, 1) : op->inputs[X];
    tn_value *results[2][3] = {{0}};
    for (int direction = 0; direction < count && !tn_stopped(op); direction++)
        run_direction(op, &cells[direction], x, direction, way == REVERSE || direction == 1,
                      results[direction]);

    // Y is (T, directions, B, H) and a state (directions, B, H), unless the batch comes first.
    for (size_t output = 0; output <= cells[0].kind->state_count && !tn_stopped(op); output++) {
        const int axis = output == 0;
        tn_value *parts[2];
        for (int direction = 0; direction < count; direction++)
            parts[direction] = tn_unsqueeze(graph, results[direction][output], 1U << axis);
        tn_value *joined = tn_concat(graph, parts, (size_t)count, axis);
        op->outputs[output] = batch_first ? tn_move_axis(graph, joined, axis + 1, 0) : joined;
    }
}

static const tn_operator operators[] = {
    {"GRU", lower_recurrent, .since = 7, .inputs = {3, 6}, .outputs = 2, .variant = GRU},
    {"LSTM", lower_recurrent, .since = 7, .inputs = {3, 8}, .outputs = 3, .variant = LSTM},
    {"RNN", lower_recurrent, .since = 7, .inputs = {3, 6}, .outputs = 2, .variant = RNN},
};
TN_DEFINE_FAMILY(recurrent, "", operators);
