// All of the library's heap memory comes from here, so that a test can make any allocation fail.
#ifndef TN_BASE_MEMORY_H
#define TN_BASE_MEMORY_H

#include "base/status.h"

// Each returns null when memory or size_t runs out; a size of 0 is fine. Release with tn_free.
void *tn_alloc(size_t size);
void *tn_zalloc(size_t size);
void *tn_zalloc_array(size_t count, size_t item_size);
void *tn_realloc(void *block, size_t size);
char *tn_strdup(const char *text);
void tn_free(void *block);

// Tensor memory, aligned for any vector unit and as CUDA aligns its own.
enum { TN_TENSOR_ALIGNMENT = 256 };
void *tn_alloc_aligned(size_t size);
void tn_free_aligned(void *block);

// For tests: the allocation that comes after `count` more have succeeded fails. Negative: none.
void tn_fail_allocation_after(int64_t count);

// Whether that failure is still to come. Until it does, arenas ask for each piece by itself, so
// that any can fail and a sanitizer sees its ends.
bool tn_allocation_will_fail(void);

// A growing array on the heap; all zero is an empty one. Release with tn_free(list.items).
#define TN_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

// Makes room for `wanted` items in all. On failure the list is unchanged.
#define TN_LIST_RESERVE(list, wanted)                                                              \
    tn_grow((void *)&(list)->items, &(list)->capacity, wanted, sizeof(__typeof__(*(list)->items)))

// Appends one item and yields a status.
#define TN_LIST_PUSH(list, ...)                                                                    \
    (TN_LIST_RESERVE(list, (list)->count + 1) == TN_OK                                             \
         ? ((list)->items[(list)->count] = (__VA_ARGS__), (list)->count++, (tn_status)TN_OK)       \
         : (tn_status)TN_OUT_OF_MEMORY)

// `items` is the address of the array's pointer.
tn_status tn_grow(void *items, size_t *capacity, size_t wanted, size_t item_size);

#endif
