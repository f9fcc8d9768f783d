// How a depthwise layer is cut into steps, each a few rows of output for a chunk of the channels.
//
// With a dilation and no stride, every so-manieth row makes an undilated convolution of its own, a
// phase, which shares no input with the others. Each phase is cut into bands for the threads, and
// each band into steps.
#ifndef TN_CPU_ROUTINES_DEPTHWISE_CUT_H
#define TN_CPU_ROUTINES_DEPTHWISE_CUT_H

#include "backend/cpu/routines/routine.h"

typedef struct tn_cpu_depthwise_cut {
    // The caller sets these.
    const tn_window *window;
    const tn_tensor *x, *y;
    int64_t channels;
    bool expands, projects;

    int64_t spacing, phase_count; // of a phase's rows
    int64_t band_count, band_steps;
    tn_cpu_cut rows, panels;              // of the longest phase, and of the channels
    int64_t ring_rows, row_pixels, pitch; // that hold a step's input, with its padding
    int64_t task_count;
} tn_cpu_depthwise_cut;

typedef struct tn_cpu_depthwise_step {
    int64_t image, first_row, row_count; // of y; there may be no rows
    tn_cpu_span panels;
    bool follows_on; // from the step before, in the same band and chunk
} tn_cpu_depthwise_step;

// How far apart the rows of a phase are, in an image of that width.
int64_t tn_cpu_row_spacing(const tn_window *window, int64_t width);

void tn_cpu_cut_depthwise(tn_cpu_depthwise_cut *cut, const tn_cpu_step *step);

// How many of its phase's rows of x a step spans.
int64_t tn_cpu_rows_read(const tn_cpu_depthwise_cut *cut, int64_t output_rows);

// Tasks go down a band, then on to its next chunk of channels.
tn_cpu_depthwise_step tn_cpu_depthwise_step_at(const tn_cpu_depthwise_cut *cut, int64_t task);

#endif
