#include "engine/bridged/plans.h"
#include "engine/engine.h"
#include "engine/nvtx.h"

static tn_status load_plugin(tn_image *image, const tn_layer *layer, tn_loaded_layer *loaded) {
    tn_plugin_node *node = TN_ARENA_NEW(&image->arena, tn_plugin_node);
    if (!node) return tn_out_of_memory("an engine");
    loaded->plugin = node;
    return tn_plugin_node_read(layer->config, image->device->kind, &image->arena, node);
}

static tn_status load_variant(tn_image *image, const tn_variant *variant, const tn_log *log,
                              tn_loaded_variant *loaded) {
    const tn_program *program = &variant->program;
    loaded->variant = variant;
    if (program->blocks.count == 0) return TN_OK;
    tn_kernel_layer *kernels =
        TN_ARENA_ARRAY(&image->arena, tn_kernel_layer, program->layers.count);
    loaded->layers = TN_ARENA_ARRAY(&image->arena, tn_loaded_layer, program->layers.count);
    if (!kernels || !loaded->layers) return tn_out_of_memory("an engine");
    size_t count = 0;
    for (size_t i = 0; i < program->layers.count; i++) {
        const tn_layer *layer = &program->layers.items[i];
        if (layer->kind == TN_LAYER_PLUGIN) TN_TRY(load_plugin(image, layer, &loaded->layers[i]));
        if (layer->kind != TN_LAYER_KERNEL) continue;
        loaded->layers[i].kernel_number = count;
        kernels[count++] = (tn_kernel_layer){layer->name, layer->kernel, layer->config,
                                             layer->operands.count, layer->params.count};
    }
    loaded->parts = (tn_program_parts){kernels, count, program->blobs.items, program->blobs.count};
    return image->device->backend->load(image->device->native, &loaded->parts, log,
                                        &loaded->executable);
}

static tn_status place_weights(tn_image *image, const tn_slot *allocator) {
    const tn_section *weights = &image->plan->weights;
    image->weights = weights->data;
    if (image->device->native->shares_host_memory) return TN_OK;
    TN_TRY(
        tn_region_allocate(&image->copy, image->device, allocator, TN_SPACE_DEVICE, weights->size));
    image->weights = image->copy.address;

    // Not on the default stream, where the copy would wait for other engines' work and hold it up.
    tn_stream *stream = NULL;
    TN_TRY(tn_stream_create(image->device, &stream));
    tn_status status =
        tn_device_copy(image->device, image->copy.address, weights->data, weights->size, stream);
    if (status == TN_OK) status = tn_device_synchronize(image->device, stream);
    tn_stream_destroy(stream);
    return status;
}

static tn_status load_image(tn_image *image, const tn_slot *allocator, const tn_log *log) {
    const tn_plan *plan = image->plan;
    if (tn_plan_backend(plan) == TN_BACKEND_TENSORRT) return tn_bridged_load(image, log);
    image->variants = TN_ARENA_ARRAY(&image->arena, tn_loaded_variant, plan->variants.count);
    if (!image->variants) return tn_out_of_memory("an engine");
    for (size_t i = 0; i < plan->variants.count; i++) {
        const tn_variant *variant = &plan->variants.items[i];
        TN_TRY(load_variant(image, variant, log, &image->variants[i]));
        if (variant->deferred && plan->source.size && !image->network)
            TN_TRY(tn_plan_network(plan, &image->network));
    }
    return place_weights(image, allocator);
}

tn_status tn_image_create(const tn_plan *plan, tn_device *device, const tn_slot *allocator,
                          const tn_log *log, tn_image **out) {
    tn_image *image = tn_zalloc(sizeof *image);
    if (!image) return tn_out_of_memory("an engine");
    image->plan = tn_plan_hold(plan);
    image->device = tn_device_hold(device);
    image->names_layers = tn_nvtx_wanted(log);
    const tn_status status = load_image(image, allocator, log);
    if (status == TN_OK) *out = image;
    else tn_image_destroy(image);
    return status;
}

tn_image *tn_image_hold(tn_image *image) {
    tn_holds_add(&image->holds);
    return image;
}

void tn_image_destroy(tn_image *image) {
    if (!image || !tn_holds_drop(&image->holds)) return;
    for (size_t i = 0; image->variants && i < image->plan->variants.count; i++)
        if (image->variants[i].executable)
            image->device->backend->unload(image->variants[i].executable);
    tn_bridged_unload(image->device, image->bridged);
    tn_network_destroy(image->network);
    tn_region_release(&image->copy, image->device);
    tn_arena_release(&image->arena);
    tn_device_destroy(image->device);
    tn_plan_destroy(image->plan);
    tn_free(image);
}
