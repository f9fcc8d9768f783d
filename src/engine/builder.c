// The public builder: it settles the back end, opens the device and attaches the callbacks.
#include "engine/build.h"
#include "engine/errors.h"
#include "engine/monitor.h"
#include "engine/precision/calibration.h"
#include "engine/region.h"
#include "engine/timing_cache.h"

struct tn_builder {
    tn_reporter reporter;
    tn_slot allocator;
};

tn_status tn_builder_create(tn_callback *logger, tn_builder **out) {
    TN_REQUIRE_OUT(out);
    tn_builder *builder = tn_zalloc(sizeof *builder);
    if (!builder) return tn_out_of_memory("a builder");
    const tn_status status = tn_reporter_init(&builder->reporter, logger);
    if (status == TN_OK) *out = builder;
    else tn_builder_destroy(builder);
    return status;
}

void tn_builder_destroy(tn_builder *builder) {
    if (!builder) return;
    tn_slot_clear(&builder->allocator);
    tn_reporter_release(&builder->reporter);
    tn_free(builder);
}

const tn_reporter *tn_builder_reporter(const tn_builder *builder) {
    return &builder->reporter;
}

tn_status tn_builder_set_allocator(tn_builder *builder, tn_callback *allocator) {
    TN_REQUIRE(builder);
    return tn_slot_attach(&builder->allocator, TN_ALLOCATOR, allocator);
}

tn_status tn_builder_set_error_recorder(tn_builder *builder, tn_callback *recorder) {
    TN_REQUIRE(builder);
    return tn_slot_attach(&builder->reporter.recorder, TN_ERROR_RECORDER, recorder);
}

// Stands in for the calls of a build's own device, so that what the back end allocates to time its
// kernels comes from the user's allocator.
typedef struct redirected_calls {
    tn_device_calls calls; // first, so that the device leads back here
    const tn_device_calls *original;
    tn_callback *allocator;
    atomic_bool refused;
} redirected_calls;

static tn_status allocate_redirected(tn_native_device *device, tn_memory_space space, size_t size,
                                     void **out) {
    redirected_calls *self = (redirected_calls *)device->calls;
    if (space != TN_SPACE_DEVICE) return self->original->allocate(device, space, size, out);
    const tn_status status = tn_allocator_allocate(self->allocator, size, out);
    if (status != TN_OK) self->refused = true;
    return status;
}

static void release_redirected(tn_native_device *device, tn_memory_space space, void *memory) {
    const redirected_calls *self = (const redirected_calls *)device->calls;
    if (space != TN_SPACE_DEVICE) self->original->release(device, space, memory);
    else if (memory) tn_allocator_deallocate(self->allocator, memory);
}

static tn_status build_with_allocator(const tn_build_request *request, tn_callback *allocator,
                                      tn_plan **out) {
    if (!allocator || !request->device) return tn_build(request, out);
    tn_native_device *device = request->device->native;
    redirected_calls redirected = {*device->calls, device->calls, allocator, false};
    redirected.calls.allocate = allocate_redirected;
    redirected.calls.release = release_redirected;
    device->calls = &redirected.calls;
    const tn_status status = tn_build(request, out);
    device->calls = redirected.original;
    if (status != TN_OK || !redirected.refused) return status;
    return tn_fail(TN_OUT_OF_MEMORY, "the allocator refused memory to time kernels in");
}

// With architectures named, a build needs no device.
static tn_status open_device(tn_build_request *request) {
    tn_build_options *options = &request->settings.options;
    if (options->backend == TN_BACKEND_AUTO)
        options->backend =
            options->architecture_count ? TN_BACKEND_CUDA : tn_backend_choose(request->log);
    const tn_status status = tn_device_create(options->backend, options->device_index,
                                              options->thread_count, &request->device);
    return status == TN_UNAVAILABLE && options->architecture_count ? TN_OK : status;
}

tn_status tn_builder_build_with(const tn_builder *builder, const tn_network *network,
                                const tn_config *config, uint32_t flags, tn_plan **out) {
    static const tn_config defaults;
    if (!config) config = &defaults;
    tn_monitor monitor;
    tn_build_request request = {.network = network,
                                .settings = config->settings,
                                .timings =
                                    config->timing_cache ? &config->timing_cache->timings : NULL,
                                .log = &builder->reporter.log,
                                .progress = tn_monitor_begin(&monitor, &config->monitor)};
    request.settings.options.flags |= flags;
    tn_callback *allocator = tn_slot_hold(&builder->allocator);
    tn_plan *plan = NULL;
    tn_status status = tn_check_precision(network, &request.settings);
    if (status == TN_OK) status = open_device(&request);
    if (status == TN_OK) status = build_with_allocator(&request, allocator, &plan);
    status = tn_monitor_end(&monitor, status);
    tn_callback_drop(allocator);
    tn_device_destroy(request.device);
    if (status == TN_OK) *out = plan;
    else tn_plan_destroy(plan);
    return tn_report(&builder->reporter, status);
}

tn_status tn_builder_build(const tn_builder *builder, const tn_network *network,
                           const tn_config *config, tn_plan **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(builder);
    TN_REQUIRE(network);
    return tn_builder_build_with(builder, network, config, 0, out);
}
