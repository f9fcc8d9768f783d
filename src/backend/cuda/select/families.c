#include "backend/cuda/select/families.h"

static const struct {
    tn_primitive_id primitive;
    void (*offer)(tn_cuda_offers *offers);
} families[] = {
    {TN_PRIMITIVE_COUNT, NULL},
};

void tn_cuda_collect_offers(tn_cuda_offers *offers) {
    for (size_t i = 0; i < TN_COUNT_OF(families); i++)
        if (families[i].primitive == offers->node->operation.primitive) families[i].offer(offers);
}
