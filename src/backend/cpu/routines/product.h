// Rows times weights: the part that convolution, matmul and attention share.
//
// Packed weights are a series of panels, each a few vectors of columns wide and holding all its
// rows one after another, so that a kernel reads them as one stream.
#ifndef TN_CPU_ROUTINES_PRODUCT_H
#define TN_CPU_ROUTINES_PRODUCT_H

#include "backend/cpu/routines/routine.h"

// A matrix of 32-bit words, (taps * depth, columns).
typedef struct tn_cpu_weights {
    const float *data;
    int64_t taps, depth, columns;
    bool is_packed;
    int64_t tap_step, depth_step, column_step; // if it is not
} tn_cpu_weights;

// The panels of a matrix of that many columns, and the columns that some of them hold.
int64_t tn_cpu_panel_count(const tn_cpu_kernels *kernels, int64_t columns);
tn_cpu_span tn_cpu_panel_columns(const tn_cpu_kernels *kernels, int64_t columns,
                                 tn_cpu_span panels);

// In words.
int64_t tn_cpu_packed_size(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights);
// Leaves the padding as it was.
void tn_cpu_pack(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights, float *packed);

// The weights of one group of a convolution whose w is `tensor`, or is packed if that is null.
tn_cpu_weights tn_cpu_group_weights(const tn_cpu_step *step, const tn_cpu_stage *stage,
                                    const tn_tensor *tensor, int64_t group);

// The left factor; see tn_cpu_panel.
typedef struct tn_cpu_rows {
    const float *const *table;
    int64_t count, offset;
    int64_t segment_count;
    const int64_t *taps;       // the tap that each segment meets, in rising order; null: every one
    tn_cpu_fetch_queue *queue; // may be null
} tn_cpu_rows;

static inline void tn_cpu_list_evenly(const float *first, int64_t pitch, int64_t count,
                                      const float **table) {
    for (int64_t i = 0; i < count; i++) table[i] = first + i * pitch;
}

// The bytes of `spare` that weights need if they are not packed.
int64_t tn_cpu_spare_size(const tn_cpu_kernels *kernels);

// About how many tiles a product of that many rows and panels takes.
int64_t tn_cpu_tile_count(const tn_cpu_kernels *kernels, const tn_cpu_weights *weights,
                          int64_t rows, int64_t panels);

// `store` begins at the first column of `panels`.
void tn_cpu_multiply(const tn_cpu_kernels *kernels, const tn_cpu_rows *rows,
                     const tn_cpu_weights *weights, tn_cpu_span panels, const tn_cpu_store *store,
                     float *spare);

// How `repeats` products of one size are cut into tasks.
typedef struct tn_cpu_product_cut {
    tn_cpu_cut rows, panels;
    bool panels_first; // consecutive tasks share their rows, rather than their weights
    bool weights_stay; // in the cache, from task to task
    int64_t widest;    // the columns of a task, padded to whole vectors
} tn_cpu_product_cut;

// A `buffered` task's sums must fit the cache.
tn_cpu_product_cut tn_cpu_cut_product(const tn_cpu_step *step, const tn_cpu_weights *weights,
                                      int64_t rows, int64_t repeats, bool buffered);

// Leaves the number of the repeat in `*task`.
void tn_cpu_take_product(const tn_cpu_product_cut *cut, int64_t *task, tn_cpu_span *rows,
                         tn_cpu_span *panels);

#endif
