#include "backend/folded.h"

#include <stdlib.h>

enum { SMALLEST = 64 << 10 }; // in bytes

typedef struct tn_folded_block {
    uintptr_t begin, end;
    size_t index; // in the module's list
    size_t readers;
} block;

static int by_address(const void *first, const void *second) {
    const block *a = first, *b = second;
    return (a->begin >= b->end) - (b->begin >= a->end); // equal if they overlap
}

static block *block_of(const tn_folded *folded, const tn_tensor *constant) {
    if (!constant) return NULL;
    const block key = {.begin = (uintptr_t)constant->data, .end = (uintptr_t)constant->data + 1};
    return bsearch(&key, folded->blocks, folded->count, sizeof key, by_address);
}

// What a view with a dynamic start reads is stored only at the end, so its count never falls.
// NOLINTNEXTLINE(misc-no-recursion): bodies nest no deeper than the network's subgraphs
static void count_readers(const tn_folded *folded, const tn_graph *graph) {
    for (const tn_node *node = graph->first; node; node = node->next) {
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies); i++)
            if (node->bodies[i]) count_readers(folded, node->bodies[i]);
        for (size_t i = 0; i < node->input_count; i++) {
            const tn_value *x = node->inputs[i];
            const tn_storage *storage = x->constant ? NULL : x->place.storage;
            block *read = block_of(folded, storage ? storage->constant : x->constant);
            if (read) read->readers++;
        }
    }
}

static void free_block(tn_module *module, const block *unread) {
    tn_constant_memory *memory = &module->constants.items[unread->index];
    tn_free(memory->data);
    *memory = (tn_constant_memory){0};
}

tn_status tn_folded_count(tn_graph *graph, tn_folded *out) {
    tn_module *module = graph->module;
    *out = (tn_folded){.blocks = TN_GRAPH_ARRAY(graph, block, module->constants.count)};
    if (!out->blocks) return tn_graph_status(graph);
    for (size_t i = 0; i < module->constants.count; i++) {
        const tn_constant_memory *memory = &module->constants.items[i];
        const uintptr_t begin = (uintptr_t)memory->data;
        if (memory->size >= SMALLEST)
            out->blocks[out->count++] = (block){begin, begin + memory->size, i, 0};
    }
    qsort(out->blocks, out->count, sizeof(block), by_address);
    count_readers(out, graph);
    for (size_t i = 0; i < out->count; i++)
        if (out->blocks[i].readers == 0) free_block(module, &out->blocks[i]);
    return TN_OK;
}

void tn_folded_release(const tn_folded *folded, tn_module *module, const tn_node *reader) {
    for (size_t i = 0; i < reader->input_count; i++) {
        block *read = block_of(folded, reader->inputs[i]->constant);
        if (read && --read->readers == 0) free_block(module, read);
    }
}
