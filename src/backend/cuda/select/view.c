#include "backend/cuda/select/view.h"

#include <stdio.h>

#include "backend/cuda/select/draft.h"

tn_cuda_space tn_cuda_space_of(const tn_type *shape, uint32_t batch, uint32_t row,
                               uint32_t column) {
    const uint32_t masks[TN_COORDINATE_COUNT] = {batch, row, column};
    tn_cuda_space space = {.shape = *shape};
    for (int c = 0; c < TN_COORDINATE_COUNT; c++)
        for (int axis = 0; axis < shape->rank; axis++)
            if (masks[c] >> axis & 1) space.axes[c][space.counts[c]++] = axis;
    return space;
}

tn_dim tn_cuda_length(tn_graph *graph, const tn_cuda_space *space, int coordinate) {
    tn_dim length = tn_dim_of(&graph->module->dims, 1);
    for (int i = 0; i < space->counts[coordinate]; i++)
        length = tn_dim_mul(length, space->shape.dims[space->axes[coordinate][i]]);
    return length;
}

tn_dim tn_cuda_stride(tn_graph *graph, const tn_value *value, int axis) {
    if (!value->constant) return value->place.strides[axis];
    const tn_tensor compact = tn_tensor_compact(value->constant);
    const tn_tensor stored = tn_tensor_dense(NULL, compact.dtype, compact.rank, compact.dims);
    return tn_dim_of(&graph->module->dims, compact.dims[axis] == 1 ? 0 : stored.strides[axis]);
}

tn_cuda_steps tn_cuda_steps_of(tn_graph *graph, const tn_value *value, const tn_cuda_space *space) {
    tn_cuda_steps steps = {0};
    for (int axis = 0; axis < space->shape.rank; axis++) {
        if (axis >= value->type.rank) steps.along[axis] = tn_dim_of(&graph->module->dims, 0);
        else if (value->constant) steps.along[axis] = tn_cuda_stride(graph, value, axis);
        else steps.along[axis] = tn_broadcast_stride(value, axis, space->shape.dims[axis]);
    }
    return steps;
}

// Neighbouring axes that one step serves.
typedef struct run {
    tn_dim length, step;
} run;

// The runs of one coordinate, innermost first.
static int runs_of(const tn_cuda_space *space, const tn_cuda_steps *steps, int coordinate,
                   run *runs) {
    int count = 0;
    for (int i = space->counts[coordinate] - 1; i >= 0; i--) {
        const int axis = space->axes[coordinate][i];
        const run next = {space->shape.dims[axis], steps->along[axis]};
        if (next.length->high <= 1) continue;
        run *inner = count ? &runs[count - 1] : NULL;
        if (inner && next.step == tn_dim_mul(inner->step, inner->length))
            inner->length = tn_dim_mul(inner->length, next.length);
        else runs[count++] = next;
    }
    return count;
}

bool tn_cuda_moves(const tn_cuda_space *space, const tn_cuda_steps *steps, int coordinate) {
    run runs[TN_MAX_RANK];
    const int count = runs_of(space, steps, coordinate, runs);
    for (int i = 0; i < count; i++)
        if (!tn_dim_is(runs[i].step, 0)) return true;
    return false;
}

static int narrowed(int width, tn_dim multiple) {
    while (!tn_dim_is_multiple(multiple, width)) width /= 2;
    return width;
}

int tn_cuda_width_of(const tn_value *value, const tn_cuda_space *space,
                     const tn_cuda_steps *steps) {
    int width = (int)(16 / tn_dtype_size(value->type.dtype));
    if (!value->constant) width = narrowed(width, value->place.offset);
    for (int coordinate = 0; coordinate < TN_COORDINATE_COUNT; coordinate++) {
        run runs[TN_MAX_RANK];
        const int count = runs_of(space, steps, coordinate, runs);
        const bool is_column = coordinate == TN_COLUMN;
        if (is_column && (count == 0 || !tn_dim_is(runs[0].step, 1))) return 1;
        for (int i = 0; i < count; i++)
            width = narrowed(width, is_column && i == 0 ? runs[i].length : runs[i].step);
    }
    return width;
}

int tn_cuda_vector_width(tn_graph *graph, const tn_value *value, const tn_cuda_space *space) {
    const tn_cuda_steps steps = tn_cuda_steps_of(graph, value, space);
    return tn_cuda_width_of(value, space, &steps);
}

void tn_cuda_print_offset(tn_cuda_kernel *kernel, const tn_cuda_space *space,
                          const tn_cuda_steps *steps) {
    static const char *const names[TN_COORDINATE_COUNT] = {"batch", "row", "column"};
    tn_buffer *out = &kernel->helpers;
    tn_buffer_printf(out, "Index(0)");
    for (int coordinate = 0; coordinate < TN_COORDINATE_COUNT; coordinate++) {
        run runs[TN_MAX_RANK];
        const int count = runs_of(space, steps, coordinate, runs);
        for (int i = 0; i < count; i++) {
            if (tn_dim_is(runs[i].step, 0)) continue;
            tn_buffer_printf(out, " + Index(Natural(%s)", names[coordinate]);
            for (int inner = 0; inner <= i && inner < count - 1; inner++) {
                tn_buffer_printf(out, " %c Natural(", inner < i ? '/' : '%');
                tn_cuda_print_size(kernel, runs[inner].length);
                tn_buffer_printf(out, ")");
            }
            tn_buffer_printf(out, ") * ");
            tn_cuda_print_size(kernel, runs[i].step);
        }
    }
}

void tn_cuda_view(tn_cuda_kernel *kernel, const char *name, const tn_value *value, bool written,
                  const tn_cuda_space *space, const tn_cuda_steps *steps) {
    if (!kernel) return;
    char pointer[64];
    (void)snprintf(pointer, sizeof pointer, "data_of_%s", name);
    (written ? tn_cuda_write : tn_cuda_read)(kernel, pointer, value);
    const int width = tn_cuda_width_of(value, space, steps);
    tn_buffer_printf(&kernel->helpers,
                     "\nstruct %s {\n"
                     "    using Element = %s;\n"
                     "    static constexpr int VECTOR = %d;\n"
                     "    static __device__ auto at(" TN_CUDA_POSITION ") {\n"
                     "        return args.%s + (",
                     name, tn_cuda_stored_type(value->type.dtype), width, pointer);
    tn_cuda_print_offset(kernel, space, steps);
    tn_buffer_printf(&kernel->helpers, ");\n    }\n};\n");
}

static void plain_view(tn_cuda_kernel *kernel, const char *name, const tn_value *value,
                       bool written, const tn_cuda_space *space) {
    if (!kernel) return;
    const tn_cuda_steps steps = tn_cuda_steps_of(kernel->candidate->graph, value, space);
    tn_cuda_view(kernel, name, value, written, space, &steps);
}

void tn_cuda_input(tn_cuda_kernel *kernel, const char *name, const tn_value *value,
                   const tn_cuda_space *space) {
    plain_view(kernel, name, value, false, space);
}

void tn_cuda_output(tn_cuda_kernel *kernel, const char *name, const tn_value *value,
                    const tn_cuda_space *space) {
    plain_view(kernel, name, value, true, space);
}
