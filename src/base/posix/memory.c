#include "base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/os.h"

enum { HUGE_PAGE = 2 << 20 };

// They are quicker both to fault in and to stream through.
static void ask_for_huge_pages(void *start, size_t size) {
#ifdef MADV_HUGEPAGE
    madvise(start, size, MADV_HUGEPAGE);
#else
    (void)start, (void)size;
#endif
}

void *tn_os_alloc_aligned(size_t size) {
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : TN_TENSOR_ALIGNMENT;
    void *block = NULL;
    if (posix_memalign(&block, alignment, size) != 0) return NULL;
    if (size >= HUGE_PAGE) ask_for_huge_pages(block, size - size % HUGE_PAGE);
    return block;
}

// The last huge page may be mostly empty, which only a large block can afford. The advice covers
// every page of the block, since realloc can only move a mapping that is all of one kind.
void tn_os_prefer_huge_pages(void *block, size_t size) {
    const size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    if (size >= 16 * (size_t)HUGE_PAGE) ask_for_huge_pages((char *)block - before, before + size);
}

void tn_free_aligned(void *block) {
    free(block);
}
