// Where a stage's results go: through its epilogue, into its output.
//
// A direct sink gives kernels a store to write to. Any other takes finished blocks from a buffer,
// and evaluates the epilogue on them while they are still in the cache.
#ifndef TN_CPU_ROUTINES_SINK_H
#define TN_CPU_ROUTINES_SINK_H

#include "backend/cpu/routines/evaluator.h"

// A tensor of floats whose address is read when it is needed, or else floats of our own, or none.
typedef struct tn_cpu_floats {
    const tn_tensor *tensor;
    const float *floats;
} tn_cpu_floats;

typedef struct tn_cpu_sink {
    bool is_direct;
    tn_cpu_store store; // without its addresses
    const tn_tensor *y;
    tn_cpu_floats bias, slopes, residual;
    tn_cpu_evaluator evaluator;
} tn_cpu_sink;

// For the layer's last stage, with its output seen in that order.
tn_status tn_cpu_sink_init(tn_cpu_sink *sink, tn_cpu_step *step, const tn_cpu_order *order);

// For an earlier stage, whose epilogue must be a bias and an activation at most. The caller sets
// each store's `y` and `pitch`.
tn_status tn_cpu_inner_sink_init(tn_cpu_sink *sink, tn_cpu_step *step, const tn_cpu_stage *stage);

// Of a direct sink.
tn_cpu_store tn_cpu_sink_store(const tn_cpu_sink *sink, int64_t row, int64_t column);

// Takes the region's buffer. Any sink can.
void tn_cpu_sink_put(const tn_cpu_sink *sink, const tn_cpu_region *region, char *workspace);

// Between them, these have a kernel fill a region: in place if it can, or else through its buffer.
tn_cpu_store tn_cpu_sink_open(const tn_cpu_sink *sink, const tn_cpu_region *region);
void tn_cpu_sink_close(const tn_cpu_sink *sink, const tn_cpu_region *region, char *workspace);

#endif
