// Failure messages, growing arrays and ranking, for a library that sees only libtenon's public ABI.
#ifndef TNV_SUPPORT_H
#define TNV_SUPPORT_H

#include "tenon/vision.h"

#define TNV_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define TNV_COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Returns from the calling function unless `call` gives TN_OK.
#define TNV_TRY(call)                                                                              \
    do {                                                                                           \
        const tn_status tried_status = (call);                                                     \
        if (tried_status != TN_OK) return tried_status;                                            \
    } while (0)

// The arguments may include tn_last_error() itself.
void tnv_set_message(const char *format, ...) TNV_PRINTF(1);
#define tnv_fail(status, ...) (tnv_set_message(__VA_ARGS__), (tn_status)(status))
#define tnv_out_of_memory() tnv_fail(TN_OUT_OF_MEMORY, "out of memory in the vision library")
#define tnv_null_argument() tnv_fail(TN_INVALID_ARGUMENT, "%s was given a null argument", __func__)

// An array that only grows; all zero is an empty one. Release with free(list.items).
#define TNV_LIST(type)                                                                             \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

// Makes room for `wanted` items in all, after which `items` is not null.
#define TNV_RESERVE(list, wanted)                                                                  \
    tnv_grow((void *)&(list)->items, &(list)->capacity, wanted, sizeof *(list)->items)

tn_status tnv_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

// Copies a caller's struct that begins with its size; fields that it lacks read as zero.
tn_status tnv_read_struct(void *to, size_t size, const void *from, const char *type_name);
// Fills as much of such a struct as the caller has.
tn_status tnv_write_struct(void *to, const void *from, size_t size, const char *type_name);
// Element `index` of a caller's array of such structs.
const void *tnv_struct_at(const void *array, size_t index);

typedef struct tnv_shape_text {
    char text[TN_MAX_RANK * 21 + 1];
} tnv_shape_text;

// As 1x3x224x224, with ? for a dimension not yet known.
tnv_shape_text tnv_format_shape(const tn_shape *shape);

typedef struct tnv_rank {
    double score;
    int32_t tie;   // of equal scores, the lowest comes first
    int32_t index; // the caller's own
} tnv_rank;

// Best first. Unlike qsort, it never allocates.
void tnv_sort_ranks(tnv_rank *ranks, size_t count);

static inline int32_t tnv_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t tnv_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
