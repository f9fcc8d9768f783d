#include "backend/cpu/routines/indexing.h"

#include <string.h>

enum { PLAIN, INDEXED, FIRST_INDEX };

// A scatter goes in row-major order, which decides between updates to one place.
tn_cpu_indexing tn_cpu_make_indexing(const tn_cpu_step *step, tn_cpu_transfer transfer,
                                     const tn_tensor *plain, const tn_tensor *indexed) {
    const bool gathers = transfer == TN_TRANSFER_GATHER;
    const int32_t *axes = step->layer->stages[0].operation.attrs.index.axes;
    const tn_tensor *indices = &step->operands[gathers ? 1 : 2];
    tn_cpu_indexing x = {.kernels = step->machine->kernels,
                         .transfer = transfer,
                         .walks = {tn_cpu_broadcasting_walk(plain), {.tensor = indexed}},
                         .pairs_rows = true,
                         .size = (int64_t)tn_dtype_size(plain->dtype)};
    for (int axis = 0; axis < indexed->rank; axis++) {
        if (axes[axis] == TN_NO_AXIS) {
            x.walks[FIRST_INDEX + x.index_count] = tn_cpu_broadcasting_walk(indices++);
            x.indexed_axes[x.index_count++] = axis;
        } else if (indexed->dims[axis] > 1) {
            x.walks[INDEXED].steps[axes[axis]] += indexed->strides[axis];
        }
    }
    const tn_cpu_order order =
        gathers ? tn_cpu_memory_order(plain, UINT32_MAX) : tn_cpu_row_major(plain->rank);
    x.grid = tn_cpu_make_grid(plain->dims, &order, x.walks, FIRST_INDEX + (size_t)x.index_count);
    for (int i = 0; i < x.index_count; i++) x.pairs_rows &= x.walks[FIRST_INDEX + i].steps[0] == 0;
    return x;
}

// Adds what the indices of one element contribute to `*offset`; false if one is out of range.
static inline bool apply_indices(const tn_cpu_indexing *x, const int64_t *starts, int64_t column,
                                 int64_t *offset) {
    const tn_tensor *indexed = x->walks[INDEXED].tensor;
    for (int i = 0; i < x->index_count; i++) {
        const tn_cpu_walk *walk = &x->walks[FIRST_INDEX + i];
        const int64_t at = starts[FIRST_INDEX + i] + column * walk->steps[0];
        const void *indices = walk->tensor->data;
        const int64_t index = walk->tensor->dtype == TN_INT64 ? ((const int64_t *)indices)[at]
                                                              : ((const int32_t *)indices)[at];
        const int64_t length = indexed->dims[x->indexed_axes[i]];
        if (index < -length || index >= length) return false;
        *offset += (index < 0 ? index + length : index) * indexed->strides[x->indexed_axes[i]];
    }
    return true;
}

static inline void transfer_run(const tn_cpu_indexing *x, tn_cpu_block to, tn_cpu_block from,
                                int64_t count) {
    if (x->transfer == TN_TRANSFER_ADD) {
        for (int64_t i = 0; i < count; i++)
            ((float *)to.data)[i * to.column_step] +=
                ((const float *)from.data)[i * from.column_step];
    } else if (count > 1) {
        x->kernels->copy(&to, &from, 1, count, (size_t)x->size);
    } else if (x->size == sizeof(float)) {
        memcpy(to.data, from.data, sizeof(float));
    } else {
        memcpy(to.data, from.data, (size_t)x->size);
    }
}

static bool transfer_row(const tn_cpu_indexing *x, int64_t row, tn_cpu_span columns) {
    const tn_cpu_position position = tn_cpu_locate(&x->grid, row);
    int64_t starts[FIRST_INDEX + TN_MAX_RANK] = {0};
    for (int i = 0; i < FIRST_INDEX + x->index_count; i++)
        starts[i] = tn_cpu_offset(&x->grid, &x->walks[i], &position);
    const tn_cpu_walk *plain = &x->walks[PLAIN], *indexed = &x->walks[INDEXED];

    const int64_t run = x->pairs_rows ? columns.count : 1;
    for (int64_t i = columns.begin; i < columns.begin + columns.count; i += run) {
        int64_t offset = starts[INDEXED] + i * indexed->steps[0];
        if (!apply_indices(x, starts, i, &offset)) return false;
        const tn_cpu_block here = {(char *)plain->tensor->data +
                                       (starts[PLAIN] + i * plain->steps[0]) * x->size,
                                   0, plain->steps[0]};
        const tn_cpu_block there = {(char *)indexed->tensor->data + offset * x->size, 0,
                                    indexed->steps[0]};
        if (x->transfer == TN_TRANSFER_GATHER) transfer_run(x, here, there, run);
        else transfer_run(x, there, here, run);
    }
    return true;
}

bool tn_cpu_transfer_rows(const tn_cpu_indexing *indexing, tn_cpu_span rows, tn_cpu_span columns) {
    for (int64_t row = rows.begin; row < rows.begin + rows.count; row++)
        if (!transfer_row(indexing, row, columns)) return false;
    return true;
}
