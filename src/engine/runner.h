// Runs one program for one context: it holds the values of the formulas, the slots, and each
// segment's prepared launches.
#ifndef TN_ENGINE_RUNNER_H
#define TN_ENGINE_RUNNER_H

#include "engine/binding.h"
#include "engine/engine.h"

typedef struct tn_slot_memory {
    tn_region region;
    void *borrowed; // a body's input, where it can read its caller's tensor in place
} tn_slot_memory;

typedef struct tn_step_state {
    struct tn_prepared *prepared; // of a segment: the latest used first
    bool has_headroom;  // the arena has been made large enough for other data than its first
    tn_tensor *tensors; // of any other step: its operands
    tn_scalar *params;
    tn_plugin_tensor *plugin_tensors;
    int64_t turn; // of a loop; here, because a queued copy reads it
} tn_step_state;

typedef struct tn_layer_timer {
    tn_native_event *start, *end;
    bool running;       // the events hold a time that `milliseconds` lacks
    float milliseconds; // in this inference
} tn_layer_timer;

typedef struct tn_runner {
    tn_image *image;
    const tn_loaded_variant *loaded;
    const tn_program *program;
    tn_workspace *workspace;
    tn_binding *inputs, *outputs; // a deferred variant's outputs are the runner's own

    tn_arena arena;
    tn_scalar *values; // by formula
    tn_slot_memory *slots;
    tn_step_state *steps;
    size_t *extent_numbers; // by area; all 0 but while a segment is prepared

    tn_layer_timer *timers; // by layer; null until it is first profiled
    bool timing;            // a profiler is attached for this inference
    bool is_first_stage;    // it runs a variant of the engine itself, not one built at run time
    struct tn_runner *next_stage; // the one that ran after it in the last inference
} tn_runner;

// Holds the image, and borrows the rest.
tn_status tn_runner_create(tn_image *image, size_t variant, tn_workspace *workspace,
                           tn_binding *inputs, tn_binding *outputs, tn_runner **out);

// None of its work may be queued.
void tn_runner_destroy(tn_runner *runner);

// Takes the inputs' shapes, works out all that they decide, and checks that they fit the model.
tn_status tn_runner_set_shapes(tn_runner *runner);

// Queues the program, and leaves each output's shape and address in its binding.
tn_status tn_runner_run(tn_runner *runner);

// Runs a block whose entry is done.
tn_status tn_run_block(tn_runner *runner, const tn_block *block);

// ---- operands.c: from formulas to tensors ----

void tn_evaluate_early(tn_runner *runner);
void tn_evaluate_step(tn_runner *runner, const tn_step *step);
tn_status tn_check_step(const tn_runner *runner, const tn_step *step, bool early_only);

// Gives a symbol its value, which must lie within its bounds.
tn_status tn_bind_symbol(tn_runner *runner, tn_formula_id symbol, tn_scalar value);

// Binds the symbols that `operand` takes from a tensor of that shape. Once the formulas are
// evaluated again, tn_match_shape checks that the operand has that shape.
tn_status tn_bind_shape(tn_runner *runner, const tn_operand *operand, const int64_t *dims);
tn_status tn_match_shape(const tn_runner *runner, const tn_operand *operand, const int64_t *dims);

// -1 for each dimension that data decides, if `early_only`.
tn_shape tn_operand_shape(const tn_runner *runner, const tn_operand *operand, bool early_only);

tn_status tn_area_size(const tn_runner *runner, size_t area, size_t *size);

// What to allocate for an area of `size` bytes so that other data is unlikely to outgrow it.
size_t tn_area_expected_size(const tn_runner *runner, size_t area, size_t size);

// Where an area that is not in the arena lies; it gets memory if it has too little.
tn_status tn_area_address(tn_runner *runner, size_t area, size_t size, char **address);

// An operand's tensor without its address, and its byte offset. Fails unless it lies in its area.
tn_status tn_operand_layout(const tn_runner *runner, const tn_operand *operand, tn_tensor *tensor,
                            size_t *offset);

// Fills in the step's `tensors` from `begin` to `end - 1`, with their addresses.
tn_status tn_resolve_operands(tn_runner *runner, size_t step, size_t begin, size_t end);

// The bytes from a tensor's lowest element to the end of its highest, and where they start relative
// to its address, which is 0 or less.
size_t tn_tensor_span(const tn_tensor *tensor, ptrdiff_t *start);

// ---- The kinds of step ----

tn_status tn_run_segment(tn_runner *runner, size_t step);
tn_status tn_run_host_layer(tn_runner *runner, size_t step); // a reference or a plugin
tn_status tn_run_read(tn_runner *runner, size_t step);
tn_status tn_run_if(tn_runner *runner, size_t step);
tn_status tn_run_loop(tn_runner *runner, size_t step);

// The arena that the main block's segments need, of those that the input shapes decide.
tn_status tn_runner_scratch_size(tn_runner *runner, size_t *size);
void tn_discard_prepared(tn_runner *runner, tn_step_state *state);

// ---- timers.c ----

// Sets `timing`, and zeroes the times for a new inference.
tn_status tn_timers_reset(tn_runner *runner, bool timing);

// Around a layer's work on the stream. They do nothing unless `timing`.
tn_status tn_timer_start(tn_runner *runner, size_t layer);
tn_status tn_timer_stop(tn_runner *runner, size_t layer);

// Waits for the timers, and calls the slot's profiler once for each layer that computes.
tn_status tn_timers_report(tn_runner *runner, const tn_slot *profiler);
void tn_profiler_report(const tn_slot *profiler, const char *layer, float milliseconds);
void tn_timers_release(tn_runner *runner);

#endif
