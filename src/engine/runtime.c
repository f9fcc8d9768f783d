// The runtime: it loads plans, and rebuilds those that do not fit the machine.
#include "base/sized.h"
#include "engine/build.h"
#include "engine/engine.h"

static tn_status check_options(const tn_runtime_options *options) {
    if (options->flags & ~(uint32_t)TN_RUNTIME_STRICT)
        return tn_fail(TN_INVALID_ARGUMENT, "unknown runtime flags in 0x%x", options->flags);
    return tn_check_build_options(&(tn_build_options){.backend = options->backend,
                                                      .device_index = options->device_index,
                                                      .thread_count = options->thread_count});
}

tn_status tn_runtime_create(const tn_runtime_options *options, tn_callback *logger,
                            tn_runtime **out) {
    TN_REQUIRE_OUT(out);
    tn_runtime_options own;
    TN_TRY(TN_SIZED_READ(tn_runtime_options, &own, options));
    TN_TRY(check_options(&own));
    tn_runtime *runtime = tn_zalloc(sizeof *runtime);
    if (!runtime) return tn_out_of_memory("a runtime");
    runtime->options = own;
    runtime->mutex = (tn_mutex)TN_MUTEX_INIT;
    const tn_status status = tn_reporter_init(&runtime->reporter, logger);
    if (status == TN_OK) *out = runtime;
    else tn_runtime_destroy(runtime);
    return status;
}

void tn_runtime_destroy(tn_runtime *runtime) {
    if (!runtime || !tn_holds_drop(&runtime->holds)) return;
    for (size_t i = 0; i < TN_COUNT_OF(runtime->devices); i++)
        tn_device_destroy(runtime->devices[i]);
    tn_slot_clear(&runtime->allocator);
    tn_reporter_release(&runtime->reporter);
    tn_free(runtime);
}

tn_status tn_runtime_set_allocator(tn_runtime *runtime, tn_callback *allocator) {
    TN_REQUIRE(runtime);
    return tn_slot_attach(&runtime->allocator, TN_ALLOCATOR, allocator);
}

tn_status tn_runtime_set_error_recorder(tn_runtime *runtime, tn_callback *recorder) {
    TN_REQUIRE(runtime);
    return tn_slot_attach(&runtime->reporter.recorder, TN_ERROR_RECORDER, recorder);
}

static tn_status device_for(tn_runtime *runtime, tn_backend_kind kind, tn_device **out) {
    const tn_runtime_options *options = &runtime->options;
    if (kind <= TN_BACKEND_AUTO || kind > TN_BACKEND_TENSORRT)
        return tn_fail(TN_UNSUPPORTED, "the plan is for back end %d, which this Tenon lacks", kind);
    tn_status status = TN_OK;
    tn_mutex_lock(&runtime->mutex);
    if (!runtime->devices[kind])
        status = tn_device_create(kind, options->device_index, options->thread_count,
                                  &runtime->devices[kind]);
    *out = runtime->devices[kind];
    tn_mutex_unlock(&runtime->mutex);
    return status;
}

// This thread's message says why the plan does not fit.
static tn_status rebuild(tn_engine *engine, const tn_plan *plan, tn_backend_kind backend,
                         tn_device *device) {
    const tn_log *log = &engine->reporter.log;
    const bool strict = engine->runtime->options.flags & TN_RUNTIME_STRICT;
    if (strict || plan->source.size == 0)
        return tn_fail(TN_UNSUPPORTED, "the plan does not fit this machine (%s), and %s",
                       tn_last_error(),
                       strict ? "a strict load does not rebuild it"
                              : "is lean, so it cannot be rebuilt: build it again from its model");
    tn_logf(
        log, TN_SEVERITY_WARNING,
        "rebuilding a plan that does not fit this machine (%s); save the new one to load faster",
        tn_last_error());
    tn_network *network = NULL;
    TN_TRY(tn_plan_network(plan, &network));
    tn_build_request request = tn_rebuild_request(plan, network, device, log);
    request.settings.options.backend = backend;
    request.settings.options.thread_count = engine->runtime->options.thread_count;
    tn_plan *rebuilt = NULL;
    tn_status status = tn_build(&request, &rebuilt);
    if (status == TN_OK)
        status = tn_image_create(rebuilt, device, &engine->allocator, log, &engine->image);
    tn_plan_destroy(rebuilt);
    tn_network_destroy(network);
    engine->rebuilt = true;
    return tn_annotate(status, "rebuilding the plan for this machine");
}

static tn_status load(tn_engine *engine, const tn_plan *plan) {
    const tn_backend_kind own = tn_plan_backend(plan), asked = engine->runtime->options.backend;
    const tn_backend_kind backend = asked == TN_BACKEND_AUTO ? own : asked;
    tn_device *device = NULL;
    TN_TRY(device_for(engine->runtime, backend, &device));
    const tn_status status =
        backend == own ? tn_image_create(plan, device, &engine->allocator, &engine->reporter.log,
                                         &engine->image)
                       : tn_fail(TN_UNAVAILABLE, "it was built for the back end %s, not %s",
                                 tn_backend_name(own), tn_backend_name(backend));
    TN_TRY(status == TN_UNAVAILABLE ? rebuild(engine, plan, backend, device) : status);
    return tn_engine_take_ports(engine);
}

tn_status tn_runtime_load(tn_runtime *runtime, const tn_plan *plan, tn_engine **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(runtime);
    TN_REQUIRE(plan);
    tn_engine *engine = tn_zalloc(sizeof *engine);
    if (!engine) return tn_report(&runtime->reporter, tn_out_of_memory("an engine"));
    tn_holds_add(&runtime->holds);
    engine->runtime = runtime;
    tn_reporter_inherit(&engine->reporter, &runtime->reporter);
    tn_slot_inherit(&engine->allocator, &runtime->allocator);
    const tn_status status = load(engine, plan);
    if (status == TN_OK) *out = engine;
    else tn_engine_destroy(engine);
    return tn_report(&runtime->reporter, status);
}

static tn_status build_file(const char *path, const tn_config *config, tn_callback *logger,
                            tn_plan **out) {
    tn_network *network = NULL;
    tn_builder *builder = NULL;
    tn_status status = tn_network_load(path, &network);
    if (status == TN_OK) status = tn_builder_create(logger, &builder);
    if (status == TN_OK)
        status = tn_builder_build_with(builder, network, config, TN_BUILD_PREFER_LEAN, out);
    tn_builder_destroy(builder);
    tn_network_destroy(network);
    return status;
}

tn_status tn_engine_open(const char *path, const tn_config *config, tn_callback *logger,
                         tn_engine **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(path);
    tn_runtime_options options = {.struct_size = sizeof options};
    if (config) {
        options.backend = config->settings.options.backend;
        options.device_index = config->settings.options.device_index;
        options.thread_count = config->settings.options.thread_count;
    }
    tn_plan *plan = NULL;
    tn_runtime *runtime = NULL;
    tn_status status =
        tn_file_is_plan(path) ? tn_plan_load(path, &plan) : build_file(path, config, logger, &plan);
    if (status == TN_OK) status = tn_runtime_create(&options, logger, &runtime);
    if (status == TN_OK) status = tn_runtime_load(runtime, plan, out);
    tn_runtime_destroy(runtime);
    tn_plan_destroy(plan);
    return status;
}
