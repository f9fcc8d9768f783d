// The kernels of one instruction set: single-threaded loops over blocks that a routine has chosen.
//
// Lengths, pitches and steps count elements. Nothing needs alignment, and no kernel touches memory
// outside its block, but where a buffer is said to be padded to whole vectors.
#ifndef TN_CPU_KERNELS_KERNELS_H
#define TN_CPU_KERNELS_KERNELS_H

#include "backend/cpu/kernels/fetch.h"
#include "ir/operation.h"

enum {

    TN_CPU_MAX_LANES = 16, // floats in the widest vector
    TN_CPU_DEPTHWISE_RUN = 10,
};

// ---- The end of every sum of products ----

typedef enum tn_cpu_activation {
    TN_ACTIVATION_NONE,
    TN_ACTIVATION_CLAMP,

    TN_ACTIVATION_HARD_SWISH,
    TN_ACTIVATION_SILU,
    TN_ACTIVATION_GELU,
    TN_ACTIVATION_LOGISTIC,
    TN_ACTIVATION_LEAKY, // scales what is negative by its column's slope
} tn_cpu_activation;

// Where a block of sums goes, as activation(sum + bias + residual). With only `y` and `pitch` set,
// sums are stored as they are.
typedef struct tn_cpu_store {
    float *y;
    int64_t pitch;
    const float *bias; // one for each column; may be null
    const float *slopes;
    const float *residual; // may be null
    int64_t residual_pitch;
    tn_cpu_activation activation;
    float low, high;    // of the clamp
    bool residual_last; // it is added after the activation instead
    bool accumulates;   // y holds earlier sums, to be added first
} tn_cpu_store;

// The same store, begun at another element.
static inline tn_cpu_store tn_cpu_store_at(const tn_cpu_store *store, int64_t row, int64_t column) {
    tn_cpu_store moved = *store;
    moved.y += row * store->pitch + column;
    if (store->bias) moved.bias += column;
    if (store->slopes) moved.slopes += column;
    if (store->residual) moved.residual += row * store->residual_pitch + column;
    return moved;
}

// ---- Convolution and matmul ----

// Rows times one panel of weights. A row comes in segments, such as one pixel's channels for each
// tap of a window.
typedef struct tn_cpu_panel {
    const float *const *rows; // segment s of row r starts at rows[s * table_pitch + r] + offset
    int64_t table_pitch, offset;
    int64_t row_count, segment_count, depth; // depth: the words in a segment

    const float *weights; // (segment_count * depth, columns padded to whole vectors)
    int64_t columns;

    // The weights that will be wanted next, to be fetched little by little meanwhile.
    const float *upcoming;
    int64_t upcoming_size;
    tn_cpu_fetch_queue *queue; // may be null

    tn_cpu_store store;
} tn_cpu_panel;

// A depthwise convolution of an image whose rows hold their own padding, and whole vectors of
// channels. It may read the windows of up to TN_CPU_DEPTHWISE_RUN - 1 more outputs at the end of a
// row.
typedef struct tn_cpu_depthwise_block {
    const float *const *rows;              // null for a row of padding
    int64_t offset;                        // of the first column, in each row
    int64_t row_step, column_step;         // in `rows` and in a row, from one output to the next
    int64_t tap_row_step, tap_column_step; // and from one tap to the next
    int64_t window_height, window_width;
    const float *weights; // (vectors, taps, lanes)
    int64_t height, width, channels;
    tn_cpu_store store;                        // its rows are pixels
    int64_t store_row_step, store_column_step; // in those, from one output to the next
} tn_cpu_depthwise_block;

// The transforms of Winograd's F(m x m, 3 x 3), whose tiles have n = m + 2 points a side. Point p
// of a tile lies at p * step, in a buffer whose channels are padded to whole vectors.
typedef struct tn_cpu_winograd_kernels {
    // A pixel's channels begin at its pointer plus `offset`.
    void (*transform_input)(const float *const *pixels, int64_t offset, int64_t channels,
                            float *points, int64_t step);
    // Turns `count` tiles of `channels`, one after another, into an image (m, count * m, channels).
    void (*transform_output)(const float *points, int64_t step, int64_t count, int64_t channels,
                             float *y);
    // Turns nine rows of `count` weights, one for each tap, into a row for each point.
    void (*transform_weights)(const float *taps, int64_t tap_step, int64_t count, float *points,
                              int64_t step);
} tn_cpu_winograd_kernels;

// F(4 x 4) interpolates at 0, infinity, and plus and minus these two, which loses about a third as
// much precision as the usual 1 and 2. F(2 x 2) takes 0, infinity, 1 and -1.
#define TN_WINOGRAD_NEAR 0.625f
#define TN_WINOGRAD_FAR 1.5f

// ---- Element-wise work ----

// Elements in one of three forms: float; int32_t for BOOL and the integers that fit it; tn_scalar.
typedef enum tn_cpu_form { TN_FORM_FLOAT, TN_FORM_INT, TN_FORM_WIDE } tn_cpu_form;

static inline tn_cpu_form tn_cpu_form_of(tn_dtype dtype) {
    if (tn_dtype_computed_as(dtype) == TN_FLOAT32) return TN_FORM_FLOAT;
    const bool is_wide =
        dtype == TN_FLOAT64 || dtype == TN_INT64 || dtype == TN_UINT64 || dtype == TN_UINT32;
    return is_wide ? TN_FORM_WIDE : TN_FORM_INT;
}

// One term of an expression, on rows that are padded to whole vectors. Column i of an operand is at
// (i & mask): a uniform one has a mask of 0, and fills one vector. A term that has no vector code
// is given one row.
typedef struct tn_cpu_term_call {
    void *y;
    const void *operands[TN_MAX_ARITY];
    int64_t masks[TN_MAX_ARITY], pitches[TN_MAX_ARITY];
    int64_t pitch, rows, columns;
    tn_opcode op;
    tn_dtype dtype, operand_type;
} tn_cpu_term_call;

// Runs of terms that are common enough to be one loop, with each step rounded as it would be alone.
typedef enum tn_cpu_chain {
    TN_CHAIN_NONE,
    TN_CHAIN_MULTIPLY_ADD,   // a * b + c
    TN_CHAIN_RESCALE,        // float(a) * b + c
    TN_CHAIN_DEQUANTISE,     // (float(a) - b) * c
    TN_CHAIN_QUANTISE_UINT8, // uint8(round(a / b) + c)
    TN_CHAIN_QUANTISE_INT8,
    TN_CHAIN_ROUND_TO_UINT8, // uint8(round(a / b))
    TN_CHAIN_ROUND_TO_INT8,
    TN_CHAIN_SHIFT_TO_UINT8, // uint8(round(a) + b)
    TN_CHAIN_SHIFT_TO_INT8,
} tn_cpu_chain;

typedef void tn_cpu_term_kernel(const tn_cpu_term_call *call);

// Where a block of elements lies.
typedef struct tn_cpu_block {
    void *data;
    int64_t row_step, column_step;
} tn_cpu_block;

// Rows to fold into one, column by column, and then to scale. That is done `repeats` times, each
// further on in the rows and in y. y may be one of the rows.
typedef struct tn_cpu_stack {
    const float *const *rows;
    int64_t offset, row_count, columns;
    int64_t repeats, step, y_step;
    float scale, *y;
} tn_cpu_stack;

// How a row is resized: each output is a copy of one input, or a blend of two. It goes by pixels of
// adjacent channels; or by windows, where all that a vector of outputs reads lies in one vector of
// x. Then x, y and the lists are padded to whole vectors.
typedef struct tn_cpu_stretch {
    int64_t count;          // of pixels; or, by windows, of elements
    const int64_t *starts;  // in x: of each pixel's first input, or of each window
    const float *fractions; // null for copies

    int64_t channels; // by pixels
    const int64_t *seconds;
    const int32_t *first_lanes, *second_lanes; // by windows; otherwise null
} tn_cpu_stretch;

// A query's softmax over keys that arrive in blocks.
typedef struct tn_cpu_running_softmax {
    float greatest, sum;
    float correction; // what the last block's greatest score has done to the earlier weights
} tn_cpu_running_softmax;

// A block of attention's scores, each row padded to whole vectors. A row sees its first
// `seen + row * seen_step` keys, and the rest get no weight.
typedef struct tn_cpu_scores {
    float *scores;
    const float *mask; // may be null
    int64_t pitch, mask_pitch;
    int64_t rows, columns, seen, seen_step;
    float scale;
    tn_cpu_running_softmax *softmax; // one for each row
} tn_cpu_scores;

typedef struct tn_cpu_kernels {
    int64_t lanes;
    int64_t panel_width, widest_panel; // the last panel takes all that is left, if it can
    int64_t tile_rows;                 // rows are best given in multiples of this

    void (*multiply)(const tn_cpu_panel *panel);
    void (*depthwise)(const tn_cpu_depthwise_block *block);
    const tn_cpu_winograd_kernels *winograd_2, *winograd_4;
    // `sums` may be the store's y.
    void (*finish)(const float *sums, int64_t pitch, int64_t rows, int64_t columns,
                   const tn_cpu_store *store);

    // Null if the term has no vector code.
    tn_cpu_term_kernel *(*find_term)(tn_opcode op, tn_dtype dtype, tn_dtype operand_type);
    tn_cpu_term_kernel *const *chains;
    // Copies elements of `size` bytes: 1, 2, 4 or 8.
    void (*copy)(const tn_cpu_block *to, const tn_cpu_block *from, int64_t rows, int64_t columns,
                 size_t size);
    // Between adjacent elements stored as `dtype`, and their form.
    void (*widen)(void *to, const void *from, int64_t count, tn_dtype dtype);
    void (*narrow)(void *to, const void *from, int64_t count, tn_dtype dtype);

    // SUM, MIN or MAX: of one row, and of a stack.
    float (*reduce)(tn_combine combine, const float *x, int64_t count);
    void (*combine)(tn_combine combine, const tn_cpu_stack *stack);
    // The same for the maximum of bytes, which the stack's pointers then really point to.
    void (*greatest_bytes)(const tn_cpu_stack *stack, bool is_signed);
    // y = a * (1 - fraction) + b * fraction; y may be either.
    void (*blend)(const float *a, const float *b, float fraction, int64_t count, float *y);
    void (*stretch)(const tn_cpu_stretch *plan, const float *x, float *y);
    // Each of some dense rows by itself, in place.
    void (*normalise)(const tn_normalise_attrs *attrs, float *x, int64_t rows, int64_t columns);
    // Each column of a dense block of whole vectors, in place.
    void (*softmax_columns)(float *x, int64_t rows, int64_t columns);
    // Replaces each score by exp(scale * score + mask - the greatest of its row so far).
    void (*weigh)(const tn_cpu_scores *block);
} tn_cpu_kernels;

extern const tn_cpu_kernels tn_cpu_kernels_portable, tn_cpu_kernels_neon, tn_cpu_kernels_avx2,
    tn_cpu_kernels_avx512;

#endif
