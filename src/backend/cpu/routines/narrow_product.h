// Staged rows times packed weights, and on into the sink: what narrow convolution and matmul share.
//
// Each group's weights are packed as in product.h. A column of quads begins with the sum of its
// weights. A weight that INT8 cannot hold, once its zero point is off, is split: the rest of it
// goes into an extra word at the end, which meets the same word of the row again. Few need that, as
// they are the tail of their distribution. The layer's variant counts the extras, and a list of the
// words that they meet follows the last group.
#ifndef TN_CPU_ROUTINES_NARROW_PRODUCT_H
#define TN_CPU_ROUTINES_NARROW_PRODUCT_H

#include "backend/cpu/routines/product.h"
#include "backend/cpu/routines/sink.h"
#include "backend/cpu/routines/stager.h"

typedef struct tn_cpu_narrow_product {
    const tn_cpu_step *step;
    const tn_cpu_stage *stage;
    int64_t groups, columns;     // the latter in one group
    int64_t depth, packed_depth; // in words: of a row, and of a column
    bool weights_stay;           // in the cache, from row to row
    int64_t task_goal;
    tn_cpu_cut panels;
    tn_cpu_stager stager;
    tn_cpu_sink sink;
    size_t sums_offset, starts_offset, segments_offset;
} tn_cpu_narrow_product;

// For the layer's last stage, whose x and y are both seen in that order.
tn_status tn_cpu_narrow_product_init(tn_cpu_narrow_product *product, tn_cpu_step *step,
                                     const tn_cpu_order *order, int64_t taps, int64_t groups);

// About how many rows a task should take, if each needs that many words staged.
int64_t tn_cpu_narrow_task_rows(const tn_cpu_narrow_product *product, int64_t row_words);

// Once the rows are cut into `pieces` of up to `rows`, each of that many segments: cuts the panels,
// and counts the tasks.
void tn_cpu_narrow_cut_panels(tn_cpu_narrow_product *product, tn_cpu_step *step, int64_t pieces,
                              int64_t rows, int64_t segment_count);

typedef struct tn_cpu_narrow_task {
    tn_cpu_narrow_rows rows; // without the extras
    int64_t first_row;       // of y
    int64_t group;
    tn_cpu_span panels;
} tn_cpu_narrow_task;

void tn_cpu_narrow_multiply_task(const tn_cpu_narrow_product *product,
                                 const tn_cpu_narrow_task *task, char *workspace);

// Prepares a matmul, or a convolution that is one because each output reads its own pixel.
tn_status tn_cpu_prepare_narrow_rows(tn_cpu_step *step, const tn_cpu_order *order);

#endif
