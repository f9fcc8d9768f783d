#include "base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "base/os.h"

// Large blocks ask for huge pages, which are quicker both to fault in and to stream through.
void *tn_os_alloc_aligned(size_t size) {
    enum { HUGE_PAGE = 2 << 20 };
    const size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : TN_TENSOR_ALIGNMENT;
    void *block = NULL;
    if (posix_memalign(&block, alignment, size) != 0) return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) madvise(block, size - size % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

void tn_free_aligned(void *block) {
    free(block);
}
