// The primitives in which order matters: scan, sort, nonzero and non-maximum suppression.
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"
#include "base/checked.h"

enum { BLOCK = 256, SHARED_ENTRY_BYTES = 32768 };

// Columns run along `axis`, and rows over all the others.
static tn_cuda_space lanes_of(const tn_value *value, int axis) {
    return tn_cuda_space_of(&value->type, 0, ~(1U << axis), 1U << axis);
}

// See kernels/ranking.cuh.
static int entry_size(const tn_value *value) {
    return tn_dtype_size(value->type.dtype) == 8 ? 16 : 8;
}

void tn_cuda_offer_scan(tn_cuda_offers *offers) {
    enum { SHORT_ROW = 16, PLENTY_OF_ROWS = 8192 };
    const tn_scan_attrs *attrs = &offers->node->operation.attrs.scan;
    const tn_value *x = offers->node->inputs[0];
    const tn_cuda_space space = lanes_of(x, attrs->axis);
    const tn_dim rows = tn_cuda_length(offers->graph, &space, TN_ROW);
    const tn_dim columns = x->type.dims[attrs->axis];
    const bool by_block =
        columns->high > SHORT_ROW &&
        (rows->typical < PLENTY_OF_ROWS || tn_cuda_fastest_axis(offers->graph, x) == attrs->axis);
    tn_cuda_geometry geometry = {
        .grid = {rows}, .threads = tn_cuda_power_of_two(columns->high, TN_CUDA_WARP, BLOCK)};
    if (!by_block) geometry = tn_cuda_flat_geometry(offers, rows);

    tn_cuda_kernel *kernel = tn_cuda_add_kernel(tn_cuda_offer(offers, "scan"), "scan", &geometry);
    tn_cuda_define(kernel, "BY_BLOCK", by_block);
    tn_cuda_define(kernel, "HOW", attrs->combine);
    tn_cuda_define(kernel, "EXCLUSIVE", attrs->exclusive != 0);
    tn_cuda_define(kernel, "REVERSE", attrs->reverse != 0);
    tn_cuda_number(kernel, "rows", rows);
    tn_cuda_number(kernel, "columns", columns);
    tn_cuda_input(kernel, "Input", x, &space);
    tn_cuda_output(kernel, "Output", offers->node->outputs[0], &space);
}

void tn_cuda_offer_sort(tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_sort_attrs *attrs = &node->operation.attrs.sort;
    const tn_value *x = node->inputs[0];
    const tn_cuda_space input = lanes_of(x, attrs->axis);
    const tn_cuda_space output = lanes_of(node->outputs[0], attrs->axis);
    const tn_dim rows = tn_cuda_length(offers->graph, &input, TN_ROW);
    const tn_dim columns = x->type.dims[attrs->axis], k = output.shape.dims[attrs->axis];
    const int threads = tn_cuda_power_of_two(columns->high / 2, TN_CUDA_WARP, TN_CUDA_MOST_THREADS);
    const bool selects = k != columns && threads >= BLOCK;
    const tn_dim sorted = selects ? k : columns;
    const int64_t in_shared = TN_MIN(TN_MAX(sorted->high, 1), SHARED_ENTRY_BYTES / entry_size(x));

    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "sort");
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(
        candidate, "sort", &(tn_cuda_geometry){.grid = {rows}, .threads = threads});
    const tn_dim spilled = sorted->high <= in_shared
                               ? tn_cuda_constant(offers, 0)
                               : tn_dim_times(tn_dim_mul(rows, sorted), entry_size(x));
    tn_cuda_pointer(kernel, "scratch", tn_cuda_scratch(candidate, spilled), TN_UINT8);
    tn_cuda_define(kernel, "DESCENDING", attrs->descending != 0);
    tn_cuda_define(kernel, "SELECTS", selects);
    tn_cuda_define(kernel, "SHARED_ENTRIES", in_shared);
    tn_cuda_number(kernel, "columns", columns);
    tn_cuda_number(kernel, "k", k);
    tn_cuda_input(kernel, "Input", x, &input);
    tn_cuda_output(kernel, "Values", node->outputs[0], &output);
    tn_cuda_output(kernel, "Positions", node->outputs[1], &output);
}

void tn_cuda_offer_nonzero(tn_cuda_offers *offers) {
    enum { SMALL_CHUNK = 8 * BLOCK };
    const tn_node *node = offers->node;
    const tn_cuda_space space = lanes_of(node->inputs[0], 0);
    const tn_dim length = space.shape.dims[0];
    const tn_dim wanted = tn_dim_ceil_div(length, tn_cuda_constant(offers, SMALL_CHUNK));
    const tn_dim blocks = tn_dim_max(tn_dim_min(wanted, tn_cuda_constant(offers, BLOCK)),
                                     tn_cuda_constant(offers, 1));
    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "nonzero");
    tn_cuda_operand *counts = tn_cuda_scratch(candidate, tn_dim_times(blocks, sizeof(int64_t)));
    for (int only_counts = blocks->high > 1; only_counts >= 0; only_counts--) {
        const tn_cuda_geometry geometry = {.grid = {tn_dim_plus(blocks, -only_counts)},
                                           .threads = BLOCK};
        tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "nonzero", &geometry);
        tn_cuda_define(kernel, "COUNTS", only_counts);
        tn_cuda_number(kernel, "length", length);
        tn_cuda_number(kernel, "chunk", tn_dim_ceil_div(length, blocks));
        tn_cuda_pointer(kernel, "counts", counts, TN_INT64);
        tn_cuda_input(kernel, "Input", node->inputs[0], &space);
        tn_cuda_output(kernel, "Positions", node->outputs[0], &space);
        tn_cuda_write(kernel, "count", node->outputs[1]);
    }
}

void tn_cuda_offer_nms(tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_value *boxes = node->inputs[0], *scores = node->inputs[1];
    const tn_dim *dims = scores->type.dims;
    const tn_dim tasks = tn_dim_mul(dims[0], dims[1]), most = tn_dim_min(node->params[0], dims[2]);
    const tn_dim capacity = tn_dim_mul(tasks, most);

    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "nms");
    tn_cuda_kernel *suppress = tn_cuda_add_kernel(
        candidate, "nms", &(tn_cuda_geometry){.grid = {tasks}, .threads = 2 * BLOCK});
    const tn_dim item_bytes = tn_dim_times(tn_dim_mul(tasks, dims[2]), entry_size(scores));
    tn_cuda_pointer(suppress, "items", tn_cuda_scratch(candidate, item_bytes), TN_UINT8);
    tn_cuda_pointer(suppress, "kept_boxes",
                    tn_cuda_scratch(candidate, tn_dim_times(capacity, 4 * sizeof(float))),
                    TN_UINT8);
    tn_cuda_number(suppress, "boxes", dims[2]);
    const tn_cuda_space box_space = tn_cuda_space_of(&boxes->type, 1, 2, 4);
    const tn_cuda_space score_space = tn_cuda_space_of(&scores->type, 1, 2, 4);
    tn_cuda_input(suppress, "Boxes", boxes, &box_space);
    tn_cuda_input(suppress, "Scores", scores, &score_space);
    tn_cuda_read(suppress, "iou_threshold", node->inputs[2]);
    tn_cuda_read(suppress, "score_threshold", node->inputs[3]);

    // With no tasks at all, one block still writes the count.
    const tn_cuda_geometry geometry = {.grid = {tn_dim_max(tasks, tn_cuda_constant(offers, 1))},
                                       .threads = BLOCK};
    tn_cuda_kernel *list = tn_cuda_add_kernel(candidate, "nms_rows", &geometry);
    const tn_cuda_space row_space = lanes_of(node->outputs[0], 1);
    tn_cuda_number(list, "tasks", tasks);
    tn_cuda_output(list, "Rows", node->outputs[0], &row_space);
    tn_cuda_write(list, "count", node->outputs[1]);

    tn_cuda_operand *numbers = tn_cuda_scratch(candidate, tn_dim_times(capacity, sizeof(uint32_t)));
    tn_cuda_operand *counts = tn_cuda_scratch(candidate, tn_dim_times(tasks, sizeof(uint32_t)));
    tn_cuda_kernel *const both[] = {suppress, list};
    for (size_t i = 0; i < TN_COUNT_OF(both); i++) {
        tn_cuda_pointer(both[i], "kept_numbers", numbers, TN_UINT32);
        tn_cuda_pointer(both[i], "counts", counts, TN_UINT32);
        tn_cuda_number(both[i], "classes", dims[1]);
        tn_cuda_number(both[i], "most", most);
    }
}
