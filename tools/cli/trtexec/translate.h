// From trtexec's flags to an engine and its inputs.
#ifndef TENON_CLI_TRTEXEC_TRANSLATE_H
#define TENON_CLI_TRTEXEC_TRANSLATE_H

#include "tensor.h"
#include "trtexec/settings.h"

tn_status trtexec_open_engine(const trtexec_settings *given, tn_engine **out);

// Fills in one input for each of the engine's, as it takes them.
tn_status trtexec_make_inputs(const trtexec_settings *given, const tn_engine *engine,
                              cli_tensor *inputs);

#endif
