#include "lower/window.h"

#include <inttypes.h>

#include "lower/arithmetic.h"

// Keeps a window's span, size times dilation, far from overflow.
enum { WINDOW_LIMIT = 1 << 24 };

void tn_read_window_list(tn_lowering *op, const char *name, int count, int64_t least,
                         int64_t *items) {
    const tn_ints list = tn_attribute_ints(op, name);
    if (list.count && list.count != (size_t)count)
        tn_invalid(op, "the attribute '%s' has %zu numbers, not %d", name, list.count, count);
    for (int i = 0; i < count; i++) {
        items[i] = (size_t)i < list.count ? list.items[i] : least;
        if (items[i] >= least && items[i] <= WINDOW_LIMIT) continue;
        tn_invalid(op, "the attribute '%s' cannot hold %" PRId64, name, items[i]);
        items[i] = least;
    }
}

static void read_sizes(tn_lowering *op, const tn_dim *sizes, tn_geometry *geometry) {
    int64_t *size = geometry->window.size;
    tn_read_window_list(op, "kernel_shape", geometry->rank, 1, size);
    const bool is_listed = tn_attribute_ints(op, "kernel_shape").count > 0;
    if (!sizes && !is_listed) tn_invalid(op, "the attribute 'kernel_shape' is missing");
    if (!sizes) return;
    for (int i = 0; is_listed && i < geometry->rank; i++)
        tn_require_equal(op->graph, sizes[i], tn_dim_in(op->graph, size[i]),
                         "the weights do not match 'kernel_shape'");
    if (is_listed) return;

    const tn_type list = tn_type_static(op->graph, TN_INT64, 1, (int64_t[]){geometry->rank});
    const tn_tensor *known = tn_known_value(op, tn_from_elements(op->graph, &list, sizes));
    for (int i = 0; known && i < geometry->rank; i++) {
        const int64_t length = tn_tensor_item(known, i).i;
        if (length >= 1 && length <= WINDOW_LIMIT) size[i] = length;
        else tn_invalid(op, "a window cannot have size %" PRId64, length);
    }
}

bool tn_read_geometry(tn_lowering *op, int rank, const tn_dim *sizes, tn_geometry *geometry) {
    static const char *const auto_pads[] = {"NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID", NULL};
    if (rank < 1 || rank > TN_MAX_SPATIAL)
        tn_invalid(op, "it needs 1 to %d spatial axes", TN_MAX_SPATIAL);
    if (tn_stopped(op)) return false;
    *geometry = (tn_geometry){.rank = rank};
    geometry->auto_pad = (tn_auto_pad)tn_attribute_choice(op, "auto_pad", auto_pads);
    read_sizes(op, sizes, geometry);
    tn_read_window_list(op, "strides", rank, 1, geometry->window.stride);
    tn_read_window_list(op, "dilations", rank, 1, geometry->window.dilation);
    int64_t pads[2 * TN_MAX_SPATIAL] = {0};
    if (geometry->auto_pad == TN_PAD_AS_LISTED) tn_read_window_list(op, "pads", 2 * rank, 0, pads);
    for (int i = 0; i < rank; i++) {
        geometry->extent.before[i] = tn_dim_in(op->graph, pads[i]);
        geometry->extent.after[i] = tn_dim_in(op->graph, pads[rank + i]);
    }
    return !tn_stopped(op);
}

static bool pads_to_same(const tn_geometry *geometry) {
    return geometry->auto_pad == TN_PAD_SAME_UPPER || geometry->auto_pad == TN_PAD_SAME_LOWER;
}

// How far `places` positions of the window reach along an axis.
static tn_dim reach(const tn_geometry *geometry, int axis, tn_dim places) {
    const tn_window *window = &geometry->window;
    const int64_t span = (window->size[axis] - 1) * window->dilation[axis] + 1;
    return tn_dim_plus(tn_dim_times(places, window->stride[axis]), span - window->stride[axis]);
}

// The odd element goes after the data under SAME_UPPER, and otherwise before it.
static void share_padding(tn_graph *graph, tn_geometry *geometry, int axis, tn_dim excess) {
    const tn_dim total = tn_dim_max(excess, tn_dim_in(graph, 0));
    const tn_dim half = tn_dim_div(total, tn_dim_in(graph, 2));
    tn_window_extent *extent = &geometry->extent;
    extent->before[axis] = geometry->auto_pad == TN_PAD_SAME_UPPER ? half : tn_dim_sub(total, half);
    extent->after[axis] = tn_dim_sub(total, extent->before[axis]);
}

static tn_dim count_places(tn_lowering *op, const tn_geometry *geometry, int axis, tn_dim length) {
    const tn_dim one = tn_dim_in(op->graph, 1);
    const tn_dim stride = tn_dim_in(op->graph, geometry->window.stride[axis]);
    const tn_dim data_end = tn_dim_add(length, geometry->extent.before[axis]);
    const tn_dim slack =
        tn_dim_sub(tn_dim_add(data_end, geometry->extent.after[axis]), reach(geometry, axis, one));
    if (geometry->auto_pad != TN_PAD_AS_LISTED || !tn_attribute_int(op, "ceil_mode", 0))
        return tn_dim_plus(tn_dim_div(slack, stride), 1);
    // A last window that would begin past the data is dropped.
    const tn_dim last = tn_dim_ceil_div(slack, stride);
    if (geometry->extent.after[axis]->high + stride->high <= reach(geometry, axis, one)->low)
        return tn_dim_plus(last, 1);
    return tn_dim_select(tn_dim_less(tn_dim_mul(last, stride), data_end), tn_dim_plus(last, 1),
                         last);
}

void tn_slide_window(tn_lowering *op, tn_geometry *geometry, const tn_dim *lengths) {
    tn_graph *graph = op->graph;
    for (int axis = 0; axis < geometry->rank; axis++) {
        tn_dim *places = &geometry->extent.lengths[axis];
        if (pads_to_same(geometry)) {
            *places =
                tn_dim_ceil_div(lengths[axis], tn_dim_in(graph, geometry->window.stride[axis]));
            share_padding(graph, geometry, axis,
                          tn_dim_sub(reach(geometry, axis, *places), lengths[axis]));
            continue;
        }
        *places = count_places(op, geometry, axis, lengths[axis]);
        tn_require(graph, tn_dim_less(tn_dim_in(graph, 0), *places),
                   "the input is too short for the window", lengths[axis], NULL);
    }
}

void tn_spread_window(tn_lowering *op, tn_geometry *geometry, const tn_dim *lengths) {
    const int rank = geometry->rank;
    int64_t extra[TN_MAX_SPATIAL], wanted[TN_MAX_RANK];
    tn_read_window_list(op, "output_padding", rank, 0, extra);
    // Some exporters list the batch and the channels too.
    const size_t listed = tn_attribute_ints(op, "output_shape").count;
    const int skipped = listed == (size_t)rank + 2 ? 2 : 0;
    tn_read_window_list(op, "output_shape", skipped + rank, 0, wanted);

    tn_window_extent *extent = &geometry->extent;
    for (int axis = 0; axis < rank; axis++) {
        const tn_dim whole = tn_dim_plus(reach(geometry, axis, lengths[axis]), extra[axis]);
        if (listed || pads_to_same(geometry)) {
            extent->lengths[axis] =
                listed ? tn_dim_in(op->graph, wanted[skipped + axis])
                       : tn_dim_times(lengths[axis], geometry->window.stride[axis]);
            share_padding(op->graph, geometry, axis, tn_dim_sub(whole, extent->lengths[axis]));
        } else {
            extent->lengths[axis] =
                tn_dim_sub(whole, tn_dim_add(extent->before[axis], extent->after[axis]));
        }
    }
}

tn_dim tn_tap_count(tn_graph *graph, const tn_geometry *geometry) {
    tn_dim count = tn_dim_in(graph, 1);
    for (int i = 0; i < geometry->rank; i++) count = tn_dim_times(count, geometry->window.size[i]);
    return count;
}

tn_dim tn_place_count(const tn_geometry *geometry) {
    tn_dim count = geometry->extent.lengths[0];
    for (int i = 1; i < geometry->rank; i++) count = tn_dim_mul(count, geometry->extent.lengths[i]);
    return count;
}

// `step` times the coordinate along `axis`, at each position of a grid in row-major order.
static tn_value *grid_coordinates(tn_graph *graph, int rank, const tn_dim *dims, int axis,
                                  int64_t step) {
    tn_value *line =
        tn_mul(graph, tn_iota(graph, dims[axis], axis, rank), tn_integer(graph, TN_INT64, step));
    return tn_flatten(graph, tn_expand(graph, line, rank, dims));
}

tn_value *tn_tap_positions(tn_graph *graph, const tn_geometry *geometry, int axis) {
    const tn_window *window = &geometry->window;
    const int rank = geometry->rank;
    const tn_type size = tn_type_static(graph, TN_INT64, rank, window->size);
    tn_value *taps = grid_coordinates(graph, rank, size.dims, axis, window->dilation[axis]);
    return tn_add(
        graph, tn_unsqueeze(graph, taps, 1 << 1),
        grid_coordinates(graph, rank, geometry->extent.lengths, axis, window->stride[axis]));
}

tn_value *tn_add_channel_bias(tn_graph *graph, tn_value *y, tn_value *bias) {
    if (!bias || tn_graph_failed(graph)) return y;
    tn_require_equal(graph, y->type.dims[1], tn_type_count(graph, &bias->type),
                     "the output's channels and the bias differ in number");
    return tn_add(graph, y, tn_along_axis(graph, bias, 1, y->type.rank));
}
