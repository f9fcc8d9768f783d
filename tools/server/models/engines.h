// From a version's model file to an engine on each device that its config names.
#ifndef TENON_SERVER_MODELS_ENGINES_H
#define TENON_SERVER_MODELS_ENGINES_H

#include "server/models/version.h"

// Fills in the version's places and signature. `build` is how to build an ONNX file.
tn_status srv_make_engines(srv_version *version, const srv_source *source,
                           const srv_options *options, const cli_model_options *build);

#endif
