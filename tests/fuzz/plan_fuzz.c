// A plan: read, inspected and loaded. It is not run: a plan is a program, and is trusted as one.
// One for CUDA is loaded on the stand-in driver.
#include <stdlib.h>

#include "fuzz.h"
#include "stand_in/stand_in.h"
#include "tenon/tenon.h"

static void load(const tn_plan *plan) {
    const bool is_for_cuda = tn_plan_backend(plan) == TN_BACKEND_CUDA;
    const tn_runtime_options options = {.struct_size = sizeof options,
                                        .backend = is_for_cuda ? TN_BACKEND_CUDA : TN_BACKEND_CPU,
                                        .thread_count = 1,
                                        .flags = TN_RUNTIME_STRICT};
    tn_runtime *runtime = NULL;
    tn_engine *engine = NULL;
    tn_context *context = NULL;
    if (tn_runtime_create(&options, NULL, &runtime) == TN_OK &&
        tn_runtime_load(runtime, plan, &engine) == TN_OK)
        tn_context_create(engine, &context);
    tn_context_destroy(context);
    tn_engine_destroy(engine);
    tn_runtime_destroy(runtime);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    void *sealed = tn_fuzz_reseal(bytes, size);
    tn_plan *plan = NULL;
    if (tn_plan_load_memory(sealed, size, &plan) == TN_OK) {
        char *description = NULL;
        tn_plan_inspect(plan, &description);
        tn_string_free(description);
        load(plan);
    }
    tn_plan_destroy(plan);
    free(sealed);
    if (stand_in_object_count() != 0) abort();
    return 0;
}
