// Memory that a thread will want next. A layer with few channels does so little with each byte that
// it would wait for them all, so its inner loop fetches a few lines of these blocks for every tile.
// Addresses are integers because a guess may lie past the end of a tensor, which does no harm.
#ifndef TN_CPU_KERNELS_FETCH_H
#define TN_CPU_KERNELS_FETCH_H

#include "base/checked.h"

enum {
    TN_CPU_LINE = 64, // bytes in a cache line
    TN_CPU_FETCH_BLOCKS = 24,
};

// All zero is an empty queue.
typedef struct tn_cpu_fetch_queue {
    struct tn_cpu_fetch_block {
        uintptr_t row;
        int64_t pitch, lines, rows; // bytes from row to row, and the lines in one
        bool is_written;
    } blocks[TN_CPU_FETCH_BLOCKS];
    int count, current;
    int64_t line;  // in the current row
    int64_t total; // of lines
    int64_t pace;  // lines for each tile
} tn_cpu_fetch_queue;

// Adds rows of floats, from `offset` floats past `base`. A full queue takes no more.
static inline void tn_cpu_foresee(tn_cpu_fetch_queue *queue, const void *base, int64_t offset,
                                  int64_t rows, int64_t columns, int64_t pitch) {
    enum { LINE_FLOATS = TN_CPU_LINE / 4 };
    if (rows <= 0 || columns <= 0 || queue->count == TN_CPU_FETCH_BLOCKS) return;
    if (pitch >= 0 && pitch < columns + LINE_FLOATS) {
        columns += (rows - 1) * pitch;
        rows = 1;
    }
    const int64_t lines = TN_CEIL_DIV(columns, LINE_FLOATS);
    queue->blocks[queue->count++] = (struct tn_cpu_fetch_block){
        (uintptr_t)base + 4 * (uintptr_t)offset, 4 * pitch, lines, rows, false};
    queue->total += rows * lines;
}

// The same for rows that will be written, which must first be taken from other cores' caches.
static inline void tn_cpu_foresee_writing(tn_cpu_fetch_queue *queue, const void *base, int64_t rows,
                                          int64_t columns, int64_t pitch) {
    if (queue->count == TN_CPU_FETCH_BLOCKS) return;
    struct tn_cpu_fetch_block *block = &queue->blocks[queue->count];
    tn_cpu_foresee(queue, base, 0, rows, columns, pitch);
    block->is_written = true;
}

// Spreads the blocks over that many tiles. More than a few lines at once would stall the core.
static inline void tn_cpu_pace(tn_cpu_fetch_queue *queue, int64_t tile_count) {
    queue->pace = TN_MIN(queue->total / TN_MAX(tile_count, 1) + 1, 32);
}

#endif
