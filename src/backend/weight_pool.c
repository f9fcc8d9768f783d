#include "backend/weight_pool.h"

#include <string.h>

#include "base/checked.h"
#include "base/hash.h"

enum { SAMPLE_SIZE = 4096 };

typedef struct tn_weight_piece {
    size_t number, size;
    size_t offset; // in the pool's bytes, unless it is in `overflow`
    char *overflow;
    uint64_t sample;    // a hash of its size and its two ends: enough to find a likely twin
    const void *source; // that it was copied from
} piece;

static char *bytes_of(const tn_weight_pool *pool, const piece *found) {
    return found->overflow ? found->overflow : pool->bytes.data + found->offset;
}

tn_status tn_weight_pool_expect(tn_weight_pool *pool, size_t size) {
    size_t offset = 0;
    if (pool->bytes.size == 0) {
        TN_TRY(tn_aligned_buffer_extend(&pool->bytes, TN_WEIGHT_POOL_MARGIN, &offset));
        pool->settled_size = pool->bytes.size;
    }
    // The system may refuse what is far more than its memory, though it would never be touched.
    for (size = TN_MIN(size, PTRDIFF_MAX / 2); !tn_aligned_buffer_has_room(&pool->bytes, size);
         size /= 2)
        if (tn_aligned_buffer_resize(&pool->bytes, pool->bytes.size + size) == TN_OK || size == 0)
            break;
    return TN_OK;
}

static tn_status claim(tn_weight_pool *pool, size_t size, piece **out) {
    piece *added = TN_ARENA_NEW(&pool->arena, piece);
    if (!added) return tn_out_of_memory("weights");
    *added = (piece){.number = pool->pieces.count, .size = size};
    TN_TRY(TN_LIST_PUSH(&pool->pieces, added));
    *out = added;
    pool->overflowing |= !tn_aligned_buffer_has_room(&pool->bytes, size);
    if (!pool->overflowing) return tn_aligned_buffer_extend(&pool->bytes, size, &added->offset);
    added->overflow = tn_alloc_aligned(size);
    return added->overflow ? TN_OK : tn_out_of_memory("weights");
}

tn_status tn_weight_pool_claim(tn_weight_pool *pool, size_t size, size_t *number, void **data) {
    piece *added = NULL;
    tn_relief_count(&pool->relief, size);
    TN_TRY(claim(pool, size, &added));
    *number = added->number;
    *data = memset(bytes_of(pool, added), 0, size);
    return TN_OK;
}

// A constant that many layers read is copied only for the first.
static tn_status add_dense(tn_weight_pool *pool, const char *source, size_t size, size_t *number) {
    piece *found = tn_table_find(&pool->by_source, (const void *)&source, sizeof source);
    if (found && found->size == size && memcmp(bytes_of(pool, found), source, size) == 0) {
        *number = found->number;
        return TN_OK;
    }
    TN_TRY(claim(pool, size, &found));
    *number = found->number;
    for (size_t done = 0, part = 0; done < size; done += part) {
        part = TN_MIN(size - done, TN_RELIEF_INTERVAL);
        tn_relief_count(&pool->relief, part);
        memcpy(bytes_of(pool, found) + done, source + done, part);
    }
    found->source = source;
    return tn_table_put(&pool->by_source, (const void *)&found->source, sizeof source, found);
}

tn_status tn_weight_pool_add(tn_weight_pool *pool, const tn_tensor *tensor, size_t *number) {
    const size_t size = (size_t)tn_tensor_count(tensor) * tn_dtype_size(tensor->dtype);
    if (size > 0 && tn_tensor_is_dense(tensor)) return add_dense(pool, tensor->data, size, number);
    tn_tensor dense = tn_tensor_dense(NULL, tensor->dtype, tensor->rank, tensor->dims);
    TN_TRY(tn_weight_pool_claim(pool, size, number, &dense.data));
    tn_tensor_copy(&dense, tensor);
    return TN_OK;
}

static uint64_t sample_of(const char *bytes, size_t size) {
    const size_t part = TN_MIN(size, SAMPLE_SIZE);
    return tn_hash(tn_hash(size, bytes, part), bytes + size - part, part);
}

// Pieces settle in order, so the pool's end never passes the start of one that is yet to.
static tn_status settle(tn_weight_pool *pool, piece *next) {
    next->sample = sample_of(bytes_of(pool, next), next->size);
    const piece *twin = tn_table_find(&pool->by_sample, &next->sample, sizeof next->sample);
    size_t offset = 0;
    if (twin && twin->size == next->size &&
        memcmp(bytes_of(pool, twin), bytes_of(pool, next), next->size) == 0) {
        offset = twin->offset;
    } else {
        TN_TRY(tn_aligned_buffer_extend(&pool->bytes, next->size, &offset));
        char *place = pool->bytes.data + offset;
        if (place != bytes_of(pool, next)) memmove(place, bytes_of(pool, next), next->size);
        TN_TRY(tn_table_put(&pool->by_sample, &next->sample, sizeof next->sample, next));
    }
    tn_free_aligned(next->overflow);
    next->overflow = NULL;
    next->offset = offset;
    return TN_OK;
}

tn_status tn_weight_pool_locate(tn_weight_pool *pool, size_t number, size_t *offset) {
    pool->bytes.size = pool->settled_size;
    for (; pool->settled_count < pool->pieces.count; pool->settled_count++)
        TN_TRY(settle(pool, pool->pieces.items[pool->settled_count]));
    pool->settled_size = pool->bytes.size;
    pool->overflowing = false;
    *offset = pool->pieces.items[number]->offset - TN_WEIGHT_POOL_MARGIN;
    return TN_OK;
}

void tn_weight_pool_release(tn_weight_pool *pool) {
    for (size_t i = 0; i < pool->pieces.count; i++)
        tn_free_aligned(pool->pieces.items[i]->overflow);
    tn_free((void *)pool->pieces.items);
    tn_free(pool->bytes.block);
    tn_table_release(&pool->by_sample);
    tn_table_release(&pool->by_source);
    tn_arena_release(&pool->arena);
}
