// Plans for the TensorRT back end. One has TensorRT's engine in place of weights, and no programs.
#ifndef TN_ENGINE_BRIDGED_PLANS_H
#define TN_ENGINE_BRIDGED_PLANS_H

#include "engine/build.h"
#include "engine/engine.h"

tn_status tn_bridged_build(const tn_build_request *request, tn_plan **out);

// Loads the image's plan. A bare engine file is replaced by a plan that holds and describes it.
tn_status tn_bridged_load(tn_image *image, const tn_log *log);
void tn_bridged_unload(const tn_device *device, tn_bridge_engine *engine);

#endif
