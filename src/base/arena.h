// Memory that dies all at once. All zero is an empty arena. Not thread-safe.
#ifndef TN_BASE_ARENA_H
#define TN_BASE_ARENA_H

#include "base/status.h"

typedef struct tn_arena {
    struct tn_arena_block *blocks;
    char *next;
    size_t left, block_size; // of the block that `next` lies in
} tn_arena;

// Zeroed and aligned to 16 bytes; null when memory runs out. A count of 0 gives a valid pointer.
void *tn_arena_array(tn_arena *arena, size_t count, size_t item_size);
#define TN_ARENA_ARRAY(arena, type, count) ((type *)tn_arena_array(arena, count, sizeof(type)))
#define TN_ARENA_NEW(arena, type) TN_ARENA_ARRAY(arena, type, 1)

// A copy followed by a zero byte, so that copied text is a C string.
void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size);
char *tn_arena_strdup(tn_arena *arena, const char *text);
char *tn_arena_printf(tn_arena *arena, const char *format, ...) TN_PRINTF(2);

// Frees everything and leaves the arena empty and usable.
void tn_arena_release(tn_arena *arena);

#endif
