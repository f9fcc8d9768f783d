#include "server/protocol/datatype.h"

#include <string.h>

static const char *const names[] = {
    [TN_BOOL] = "BOOL",     [TN_UINT8] = "UINT8",  [TN_UINT16] = "UINT16", [TN_UINT32] = "UINT32",
    [TN_UINT64] = "UINT64", [TN_INT8] = "INT8",    [TN_INT16] = "INT16",   [TN_INT32] = "INT32",
    [TN_INT64] = "INT64",   [TN_FLOAT16] = "FP16", [TN_FLOAT32] = "FP32",  [TN_FLOAT64] = "FP64",
    [TN_BFLOAT16] = "BF16",
};
enum { NAME_COUNT = sizeof names / sizeof *names };

const char *srv_datatype_name(tn_dtype dtype) {
    return dtype >= 0 && dtype < NAME_COUNT && names[dtype] ? names[dtype] : "INVALID";
}

tn_dtype srv_datatype_of(const char *name) {
    for (tn_dtype dtype = 0; dtype < NAME_COUNT; dtype++)
        if (names[dtype] && strcmp(names[dtype], name) == 0) return dtype;
    return TN_DTYPE_NONE;
}
