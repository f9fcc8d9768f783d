// The left factor of a narrow product, on its way from a tensor into words; see tn_cpu_staging.
//
// It is the layer's operand 0, or else the result of a first stage that only quantises a tensor.
// Its zero point is the operand after those.
#ifndef TN_CPU_ROUTINES_STAGER_H
#define TN_CPU_ROUTINES_STAGER_H

#include "backend/cpu/routines/encoding.h"
#include "backend/cpu/routines/evaluator.h"

// The bytes past the end of a region's buffer that staging may write.
enum { TN_CPU_STAGING_OVERRUN = 2 * 4 * TN_CPU_MAX_LANES };

typedef struct tn_cpu_stager {
    const tn_cpu_step *step;
    tn_cpu_words words;
    tn_cpu_encoding_terms quantised;
    tn_cpu_grid grid;
    tn_cpu_walk x, zero_point; // the latter may have no tensor
} tn_cpu_stager;

// For the layer's last stage. `order` is of x's axes.
tn_cpu_stager tn_cpu_make_stager(const tn_cpu_step *step, const tn_cpu_order *order);

// Whether x's own rows are the words already.
bool tn_cpu_needs_no_staging(const tn_cpu_stager *stager);

// The byte that stands for 0 in quads; for other words, 0.
uint8_t tn_cpu_staged_zero(const tn_cpu_stager *stager);

// The region's pitch counts words.
void tn_cpu_stage_region(const tn_cpu_stager *stager, const tn_cpu_region *region);

#endif
