// A timing cache: read, and written again.
#include <stdlib.h>

#include "fuzz.h"
#include "tenon/tenon.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    void *sealed = tn_fuzz_reseal(bytes, size), *written = NULL;
    tn_timing_cache *cache = NULL;
    if (tn_timing_cache_create(sealed, size, &cache) == TN_OK)
        tn_timing_cache_serialize(cache, &written, &size);
    tn_bytes_free(written);
    tn_timing_cache_destroy(cache);
    free(sealed);
    return 0;
}
