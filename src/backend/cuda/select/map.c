// Element-wise expressions.
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"
#include "backend/cuda/select/view.h"

enum { TILE = 1024, TILE_THREADS = 256, WORTH_A_TILE = 4096 };

// Whether one step serves a value along both axes of the output, `outer` and `inner`.
static bool runs_on(tn_graph *graph, const tn_value *value, const tn_cuda_space *space, int outer,
                    int inner) {
    const tn_cuda_steps steps = tn_cuda_steps_of(graph, value, space);
    return steps.along[outer] == tn_dim_mul(steps.along[inner], space->shape.dims[inner]);
}

// The columns are the output's innermost axes, as far as they are one run in every operand.
static tn_cuda_space flat_space(const tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_value *y = node->outputs[0];
    uint32_t long_axes = 0;
    for (int axis = 0; axis < y->type.rank; axis++)
        long_axes |= (uint32_t)(y->type.dims[axis]->high > 1) << axis;
    tn_cuda_space space = tn_cuda_space_of(&y->type, 0, long_axes, 0);
    tn_cuda_follow_memory(offers->graph, &space, TN_ROW, y);

    const int *axes = space.axes[TN_ROW], count = space.counts[TN_ROW];
    int first = count ? count - 1 : 0;
    for (bool joins = true; joins && first > 0; first -= joins) {
        joins = runs_on(offers->graph, y, &space, axes[first - 1], axes[first]);
        for (size_t i = 0; joins && i < node->input_count; i++)
            joins = runs_on(offers->graph, node->inputs[i], &space, axes[first - 1], axes[first]);
    }
    space.counts[TN_ROW] = first;
    for (int i = first; i < count; i++) space.axes[TN_COLUMN][space.counts[TN_COLUMN]++] = axes[i];
    return space;
}

static void offer_flat(tn_cuda_offers *offers) {
    const tn_cuda_space space = flat_space(offers);
    const int width = tn_cuda_thread_width(offers->graph, offers->node->outputs[0], &space);
    tn_cuda_kernel *kernel =
        tn_cuda_add_flat_kernel(offers, tn_cuda_offer(offers, "map"), "map", &space, width);
    tn_cuda_epilogue(kernel, "Epilogue", offers->node, &space);
}

// The axes of `value` that lie closer in its memory than axis `beyond` does, but for `taken`.
static uint32_t axes_inside(tn_graph *graph, const tn_value *value, int beyond, uint32_t taken) {
    uint32_t axes = 0;
    for (int axis = 0; axis < value->type.rank; axis++) {
        const int64_t spacing = tn_cuda_spacing(graph, value, axis);
        if (spacing && spacing < tn_cuda_spacing(graph, value, beyond)) axes |= 1U << axis;
    }
    return axes & ~taken;
}

static void offer_transposing(tn_cuda_offers *offers, const tn_value *x) {
    tn_graph *graph = offers->graph;
    const tn_value *y = offers->node->outputs[0];
    const uint32_t column_axes = axes_inside(graph, y, tn_cuda_fastest_axis(graph, x), 0);
    const uint32_t row_axes = axes_inside(graph, x, tn_cuda_fastest_axis(graph, y), column_axes);
    if (!column_axes || !row_axes) return;
    tn_cuda_space space =
        tn_cuda_space_of(&y->type, ~(row_axes | column_axes), row_axes, column_axes);
    tn_cuda_follow_memory(graph, &space, TN_ROW, x);
    tn_cuda_follow_memory(graph, &space, TN_COLUMN, y);

    const tn_dim rows = tn_cuda_length(graph, &space, TN_ROW);
    const tn_dim columns = tn_cuda_length(graph, &space, TN_COLUMN);
    const int tile_columns = rows->high < TN_CUDA_WARP
                                 ? TILE / tn_cuda_power_of_two(rows->high, 1, TN_CUDA_WARP)
                                 : tn_cuda_power_of_two(columns->high, 1, TN_CUDA_WARP);
    const tn_dim tiles =
        tn_dim_mul(tn_dim_ceil_div(rows, tn_cuda_constant(offers, TILE / tile_columns)),
                   tn_dim_ceil_div(columns, tn_cuda_constant(offers, tile_columns)));
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_mul(tn_cuda_length(graph, &space, TN_BATCH), tiles)},
        .threads = TILE_THREADS};
    tn_cuda_kernel *kernel =
        tn_cuda_add_kernel(tn_cuda_offer(offers, "map_transposing"), "map_transposing", &geometry);
    tn_cuda_define(kernel, "TILE_ROWS", TILE / tile_columns);
    tn_cuda_define(kernel, "TILE_COLUMNS", tile_columns);
    tn_cuda_number(kernel, "rows", rows);
    tn_cuda_number(kernel, "columns", columns);
    tn_cuda_epilogue(kernel, "Epilogue", offers->node, &space);
}

void tn_cuda_offer_map(tn_cuda_offers *offers) {
    const tn_node *node = offers->node;
    const tn_value *y = node->outputs[0];
    const int along = tn_cuda_fastest_axis(offers->graph, y);
    const bool is_large = tn_type_count(offers->graph, &y->type)->high >= WORTH_A_TILE;
    for (size_t i = 0; is_large && along != TN_NO_AXIS && i < node->input_count; i++) {
        const tn_value *x = node->inputs[i];
        const int own = tn_cuda_fastest_axis(offers->graph, x);
        if (own == TN_NO_AXIS || own == along || !tn_type_same_shape(&x->type, &y->type)) continue;
        offer_transposing(offers, x);
        break;
    }
    offer_flat(offers);
}
