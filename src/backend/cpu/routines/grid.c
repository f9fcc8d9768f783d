#include "backend/cpu/routines/grid.h"

#include <stdlib.h>

tn_cpu_order tn_cpu_row_major(int rank) {
    tn_cpu_order order = {.rank = rank, .column_axes = 1};
    for (int i = 0; i < rank; i++) order.axes[i] = rank - 1 - i;
    return order;
}

tn_cpu_order tn_cpu_channels_last(int rank) {
    tn_cpu_order order = {.rank = rank, .axes = {1}, .column_axes = 1};
    for (int i = 1; i < rank - 1; i++) order.axes[i] = rank - i;
    return order;
}

// Axes of length 1 go last, since their strides mean nothing.
static int64_t distance_along(const tn_tensor *tensor, int axis) {
    return tensor->dims[axis] == 1 ? INT64_MAX : llabs(tensor->strides[axis]);
}

static void append_sorted(tn_cpu_order *order, const tn_tensor *tensor, uint32_t axes) {
    const int begin = order->rank;
    for (int axis = tensor->rank - 1; axis >= 0; axis--) {
        if (!(axes >> axis & 1)) continue;
        const int64_t distance = distance_along(tensor, axis);
        int i = order->rank++;
        for (; i > begin && distance_along(tensor, order->axes[i - 1]) > distance; i--)
            order->axes[i] = order->axes[i - 1];
        order->axes[i] = axis;
    }
}

tn_cpu_order tn_cpu_memory_order(const tn_tensor *tensor, uint32_t first) {
    tn_cpu_order order = {0};
    append_sorted(&order, tensor, first);
    order.column_axes = order.rank;
    append_sorted(&order, tensor, ~first);
    return order;
}

void tn_cpu_make_columns(tn_cpu_order *order, int place) {
    const int axis = order->axes[place];
    for (int i = place; i > 0; i--) order->axes[i] = order->axes[i - 1];
    order->axes[0] = axis;
    order->column_axes = 1;
}

tn_cpu_walk tn_cpu_broadcasting_walk(const tn_tensor *tensor) {
    tn_cpu_walk walk = {.tensor = tensor};
    for (int axis = 0; axis < tensor->rank; axis++)
        walk.steps[axis] = tensor->dims[axis] == 1 ? 0 : tensor->strides[axis];
    return walk;
}

static bool continues(const tn_cpu_walk *walks, size_t count, int inner, int64_t length, int axis) {
    for (size_t i = 0; i < count; i++)
        if (walks[i].steps[axis] != walks[i].steps[inner] * length) return false;
    return true;
}

tn_cpu_grid tn_cpu_make_grid(const int64_t *dims, const tn_cpu_order *order, tn_cpu_walk *walks,
                             size_t walk_count) {
    tn_cpu_grid grid = {.dims = {1, 1}, .row_count = 1};
    int sources[TN_MAX_RANK + 1] = {TN_NO_AXIS, TN_NO_AXIS}; // the fastest axis in each of ours
    int last = 0;
    for (int i = 0; i < order->rank; i++) {
        const int axis = order->axes[i];
        if (i == order->column_axes && last == 0) last = 1;
        if (dims[axis] == 1) continue;
        if (sources[last] == TN_NO_AXIS) {
            sources[last] = axis;
        } else if (!continues(walks, walk_count, sources[last], grid.dims[last], axis)) {
            sources[++last] = axis;
            grid.dims[last] = 1;
        }
        grid.dims[last] *= dims[axis];
        if (last > 0) grid.row_count *= dims[axis];
    }
    grid.rank = TN_MAX(last + 1, 2);

    for (size_t i = 0; i < walk_count; i++) {
        const tn_cpu_walk before = walks[i];
        for (int axis = 0; axis < grid.rank; axis++)
            walks[i].steps[axis] = sources[axis] == TN_NO_AXIS ? 0 : before.steps[sources[axis]];
    }
    return grid;
}

void tn_cpu_list_rows(const tn_cpu_grid *grid, const tn_cpu_walk *walk, tn_cpu_span rows,
                      const float **table) {
    for (int64_t done = 0; done < rows.count;) {
        const tn_cpu_position position = tn_cpu_locate(grid, rows.begin + done);
        const float *first = (float *)walk->tensor->data + tn_cpu_offset(grid, walk, &position);
        const int64_t run = TN_MIN(rows.count - done, grid->dims[1] - position.index[1]);
        for (int64_t i = 0; i < run; i++) table[done++] = first + i * walk->steps[1];
    }
}
