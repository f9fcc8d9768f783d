// A calibration cache: what is read must be written as a cache that reads back the same.
#include <stdlib.h>
#include <string.h>

#include "fuzz.h"
#include "tenon/tenon.h"

static tn_status rewrite(const void *bytes, size_t size, void **written, size_t *written_size) {
    tn_calibration *calibration = NULL;
    tn_status status = tn_calibration_create(bytes, size, &calibration);
    if (status == TN_OK) status = tn_calibration_serialize(calibration, written, written_size);
    tn_calibration_destroy(calibration);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    void *first = NULL, *second = NULL;
    size_t first_size = 0, second_size = 0;
    if (rewrite(bytes, size, &first, &first_size) != TN_OK) return 0;
    if (rewrite(first, first_size, &second, &second_size) != TN_OK || first_size != second_size ||
        memcmp(first, second, first_size) != 0)
        abort();
    tn_bytes_free(first);
    tn_bytes_free(second);
    return 0;
}
