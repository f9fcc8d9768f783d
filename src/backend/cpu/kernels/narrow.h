// The kernels for products whose factors are narrower than FP32: 8-bit integers, and BF16.
//
// Such a product goes in three steps, each on a block that stays in the cache: its left factor is
// staged as 32-bit words, those are multiplied into 32-bit sums, and the sums are requantised.
#ifndef TN_CPU_KERNELS_NARROW_H
#define TN_CPU_KERNELS_NARROW_H

#include "backend/cpu/kernels/kernels.h"

// What a word of a product's factors holds. Plans store these numbers.
typedef enum tn_cpu_words {
    TN_WORDS_FLOATS,
    TN_WORDS_PAIRS,   // of 16-bit integers, less their zero points
    TN_WORDS_QUADS,   // of bytes: unsigned in the rows, signed in the weights
    TN_WORDS_BFLOATS, // two of them
    TN_WORDS_COUNT
} tn_cpu_words;

static inline int tn_cpu_word_elements(tn_cpu_words words) {
    return words == TN_WORDS_FLOATS ? 1 : words == TN_WORDS_QUADS ? 4 : 2;
}

static inline int64_t tn_cpu_word_count(tn_cpu_words words, int64_t elements) {
    return TN_CEIL_DIV(elements, tn_cpu_word_elements(words));
}

// The byte q stands for (q - zero_point) * scale. With any other type than INT8 and UINT8, an
// element stands for itself.
typedef struct tn_cpu_encoding {
    tn_dtype dtype;
    float scale, zero_point;
} tn_cpu_encoding;

// ---- Staging ----

// Rows of elements, to be turned into rows of words. A row's last word is filled up with what
// stands for 0, and up to two vectors may be written past it.
typedef struct tn_cpu_staging {
    tn_cpu_block x;
    tn_dtype dtype;            // of x: FLOAT32, UINT8 or INT8
    tn_cpu_encoding quantised; // what x is rounded to first, if its type is not x's
    int32_t zero_point;        // of the integers
    int64_t rows, columns;
    tn_cpu_words words;
    float *y;
    int64_t pitch;
} tn_cpu_staging;

// ---- Multiplying ----

// A row is some segments of `depth` words, and then some single words. They lie alike in every row.
typedef struct tn_cpu_narrow_rows {
    const void *const *starts;
    const int64_t *segments; // where each begins, in words from the row's start
    int64_t count, segment_count, depth, extra_count;
} tn_cpu_narrow_rows;

// Walks memory that will be wanted soon. It is an integer because it may run past a tensor.
typedef struct tn_cpu_lookahead {
    uintptr_t address, step;
} tn_cpu_lookahead;

// Rows times one panel of weights. Integer sums wrap.
typedef struct tn_cpu_narrow_panel {
    tn_cpu_narrow_rows rows;
    const float *weights; // (the words of a row, vectors * lanes)
    int64_t vectors;
    float *sums; // (rows, vectors * lanes)

    // Quads have their zero point still on them, so each sum starts from minus that times the sum
    // of its column's weights.
    const float *column_sums; // may be null
    uint32_t zero_point;

    tn_cpu_lookahead *upcoming; // weights; it takes a step for each word of a tile
} tn_cpu_narrow_panel;

typedef void tn_cpu_narrow_multiply(const tn_cpu_narrow_panel *panel);

// ---- Requantising ----

typedef struct tn_cpu_encoded {
    void *data; // may be null, for a residual
    int64_t pitch;
    tn_cpu_encoding encoding;
} tn_cpu_encoded;

// A word for each column, or one for all of them.
typedef struct tn_cpu_per_column {
    const void *words;
    bool varies;
} tn_cpu_per_column;

// y = activation(round trip((x + offset) * scale + bias) + residual), with each step rounded as its
// term would be. x may be INT32, and only then has an offset; else all are FLOAT32 or bytes.
typedef struct tn_cpu_requantising {
    tn_cpu_encoded x, residual, y;
    int64_t rows, columns;
    tn_cpu_per_column offsets, scales, biases, slopes;
    tn_cpu_encoding round_trip[2]; // if they are of bytes, the value goes to one and from the other
    tn_cpu_activation activation;
    float low, high;    // of the clamp
    bool residual_last; // it is added after the activation instead
} tn_cpu_requantising;

typedef struct tn_cpu_narrow_kernels {
    void (*stage)(const tn_cpu_staging *block);
    tn_cpu_narrow_multiply *multiply[TN_WORDS_COUNT]; // null for floats, and for what it lacks
    void (*requantise)(const tn_cpu_requantising *block);
    // Replaces each byte by its entry in the table. y may be x.
    void (*look_up)(const uint8_t *table, const tn_cpu_encoded *x, const tn_cpu_encoded *y,
                    int64_t rows, int64_t columns);
    // Widens `range`, a least and a greatest, to hold a block that is not empty. A NaN takes both.
    void (*range)(const float *x, int64_t pitch, int64_t rows, int64_t columns, float *range);
} tn_cpu_narrow_kernels;

extern const tn_cpu_narrow_kernels tn_cpu_narrow_plain_portable, tn_cpu_narrow_plain_neon,
    tn_cpu_narrow_plain_avx2, tn_cpu_narrow_plain_avx512, tn_cpu_narrow_vnni_avx2,
    tn_cpu_narrow_vnni_avx512, tn_cpu_narrow_bf16_avx512;

#endif
