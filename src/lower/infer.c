// The public calls that need to know what a network's nodes make of its inputs.
#include "base/require.h"
#include "base/sized.h"
#include "lower/lower.h"
#include "network/network.h"

static void describe_type(const tn_type *type, tn_tensor_info *info) {
    info->dtype = type->dtype;
    info->shape.rank = type->rank;
    for (int axis = 0; axis < type->rank; axis++)
        info->shape.dims[axis] =
            tn_dim_is_constant(type->dims[axis]) ? type->dims[axis]->value.i : -1;
}

// Lowers a shallow copy of the network whose only output is that tensor.
static tn_status infer(const tn_network *network, const char *name, tn_tensor_info *info) {
    if (network->parent) return tn_fail(TN_INVALID_STATE, "a subgraph's tensors have no types yet");
    tn_onnx_port output = {.name = tn_network_find_name(network, name)};
    if (!output.name) return tn_fail(TN_INVALID_ARGUMENT, "the network has no tensor '%s'", name);
    tn_network view = {.opsets = network->opsets,
                       .graph = network->graph,
                       .functions = network->functions,
                       .operators = network->operators};
    view.graph.outputs = (tn_onnx_ports){&output, 1, 1};

    tn_module *module = NULL;
    bool deferred = false;
    TN_TRY(tn_lower(&view, &(tn_lower_options){0}, &module, &deferred));
    info->name = output.name;
    if (!deferred) describe_type(&module->main->exit->inputs[0]->type, info);
    tn_module_destroy(module);
    return deferred ? tn_fail(TN_INVALID_STATE, "the network's ranks or axes depend on its data")
                    : TN_OK;
}

tn_status tn_network_tensor(const tn_network *network, const char *name, tn_tensor_info *info) {
    TN_REQUIRE(network);
    TN_REQUIRE(name);
    TN_REQUIRE(info);
    tn_tensor_info ours = {0};
    TN_TRY(infer(network, name, &ours));
    return TN_SIZED_WRITE(tn_tensor_info, info, &ours);
}

tn_status tn_network_mark_output(tn_network *network, const char *name) {
    TN_REQUIRE(network);
    TN_REQUIRE(name);
    tn_tensor_info info = {.struct_size = sizeof info, .name = name};
    const tn_status status = infer(network, name, &info);
    // What is unsupported here may be a plugin's operator by the time of the build.
    if (status != TN_OK && status != TN_INVALID_STATE && status != TN_UNSUPPORTED) return status;
    return tn_network_add_output(network, &info);
}
