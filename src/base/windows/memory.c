#include "base/memory.h"

#include <malloc.h>

#include "base/os.h"

void *tn_os_alloc_aligned(size_t size) {
    return _aligned_malloc(size, TN_TENSOR_ALIGNMENT);
}

// Windows gives them only to accounts that hold a privilege for it.
void tn_os_prefer_huge_pages(void *block, size_t size) {
    (void)block, (void)size;
}

void tn_free_aligned(void *block) {
    _aligned_free(block);
}
