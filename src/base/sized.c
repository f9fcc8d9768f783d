#include "base/sized.h"

#include <string.h>

#include "base/checked.h"

// No public struct will grow this large; such a size is an uninitialised field.
enum { LARGEST_STRUCT = 16384 };

static tn_status read_size(const void *theirs, const char *type, size_t *out) {
    uint32_t size = 0;
    memcpy(&size, theirs, sizeof size);
    *out = size;
    if (size > sizeof size && size <= LARGEST_STRUCT) return TN_OK;
    return tn_fail(TN_INVALID_ARGUMENT, "struct_size is %u: set it to sizeof(%s)", size, type);
}

tn_status tn_sized_read(void *ours, size_t our_size, const void *theirs, const char *type) {
    memset(ours, 0, our_size);
    if (theirs) {
        size_t size = 0;
        TN_TRY(read_size(theirs, type, &size));
        for (size_t i = our_size; i < size; i++)
            if (((const char *)theirs)[i])
                return tn_fail(TN_UNSUPPORTED, "this %s sets a field from a later Tenon", type);
        memcpy(ours, theirs, TN_MIN(size, our_size));
    }
    const uint32_t size = (uint32_t)our_size;
    memcpy(ours, &size, sizeof size);
    return TN_OK;
}

tn_status tn_sized_write(void *theirs, const void *ours, size_t our_size, const char *type) {
    if (!theirs) return tn_fail(TN_INVALID_ARGUMENT, "the %s to fill in is null", type);
    size_t size = 0;
    TN_TRY(read_size(theirs, type, &size));
    const size_t skipped = sizeof(uint32_t);
    memset((char *)theirs + skipped, 0, size - skipped);
    memcpy((char *)theirs + skipped, (const char *)ours + skipped,
           TN_MIN(size, our_size) - skipped);
    return TN_OK;
}
