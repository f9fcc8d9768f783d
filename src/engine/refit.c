// Refit: the plan's own network is given new weights and built again. Rules may therefore merge and
// read weights freely, and no plan pays for being refittable.
#include <string.h>

#include "engine/binding.h"
#include "engine/build.h"
#include "engine/engine.h"
#include "network/network.h"

tn_status tn_engine_visit_weights(const tn_engine *engine,
                                  void (*visit)(void *user, const tn_host_tensor *weights),
                                  void *user) {
    TN_REQUIRE(engine);
    TN_REQUIRE(visit);
    tn_network *network = NULL;
    TN_TRY(tn_report(&engine->reporter, tn_plan_network(engine->image->plan, &network)));
    for (size_t i = 0; i < network->graph.weights.count; i++) {
        const tn_onnx_tensor *found = &network->graph.weights.items[i];
        if (tn_dtype_size(found->dtype) > 0)
            visit(user,
                  &(tn_host_tensor){found->name, found->dtype, found->shape, found->bytes.data});
    }
    tn_network_destroy(network);
    return TN_OK;
}

static tn_status replace(const tn_table *by_name, const tn_host_tensor *given) {
    if (!given->name) return tn_fail(TN_INVALID_ARGUMENT, "weights to refit need a name");
    tn_onnx_tensor *old = tn_table_find_text(by_name, given->name);
    if (!old) return tn_fail(TN_INVALID_ARGUMENT, "the model has no weights '%s'", given->name);
    const int64_t count = tn_shape_elements(&old->shape);
    if (given->dtype != old->dtype || tn_dtype_size(old->dtype) == 0 ||
        tn_shape_elements(&given->shape) != count || (count > 0 && !given->data))
        return tn_fail(TN_INVALID_ARGUMENT, "the weights '%s' must be %s of %s", given->name,
                       tn_shape_print(&old->shape).text, tn_dtype_name(old->dtype));
    if (count > 0) old->bytes.data = given->data;
    return TN_OK;
}

static tn_status replace_all(tn_onnx_graph *graph, const tn_host_tensor *weights, size_t count) {
    tn_table by_name = {0};
    tn_status status = TN_OK;
    for (size_t i = 0; i < graph->weights.count && status == TN_OK; i++)
        status =
            tn_table_put_text(&by_name, graph->weights.items[i].name, &graph->weights.items[i]);
    for (size_t i = 0; i < count && status == TN_OK; i++) status = replace(&by_name, &weights[i]);
    tn_table_release(&by_name);
    return status;
}

// Weights can decide shapes, as those of a Reshape do, and callers rely on the shapes that they
// saw.
static tn_status check_same_outputs(const tn_ports *old, const tn_ports *now) {
    for (size_t i = 0; i < old->count; i++) {
        const tn_shape *was = &old->items[i].shape, *is = &now->items[i].shape;
        if (was->rank != is->rank || memcmp(was->dims, is->dims, sizeof was->dims) != 0)
            return tn_fail(TN_INVALID_ARGUMENT,
                           "these weights would change the shape of output '%s'",
                           old->items[i].name);
    }
    return TN_OK;
}

static tn_status rebuild(tn_engine *engine, const tn_network *network) {
    tn_image *old = engine->image;
    const tn_log *log = &engine->reporter.log;
    tn_build_request request = tn_rebuild_request(old->plan, network, old->device, log);
    request.settings.options.thread_count = engine->runtime->options.thread_count;
    tn_plan *plan = NULL;
    tn_status status = tn_build(&request, &plan);
    if (status == TN_OK)
        status = check_same_outputs(&old->plan->manifest.outputs, &plan->manifest.outputs);
    if (status == TN_OK)
        status = tn_image_create(plan, old->device, &engine->allocator, log, &engine->image);
    if (status == TN_OK) tn_image_destroy(old);
    tn_plan_destroy(plan);
    return status;
}

tn_status tn_engine_refit(tn_engine *engine, const tn_host_tensor *weights, size_t count) {
    TN_REQUIRE(engine);
    if (count) TN_REQUIRE(weights);
    tn_network *network = NULL;
    tn_status status = tn_plan_network(engine->image->plan, &network);
    if (status == TN_OK) status = replace_all(&network->graph, weights, count);
    if (status == TN_OK) status = rebuild(engine, network);
    tn_network_destroy(network);
    return tn_report(&engine->reporter, status);
}
