#include "base/checked.h"
#include "tenon/tensor.h"

int64_t tn_shape_elements(const tn_shape *shape) {
    if (!shape || shape->rank < 0 || shape->rank > TN_MAX_RANK) return -1;
    int64_t count = 1;
    for (int32_t i = 0; i < shape->rank; i++) {
        if (shape->dims[i] < 0) return -1;
        if (shape->dims[i] == 0) count = 0;
    }
    for (int32_t i = 0; i < shape->rank; i++)
        if (!tn_checked_mul(count, shape->dims[i], &count)) return -1;
    return count;
}
