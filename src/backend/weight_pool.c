#include <string.h>

#include "backend/program.h"
#include "base/checked.h"
#include "base/hash.h"

typedef struct stored_weights {
    struct {
        uint64_t hash, size;
    } key;
    size_t offset;
} stored_weights;

tn_status tn_weight_pool_add(tn_weight_pool *pool, const void *bytes, size_t size, size_t *offset) {
    *offset = 0;
    if (size == 0) return TN_OK;
    stored_weights wanted = {.key = {tn_hash(0, bytes, size), size}};
    const stored_weights *twin = tn_table_find(&pool->offsets, &wanted.key, sizeof wanted.key);
    if (twin && memcmp(pool->bytes.data + twin->offset, bytes, size) == 0) {
        *offset = twin->offset;
        return TN_OK;
    }
    *offset = wanted.offset = TN_ROUND_UP(pool->bytes.size, TN_TENSOR_ALIGNMENT);
    tn_buffer_extend(&pool->bytes, wanted.offset - pool->bytes.size);
    tn_buffer_append(&pool->bytes, bytes, size);
    TN_TRY(tn_buffer_status(&pool->bytes));
    stored_weights *stored = tn_arena_copy(&pool->keys, &wanted, sizeof wanted);
    if (!stored) return tn_out_of_memory("weights");
    return tn_table_put(&pool->offsets, &stored->key, sizeof stored->key, stored);
}

void tn_weight_pool_release(tn_weight_pool *pool) {
    tn_buffer_release(&pool->bytes);
    tn_table_release(&pool->offsets);
    tn_arena_release(&pool->keys);
}
