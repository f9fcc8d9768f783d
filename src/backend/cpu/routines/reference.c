// For the primitives whose plain reference is as good as a CPU needs.
#include "backend/cpu/routines/routine.h"

tn_status tn_cpu_run_reference(const tn_cpu_step *step) {
    const tn_cpu_layer *layer = step->layer;
    return tn_reference_run(&(tn_call){.operation = &layer->stages[0].operation,
                                       .params = step->params,
                                       .inputs = step->operands,
                                       .input_count = (size_t)layer->input_count,
                                       .outputs = tn_cpu_output(step),
                                       .output_count = (size_t)layer->output_count});
}

static tn_status prepare(tn_cpu_step *step) {
    step->conclude = tn_cpu_run_reference;
    return TN_OK;
}

const tn_cpu_routine tn_cpu_reference = {"plain", prepare};
