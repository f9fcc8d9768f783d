#include "backend/cpu/routines/requantiser.h"

#include "backend/cpu/routines/byte_table.h"
#include "backend/cpu/routines/encoding.h"
#include "backend/cpu/routines/epilogue.h"

// A tensor of floats or of encoded bytes. Without a walk, it is the region's buffer or nothing.
typedef struct stream {
    const tn_cpu_walk *walk;
    tn_cpu_encoding_terms encoding;
} stream;

// A tensor that is the same down the rows, a number, or neither.
typedef struct by_column {
    const tn_cpu_walk *walk;
    const void *number;
    union {
        float f;
        int32_t i;
    } storage;
} by_column;

struct tn_cpu_requantiser {
    const tn_cpu_step *step;
    tn_cpu_grid grid;
    stream x, residual, y;
    by_column offsets, scales, biases, slopes;
    tn_cpu_encoding_terms round_trip[2];
    tn_cpu_common_epilogue activation;
    bool residual_last;
    const uint8_t *table; // for the bytes that all this gives to pass through; may be null
    bool only_looks_up;   // those are x's own
};

// ---- Matching, from the last term to the first ----

typedef struct search {
    const tn_cpu_evaluator *evaluator;
    const tn_expr *expr;
    const tn_term *term;
    tn_cpu_requantiser *found;
} search;

static const tn_cpu_walk *walk_of(const search *s, const tn_term *input) {
    const tn_cpu_walk *walk = s->evaluator->walks + 1;
    while (walk->tensor != &s->found->step->operands[input->index]) walk++;
    return walk;
}

static bool is_number(const search *s, const tn_term *leaf) {
    return !leaf || leaf->op == TN_OP_CONSTANT ||
           tn_cpu_stands_still(&s->evaluator->grid, walk_of(s, leaf));
}

static bool is_uniform(const search *s, const tn_cpu_encoding_terms *encoding) {
    return is_number(s, encoding->scale) && is_number(s, encoding->zero_point);
}

static bool match_stream(const search *s, const tn_term *term, stream *out) {
    stream found = {.encoding.dtype = TN_FLOAT32};
    tn_cpu_peel_dequantise(s->expr, &term, &found.encoding);
    if (term->op != TN_OP_INPUT || !is_uniform(s, &found.encoding)) return false;
    found.walk = walk_of(s, term);
    if (found.walk->tensor->dtype != found.encoding.dtype || found.walk->steps[0] != 1)
        return false;
    *out = found;
    return true;
}

static bool match_by_column(const search *s, const tn_term *leaf, by_column *out) {
    if (leaf->op == TN_OP_CONSTANT) {
        tn_scalar_store(&out->storage, leaf->dtype, leaf->constant);
        out->number = &out->storage;
        return true;
    }
    if (leaf->op != TN_OP_INPUT) return false;
    const tn_cpu_walk *walk = walk_of(s, leaf);
    if (walk->tensor->dtype != leaf->dtype || walk->steps[1] != 0 ||
        (walk->steps[0] != 0 && walk->steps[0] != 1))
        return false;
    out->walk = walk;
    return true;
}

static const tn_term *operand(const search *s, int which) {
    return &s->expr->terms[s->term->operands[which]];
}

static void peel_by_column(search *s, tn_opcode op, by_column *out) {
    for (int side = 1; side >= 0 && s->term->op == op; side--) {
        if (!match_by_column(s, operand(s, side), out)) continue;
        s->term = operand(s, 1 - side);
        return;
    }
}

// What is the same down the rows is left to be the bias.
static bool peel_residual(search *s) {
    for (int side = 1; side >= 0 && s->term->op == TN_OP_ADD; side--) {
        by_column bias;
        if (match_by_column(s, operand(s, side), &bias) ||
            !match_stream(s, operand(s, side), &s->found->residual))
            continue;
        s->term = operand(s, 1 - side);
        return true;
    }
    return false;
}

static void peel_round_trip(search *s) {
    const tn_term *term = s->term;
    tn_cpu_encoding_terms from, to;
    if (!tn_cpu_peel_dequantise(s->expr, &term, &from) ||
        !tn_cpu_peel_quantise(s->expr, &term, &to) || !is_uniform(s, &to) || !is_uniform(s, &from))
        return;
    s->found->round_trip[0] = to;
    s->found->round_trip[1] = from;
    s->term = term;
}

// Bytes that were filtered as floats leave their sums in a buffer of floats.
static bool match_source(search *s) {
    if (match_stream(s, s->term, &s->found->x)) return true;
    const tn_dtype buffer_type = s->found->x.encoding.dtype = s->evaluator->buffer_type;
    if (s->term->op == TN_OP_CAST && operand(s, 0)->dtype == TN_INT32) {
        s->term = operand(s, 0);
        if (buffer_type == TN_INT32) peel_by_column(s, TN_OP_ADD, &s->found->offsets);
    }
    return s->term->op == TN_OP_RESULT && (buffer_type == TN_INT32 || buffer_type == TN_FLOAT32);
}

// From a term that is the result, or that a table turns into it.
static bool match(search *s) {
    tn_cpu_requantiser *found = s->found;
    found->y = (stream){s->evaluator->walks, {.dtype = TN_FLOAT32}};
    if (s->term->op == TN_OP_INPUT) {
        found->x.walk = walk_of(s, s->term);
        found->only_looks_up = true;
        return found->x.walk->tensor->dtype == s->term->dtype && found->x.walk->steps[0] == 1;
    }
    tn_cpu_peel_quantise(s->expr, &s->term, &found->y.encoding);
    if (s->term->dtype != TN_FLOAT32 || !is_uniform(s, &found->y.encoding)) return false;

    found->residual_last = peel_residual(s);
    tn_cpu_peel_activation(s->expr, &s->term, &found->activation);
    const tn_term *slope = found->activation.slope;
    if (slope && !match_by_column(s, slope, &found->slopes)) return false;
    if (!found->residual_last) peel_residual(s);
    peel_round_trip(s);
    peel_by_column(s, TN_OP_ADD, &found->biases);
    peel_by_column(s, TN_OP_MUL, &found->scales);
    return match_source(s);
}

static bool has_integers(const tn_expr *expr) {
    for (int i = 0; i < expr->count; i++)
        if (tn_dtype_is_integer(expr->terms[i].dtype)) return true;
    return false;
}

// The evaluator packs short rows together, where the kernel would leave most of its lanes idle.
tn_status tn_cpu_find_requantiser(tn_cpu_evaluator *evaluator, tn_cpu_step *step,
                                  const tn_expr *expr) {
    const tn_cpu_walk *y = evaluator->walks;
    const tn_term *last = &expr->terms[expr->count - 1];
    if (!y->tensor || y->tensor->dtype != last->dtype || y->steps[0] != 1 ||
        last->op == TN_OP_INPUT || !has_integers(expr) ||
        2 * evaluator->grid.dims[0] < evaluator->kernels->lanes)
        return TN_OK;
    tn_cpu_requantiser *found = TN_ARENA_NEW(step->arena, tn_cpu_requantiser);
    if (!found) return tn_out_of_memory("an expression");
    const tn_cpu_requantiser blank = {.step = step, .grid = evaluator->grid};
    *found = blank;
    if (!match(&(search){evaluator, expr, last, found})) {
        const tn_term *deciding = tn_cpu_find_deciding_byte(expr);
        *found = blank;
        if (!deciding || !match(&(search){evaluator, expr, deciding, found})) return TN_OK;
        uint8_t *table = TN_ARENA_ARRAY(step->arena, uint8_t, TN_CPU_BYTE_VALUES);
        if (!table) return tn_out_of_memory("an expression");
        tn_cpu_tabulate(expr, deciding, table);
        found->table = table;
    }
    evaluator->requantiser = found;
    return TN_OK;
}

// ---- Running ----

typedef struct place {
    const tn_cpu_requantiser *requantiser;
    const tn_cpu_position *first;
    const tn_cpu_region *region;
} place;

static void *address_of(const place *at, const tn_cpu_walk *walk) {
    const int64_t offset = tn_cpu_offset(&at->requantiser->grid, walk, at->first) +
                           at->region->columns.begin * walk->steps[0];
    return (char *)walk->tensor->data + offset * (int64_t)tn_dtype_size(walk->tensor->dtype);
}

static tn_cpu_encoded encoded(const place *at, const stream *from) {
    if (!from->walk) return (tn_cpu_encoded){.encoding.dtype = from->encoding.dtype};
    return (tn_cpu_encoded){address_of(at, from->walk),
                            from->walk->steps[1] * (at->region->skipped_rows + 1),
                            tn_cpu_read_encoding(&from->encoding, at->requantiser->step->operands)};
}

static tn_cpu_per_column per_column(const place *at, const by_column *from) {
    if (!from->walk) return (tn_cpu_per_column){from->number, .varies = false};
    return (tn_cpu_per_column){address_of(at, from->walk), .varies = from->walk->steps[0] != 0};
}

void tn_cpu_requantise(const tn_cpu_requantiser *requantiser, const tn_cpu_position *first,
                       const tn_cpu_region *region) {
    const tn_cpu_requantiser *r = requantiser;
    const place at = {r, first, region};
    tn_cpu_requantising block = {.x = encoded(&at, &r->x),
                                 .residual = encoded(&at, &r->residual),
                                 .y = encoded(&at, &r->y),
                                 .rows = region->rows.count,
                                 .columns = region->columns.count,
                                 .offsets = per_column(&at, &r->offsets),
                                 .scales = per_column(&at, &r->scales),
                                 .biases = per_column(&at, &r->biases),
                                 .slopes = per_column(&at, &r->slopes),
                                 .activation = r->activation.activation,
                                 .low = r->activation.low,
                                 .high = r->activation.high,
                                 .residual_last = r->residual_last};
    if (!r->x.walk) {
        block.x.data = region->buffer;
        block.x.pitch = region->pitch;
    }
    for (int i = 0; i < 2 && r->round_trip[i].dtype; i++)
        block.round_trip[i] = tn_cpu_read_encoding(&r->round_trip[i], r->step->operands);
    const tn_cpu_narrow_kernels *kernels = r->step->machine->narrow;
    if (!r->only_looks_up) kernels->requantise(&block);
    if (r->table)
        kernels->look_up(r->table, r->only_looks_up ? &block.x : &block.y, &block.y, block.rows,
                         block.columns);
}
