#include "base/aligned_buffer.h"

#include <string.h>

#include "base/checked.h"
#include "base/memory.h"
#include "base/os.h"

tn_status tn_aligned_buffer_resize(tn_aligned_buffer *buffer, size_t capacity) {
    const size_t old_start = buffer->block ? (size_t)(buffer->data - (char *)buffer->block) : 0;
    char *block =
        capacity < PTRDIFF_MAX ? tn_realloc(buffer->block, capacity + TN_TENSOR_ALIGNMENT) : NULL;
    if (!block) return tn_out_of_memory("weights");
    tn_os_prefer_huge_pages(block, capacity + TN_TENSOR_ALIGNMENT);
    const size_t start = (0 - (uintptr_t)block) % TN_TENSOR_ALIGNMENT;
    if (start != old_start) memmove(block + start, block + old_start, buffer->size);
    *buffer = (tn_aligned_buffer){block, block + start, buffer->size, capacity};
    return TN_OK;
}

bool tn_aligned_buffer_has_room(const tn_aligned_buffer *buffer, size_t size) {
    const size_t offset = TN_ROUND_UP(buffer->size, TN_TENSOR_ALIGNMENT);
    return buffer->block && offset <= buffer->capacity && size <= buffer->capacity - offset;
}

tn_status tn_aligned_buffer_extend(tn_aligned_buffer *buffer, size_t size, size_t *offset) {
    *offset = TN_ROUND_UP(buffer->size, TN_TENSOR_ALIGNMENT);
    size_t end = 0;
    if (!tn_checked_add(*offset, size, &end)) return tn_out_of_memory("weights");
    if (!tn_aligned_buffer_has_room(buffer, size))
        TN_TRY(
            tn_aligned_buffer_resize(buffer, TN_MAX(end, buffer->capacity + buffer->capacity / 4)));
    memset(buffer->data + buffer->size, 0, *offset - buffer->size);
    buffer->size = end;
    return TN_OK;
}
