// A shape seen as a matrix, and the way through each tensor that goes with it.
//
// A routine names an order of axes. The first of them become the columns, and the rest, flattened,
// the rows. Neighbouring axes that every tensor steps through evenly are merged.
#ifndef TN_CPU_ROUTINES_GRID_H
#define TN_CPU_ROUTINES_GRID_H

#include "backend/cpu/routines/routine.h"

typedef struct tn_cpu_order {
    int rank;
    int axes[TN_MAX_RANK]; // the fastest first
    int column_axes;       // at most this many are merged into the columns
} tn_cpu_order;

// Columns are the last axis, or the channels of an (N, C, ...) image.
tn_cpu_order tn_cpu_row_major(int rank);
tn_cpu_order tn_cpu_channels_last(int rank);

// The axes in the mask `first` come first, and may be columns. Each group is in memory order.
tn_cpu_order tn_cpu_memory_order(const tn_tensor *tensor, uint32_t first);

// Moves the axis at that place in the order to the front, to be the columns by itself.
void tn_cpu_make_columns(tn_cpu_order *order, int place);

// Axis 0 is the columns. There is always an axis 1, along which rows are evenly spaced.
typedef struct tn_cpu_grid {
    int rank;
    int64_t dims[TN_MAX_RANK + 1];
    int64_t row_count;
} tn_cpu_grid;

typedef struct tn_cpu_walk {
    const tn_tensor *tensor;
    int64_t steps[TN_MAX_RANK + 1];
} tn_cpu_walk;

// Steps along the tensor's own axes, which tn_cpu_make_grid turns into steps along the grid's.
tn_cpu_walk tn_cpu_broadcasting_walk(const tn_tensor *tensor);
tn_cpu_grid tn_cpu_make_grid(const int64_t *dims, const tn_cpu_order *order, tn_cpu_walk *walks,
                             size_t walk_count);

// A row's coordinates along axes 1 and up.
typedef struct tn_cpu_position {
    int64_t index[TN_MAX_RANK + 1];
} tn_cpu_position;

static inline tn_cpu_position tn_cpu_locate(const tn_cpu_grid *grid, int64_t row) {
    tn_cpu_position position = {{0}};
    for (int axis = 1; axis < grid->rank - 1; axis++) {
        position.index[axis] = row % grid->dims[axis];
        row /= grid->dims[axis];
    }
    position.index[grid->rank - 1] = row;
    return position;
}

// In elements, of the row's first column.
static inline int64_t tn_cpu_offset(const tn_cpu_grid *grid, const tn_cpu_walk *walk,
                                    const tn_cpu_position *position) {
    int64_t offset = 0;
    for (int axis = 1; axis < grid->rank; axis++)
        offset += position->index[axis] * walk->steps[axis];
    return offset;
}

static inline int64_t tn_cpu_row_offset(const tn_cpu_grid *grid, const tn_cpu_walk *walk,
                                        int64_t row) {
    const tn_cpu_position position = tn_cpu_locate(grid, row);
    return tn_cpu_offset(grid, walk, &position);
}

// Whether the tensor has one element throughout.
static inline bool tn_cpu_stands_still(const tn_cpu_grid *grid, const tn_cpu_walk *walk) {
    for (int axis = 0; axis < grid->rank; axis++)
        if (walk->steps[axis] != 0) return false;
    return true;
}

// Whether a row's elements are adjacent floats.
static inline bool tn_cpu_has_float_rows(const tn_cpu_grid *grid, const tn_cpu_walk *walk) {
    return walk->tensor->dtype == TN_FLOAT32 && (walk->steps[0] == 1 || grid->dims[0] <= 1);
}

// Fills `table` with the addresses of some rows of a tensor of floats.
void tn_cpu_list_rows(const tn_cpu_grid *grid, const tn_cpu_walk *walk, tn_cpu_span rows,
                      const float **table);

#endif
