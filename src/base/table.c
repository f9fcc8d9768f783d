#include "base/table.h"

#include <string.h>

#include "base/hash.h"
#include "base/memory.h"

typedef struct tn_table_slot {
    const void *key; // null in a free slot
    size_t key_size;
    uint64_t hash;
    void *value;
} slot;

// The slot that holds the key, or the free one where it belongs. The table is never full.
static slot *probe(const tn_table *table, const slot *wanted) {
    for (size_t i = (size_t)wanted->hash;; i++) {
        slot *at = &table->slots[i & (table->capacity - 1)];
        if (!at->key || (at->hash == wanted->hash && at->key_size == wanted->key_size &&
                         memcmp(at->key, wanted->key, at->key_size) == 0))
            return at;
    }
}

static tn_status grow(tn_table *table) {
    tn_table grown = {.count = table->count, .capacity = table->count ? table->capacity * 2 : 16};
    grown.slots = tn_zalloc_array(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return tn_out_of_memory("a hash table");
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].key) *probe(&grown, &table->slots[i]) = table->slots[i];
    tn_free(table->slots);
    *table = grown;
    return TN_OK;
}

void *tn_table_find(const tn_table *table, const void *key, size_t key_size) {
    if (!table->count) return NULL;
    return probe(table, &(slot){key, key_size, tn_hash(0, key, key_size), NULL})->value;
}

void *tn_table_find_text(const tn_table *table, const char *key) {
    return tn_table_find(table, key, strlen(key));
}

tn_status tn_table_put(tn_table *table, const void *key, size_t key_size, void *value) {
    if (table->count >= table->capacity / 2) TN_TRY(grow(table));
    const slot entry = {key, key_size, tn_hash(0, key, key_size), value};
    slot *at = probe(table, &entry);
    table->count += !at->key;
    *at = entry;
    return TN_OK;
}

tn_status tn_table_put_text(tn_table *table, const char *key, void *value) {
    return tn_table_put(table, key, strlen(key), value);
}

void tn_table_release(tn_table *table) {
    tn_free(table->slots);
    *table = (tn_table){0};
}
