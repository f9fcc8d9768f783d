#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/checked.h"

static _Atomic int64_t allocations_before_failure = -1;

void tn_fail_allocation_after(int64_t count) {
    atomic_store(&allocations_before_failure, count);
}

static bool may_allocate(size_t size) {
    if (size > PTRDIFF_MAX) return false;
    if (atomic_load_explicit(&allocations_before_failure, memory_order_relaxed) < 0) return true;
    return atomic_fetch_sub(&allocations_before_failure, 1) != 0;
}

void *tn_alloc(size_t size) {
    return may_allocate(size) ? malloc(TN_MAX(size, 1)) : NULL;
}

void *tn_zalloc(size_t size) {
    return may_allocate(size) ? calloc(1, TN_MAX(size, 1)) : NULL;
}

void *tn_zalloc_array(size_t count, size_t item_size) {
    size_t size = 0;
    return tn_checked_mul(count, item_size, &size) ? tn_zalloc(size) : NULL;
}

void *tn_realloc(void *block, size_t size) {
    return may_allocate(size) ? realloc(block, TN_MAX(size, 1)) : NULL;
}

char *tn_strdup(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = tn_alloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

void tn_free(void *block) {
    free(block);
}

// Large blocks ask for huge pages, which are quicker both to fault in and to stream through.
void *tn_alloc_aligned(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : TN_TENSOR_ALIGNMENT;
    void *block = NULL;
    if (!may_allocate(size) || posix_memalign(&block, alignment, TN_MAX(size, 1)) != 0) return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) madvise(block, size - size % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

void tn_free_aligned(void *block) {
    free(block);
}

tn_status tn_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity) return TN_OK;
    const size_t grown = TN_MAX(wanted, *capacity * 2 + 4);
    size_t size = 0;
    void *block = NULL;
    memcpy(&block, items, sizeof block);
    block = tn_checked_mul(grown, item_size, &size) ? tn_realloc(block, size) : NULL;
    if (!block) return tn_fail(TN_OUT_OF_MEMORY, "out of memory for a list of %zu items", wanted);
    memcpy(items, &block, sizeof block);
    *capacity = grown;
    return TN_OK;
}
