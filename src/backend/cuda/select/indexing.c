// Gather and scatter.
#include <stdio.h>

#include "backend/cuda/select/draft.h"
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/sharing.h"
#include "backend/cuda/select/view.h"
#include "base/checked.h"

// How a walk over a space reaches into a tensor of the data's shape.
typedef struct indexing {
    const tn_node *node;
    tn_value *const *indices;
    tn_cuda_space space;
    tn_cuda_steps strides; // of that tensor, along its own axes
} indexing;

static const int32_t *axes_of(const indexing *ix) {
    return ix->node->operation.attrs.index.axes;
}

// The steps that the walk itself takes, along the axes that no index gives.
static tn_cuda_steps direct_steps(const tn_cuda_offers *offers, const indexing *ix) {
    tn_cuda_steps steps;
    for (int axis = 0; axis < TN_MAX_RANK; axis++) steps.along[axis] = tn_cuda_constant(offers, 0);
    for (int axis = 0; axis < ix->node->inputs[0]->type.rank; axis++) {
        const int32_t walked = axes_of(ix)[axis];
        if (walked != TN_NO_AXIS)
            steps.along[walked] = tn_dim_add(steps.along[walked], ix->strides.along[axis]);
    }
    return steps;
}

// Generates follow_indices, which adds their part of the offset, or returns false.
static void print_follower(tn_cuda_kernel *kernel, const indexing *ix) {
    if (!kernel) return;
    const tn_type *data = &ix->node->inputs[0]->type;
    tn_value *const *index = ix->indices;
    for (int axis = 0; axis < data->rank; axis++) {
        char name[32];
        (void)snprintf(name, sizeof name, "Indices%d", axis);
        if (axes_of(ix)[axis] == TN_NO_AXIS) tn_cuda_input(kernel, name, *index++, &ix->space);
    }
    tn_buffer *out = &kernel->helpers;
    tn_buffer_printf(out, "\n__device__ inline bool follow_indices(" TN_CUDA_POSITION
                          ", Index &offset) {\n    return true");
    for (int axis = 0; axis < data->rank; axis++) {
        if (axes_of(ix)[axis] != TN_NO_AXIS) continue;
        tn_buffer_printf(out, " && follow_index(*Indices%d::at(args, batch, row, column), ", axis);
        tn_cuda_print_size(kernel, data->dims[axis]);
        tn_buffer_printf(out, ", ");
        tn_cuda_print_size(kernel, ix->strides.along[axis]);
        tn_buffer_printf(out, ", offset)");
    }
    tn_buffer_printf(out, ";\n}\n");
    tn_cuda_fault(kernel);
}

// Columns move together only if they share their indices, and every index lands on a whole vector.
static int gather_width(tn_graph *graph, const indexing *ix, const tn_cuda_steps *direct) {
    const tn_value *data = ix->node->inputs[0];
    int width = tn_cuda_width_of(data, &ix->space, direct);
    tn_value *const *index = ix->indices;
    for (int axis = 0; axis < data->type.rank; axis++) {
        if (axes_of(ix)[axis] != TN_NO_AXIS) continue;
        const tn_cuda_steps steps = tn_cuda_steps_of(graph, *index++, &ix->space);
        if (tn_cuda_moves(&ix->space, &steps, TN_COLUMN)) return 1;
        while (!tn_dim_is_multiple(ix->strides.along[axis], width)) width /= 2;
    }
    return TN_MIN(width, TN_CUDA_MOST_COLUMNS);
}

void tn_cuda_offer_gather(tn_cuda_offers *offers) {
    tn_graph *graph = offers->graph;
    const tn_node *node = offers->node;
    const tn_value *data = node->inputs[0], *y = node->outputs[0];
    const int fastest = tn_cuda_fastest_axis(graph, y);
    const uint32_t columns = fastest == TN_NO_AXIS ? 0 : 1U << fastest;
    indexing ix = {node, node->inputs + 1,
                   .space = tn_cuda_space_of(&y->type, 0, ~columns, columns)};
    tn_cuda_follow_memory(graph, &ix.space, TN_ROW, y);
    for (int axis = 0; axis < data->type.rank; axis++)
        ix.strides.along[axis] = tn_cuda_stride(graph, data, axis);

    const tn_cuda_steps direct = direct_steps(offers, &ix);
    const int width = gather_width(graph, &ix, &direct);
    tn_cuda_kernel *kernel = tn_cuda_add_flat_kernel(offers, tn_cuda_offer(offers, "gather"),
                                                     "gather", &ix.space, width);
    tn_cuda_view(kernel, "Data", data, false, &ix.space, &direct);
    print_follower(kernel, &ix);
    tn_cuda_epilogue(kernel, "Epilogue", node, &ix.space);
}

static void print_place(const tn_cuda_offers *offers, tn_cuda_kernel *kernel, const indexing *ix) {
    if (!kernel) return;
    const tn_cuda_steps direct = direct_steps(offers, ix);
    tn_buffer_printf(&kernel->helpers,
                     "\n__device__ inline Index place_of(" TN_CUDA_POSITION ") {\n    return ");
    tn_cuda_print_offset(kernel, &ix->space, &direct);
    tn_buffer_printf(&kernel->helpers, ";\n}\n");
}

void tn_cuda_offer_scatter(tn_cuda_offers *offers) {
    enum { OPEN, NOTE, ADD, CLOSE };
    tn_graph *graph = offers->graph;
    const tn_node *node = offers->node;
    const tn_value *data = node->inputs[0], *updates = node->inputs[1], *y = node->outputs[0];
    const tn_cuda_space whole = tn_cuda_space_of(&y->type, 0, 0, TN_EVERY_AXIS);
    indexing ix = {node, node->inputs + 2,
                   .space = tn_cuda_space_of(&updates->type, 0, 0, TN_EVERY_AXIS)};
    for (int axis = 0; axis < y->type.rank; axis++)
        ix.strides.along[axis] = tn_type_span(graph, &y->type, axis + 1, y->type.rank);

    tn_cuda_candidate *candidate = tn_cuda_offer(offers, "scatter");
    const tn_combine how = node->operation.attrs.index.combine;
    const tn_dtype dtype = y->type.dtype;
    const bool sums_floats = tn_dtype_is_float(dtype) && how == TN_COMBINE_SUM;
    const bool multiplies_floats = tn_dtype_is_float(dtype) && how == TN_COMBINE_PRODUCT;
    const int64_t cell_bytes = !sums_floats ? 8 : dtype == TN_FLOAT64 ? 24 : 16;
    const tn_dim places = tn_type_count(graph, &y->type);
    const tn_dim update_count = tn_type_count(graph, &updates->type);
    tn_cuda_operand *scratch = tn_cuda_scratch(candidate, tn_dim_times(places, cell_bytes));
    tn_cuda_operand *links =
        multiplies_floats ? tn_cuda_scratch(candidate, tn_dim_times(update_count, 8)) : scratch;
    for (int stage = OPEN; stage <= CLOSE; stage++) {
        if (stage == ADD && !sums_floats) continue;
        const tn_dim count = stage == OPEN || stage == CLOSE ? places : update_count;
        const tn_cuda_geometry geometry = tn_cuda_flat_geometry(offers, count);
        tn_cuda_kernel *kernel = tn_cuda_add_kernel(candidate, "scatter", &geometry);
        tn_cuda_define(kernel, "STAGE", stage);
        tn_cuda_define(kernel, "HOW", how);
        tn_cuda_define(kernel, "CELL_BYTES", cell_bytes);
        tn_cuda_number(kernel, "updates", update_count);
        tn_cuda_number(kernel, "count", count);
        tn_cuda_pointer(kernel, "scratch", scratch, TN_UINT8);
        tn_cuda_pointer(kernel, "links", links, TN_UINT8);
        tn_cuda_input(kernel, "Data", data, &whole);
        tn_cuda_input(kernel, "Updates", updates, &ix.space);
        tn_cuda_output(kernel, "Output", y, &whole);
        print_place(offers, kernel, &ix);
        print_follower(kernel, &ix);
    }
}
