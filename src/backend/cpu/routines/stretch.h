// The first pass of a resize: a row of x, made as wide as y's, as a line of dense pixels.
#ifndef TN_CPU_ROUTINES_STRETCH_H
#define TN_CPU_ROUTINES_STRETCH_H

#include "backend/cpu/routines/routine.h"
#include "ir/primitives/reference.h"

typedef struct tn_cpu_stretcher {
    const tn_cpu_kernels *kernels;
    const tn_tensor *x;
    const tn_sample *samples; // one for each pixel of the line
    int64_t width, channels;  // of the line
    bool is_linear;
    tn_cpu_stretch plan; // empty where elements must go one by one
    size_t row_offset;   // by windows: of a dense copy of x's row
} tn_cpu_stretcher;

// Completes a stretcher whose fields before `plan` are set.
tn_status tn_cpu_plan_stretch(tn_cpu_stretcher *stretcher, tn_cpu_step *step);

// `line` is padded to whole vectors.
void tn_cpu_stretch_row(const tn_cpu_stretcher *stretcher, const float *row, float *line,
                        char *workspace);

#endif
