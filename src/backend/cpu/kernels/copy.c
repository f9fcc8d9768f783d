// Blocks from one layout to another.
#include "backend/cpu/kernels/entries.h"

typedef struct block_copy {
    char *to;
    const char *from;
    int64_t rows, columns;
    int64_t to_row, to_column, from_row, from_column; // steps
} block_copy;

static block_copy with_axes_swapped(const block_copy *c) {
    return (block_copy){.to = c->to,
                        .from = c->from,
                        .rows = c->columns,
                        .columns = c->rows,
                        .to_row = c->to_column,
                        .to_column = c->to_row,
                        .from_row = c->from_column,
                        .from_column = c->from_row};
}

INLINE void copy_elements(block_copy c, int64_t size) {
    for (int64_t r = 0; r < c.rows; r++) {
        char *to = c.to + r * c.to_row * size;
        const char *from = c.from + r * c.from_row * size;
#pragma GCC unroll 4
        for (int64_t i = 0; i < c.columns; i++)
            memcpy(to + i * c.to_column * size, from + i * c.from_column * size, (size_t)size);
    }
}

// Rows here are often a few vectors long, too short to be worth a call.
static void copy_word_rows(block_copy c) {
    const int64_t lead = c.columns < STREAM_LEAD ? STREAM_LEAD / c.columns * c.to_row : STREAM_LEAD;
    for (int64_t r = 0; r < c.rows; r++) {
        float *to = (float *)c.to + r * c.to_row;
        const float *from = (const float *)c.from + r * c.from_row;
        EACH_VECTOR(i, lanes, c.columns, {
            fetch_to_write(to + i, lead);
            vec_store_upto(to + i, vec_load_upto(from + i, lanes), lanes);
        })
    }
}

static void fill_word_rows(block_copy c) {
    for (int64_t r = 0; r < c.rows; r++) {
        uint32_t word;
        memcpy(&word, c.from + r * c.from_row * 4, sizeof word);
        float *to = (float *)c.to + r * c.to_row;
        EACH_VECTOR(i, lanes, c.columns,
                    { vec_store_upto(to + i, (vec)(word + (uvec){0}), lanes); })
    }
}

// The last square of each row and column overlaps the one before it.
static void transpose_words(block_copy c) {
    for (int64_t r = 0; r < c.rows; r += SQUARE) {
        const int64_t row = TN_MIN(r, c.rows - SQUARE);
        for (int64_t i = 0; i < c.columns; i += SQUARE) {
            const int64_t column = TN_MIN(i, c.columns - SQUARE);
            transpose_square((float *)c.to + row * c.to_row + column, c.to_row,
                             (const float *)c.from + column * c.from_column + row, c.from_column);
        }
    }
}

// The three planes of a colour image, into pixels.
static void interleave_three(block_copy c) {
    typedef float quad __attribute__((vector_size(16), aligned(1), may_alias));
    for (int64_t r = 0; r < c.rows; r += 4) {
        const int64_t row = TN_MIN(r, c.rows - 4);
        const float *from = (const float *)c.from + row;
        const quad a = *(const quad *)from, b = *(const quad *)(from + c.from_column),
                   d = *(const quad *)(from + 2 * c.from_column);
        const quad ab_even = {a[0], a[2], b[0], b[2]}, bd_odd = {b[1], b[3], d[1], d[3]};
        const quad da = {d[0], d[2], a[1], a[3]};
        quad *to = (quad *)((float *)c.to + 3 * row);
        to[0] = (quad){ab_even[0], ab_even[2], da[0], da[2]};
        to[1] = (quad){bd_odd[0], bd_odd[2], ab_even[1], ab_even[3]};
        to[2] = (quad){da[1], da[3], bd_odd[1], bd_odd[3]};
    }
}

// The same, a wide vector of pixels at a time.
static void interleave_three_widely(block_copy c) {
    for (int64_t r = 0; r < c.rows; r += LANES) {
        const int64_t row = TN_MIN(r, c.rows - LANES);
        const float *from = (const float *)c.from + row;
        const vec planes[] = {vec_load(from), vec_load(from + c.from_column),
                              vec_load(from + 2 * c.from_column)};
        UNROLLED for (int part = 0; part < 3; part++) {
            const ivec element = lane_numbers() + part * LANES, pixel = element / 3;
            const vec others = vec_select(element % 3 == 1, vec_permute(planes[1], pixel),
                                          vec_permute(planes[2], pixel));
            vec_store((float *)c.to + 3 * row + part * LANES,
                      vec_select(element % 3 == 0, vec_permute(planes[0], pixel), others));
        }
    }
}

static bool copy_as_vectors(const block_copy *c, size_t size) {
    if (size == 4 && c->columns == 3 && c->to_column == 1 && c->to_row == 3 && c->from_row == 1 &&
        c->rows >= 4) {
        if (LANES > 4 && c->rows >= LANES) interleave_three_widely(*c);
        else interleave_three(*c);
        return true;
    }
    if (c->to_column != 1 || c->columns < 4) return false;
    if (size != 4) {
        if (c->from_column != 1) return false;
        for (int64_t r = 0; r < c->rows; r++)
            memcpy(c->to + r * c->to_row * (int64_t)size, c->from + r * c->from_row * (int64_t)size,
                   (size_t)c->columns * size);
        return true;
    }
    if (c->from_column == 1) copy_word_rows(*c);
    else if (c->from_column == 0) fill_word_rows(*c);
    else if (c->from_row == 1 && c->rows >= SQUARE && c->columns >= SQUARE) transpose_words(*c);
    else return false;
    return true;
}

void KERNEL(copy)(const tn_cpu_block *to, const tn_cpu_block *from, int64_t rows, int64_t columns,
                  size_t size) {
    block_copy c = {.to = to->data,
                    .from = from->data,
                    .rows = rows,
                    .columns = columns,
                    .to_row = to->row_step,
                    .to_column = to->column_step,
                    .from_row = from->row_step,
                    .from_column = from->column_step};
    if (c.to_row == columns * c.to_column && c.from_row == columns * c.from_column) {
        c.columns *= rows;
        c.rows = 1;
    }
    if (copy_as_vectors(&c, size)) return;
    const block_copy swapped = with_axes_swapped(&c);
    if (copy_as_vectors(&swapped, size)) return;

    if (c.rows > c.columns) c = swapped;
    switch (size) {
    case 1: copy_elements(c, 1); break;
    case 2: copy_elements(c, 2); break;
    case 4: copy_elements(c, 4); break;
    default: copy_elements(c, 8); break;
    }
}
