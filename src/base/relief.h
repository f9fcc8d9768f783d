// A build copies a model's weights, and the pages of the file that it has read would stay resident
// beside the copies. Whoever makes copies counts them here, and those pages are dropped in time.
#ifndef TN_BASE_RELIEF_H
#define TN_BASE_RELIEF_H

#include <stddef.h>

enum { TN_RELIEF_INTERVAL = 1 << 20 };

// All zero drops nothing.
typedef struct tn_relief {
    void (*drop_pages)(const void *source);
    const void *source;
    size_t copied; // since the last drop
} tn_relief;

// Call it before copying `size` bytes.
static inline void tn_relief_count(tn_relief *relief, size_t size) {
    if (relief->copied >= TN_RELIEF_INTERVAL && relief->drop_pages) {
        relief->drop_pages(relief->source);
        relief->copied = 0;
    }
    relief->copied += size;
}

#endif
