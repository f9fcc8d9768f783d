#include "backend/cpu/select/costs.h"

#include "backend/cpu/kernels/narrow.h"

// Cycles for a step of integers, where one of floats takes a half. Without VNNI it is a multiply
// and an add, which x86 runs side by side; NEON needs two of each. Nothing is known of a processor
// that gets the portable kernels.
static const double integer_steps[TN_ISA_COUNT] = {
    [TN_ISA_NEON] = 2,      [TN_ISA_AVX2] = 0.65,       [TN_ISA_AVX_VNNI] = 0.5,
    [TN_ISA_AVX512] = 0.65, [TN_ISA_AVX512_VNNI] = 0.5, [TN_ISA_AVX512_BF16] = 0.5};

// Cycles for a vector. A conversion between two integer products serves both, so each bears half.
enum { QUANTISE = 2, REQUANTISE = 4, SPILL = 3, WINOGRAD_TRANSFORM = 7 };

tn_product_costs tn_cpu_product_costs(const tn_cpu_machine *machine, bool has_winograd) {
    if (integer_steps[machine->isa] == 0) return (tn_product_costs){0};
    const int64_t step_inputs = machine->narrow->multiply[TN_WORDS_QUADS] ? 4 : 2;
    const double lanes = (double)machine->kernels->lanes;
    return (tn_product_costs){.lanes = machine->kernels->lanes,
                              .step_inputs = step_inputs,
                              .float_step = 0.5,
                              .integer_step = integer_steps[machine->isa],
                              .weight_byte = 0.1,
                              .integer_weight_size = 4 / step_inputs,
                              .quantise = QUANTISE / lanes,
                              .requantise = REQUANTISE / lanes,
                              .spill = SPILL / lanes,
                              .layer = 1500,
                              .winograd_transform = has_winograd ? WINOGRAD_TRANSFORM / lanes : 0};
}
