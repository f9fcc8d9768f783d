// An ONNX tensor file: read, and every element looked at.
#include "fuzz.h"
#include "tenon/tenon.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tn_host_tensor *tensor = NULL;
    if (tn_tensor_file_load(tn_fuzz_file(bytes, size), &tensor) == TN_OK) tn_fuzz_digest(0, tensor);
    tn_tensor_file_free(tensor);
    return 0;
}
