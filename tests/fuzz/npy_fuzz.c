// A .npy file: read, and every element converted.
#include "cli/npy.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    cli_tensor tensor = {0};
    if (cli_npy_load(tn_fuzz_file(bytes, size), &tensor) == TN_OK)
        cli_tensor_convert(&tensor, TN_FLOAT64);
    cli_tensor_release(&tensor);
    return 0;
}
