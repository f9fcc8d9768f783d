#include "backend/cpu/kernels/entries.h"

const tn_cpu_kernels KERNEL(kernels) = {
    .lanes = LANES,
    .panel_width = PANEL_VECTORS * LANES,
    .widest_panel = MAX_VECTORS * LANES,
    .tile_rows = PANEL_ROWS,
    .multiply = KERNEL(multiply),
    .multiply_pairs = KERNEL(multiply_pairs),
    .depthwise = KERNEL(depthwise),
    .winograd_2 = &KERNEL(winograd_2),
    .winograd_4 = &KERNEL(winograd_4),
    .finish = KERNEL(finish),
    .find_term = KERNEL(find_term),
    .copy = KERNEL(copy),
    .widen = KERNEL(widen),
    .narrow = KERNEL(narrow),
    .reduce = KERNEL(reduce),
    .combine = KERNEL(combine),
    .blend = KERNEL(blend),
    .normalise = KERNEL(normalise),
    .softmax_columns = KERNEL(softmax_columns),
    .weigh = KERNEL(weigh),
};
