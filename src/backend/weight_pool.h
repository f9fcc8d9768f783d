// The weights of all of a plan's programs. They are packed straight into what becomes the plan, and
// equal ones are stored once. All zero is an empty pool.
//
// A piece is first *claimed*, which gives memory to fill that stays put. Asking for any piece's
// offset *settles* them all: twins are dropped, the rest close up, and that memory is gone.
#ifndef TN_BACKEND_WEIGHT_POOL_H
#define TN_BACKEND_WEIGHT_POOL_H

#include "base/aligned_buffer.h"
#include "base/arena.h"
#include "base/memory.h"
#include "base/relief.h"
#include "base/table.h"
#include "ir/tensor.h"

// The pool leaves this much before its weights, for a plan's header.
enum { TN_WEIGHT_POOL_MARGIN = TN_TENSOR_ALIGNMENT };

typedef struct tn_weight_pool {
    tn_aligned_buffer bytes;
    TN_LIST(struct tn_weight_piece *) pieces;
    size_t settled_count, settled_size;
    bool overflowing; // claims no longer fit in `bytes`, and wait on the heap
    tn_arena arena;
    tn_table by_sample, by_source;
    tn_relief relief;
} tn_weight_pool;

// Makes room for the coming claims, while none is unsettled. Too little costs only a copy.
tn_status tn_weight_pool_expect(tn_weight_pool *pool, size_t size);

// Claims zeroed bytes.
tn_status tn_weight_pool_claim(tn_weight_pool *pool, size_t size, size_t *piece, void **data);

// Claims a piece, and fills it with a tensor's elements in row-major order.
tn_status tn_weight_pool_add(tn_weight_pool *pool, const tn_tensor *tensor, size_t *piece);

// The offset from tn_weight_pool_data.
tn_status tn_weight_pool_locate(tn_weight_pool *pool, size_t piece, size_t *offset);

static inline char *tn_weight_pool_data(const tn_weight_pool *pool) {
    return pool->bytes.data + TN_WEIGHT_POOL_MARGIN;
}

void tn_weight_pool_release(tn_weight_pool *pool);

#endif
