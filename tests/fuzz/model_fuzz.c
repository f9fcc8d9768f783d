// An ONNX file: read, built for the CPU and run.
#include "base/memory.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint64_t digest = 0;
    tn_fail_allocation_after(INT64_MAX); // arenas then hide no overrun from the sanitizer
    tn_fuzz_model(bytes, size, &digest);
    return 0;
}
