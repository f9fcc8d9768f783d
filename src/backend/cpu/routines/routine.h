// A routine carries out one kind of layer: given real shapes, it cuts the work into tasks, which
// call the kernels. What it prepares holds no tensor's address, so addresses may change freely.
#ifndef TN_CPU_ROUTINES_ROUTINE_H
#define TN_CPU_ROUTINES_ROUTINE_H

#include "backend/cpu/kernels/kernels.h"
#include "backend/cpu/layer.h"
#include "backend/cpu/pool.h"
#include "base/checked.h"

// One launch, and the plan for it.
typedef struct tn_cpu_step {
    const tn_cpu_layer *layer;
    const tn_tensor *operands;
    const tn_scalar *params;
    const tn_cpu_machine *machine;
    tn_arena *arena;

    // The routine sets these. `conclude`, if any, runs on one thread after the tasks.
    void *state;
    tn_cpu_task *run_task;
    int64_t task_count;
    size_t workspace_size;
    tn_status (*conclude)(const struct tn_cpu_step *step);
} tn_cpu_step;

typedef struct tn_cpu_routine {
    const char *name;
    tn_status (*prepare)(tn_cpu_step *step);
} tn_cpu_routine;

extern const tn_cpu_routine tn_cpu_argmax, tn_cpu_attention, tn_cpu_conv, tn_cpu_depthwise,
    tn_cpu_gather, tn_cpu_map, tn_cpu_matmul, tn_cpu_narrow_conv, tn_cpu_narrow_matmul,
    tn_cpu_normalise, tn_cpu_pooling, tn_cpu_range, tn_cpu_reduce, tn_cpu_reference, tn_cpu_resize,
    tn_cpu_scatter, tn_cpu_staged_conv, tn_cpu_top, tn_cpu_winograd;

// The bits of a depthwise layer's variant: 1 x 1 convolutions before it and after it.
enum { TN_CPU_EXPANDS = 1, TN_CPU_PROJECTS = 2 };

// A layer's kernel is named by its routine, perhaps followed by a space and details. Null if this
// release has no such routine.
const tn_cpu_routine *tn_cpu_find_routine(const char *kernel);

static inline const tn_tensor *tn_cpu_output(const tn_cpu_step *step) {
    return &step->operands[step->layer->input_count];
}

// Runs the layer's only stage, which must read all of its inputs, on the plain reference.
tn_status tn_cpu_run_reference(const tn_cpu_step *step);

// Declares `name` as the step's zeroed state, or returns from the calling function.
#define TN_CPU_NEW_STATE(type, name, step)                                                         \
    type *name = (step)->state = TN_ARENA_NEW((step)->arena, type);                                \
    if (!name) return tn_out_of_memory("a layer's plan")

// Sets `size` bytes aside in each thread's workspace, and returns their aligned offset. Bytes that
// a task has not written hold anything.
size_t tn_cpu_reserve(tn_cpu_step *step, int64_t size);

// At least `words`, in an odd number of cache lines: rows this far apart use all the cache's sets.
static inline int64_t tn_cpu_odd_lines(int64_t words) {
    enum { LINE_WORDS = TN_CPU_LINE / 4 };
    return (TN_CEIL_DIV(words, LINE_WORDS) | 1) * LINE_WORDS;
}

// How many tasks to cut work of about `cycles` into: enough to keep the threads level, and none
// so small that handing it over costs more than it saves.
int64_t tn_cpu_task_goal(const tn_cpu_step *step, double cycles);

// Whether threads share a matrix by its rows, or else by its columns. Layers that ask this agree,
// so that a thread mostly reads what it wrote.
bool tn_cpu_divides_rows(const tn_cpu_step *step, int64_t rows, int64_t columns);

// The least number, from `pieces` up, of which every thread can take as many as the others.
int64_t tn_cpu_shared_evenly(const tn_cpu_step *step, int64_t pieces);

// A length cut into `count` pieces, as nearly equal as whole units can be. Threads take equal runs
// of pieces, so each keeps to the same share of a tensor however finely a layer cuts it.
typedef struct tn_cpu_cut {
    int64_t length, count;
    int64_t size; // that no piece exceeds
    int64_t unit, units;
} tn_cpu_cut;

typedef struct tn_cpu_span {
    int64_t begin, count;
} tn_cpu_span;

// As many pieces as are asked for, or as there are units. The length's last unit may be short.
tn_cpu_cut tn_cpu_cut_into(int64_t length, int64_t pieces, int64_t unit);

static inline int64_t tn_cpu_piece_begin(const tn_cpu_cut *cut, int64_t index) {
    const int64_t each = cut->units / cut->count, spread = cut->units % cut->count;
    return (index * each + (index * spread + cut->count - 1) / cut->count) * cut->unit;
}

static inline tn_cpu_span tn_cpu_piece(const tn_cpu_cut *cut, int64_t index) {
    if (cut->count <= 1) return (tn_cpu_span){0, cut->length};
    const int64_t begin = tn_cpu_piece_begin(cut, index);
    return (tn_cpu_span){begin, TN_MIN(tn_cpu_piece_begin(cut, index + 1), cut->length) - begin};
}

// Takes the piece that the lowest digit of a task's number names, and drops that digit.
static inline tn_cpu_span tn_cpu_take_piece(const tn_cpu_cut *cut, int64_t *task) {
    const tn_cpu_span span = tn_cpu_piece(cut, *task % cut->count);
    *task /= cut->count;
    return span;
}

#endif
