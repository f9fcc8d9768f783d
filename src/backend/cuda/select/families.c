#include "backend/cuda/select/families.h"

static const struct {
    tn_primitive_id primitive;
    void (*offer)(tn_cuda_offers *offers);
} families[] = {
    {TN_MAP, tn_cuda_offer_map},
    {TN_MAP, tn_cuda_offer_excite},
    {TN_CONV, tn_cuda_offer_expectation},
    {TN_GATHER, tn_cuda_offer_gather},
    {TN_SCATTER, tn_cuda_offer_scatter},
    {TN_REDUCE, tn_cuda_offer_reduce},
    {TN_NORMALISE, tn_cuda_offer_normalise},
    {TN_SCAN, tn_cuda_offer_scan},
    {TN_MATMUL, tn_cuda_offer_product},
    {TN_CONV, tn_cuda_offer_product},
    {TN_CONV, tn_cuda_offer_joined_products},
    {TN_ATTENTION, tn_cuda_offer_attention},
    {TN_POOL, tn_cuda_offer_pool},
    {TN_RESIZE, tn_cuda_offer_resize},
    {TN_SORT, tn_cuda_offer_sort},
    {TN_NONZERO, tn_cuda_offer_nonzero},
    {TN_NMS, tn_cuda_offer_nms},
};

void tn_cuda_collect_offers(tn_cuda_offers *offers) {
    for (size_t i = 0; i < TN_COUNT_OF(families); i++)
        if (families[i].primitive == offers->node->operation.primitive) families[i].offer(offers);
}
