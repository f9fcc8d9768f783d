#include "backend/cpu/kernels/entries.h"

void KERNEL(fetch_some)(tn_cpu_fetch_queue *queue) {
    for (int64_t left = queue->pace; left > 0 && queue->current < queue->count;) {
        struct tn_cpu_fetch_block *block = &queue->blocks[queue->current];
        const int64_t end = TN_MIN(queue->line + left, block->lines);
        const uintptr_t stop = block->row + (uintptr_t)end * TN_CPU_LINE;
        uintptr_t line = block->row + (uintptr_t)queue->line * TN_CPU_LINE;
        if (block->is_written)
            for (; line != stop; line += TN_CPU_LINE) __builtin_prefetch((const void *)line, 1);
        for (; line != stop; line += TN_CPU_LINE) __builtin_prefetch((const void *)line, 0, 2);
        left -= end - queue->line;
        queue->line = end;
        if (end < block->lines) break;
        queue->line = 0;
        block->row += (uintptr_t)block->pitch;
        queue->current += --block->rows == 0;
    }
}
