// Which kernels are offered for a convolution or a matmul.
#include "backend/cuda/select/depthwise.h"
#include "backend/cuda/select/families.h"
#include "backend/cuda/select/schedule.h"
#include "backend/cuda/select/stem.h"
#include "ir/build.h"

enum { GENERAL_THREADS = 128, NARROW_GROUP = 8 };

static void offer_general(const tn_product *product) {
    tn_graph *graph = product->offers->graph;
    const tn_dim outputs = tn_type_count(graph, &product->node->outputs[0]->type);
    const tn_cuda_geometry geometry = {
        .grid = {tn_dim_ceil_div(outputs, tn_dim_in(graph, GENERAL_THREADS))},
        .threads = GENERAL_THREADS};
    tn_cuda_kernel *kernel = tn_cuda_add_kernel(tn_cuda_offer(product->offers, "general_product"),
                                                "product_general", &geometry);
    tn_product_declare(product, 1, kernel);
    tn_product_declare_epilogue(product, kernel);
    tn_product_declare_second(product, kernel);
}

void tn_cuda_offer_product(tn_cuda_offers *offers) {
    const tn_product product = tn_product_of(offers, offers->node);
    if (tn_is_depthwise(&product)) {
        tn_offer_depthwise(&product);
        tn_offer_expansion(&product);
        return;
    }

    if (tn_offer_stem(&product) > 0) return;

    // Tiles are mostly empty where each of many groups or batches has a few short columns.
    const bool is_narrow = product.batches->typical > 1 &&
                           product.columns->typical < NARROW_GROUP &&
                           product.channels->typical < NARROW_GROUP;
    if (is_narrow) offer_general(&product);
    tn_product folded = product;
    tn_product_fold_zero_point(&folded);
    if (tn_offer_schedules(&folded) == 0 && !is_narrow) offer_general(&product);
}
