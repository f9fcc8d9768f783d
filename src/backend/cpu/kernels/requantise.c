// The epilogues and maps of quantised networks, in one pass through the registers.
//
// Which steps there are is asked once for a group of vectors. That costs next to nothing, and saves
// a copy of the loop for each choice.
#include "backend/cpu/kernels/functions.h"
#include "backend/cpu/kernels/quantise.h"

// Some vectors of `lanes` columns: side by side in a row, or one below the other.
typedef struct group {
    int64_t row, column, lanes;
    int size;
    bool goes_down;
} group;

#define EACH_IN_GROUP(...) UNROLLED for (int i = 0; i < g.size; i++) __VA_ARGS__

// The block, and what is worked out from it once.
typedef struct plan {
    tn_cpu_requantising block;
    quantiser round_trip, last;
} plan;

INLINE int64_t offset_of(group g, int i, int64_t pitch) {
    return g.row * pitch + g.column + i * (g.goes_down ? pitch : LANES);
}

INLINE void load_columns(vec *to, group g, tn_cpu_per_column from) {
    const float *words = from.words;
    if (from.varies) EACH_IN_GROUP(to[i] = vec_load_upto(words + offset_of(g, i, 0), g.lanes));
    else EACH_IN_GROUP(to[i] = spread_word(words));
}

INLINE void load(vec *x, group g, const tn_cpu_encoded *from) {
    const tn_cpu_encoding *encoding = &from->encoding;
    if (!tn_dtype_is_byte(encoding->dtype)) {
        const float *words = from->data;
        EACH_IN_GROUP(x[i] = vec_load_upto(words + offset_of(g, i, from->pitch), g.lanes));
        return;
    }
    const uint8_t *bytes = from->data;
    ivec q[GROUP];
    if (encoding->dtype == TN_INT8)
        EACH_IN_GROUP(q[i] = load_bytes(bytes + offset_of(g, i, from->pitch), g.lanes, true));
    else EACH_IN_GROUP(q[i] = load_bytes(bytes + offset_of(g, i, from->pitch), g.lanes, false));
    EACH_IN_GROUP(x[i] = (__builtin_convertvector(q[i], vec) - encoding->zero_point) *
                         encoding->scale);
}

INLINE void add_residual(vec *x, group g, const tn_cpu_encoded *from) {
    vec residual[GROUP];
    load(residual, g, from);
    EACH_IN_GROUP(x[i] += residual[i]);
}

INLINE void scale_and_shift(vec *x, group g, const tn_cpu_requantising *block) {
    vec by[GROUP];
    if (block->offsets.words) {
        load_columns(by, g, block->offsets);
        EACH_IN_GROUP(x[i] = (vec)((uvec)x[i] + (uvec)by[i]));
    }
    if (block->x.encoding.dtype == TN_INT32)
        EACH_IN_GROUP(x[i] = __builtin_convertvector((ivec)x[i], vec));
    if (block->scales.varies || block->scales.words) {
        load_columns(by, g, block->scales);
        EACH_IN_GROUP(x[i] *= by[i]);
    }
    if (block->biases.varies || block->biases.words) {
        load_columns(by, g, block->biases);
        EACH_IN_GROUP(x[i] += by[i]);
    }
}

INLINE void go_round(vec *x, group g, const quantiser *by, const tn_cpu_encoding *back) {
    ivec q[GROUP];
    EACH_IN_GROUP(q[i] = quantise(x[i], by, by->divides) & ~vec_is_nan(x[i]));
    EACH_IN_GROUP(x[i] = (__builtin_convertvector(q[i], vec) - back->zero_point) * back->scale);
}

INLINE void activate(vec *x, group g, const tn_cpu_requantising *block) {
    const tn_cpu_activation activation = block->activation;
    if (activation == TN_ACTIVATION_CLAMP) {
        EACH_IN_GROUP(x[i] = vec_clamp(x[i], block->low, block->high));
    } else if (activation == TN_ACTIVATION_SILU) {
        EACH_IN_GROUP(x[i] = vec_silu(x[i]));
    } else if (activation == TN_ACTIVATION_HARD_SWISH) {
        EACH_IN_GROUP(x[i] = vec_hard_swish(x[i]));
    } else if (activation == TN_ACTIVATION_GELU) {
        EACH_IN_GROUP(x[i] = vec_gelu(x[i]));
    } else if (activation == TN_ACTIVATION_LOGISTIC) {
        EACH_IN_GROUP(x[i] = vec_sigmoid(x[i]));
    } else if (activation == TN_ACTIVATION_LEAKY) {
        vec slopes[GROUP];
        load_columns(slopes, g, block->slopes);
        EACH_IN_GROUP(x[i] = vec_leaky(x[i], slopes[i]));
    }
}

INLINE void store(const vec *x, group g, const tn_cpu_encoded *to, const quantiser *last) {
    if (!tn_dtype_is_byte(to->encoding.dtype)) {
        EACH_IN_GROUP(
            vec_store_upto((float *)to->data + offset_of(g, i, to->pitch), x[i], g.lanes));
        return;
    }
    uint8_t *bytes = to->data;
    if (last->divides || g.size < GROUP || g.lanes < LANES) {
        EACH_IN_GROUP(store_bytes(bytes + offset_of(g, i, to->pitch),
                                  quantise(x[i], last, last->divides), g.lanes));
        return;
    }
    const vec all = quantise_group(x, last);
    if (!g.goes_down) vec_store(bytes + offset_of(g, 0, to->pitch), all);
    else EACH_IN_GROUP(memcpy(bytes + offset_of(g, i, to->pitch), (char *)&all + i * LANES, LANES));
}

INLINE void requantise_group(const plan *p, group g) {
    const tn_cpu_requantising *block = &p->block;
    vec x[GROUP];
    load(x, g, &block->x);
    scale_and_shift(x, g, block);
    if (tn_dtype_is_byte(block->round_trip[0].dtype))
        go_round(x, g, &p->round_trip, &block->round_trip[1]);
    if (block->residual.data && !block->residual_last) add_residual(x, g, &block->residual);
    activate(x, g, block);
    if (block->residual_last) add_residual(x, g, &block->residual);
    store(x, g, &block->y, &p->last);
}

INLINE plan plan_for(const tn_cpu_requantising *block) {
    plan p = {.block = *block};
    if (tn_dtype_is_byte(block->round_trip[0].dtype))
        p.round_trip = quantiser_for(&block->round_trip[0]);
    if (!tn_dtype_is_byte(block->y.encoding.dtype)) return p;
    const bool clamps = block->activation == TN_ACTIVATION_CLAMP && !block->residual_last &&
                        block->low <= block->high;
    p.last = clamping_quantiser(&block->y.encoding, clamps ? block->low : -INFINITY,
                                clamps ? block->high : INFINITY);
    if (clamps && !p.last.divides) p.block.activation = TN_ACTIVATION_NONE;
    return p;
}

// Most of a network's work is sums that are scaled and shifted by column, and become bytes.
INLINE bool is_usual(const plan *p) {
    const tn_cpu_requantising *block = &p->block;
    return LANES > 4 && block->x.encoding.dtype == TN_INT32 && !block->offsets.words &&
           block->scales.varies && block->biases.varies &&
           !tn_dtype_is_byte(block->round_trip[0].dtype) &&
           tn_dtype_is_byte(block->y.encoding.dtype) && !p->last.divides;
}

// The same plan, with those choices as constants, which gets it a copy of the loop without them.
INLINE plan as_usual(plan p) {
    p.block.x.encoding.dtype = TN_INT32;
    p.block.y.encoding.dtype = TN_UINT8; // the quantiser knows which byte
    p.block.round_trip[0].dtype = TN_FLOAT32;
    p.block.offsets.words = NULL;
    p.block.scales.varies = p.block.biases.varies = true;
    p.last.divides = false;
    return p;
}

// Whole vectors. The last group down a column overlaps the one before it.
INLINE void requantise_whole(plan p, int64_t columns) {
    const int64_t rows = p.block.rows, grouped = columns - columns % (GROUP * LANES);
    for (int64_t row = 0; row < rows && grouped > 0; row++)
        for (int64_t column = 0; column < grouped; column += GROUP * LANES)
            requantise_group(&p, (group){row, column, LANES, GROUP, .goes_down = false});
    for (int64_t column = grouped; column < columns; column += LANES)
        for (int64_t row = 0; row < rows; row += GROUP)
            requantise_group(&p, (group){TN_MIN(row, rows - GROUP), column, LANES, GROUP, true});
}

void KERNEL(requantise)(const tn_cpu_requantising *block) {
    const plan p = plan_for(block);
    const int64_t rows = block->rows, columns = block->columns;
    const int64_t whole = columns - columns % (rows < GROUP ? GROUP * LANES : LANES);
    if (is_usual(&p)) requantise_whole(as_usual(p), whole);
    else requantise_whole(p, whole);

    for (int64_t column = whole; column < columns; column += LANES) {
        const int64_t lanes = TN_MIN(columns - column, LANES);
        for (int64_t row = 0; row < rows && rows >= GROUP; row += GROUP)
            requantise_group(&p, (group){TN_MIN(row, rows - GROUP), column, lanes, GROUP, true});
        for (int64_t row = 0; row < rows && rows < GROUP; row++)
            requantise_group(&p, (group){row, column, lanes, 1, true});
    }
}
