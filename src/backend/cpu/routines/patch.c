#include "backend/cpu/routines/patch.h"

#include <string.h>

tn_cpu_patches tn_cpu_describe_patches(const tn_cpu_step *step, const tn_cpu_stage *stage,
                                       const tn_tensor *x, int64_t pixel_words) {
    const tn_window *window = &stage->operation.attrs.conv.window;
    tn_cpu_patches p = {.window = window,
                        .padding = step->params + stage->first_param,
                        .x = x,
                        .y = tn_cpu_output(step),
                        .outer_axes = x->rank - 4,
                        .plane_count = 1,
                        .pixel_words = pixel_words};
    for (int axis = 0; axis < p.outer_axes; axis++) p.plane_count *= window->size[axis];
    for (int i = TN_CPU_DOWN; i <= TN_CPU_ACROSS; i++) {
        const int axis = p.outer_axes + i;
        const int64_t skip = window->size[axis] == 1 ? window->stride[axis] : 1;
        p.axes[i] = (tn_cpu_patch_axis){.size = window->size[axis],
                                        .stride = window->stride[axis] / skip,
                                        .dilation = window->dilation[axis],
                                        .skip = skip,
                                        .padding = p.padding[axis].i,
                                        .length = x->dims[2 + axis]};
    }
    return p;
}

int64_t tn_cpu_words_per_output(const tn_cpu_patches *p) {
    return p->pixel_words * p->plane_count * p->axes[0].stride * p->axes[1].stride;
}

// The first position in x that the outputs read, padding included, and the patch's length.
static tn_cpu_span reach_of(const tn_cpu_patch_axis *axis, tn_cpu_span outputs) {
    return (tn_cpu_span){outputs.begin * axis->stride * axis->skip - axis->padding,
                         (outputs.count - 1) * axis->stride + (axis->size - 1) * axis->dilation +
                             1};
}

static tn_status list_segments(tn_cpu_patches *p, tn_cpu_step *step) {
    const tn_cpu_patch_axis *down = &p->axes[TN_CPU_DOWN], *across = &p->axes[TN_CPU_ACROSS];
    const int64_t in_row = across->dilation == 1 ? 1 : across->size;
    p->segment_count = p->plane_count * down->size * in_row;
    p->segment_words = across->size / in_row * p->pixel_words;
    int64_t *segments = TN_ARENA_ARRAY(step->arena, int64_t, (size_t)p->segment_count);
    if (!segments) return tn_out_of_memory("a convolution's taps");
    for (int64_t i = 0; i < p->segment_count; i++)
        segments[i] = i / in_row / down->size * p->plane_words +
                      i / in_row % down->size * down->dilation * p->row_words +
                      i % in_row * across->dilation * p->pixel_words;
    p->segments = segments;
    return TN_OK;
}

tn_status tn_cpu_cut_patches(tn_cpu_patches *p, tn_cpu_step *step, int64_t outputs) {
    tn_cpu_patch_axis *down = &p->axes[TN_CPU_DOWN], *across = &p->axes[TN_CPU_ACROSS];
    const int64_t height = p->y->dims[p->y->rank - 2], width = p->y->dims[p->y->rank - 1];
    const int64_t lines = TN_MAX((outputs + width / 2) / width, 1);
    across->outputs = tn_cpu_cut_into(width, width > 2 * outputs ? width / outputs : 1, 1);
    const int64_t bands = TN_CEIL_DIV(height, lines);
    down->outputs = tn_cpu_cut_into(height, bands > 1 ? tn_cpu_shared_evenly(step, bands) : 1, 1);
    p->most_outputs = down->outputs.size * across->outputs.size;
    p->count = p->y->dims[0] * down->outputs.count * across->outputs.count;
    for (int axis = 0; axis < p->outer_axes; axis++) p->count *= p->y->dims[2 + axis];

    p->row_words = reach_of(across, (tn_cpu_span){0, across->outputs.size}).count * p->pixel_words;
    p->plane_words = reach_of(down, (tn_cpu_span){0, down->outputs.size}).count * p->row_words;
    return list_segments(p, step);
}

tn_cpu_patch tn_cpu_patch_at(const tn_cpu_patches *p, int64_t number) {
    const tn_cpu_patch_axis *down = &p->axes[TN_CPU_DOWN], *across = &p->axes[TN_CPU_ACROSS];
    const tn_cpu_span columns = tn_cpu_take_piece(&across->outputs, &number);
    const tn_cpu_span lines = tn_cpu_take_piece(&down->outputs, &number);
    const int64_t first_line = number * down->outputs.length + lines.begin;
    tn_cpu_patch patch = {
        .plane = number,
        .outputs = {lines, columns},
        .rows = {first_line * across->outputs.length + columns.begin, lines.count * columns.count}};
    if (p->outer_axes == 0 && across->outputs.count == 1 && down->skip == 1) {
        const tn_cpu_span reach = reach_of(down, lines);
        patch.next_rows =
            (tn_cpu_span){(number * down->length + reach.begin + reach.count) * across->length,
                          lines.count * down->stride * across->length};
    }
    return patch;
}

// The plane of x that a plane of y reads at an outer tap, or -1 for padding.
static int64_t input_plane(const tn_cpu_patches *p, int64_t output_plane, int64_t tap) {
    const tn_window *window = p->window;
    int64_t plane = 0, planes = 1;
    for (int axis = p->outer_axes - 1; axis >= 0; axis--) {
        const int64_t position = output_plane % p->y->dims[2 + axis] * window->stride[axis] +
                                 tap % window->size[axis] * window->dilation[axis] -
                                 p->padding[axis].i;
        if (position < 0 || position >= p->x->dims[2 + axis]) return -1;
        plane += position * planes;
        planes *= p->x->dims[2 + axis];
        output_plane /= p->y->dims[2 + axis];
        tap /= window->size[axis];
    }
    return plane + output_plane * planes;
}

// The positions of a reach that lie inside x.
static tn_cpu_span inside_of(const tn_cpu_patch_axis *axis, tn_cpu_span reach) {
    const int64_t begin = TN_MIN(TN_CEIL_DIV(TN_MAX(-reach.begin, 0), axis->skip), reach.count);
    const int64_t end = TN_CEIL_DIV(TN_MAX(axis->length - reach.begin, 0), axis->skip);
    return (tn_cpu_span){begin, TN_MAX(TN_MIN(end, reach.count) - begin, 0)};
}

void tn_cpu_fill_patch(const tn_cpu_patches *p, const tn_cpu_patch *patch,
                       const tn_cpu_patch_source *source, float *words, char *workspace) {
    const tn_cpu_patch_axis *down = &p->axes[TN_CPU_DOWN], *across = &p->axes[TN_CPU_ACROSS];
    const tn_cpu_span lines = reach_of(down, patch->outputs[TN_CPU_DOWN]);
    const tn_cpu_span pixels = reach_of(across, patch->outputs[TN_CPU_ACROSS]);
    const tn_cpu_span inside = inside_of(across, pixels);
    const int64_t before = inside.begin * p->pixel_words, first = inside.begin * across->skip;
    tn_cpu_region region = {
        .columns = source->channels, .skipped_rows = across->skip - 1, .pitch = p->pixel_words};
    for (int64_t tap = 0; tap < p->plane_count; tap++) {
        const int64_t plane = input_plane(p, patch->plane, tap);
        for (int64_t i = 0; i < lines.count; i++) {
            float *to = words + tap * p->plane_words + i * p->row_words;
            const int64_t line = lines.begin + i * down->skip;
            int64_t end = 0;
            if (plane >= 0 && line >= 0 && line < down->length) {
                memset(to, source->padding, 4 * (size_t)before);
                region.rows = (tn_cpu_span){(plane * down->length + line) * across->length +
                                                pixels.begin + first,
                                            inside.count};
                region.buffer = to + before;
                source->read(source->state, &region, workspace);
                end = before + inside.count * p->pixel_words;
            }
            memset(to + end, source->padding, 4 * (size_t)(pixels.count * p->pixel_words - end));
        }
    }
}

void tn_cpu_list_outputs(const tn_cpu_patches *p, const tn_cpu_patch *patch, const float *words,
                         const void **starts) {
    const int64_t step = p->axes[TN_CPU_ACROSS].stride * p->pixel_words;
    const int64_t width = patch->outputs[TN_CPU_ACROSS].count;
    for (int64_t line = 0; line < patch->outputs[TN_CPU_DOWN].count; line++) {
        const float *first = words + line * p->axes[TN_CPU_DOWN].stride * p->row_words;
        for (int64_t i = 0; i < width; i++) *starts++ = first + i * step;
    }
}
