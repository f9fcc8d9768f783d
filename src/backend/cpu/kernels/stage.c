// The left factor of a narrow product, from a tensor's elements into words.
#include "backend/cpu/kernels/quantise.h"

typedef uint16_t short_vec __attribute__((vector_size(2 * LANES)));
typedef uint64_t long_vec __attribute__((vector_size(8 * LANES)));

enum { SIGN_BIT = 0x80, MOST_PLANES = 4 };

// The block, and what is worked out from it once.
typedef struct plan {
    tn_cpu_staging block;
    quantiser quantiser;
    int32_t shift; // takes an integer to what is staged
} plan;

// Elements that lie apart pass through the stack. Bytes become integers.
INLINE vec load(const tn_cpu_staging *block, int64_t at, int64_t step, int64_t lanes,
                bool of_bytes) {
    const int64_t size = of_bytes ? 1 : 4;
    const char *from = (const char *)block->x.data + at * size;
    char gathered[sizeof(vec)];
    if (step != 1) {
        for (int64_t i = 0; i < lanes; i++)
            memcpy(gathered + i * size, from + i * step * size, (size_t)size);
        from = gathered;
    }
    return of_bytes ? (vec)load_bytes(from, lanes, block->dtype == TN_INT8)
                    : vec_load_upto((const float *)from, lanes);
}

// Rounds to nearest even, and keeps a NaN from becoming an infinity.
INLINE short_vec to_bfloats(vec x) {
#ifdef TN_FOR_AVX512
    short_vec rounded;
    __asm__ volatile("vcvtneps2bf16 %1, %0" : "=v"(rounded) : "v"(x));
    return rounded;
#else
    short_vec rounded = {0};
    for (int i = 0; i < LANES; i++) rounded[i] = tn_float_to_bfloat16(x[i]);
    return rounded;
#endif
}

// Only the low bits count, but for floats. Lanes past the last stand for 0.
INLINE ivec to_integers(const plan *p, vec x, int64_t lanes, bool of_bytes) {
    const ivec q = of_bytes ? (ivec)x : quantise(x, &p->quantiser, p->quantiser.divides);
    const vec zero = (vec)((ivec){0} + p->block.zero_point);
    const vec filled =
        lanes < LANES ? vec_select(lane_numbers() < (int)lanes, (vec)q, zero) : (vec)q;
    return (ivec)((uvec)filled + (uint32_t)p->shift);
}

INLINE void stage_vector(const plan *p, int64_t at, int64_t lanes, char *to, tn_cpu_words words,
                         bool of_bytes) {
    const vec x = load(&p->block, at, p->block.x.column_step, lanes, of_bytes);
    if (words == TN_WORDS_BFLOATS) {
        const short_vec rounded = to_bfloats(x);
        memcpy(to, &rounded, sizeof rounded);
        return;
    }
    const ivec q = to_integers(p, x, lanes, of_bytes);
    if (words == TN_WORDS_PAIRS) {
        const short_vec pairs = __builtin_convertvector(q, short_vec);
        memcpy(to, &pairs, sizeof pairs);
    } else if (words == TN_WORDS_QUADS) {
        store_bytes(to, q, LANES);
    } else {
        vec_store(to, __builtin_convertvector(q, vec));
    }
}

// A vector of rows at a time, for an image whose few channels are planes.
INLINE void stage_planes(const plan *p, tn_cpu_words words, bool of_bytes) {
    const tn_cpu_staging *block = &p->block;
    const int per_word = tn_cpu_word_elements(words), bits = 32 / per_word;
    const uint32_t mask = UINT32_MAX >> (32 - bits);
    for (int64_t row = 0; row < block->rows; row += LANES) {
        const int64_t lanes = TN_MIN(block->rows - row, LANES);
        uvec parts[2] = {{0}};
        UNROLLED for (int c = 0; c < MOST_PLANES; c++) {
            uvec part = (uvec){0} + (uint32_t)(block->zero_point + p->shift);
            if (c < block->columns) {
                const vec x = load(block, row + c * block->x.column_step, 1, lanes, of_bytes);
                part = words == TN_WORDS_BFLOATS ? __builtin_convertvector(to_bfloats(x), uvec)
                                                 : (uvec)to_integers(p, x, LANES, of_bytes);
            }
            parts[c / per_word] |= (part & mask) << c % per_word * bits;
        }
        if (block->pitch == 1) {
            vec_store(block->y + row, (vec)parts[0]);
            continue;
        }
        const long_vec both = __builtin_convertvector(parts[0], long_vec) |
                              __builtin_convertvector(parts[1], long_vec) << 32;
        memcpy(block->y + 2 * row, &both, sizeof both);
    }
}

INLINE void stage_as(const plan *p, tn_cpu_words words, bool of_bytes) {
    const tn_cpu_staging *block = &p->block;
    if (words != TN_WORDS_FLOATS && block->x.row_step == 1 && block->columns <= MOST_PLANES &&
        block->pitch == tn_cpu_word_count(words, block->columns)) {
        stage_planes(p, words, of_bytes);
        return;
    }
    const int64_t size = 4 / tn_cpu_word_elements(words);
    for (int64_t row = 0; row < block->rows; row++) {
        const int64_t first = row * block->x.row_step;
        char *to = (char *)(block->y + row * block->pitch);
        EACH_VECTOR(i, lanes, block->columns, {
            stage_vector(p, first + i * block->x.column_step, lanes, to + i * size, words,
                         of_bytes);
        })
    }
}

// Adjacent bytes that fill their words need no more than their sign bits flipped.
INLINE void copy_quads(const plan *p) {
    const tn_cpu_staging *block = &p->block;
    const uint32_t flips = 0x01010101u * (uint32_t)p->shift;
    for (int64_t row = 0; row < block->rows; row++) {
        const char *from = (const char *)block->x.data + row * block->x.row_step;
        EACH_VECTOR(i, lanes, block->columns / 4, {
            const uvec quads = (uvec)vec_load_upto((const float *)(from + 4 * i), lanes);
            vec_store(block->y + row * block->pitch + i, (vec)(quads ^ flips));
        })
    }
}

// Rows of whole vectors, which the words hold with no gaps, so that a group may span rows. Returns
// the number of rows that it has finished.
INLINE int64_t quantise_quads(const plan *p) {
    const tn_cpu_staging *block = &p->block;
    const int64_t columns = block->columns, gap = block->x.row_step - columns;
    const int64_t groups = block->rows * columns / (GROUP * LANES);
    quantiser unsigned_bytes = p->quantiser;
    unsigned_bytes.flips = (uvec){0};
    const float *from = block->x.data;
    for (int64_t i = 0, left = columns; i < groups; i++) {
        vec x[GROUP];
        UNROLLED for (int v = 0; v < GROUP; v++) {
            if (left == 0) {
                from += gap;
                left = columns;
            }
            x[v] = vec_load(from);
            from += LANES;
            left -= LANES;
        }
        vec_store(block->y + i * LANES, quantise_group(x, &unsigned_bytes));
    }
    return groups * GROUP * LANES / columns;
}

void KERNEL(stage)(const tn_cpu_staging *block) {
    plan p = {*block, quantiser_for(&block->quantised), -block->zero_point};
    const tn_cpu_words words = block->words;
    if (words == TN_WORDS_QUADS) p.shift = block->quantised.dtype == TN_INT8 ? SIGN_BIT : 0;
    const bool of_bytes = tn_dtype_is_byte(block->dtype), is_adjacent = block->x.column_step == 1;
    const bool fills_words =
        is_adjacent && block->columns == block->pitch * tn_cpu_word_elements(words);
    if (words == TN_WORDS_QUADS && !of_bytes && !p.quantiser.divides && fills_words &&
        block->columns % LANES == 0) {
        const int64_t done = quantise_quads(&p);
        if (done == block->rows) return;
        p.block.x.data = (float *)block->x.data + done * block->x.row_step;
        p.block.y += done * block->pitch;
        p.block.rows -= done;
    }
    if (fills_words && block->x.row_step == block->columns) {
        p.block.columns *= p.block.rows;
        p.block.rows = 1;
    }

    if (HAS_QUADS && words == TN_WORDS_QUADS) {
        if (of_bytes && is_adjacent && block->columns % 4 == 0) copy_quads(&p);
        else if (of_bytes) stage_as(&p, TN_WORDS_QUADS, true);
        else stage_as(&p, TN_WORDS_QUADS, false);
    } else if (HAS_BFLOATS && words == TN_WORDS_BFLOATS) {
        stage_as(&p, TN_WORDS_BFLOATS, false);
    } else if (words == TN_WORDS_PAIRS) {
        if (of_bytes) stage_as(&p, TN_WORDS_PAIRS, true);
        else stage_as(&p, TN_WORDS_PAIRS, false);
    } else {
        stage_as(&p, TN_WORDS_FLOATS, true);
    }
}
