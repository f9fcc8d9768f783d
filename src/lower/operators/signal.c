// Fourier transforms, windows and mel filters. Their tables are worked out in FLOAT64.
#include "lower/arithmetic.h"
#include "lower/operator.h"

#define PI 3.14159265358979323846

// A transform is a product with a table that grows as the square of its length.
enum { LONGEST_TRANSFORM = 8192 };

static tn_value *as_real(tn_graph *graph, tn_value *x) {
    return tn_cast(graph, x, TN_FLOAT64);
}

static tn_value *real_length(tn_graph *graph, tn_dim length) {
    return as_real(graph, tn_from_dim(graph, length));
}

static tn_dim up_to_nyquist(tn_graph *graph, tn_dim length) {
    return tn_dim_plus(tn_dim_div(length, tn_dim_in(graph, 2)), 1);
}

// ---- Transforms ----

typedef struct transform {
    tn_dim length;
    bool inverse, onesided;
} transform;

// What part c of sample j adds to part d of result k, for `dims` (j, c, k, d). Parts are real and
// imaginary, so a change of part is a quarter turn.
static tn_value *fourier_table(tn_graph *graph, const transform *t, const tn_dim *dims) {
    tn_value *at[4];
    for (int axis = 0; axis < 4; axis++) at[axis] = tn_iota(graph, dims[axis], axis, 4);
    tn_value *length = tn_from_dim(graph, t->length), *real = as_real(graph, length);
    tn_value *steps =
        as_real(graph, tn_binary(graph, TN_OP_REM, tn_mul(graph, at[0], at[2]), length));
    tn_value *angle = tn_times(graph, tn_div(graph, steps, real), t->inverse ? 2 * PI : -2 * PI);
    angle =
        tn_add(graph, angle, tn_times(graph, as_real(graph, tn_sub(graph, at[1], at[3])), PI / 2));
    tn_value *table = tn_unary(graph, TN_OP_COS, angle);
    if (!t->inverse) return table;
    table = tn_div(graph, table, real);
    if (!t->onesided) return table;

    // Each frequency but zero and Nyquist's also stands for its mirror image.
    tn_value *mirrored =
        tn_cast(graph, tn_binary(graph, TN_OP_REM, tn_times(graph, at[0], 2), length), TN_BOOL);
    return tn_select(graph, mirrored, tn_times(graph, table, 2), table);
}

// Transforms x (..., samples, parts) along its samples.
static tn_value *apply_transform(tn_graph *graph, tn_value *x, const transform *t) {
    if (tn_graph_failed(graph)) return x;
    tn_type type = x->type;
    const int axis = type.rank - 2;
    const tn_dim parts = type.dims[axis + 1], half = up_to_nyquist(graph, t->length);
    tn_require(graph, tn_dim_less_equal(parts, tn_dim_in(graph, 2)),
               "the last dimension must be 1 or 2", parts, NULL);
    tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), t->length), "the length must be positive",
               t->length, NULL);
    const tn_dim limit = tn_dim_in(graph, LONGEST_TRANSFORM);
    tn_require(graph, tn_dim_less_equal(t->length, limit),
               "the transform's length is past the limit", t->length, limit);

    const bool gives_real = t->inverse && t->onesided;
    const tn_dim samples = tn_dim_min(type.dims[axis], gives_real ? half : t->length);
    type.dims[axis] = t->onesided && !t->inverse ? half : t->length;
    type.dims[axis + 1] = tn_dim_in(graph, gives_real ? 1 : 2);
    tn_value *table =
        fourier_table(graph, t, (tn_dim[]){samples, parts, type.dims[axis], type.dims[axis + 1]});
    const tn_dim depth = tn_dim_mul(samples, parts),
                 width = tn_type_span(graph, &type, axis, type.rank);
    table = tn_reshape(graph, tn_cast(graph, table, type.dtype), 2, (tn_dim[]){depth, width});
    x = tn_reshape(graph, tn_part(graph, x, axis, 0, samples), 2,
                   (tn_dim[]){tn_type_span(graph, &type, 0, axis), depth});
    return tn_reshape(graph, tn_matmul(graph, x, table, NULL), type.rank, type.dims);
}

static void lower_dft(tn_lowering *op) {
    const int64_t given =
        op->opset < 20 ? tn_attribute_int(op, "axis", 1) : tn_known_int(op, 2, -2);
    if (!tn_expect_float(op, 0) || !tn_expect_rank(op, 0, 2, TN_MAX_RANK)) return;
    tn_value *x = op->inputs[0];
    const int axis = tn_axis(op, given, x->type.rank), last = x->type.rank - 2;
    if (axis > last)
        tn_invalid(op, "the last axis holds real and imaginary parts, and cannot be transformed");
    transform t = {x->type.dims[axis], tn_attribute_int(op, "inverse", 0),
                   tn_attribute_int(op, "onesided", 0)};
    if (op->inputs[1]) t.length = tn_input_dim(op, 1, 0);
    else if (t.inverse && t.onesided) t.length = tn_dim_times(tn_dim_plus(t.length, -1), 2);
    if (tn_stopped(op)) return;
    tn_value *y = apply_transform(op->graph, tn_move_axis(op->graph, x, axis, last), &t);
    op->outputs[0] = tn_move_axis(op->graph, y, last, axis);
}

static void lower_stft(tn_lowering *op) {
    tn_graph *graph = op->graph;
    tn_value *x = op->inputs[0], *window = op->inputs[2];
    if (!tn_expect_float(op, 0) || !tn_expect_rank(op, 0, 2, 3) ||
        (window && !tn_expect_rank(op, 2, 1, 1)))
        return;
    if (x->type.rank == 2) x = tn_unsqueeze(graph, x, 1U << 2); // as PyTorch writes a real signal
    const tn_dim hop = tn_input_dim(op, 1, 1), samples = op->inputs[0]->type.dims[1];
    transform t = {window ? window->type.dims[0] : samples, false,
                   tn_attribute_int(op, "onesided", 1)};
    if (op->inputs[3] && !window) t.length = tn_input_dim(op, 3, 0);
    if (op->inputs[3] && window)
        tn_require_equal(graph, t.length, tn_input_dim(op, 3, 0),
                         "the window and frame_length differ");
    tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), hop), "frame_step must be positive", hop,
               NULL);
    tn_require(graph, tn_dim_less_equal(t.length, samples), "a frame is longer than the signal",
               t.length, samples);
    if (tn_stopped(op)) return;

    const tn_dim count = tn_dim_plus(tn_dim_div(tn_dim_sub(samples, t.length), hop), 1);
    tn_value *starts = tn_mul(graph, tn_iota(graph, count, 0, 2), tn_from_dim(graph, hop));
    tn_value *frames = tn_take(graph, x, 1, tn_add(graph, starts, tn_iota(graph, t.length, 1, 2)));
    if (window) frames = tn_mul(graph, frames, tn_along_axis(graph, window, 0, 2));
    op->outputs[0] = apply_transform(graph, frames, &t);
}

// ---- Windows and filters ----

enum { BLACKMAN, HAMMING, HANN };

static tn_dim input_length(tn_lowering *op, size_t input) {
    const tn_dim length = tn_input_dim(op, input, 0);
    tn_require(op->graph, tn_dim_less_equal(tn_dim_in(op->graph, 0), length),
               "a length is negative", length, NULL);
    return length;
}

static void lower_window(tn_lowering *op) {
    static const double cosine_weights[][3] = {
        [BLACKMAN] = {0.42, -0.5, 0.08}, [HAMMING] = {25.0 / 46, -21.0 / 46}, [HANN] = {0.5, -0.5}};
    tn_graph *graph = op->graph;
    const tn_dim size = input_length(op, 0);
    if (tn_stopped(op)) return;
    tn_value *period =
        real_length(graph, tn_dim_plus(size, tn_attribute_int(op, "periodic", 1) ? 0 : -1));
    tn_value *turns = tn_div(graph, as_real(graph, tn_iota(graph, size, 0, 1)), period);
    tn_value *y = tn_number(graph, TN_FLOAT64, cosine_weights[op->variant][0]);
    for (int harmonic = 1; harmonic <= 2; harmonic++) {
        tn_value *wave = tn_unary(graph, TN_OP_COS, tn_times(graph, turns, 2 * PI * harmonic));
        y = tn_add(graph, y, tn_times(graph, wave, cosine_weights[op->variant][harmonic]));
    }
    op->outputs[0] = tn_cast(graph, y, tn_attribute_dtype(op, "output_datatype", TN_FLOAT32));
}

// The mel scale, but for a constant factor that cancels on the way back.
static tn_value *mel_of_input(tn_lowering *op, size_t input) {
    tn_value *hertz = as_real(op->graph, tn_only_element(op->graph, op->inputs[input]));
    return tn_unary(op->graph, TN_OP_LOG,
                    tn_plus(op->graph, tn_times(op->graph, hertz, 1.0 / 700), 1));
}

// The spectrogram bins at which the filters begin, peak and end: `count` of them, evenly spaced in
// mel.
static tn_value *filter_edges(tn_lowering *op, tn_dim count, tn_dim dft_length) {
    tn_graph *graph = op->graph;
    tn_value *low = mel_of_input(op, 3), *span = tn_sub(graph, mel_of_input(op, 4), low);
    tn_value *step = tn_div(graph, span, real_length(graph, count));
    tn_value *mels =
        tn_add(graph, tn_mul(graph, as_real(graph, tn_iota(graph, count, 0, 1)), step), low);
    tn_value *hertz = tn_times(graph, tn_plus(graph, tn_unary(graph, TN_OP_EXP, mels), -1), 700);
    tn_value *scaled = tn_mul(graph, hertz, real_length(graph, tn_dim_plus(dft_length, 1)));
    tn_value *rate = as_real(graph, tn_only_element(graph, op->inputs[2]));
    return tn_unary(graph, TN_OP_FLOOR, tn_div(graph, scaled, rate));
}

static void lower_mel_weight_matrix(tn_lowering *op) {
    tn_graph *graph = op->graph;
    const tn_dim filters = input_length(op, 0), dft_length = input_length(op, 1);
    if (tn_stopped(op)) return;
    tn_value *edges = filter_edges(op, tn_dim_plus(filters, 2), dft_length), *corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = tn_slice(graph, edges, 0, tn_dim_in(graph, i), filters, 1);
    tn_value *bins = as_real(graph, tn_iota(graph, up_to_nyquist(graph, dft_length), 0, 2));

    // A side of no width divides by zero, which gives minus infinity beside the peak.
    tn_value *foot = tn_select(graph, tn_less(graph, bins, corners[1]), corners[0], corners[2]);
    tn_value *distance = tn_unary(graph, TN_OP_ABS, tn_sub(graph, bins, corners[1]));
    tn_value *width = tn_unary(graph, TN_OP_ABS, tn_sub(graph, foot, corners[1]));
    tn_value *y =
        tn_binary_with(graph, TN_OP_MAX, tn_div(graph, tn_sub(graph, width, distance), width), 0);
    y = tn_keep_where(graph, tn_cast(graph, distance, TN_BOOL), y, 1);
    op->outputs[0] = tn_cast(graph, y, tn_attribute_dtype(op, "output_datatype", TN_FLOAT32));
}

static const tn_operator operators[] = {
    {"BlackmanWindow", lower_window, .since = 17, .inputs = {1, 1}, .variant = BLACKMAN},
    {"DFT", lower_dft, .since = 17, .inputs = {1, 3}},
    {"HammingWindow", lower_window, .since = 17, .inputs = {1, 1}, .variant = HAMMING},
    {"HannWindow", lower_window, .since = 17, .inputs = {1, 1}, .variant = HANN},
    {"MelWeightMatrix", lower_mel_weight_matrix, .since = 17, .inputs = {5, 5}},
    {"STFT", lower_stft, .since = 17, .inputs = {2, 4}},
};
TN_DEFINE_FAMILY(signal, "", operators);
