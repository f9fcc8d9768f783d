// The geometry that convolutions and pools share.
#ifndef TN_LOWER_WINDOW_H
#define TN_LOWER_WINDOW_H

#include "lower/operator.h"

typedef enum tn_auto_pad {
    TN_PAD_AS_LISTED,
    TN_PAD_SAME_UPPER,
    TN_PAD_SAME_LOWER,
    TN_PAD_NONE
} tn_auto_pad;

typedef struct tn_geometry {
    int rank; // the number of spatial axes
    tn_window window;
    tn_auto_pad auto_pad;
    tn_window_extent extent;
} tn_geometry;

// Reads a list attribute of `count` numbers, none below `least`, which is also their default.
void tn_read_window_list(tn_lowering *op, const char *name, int count, int64_t least,
                         int64_t *items);

// Reads the attributes of a window over `rank` axes; the extent's lengths are left unset. `sizes`
// gives the window's size, or is null if only `kernel_shape` does. False if the node has stopped.
bool tn_read_geometry(tn_lowering *op, int rank, const tn_dim *sizes, tn_geometry *geometry);

// Each completes the extent, given the spatial lengths of the input. The first is for a window
// that reads the input; the second for one that spreads it, as in a transposed convolution.
void tn_slide_window(tn_lowering *op, tn_geometry *geometry, const tn_dim *lengths);
void tn_spread_window(tn_lowering *op, tn_geometry *geometry, const tn_dim *lengths);

// The number of taps in the window, and of the places that it takes.
tn_dim tn_tap_count(tn_graph *graph, const tn_geometry *geometry);
tn_dim tn_place_count(const tn_geometry *geometry);

// INT64 (taps, places): where along one axis of the padded input each tap falls at each place.
tn_value *tn_tap_positions(tn_graph *graph, const tn_geometry *geometry, int axis);

// Convolves as the node's attributes say, with no bias. `zero_points` is as for tn_conv.
tn_value *tn_lower_conv(tn_lowering *op, tn_value *x, tn_value *w, tn_value *const *zero_points);

// y (N, C, ...) plus a vector of C elements, which may be null.
tn_value *tn_add_channel_bias(tn_graph *graph, tn_value *y, tn_value *bias);

#endif
