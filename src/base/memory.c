#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "base/os.h"

static _Atomic int64_t allocations_before_failure = -1;

void tn_fail_allocation_after(int64_t count) {
    atomic_store(&allocations_before_failure, count);
}

bool tn_allocation_will_fail(void) {
    return atomic_load_explicit(&allocations_before_failure, memory_order_relaxed) >= 0;
}

static bool may_allocate(size_t size) {
    if (size > PTRDIFF_MAX) return false;
    return !tn_allocation_will_fail() || atomic_fetch_sub(&allocations_before_failure, 1) != 0;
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

void *tn_alloc_aligned(size_t size) {
    return may_allocate(size) ? tn_os_alloc_aligned(TN_MAX(size, 1)) : NULL;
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
