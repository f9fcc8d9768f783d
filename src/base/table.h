// A hash table from byte strings to pointers. All zero is an empty table.
// It borrows its keys: they must outlive it and stay unchanged.
#ifndef TN_BASE_TABLE_H
#define TN_BASE_TABLE_H

#include "base/status.h"

typedef struct tn_table {
    struct tn_table_slot *slots;
    size_t count, capacity;
} tn_table;

// Null if the key is absent.
void *tn_table_find(const tn_table *table, const void *key, size_t key_size);
void *tn_table_find_text(const tn_table *table, const char *key);

// Adds the key, or replaces its value.
tn_status tn_table_put(tn_table *table, const void *key, size_t key_size, void *value);
tn_status tn_table_put_text(tn_table *table, const char *key, void *value);

void tn_table_release(tn_table *table);

#endif
