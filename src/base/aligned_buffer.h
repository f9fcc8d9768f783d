// Bytes that are aligned as a tensor's are, and can grow. All zero is an empty buffer.
//
// Room that is reserved but never written takes address space only, and a large buffer moves by
// remapping, so this holds a model's weights without a second copy at any time.
#ifndef TN_BASE_ALIGNED_BUFFER_H
#define TN_BASE_ALIGNED_BUFFER_H

#include "base/status.h"

typedef struct tn_aligned_buffer {
    void *block; // to release, with tn_free
    char *data;
    size_t size, capacity;
} tn_aligned_buffer;

// Sets the capacity, which is not below `size`. `data` may move. A failure changes nothing.
tn_status tn_aligned_buffer_resize(tn_aligned_buffer *buffer, size_t capacity);

// Pads with zeros to the next aligned offset, adds `size` unwritten bytes there, and gives that
// offset. `data` moves only if the capacity falls short.
tn_status tn_aligned_buffer_extend(tn_aligned_buffer *buffer, size_t size, size_t *offset);
bool tn_aligned_buffer_has_room(const tn_aligned_buffer *buffer, size_t size);

#endif
