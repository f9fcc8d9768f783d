// What the files of this folder give to the table of kernels, and to each other. The folder is
// compiled once for each instruction set, whose name ends each of these.
#ifndef TN_CPU_KERNELS_ENTRIES_H
#define TN_CPU_KERNELS_ENTRIES_H

#include "backend/cpu/kernels/kernels.h"
#include "backend/cpu/kernels/vector.h"

#define KERNEL_OF_(name, isa) tn_cpu_##name##_##isa
#define KERNEL_OF(name, isa) KERNEL_OF_(name, isa)
#define KERNEL(name) KERNEL_OF(name, TN_ISA)

// A tile of sums fills the registers but for one row of weights and one broadcast element.
#if REGISTER_COUNT == 32
enum { PANEL_VECTORS = 4, MAX_VECTORS = 4 };
#else
enum { PANEL_VECTORS = 2, MAX_VECTORS = 3 };
#endif
enum { PANEL_ROWS = 6, MAX_ROWS = TN_CPU_DEPTHWISE_RUN };

// A loop that only streams its results out would wait for each line in turn, so it asks for the
// line that lies this many floats ahead. That may be past the tensor's end, which does no harm.
enum { STREAM_LEAD = 512 };

INLINE void fetch_to_write(const float *from, int64_t lead) {
    __builtin_prefetch((const void *)((uintptr_t)from + 4 * (uintptr_t)lead), 1);
}

void KERNEL(fetch_some)(tn_cpu_fetch_queue *queue);
void KERNEL(multiply)(const tn_cpu_panel *panel);
void KERNEL(depthwise)(const tn_cpu_depthwise_block *block);
extern const tn_cpu_winograd_kernels KERNEL(winograd_2), KERNEL(winograd_4);
void KERNEL(finish)(const float *sums, int64_t pitch, int64_t rows, int64_t columns,
                    const tn_cpu_store *store);

tn_cpu_term_kernel *KERNEL(find_term)(tn_opcode op, tn_dtype dtype, tn_dtype operand_type);
extern tn_cpu_term_kernel *const KERNEL(chains)[];
void KERNEL(copy)(const tn_cpu_block *to, const tn_cpu_block *from, int64_t rows, int64_t columns,
                  size_t size);
void KERNEL(widen)(void *to, const void *from, int64_t count, tn_dtype dtype);
void KERNEL(narrow)(void *to, const void *from, int64_t count, tn_dtype dtype);

float KERNEL(reduce)(tn_combine combine, const float *x, int64_t count);
void KERNEL(combine)(tn_combine combine, const tn_cpu_stack *stack);
void KERNEL(greatest_bytes)(const tn_cpu_stack *stack, bool is_signed);
void KERNEL(blend)(const float *a, const float *b, float fraction, int64_t count, float *y);
void KERNEL(stretch)(const tn_cpu_stretch *plan, const float *x, float *y);
void KERNEL(normalise)(const tn_normalise_attrs *attrs, float *x, int64_t rows, int64_t columns);
void KERNEL(softmax_columns)(float *x, int64_t rows, int64_t columns);
void KERNEL(weigh)(const tn_cpu_scores *block);

#endif
