// The TensorRT back end: loading the bridge, and calling it.
#ifndef TN_ENGINE_BRIDGED_BRIDGE_H
#define TN_ENGINE_BRIDGED_BRIDGE_H

#include "backend/cuda/device.h"
#include "engine/device.h"
#include "tenon/bridge.h"

// Filled by tn_bridge_load, and constant from then on.
extern tn_bridge tn_tensorrt;

// Loads the bridge, once. TN_UNAVAILABLE says what is missing. Thread-safe.
tn_status tn_bridge_load(void);

// Calls to the bridge go between these two. tn_bridge_leave returns `status`, and if that is a
// failure makes the bridge's words this thread's message.
typedef struct tn_bridge_scope {
    tn_bridge_call call;
    tn_cuda_scope cuda;
} tn_bridge_scope;

tn_bridge_call *tn_bridge_enter(tn_bridge_scope *scope, const tn_device *device, const tn_log *log);
tn_status tn_bridge_leave(tn_bridge_scope *scope, tn_status status);

#endif
