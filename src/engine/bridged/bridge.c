#include "engine/bridged/bridge.h"

#include "base/host.h"
#include "base/library.h"
#include "base/nvidia.h"
#include "base/once.h"

tn_bridge tn_tensorrt;

static void forward_message(void *log, tn_severity severity, const char *message) {
    tn_logf(log, severity, "%s", message);
}

static tn_status find_library(tn_library **out) {
    const char *chosen = tn_variable("TENON_TENSORRT_BRIDGE");
    if (chosen)
        return tn_annotate(tn_library_open(chosen, out), "TENON_TENSORRT_BRIDGE does not load");
    tn_buffer path = {0};
    tn_library_own_folder(&path);
    tn_buffer_printf(&path, "%s%s", path.size ? "/" : "", tn_tensorrt_bridge_name);
    const tn_status status = tn_library_open(tn_buffer_text(&path), out);
    tn_buffer_release(&path);
    if (status == TN_OK) return TN_OK;
    return tn_fail(
        TN_UNAVAILABLE,
        "the TensorRT bridge did not load (%s); build bridges/tensorrt against your SDK, "
        "and put it there or name it in TENON_TENSORRT_BRIDGE",
        tn_last_error());
}

static tn_status start(void) {
    tn_library *library = NULL;
    TN_TRY(find_library(&library));
    tn_bridge_opener *open = NULL;
    if (!tn_library_find(library, "tn_bridge_open", (void *)&open))
        return tn_fail(TN_UNAVAILABLE,
                       "the library is no TensorRT bridge: it lacks tn_bridge_open");
    tn_bridge_call call = {.log = forward_message};
    if (open(&call, TN_BRIDGE_VERSION, &tn_tensorrt) == TN_OK) return TN_OK;
    return tn_fail(TN_UNAVAILABLE, "%s", call.error);
}

tn_status tn_bridge_load(void) {
    static tn_once once = {.lock = TN_MUTEX_INIT};
    return tn_load_once(&once, start);
}

tn_bridge_call *tn_bridge_enter(tn_bridge_scope *scope, const tn_device *device,
                                const tn_log *log) {
    scope->call.user = (void *)log;
    scope->call.log = forward_message;
    scope->call.error[0] = '\0';
    scope->cuda = tn_cuda_enter(tn_cuda_device_of(device->native));
    return &scope->call;
}

// With no words from the bridge, it was one of our own callbacks that failed.
tn_status tn_bridge_leave(tn_bridge_scope *scope, tn_status status) {
    if (status != TN_OK && scope->call.error[0]) tn_set_message("%s", scope->call.error);
    return tn_cuda_leave(scope->cuda, status);
}
