// What gather and scatter share: each position of one tensor, the plain one, is paired with a place
// in another, the indexed one. Where the indices do not change along a row, whole rows are paired.
#ifndef TN_CPU_ROUTINES_INDEXING_H
#define TN_CPU_ROUTINES_INDEXING_H

#include "backend/cpu/routines/grid.h"

typedef enum tn_cpu_transfer {
    TN_TRANSFER_GATHER,  // from the indexed tensor to the plain one
    TN_TRANSFER_REPLACE, // the other way
    TN_TRANSFER_ADD,     // likewise, adding floats
} tn_cpu_transfer;

typedef struct tn_cpu_indexing {
    const tn_cpu_kernels *kernels;
    tn_cpu_transfer transfer;
    tn_cpu_grid grid;
    tn_cpu_walk walks[2 + TN_MAX_RANK]; // the plain tensor's, the indexed one's, and the indices'
    int index_count, indexed_axes[TN_MAX_RANK];
    bool pairs_rows;
    int64_t size; // of an element
} tn_cpu_indexing;

// Both tensors have one type.
tn_cpu_indexing tn_cpu_make_indexing(const tn_cpu_step *step, tn_cpu_transfer transfer,
                                     const tn_tensor *plain, const tn_tensor *indexed);

// Stops with false at an index that is out of range.
bool tn_cpu_transfer_rows(const tn_cpu_indexing *indexing, tn_cpu_span rows, tn_cpu_span columns);

#endif
