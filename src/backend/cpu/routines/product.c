#include "backend/cpu/routines/product.h"

// The most rows of a panel that one pass takes. It does not follow the cache, because it decides
// the order of the sums.
static int64_t block_depth(const tn_cpu_kernels *kernels) {
    return kernels->panel_width > TN_CPU_MAX_LANES ? 512 : 768;
}

int64_t tn_cpu_panel_count(const tn_cpu_kernels *kernels, int64_t columns) {
    if (columns <= kernels->widest_panel) return 1;
    return 1 + TN_CEIL_DIV(columns - kernels->widest_panel, kernels->panel_width);
}

tn_cpu_span tn_cpu_panel_columns(const tn_cpu_kernels *kernels, int64_t columns,
                                 tn_cpu_span panels) {
    const int64_t begin = panels.begin * kernels->panel_width;
    const int64_t last = begin + (panels.count - 1) * kernels->panel_width;
    const bool takes_rest = columns - last <= kernels->widest_panel;
    return (tn_cpu_span){begin, takes_rest ? columns - begin : panels.count * kernels->panel_width};
}

static int64_t padded(const tn_cpu_kernels *kernels, int64_t columns) {
    return (columns + kernels->lanes - 1) & -kernels->lanes;
}

int64_t tn_cpu_packed_size(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights) {
    return weights->taps * weights->depth * padded(kernels, weights->columns);
}

// Some consecutive taps, or part of one.
typedef struct depth_block {
    int64_t segment, tap, tap_count;
    tn_cpu_span depth;
} depth_block;

static void pack_block(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights,
                       const depth_block *block, tn_cpu_span columns, float *packed) {
    const int64_t width = padded(kernels, columns.count);
    for (int64_t t = 0; t < block->tap_count; t++) {
        const float *first = weights->data + (block->tap + t) * weights->tap_step +
                             block->depth.begin * weights->depth_step +
                             columns.begin * weights->column_step;
        const tn_cpu_block from = {(void *)first, weights->depth_step, weights->column_step};
        const tn_cpu_block to = {packed + t * block->depth.count * width, width, 1};
        kernels->copy(&to, &from, block->depth.count, columns.count, sizeof(float));
    }
}

void tn_cpu_pack(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights, float *packed) {
    const depth_block all = {.tap_count = weights->taps, .depth = {0, weights->depth}};
    for (int64_t i = 0; i < tn_cpu_panel_count(kernels, weights->columns); i++) {
        const tn_cpu_span columns =
            tn_cpu_panel_columns(kernels, weights->columns, (tn_cpu_span){i, 1});
        pack_block(kernels, weights, &all, columns,
                   packed + columns.begin * weights->taps * weights->depth);
    }
}

tn_cpu_weights tn_cpu_group_weights(const tn_cpu_step *step, const tn_cpu_stage *stage,
                                    const tn_tensor *tensor, int64_t group) {
    const tn_cpu_kernels *kernels = step->machine->kernels;
    const tn_conv_attrs *attrs = &stage->operation.attrs.conv;
    const tn_tensor *x = &step->operands[0], *y = tn_cpu_output(step);
    tn_cpu_weights weights = {.taps = 1, .is_packed = !tensor};
    for (int axis = 0; axis < y->rank - 2; axis++) weights.taps *= attrs->window.size[axis];
    weights.depth = (tensor ? x->dims[1] : stage->input_channels) / attrs->groups;
    weights.columns = (tensor ? y->dims[1] : stage->output_channels) / attrs->groups;
    if (!tensor) {
        weights.data = (const float *)step->operands[stage->packed_weights].data +
                       group * tn_cpu_packed_size(kernels, &weights);
        return weights;
    }
    weights.tap_step = tensor->strides[tensor->rank - 1];
    weights.depth_step = tensor->strides[attrs->transposed ? 0 : 1];
    weights.column_step = tensor->strides[attrs->transposed ? 1 : 0];
    weights.data = (const float *)tensor->data +
                   group * (tensor->dims[0] / attrs->groups) * tensor->strides[0];
    return weights;
}

int64_t tn_cpu_spare_size(const tn_cpu_kernels *kernels) {
    return block_depth(kernels) * kernels->widest_panel * (int64_t)sizeof(float);
}

// The block that begins at word `begin` of a segment. Past the last segment it has no taps.
static depth_block block_at(const tn_cpu_kernels *kernels, const tn_cpu_rows *rows, int64_t depth,
                            int64_t segment, int64_t begin) {
    depth_block block = {.segment = segment, .depth = {begin, depth}};
    if (segment == rows->segment_count || depth == 0) return block;
    block.tap = rows->taps ? rows->taps[segment] : segment;
    block.tap_count = 1;
    if (depth > block_depth(kernels)) {
        const int64_t left = depth - begin, pieces = TN_CEIL_DIV(left, block_depth(kernels));
        block.depth.count = TN_MIN(TN_ROUND_UP(TN_CEIL_DIV(left, pieces), TN_CPU_MAX_LANES), left);
        return block;
    }
    while ((block.tap_count + 1) * depth <= block_depth(kernels) &&
           segment + block.tap_count < rows->segment_count &&
           (!rows->taps || rows->taps[segment + block.tap_count] == block.tap + block.tap_count))
        block.tap_count++;
    return block;
}

static depth_block block_after(const tn_cpu_kernels *kernels, const tn_cpu_rows *rows,
                               int64_t depth, const depth_block *block) {
    const int64_t end = block->depth.begin + block->depth.count;
    if (end < depth) return block_at(kernels, rows, depth, block->segment, end);
    return block_at(kernels, rows, depth, block->segment + block->tap_count, 0);
}

// Where a block of a panel lies in the packed weights.
static tn_cpu_span packed_block(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights,
                                const depth_block *block, int64_t panel) {
    const tn_cpu_span columns =
        tn_cpu_panel_columns(kernels, weights->columns, (tn_cpu_span){panel, 1});
    const int64_t width = padded(kernels, columns.count);
    const int64_t row = block->tap * weights->depth + block->depth.begin;
    return (tn_cpu_span){columns.begin * weights->taps * weights->depth + row * width,
                         block->tap_count * block->depth.count * width};
}

int64_t tn_cpu_tile_count(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights,
                          int64_t rows, int64_t panels) {
    return rows / kernels->tile_rows * panels *
           TN_CEIL_DIV(weights->taps * weights->depth, block_depth(kernels));
}

void tn_cpu_multiply(const tn_cpu_kernels *kernels, const tn_cpu_rows *rows,
                     const tn_cpu_weights *weights, tn_cpu_span panels, const tn_cpu_store *store,
                     float *spare) {
    tn_cpu_store partial = {.y = store->y, .pitch = store->pitch};
    bool accumulates = store->accumulates;
    const depth_block first = block_at(kernels, rows, weights->depth, 0, 0);
    // The thread's next task probably begins with this panel.
    const int64_t following =
        (panels.begin + panels.count) % tn_cpu_panel_count(kernels, weights->columns);
    depth_block block = first;
    do {
        const depth_block next = block_after(kernels, rows, weights->depth, &block);
        tn_cpu_panel panel = {.rows = rows->table + block.segment * rows->count,
                              .table_pitch = rows->count,
                              .offset = rows->offset + block.depth.begin,
                              .row_count = rows->count,
                              .segment_count = block.tap_count,
                              .depth = block.depth.count,
                              .weights = spare,
                              .queue = rows->queue};
        for (int64_t i = 0; i < panels.count; i++) {
            const int64_t number = panels.begin + i;
            const tn_cpu_span columns =
                tn_cpu_panel_columns(kernels, weights->columns, (tn_cpu_span){number, 1});
            if (weights->is_packed) {
                const tn_cpu_span upcoming =
                    i + 1 < panels.count ? packed_block(kernels, weights, &block, number + 1)
                    : next.tap_count     ? packed_block(kernels, weights, &next, panels.begin)
                                         : packed_block(kernels, weights, &first, following);
                panel.weights =
                    weights->data + packed_block(kernels, weights, &block, number).begin;
                panel.upcoming = weights->data + upcoming.begin;
                panel.upcoming_size = upcoming.count;
            } else {
                pack_block(kernels, weights, &block, columns, spare);
            }
            panel.columns = columns.count;
            panel.store =
                tn_cpu_store_at(next.tap_count ? &partial : store, 0, i * kernels->panel_width);
            panel.store.accumulates = accumulates;
            kernels->multiply(&panel);
        }
        accumulates = true;
        block = next;
    } while (block.tap_count > 0);
}

// Weights that stay in the second-level cache are cheap to read again, so few rows are taken, and
// those stay in the first level. Otherwise the rows take the second level, and the weights stream.
static int64_t most_rows(const tn_cpu_machine *machine, const tn_cpu_weights *weights,
                         bool weights_stay) {
    enum { FIRST_LEVEL_SHARE = 24 << 10, FEWEST = 48, MOST = 384 };
    const int64_t depth = TN_MAX(weights->taps * weights->depth, 1);

    const int64_t rows = weights_stay ? FIRST_LEVEL_SHARE / (4 * (depth + weights->columns))
                                      : machine->cache_size * 3 / 8 /
                                            (4 * TN_MIN(depth, block_depth(machine->kernels)));
    return TN_MAX(FEWEST, TN_MIN(rows, MOST));
}

tn_cpu_product_cut tn_cpu_cut_product(const tn_cpu_step *step, const tn_cpu_weights *weights,
                                      int64_t rows, int64_t repeats, bool buffered) {
    const tn_cpu_kernels *kernels = step->machine->kernels;
    const int64_t panels = tn_cpu_panel_count(kernels, weights->columns);
    const double words = (double)tn_cpu_packed_size(kernels, weights);
    const double cycles =
        words * (double)(rows + 8) * (double)repeats / (double)(2 * kernels->lanes);
    const int64_t goal = TN_CEIL_DIV(tn_cpu_task_goal(step, cycles), repeats);

    tn_cpu_product_cut cut = {.panels_first = tn_cpu_divides_rows(step, rows, weights->columns),
                              .weights_stay = weights->is_packed &&
                                              8 * words <= (double)step->machine->cache_size};
    int64_t row_pieces = TN_CEIL_DIV(rows, most_rows(step->machine, weights, cut.weights_stay));
    if (cut.panels_first || panels < step->machine->thread_count) {
        const int64_t fewest = (cut.weights_stay ? 4 : 32) * kernels->tile_rows;
        row_pieces = TN_MAX(row_pieces, TN_MIN(goal, TN_MAX(rows / fewest, 1)));
        if (goal > 1) row_pieces = tn_cpu_shared_evenly(step, row_pieces);
    }
    cut.rows = tn_cpu_cut_into(rows, row_pieces, kernels->tile_rows);

    int64_t panel_pieces =
        cut.panels_first && 2 * cut.rows.count > goal ? 1 : TN_CEIL_DIV(goal, cut.rows.count);
    if (buffered)
        panel_pieces = TN_MAX(panel_pieces, TN_CEIL_DIV(4 * cut.rows.size * weights->columns,
                                                        step->machine->cache_size / 4));
    cut.panels = tn_cpu_cut_into(panels, panel_pieces, 1);
    cut.widest = TN_MIN((cut.panels.size - 1) * kernels->panel_width + kernels->widest_panel,
                        padded(kernels, weights->columns));
    return cut;
}

void tn_cpu_take_product(const tn_cpu_product_cut *cut, int64_t *task, tn_cpu_span *rows,
                         tn_cpu_span *panels) {
    if (cut->panels_first) *panels = tn_cpu_take_piece(&cut->panels, task);
    *rows = tn_cpu_take_piece(&cut->rows, task);
    if (!cut->panels_first) *panels = tn_cpu_take_piece(&cut->panels, task);
}
