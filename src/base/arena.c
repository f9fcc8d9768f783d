#include "base/arena.h"

#include <stdio.h>
#include <string.h>

#include "base/checked.h"
#include "base/memory.h"

// Blocks start small, as a model can have an arena for each of its many segments.
enum { ALIGNMENT = 16, FIRST_BLOCK_SIZE = 1 << 10, BLOCK_SIZE = 32 << 10 };

struct tn_arena_block {
    struct tn_arena_block *previous;
    _Alignas(ALIGNMENT) char bytes[];
};

static char *add_block(tn_arena *arena, size_t size) {
    struct tn_arena_block *block = tn_zalloc(sizeof *block + size);
    if (!block) return NULL;
    block->previous = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *tn_arena_array(tn_arena *arena, size_t count, size_t item_size) {
    size_t size = 0;
    if (!tn_checked_mul(count, item_size, &size) || size > PTRDIFF_MAX) return NULL;
    if (tn_allocation_will_fail()) return add_block(arena, size);
    size = TN_ROUND_UP(TN_MAX(size, 1), ALIGNMENT);
    if (size > BLOCK_SIZE / 4) return add_block(arena, size); // keeps the current block in use
    if (size > arena->left) {
        const size_t doubled = TN_MAX(2 * TN_MAX(arena->block_size, size), FIRST_BLOCK_SIZE);
        const size_t block_size = TN_MIN(doubled, BLOCK_SIZE);
        char *bytes = add_block(arena, block_size);
        if (!bytes) return NULL;
        arena->next = bytes;
        arena->left = arena->block_size = block_size;
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

void *tn_arena_copy(tn_arena *arena, const void *bytes, size_t size) {
    char *copy = size < SIZE_MAX ? tn_arena_array(arena, size + 1, 1) : NULL;
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

char *tn_arena_strdup(tn_arena *arena, const char *text) {
    return tn_arena_copy(arena, text, strlen(text));
}

char *tn_arena_printf(tn_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : tn_arena_array(arena, (size_t)length + 1, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void tn_arena_release(tn_arena *arena) {
    while (arena->blocks) {
        struct tn_arena_block *block = arena->blocks;
        arena->blocks = block->previous;
        tn_free(block);
    }
    *arena = (tn_arena){0};
}
