// What trtexec's --dump and --export flags give. Each does nothing unless one of its flags is set.
#ifndef TENON_CLI_TRTEXEC_DUMPS_H
#define TENON_CLI_TRTEXEC_DUMPS_H

#include "profile.h"
#include "trtexec/settings.h"

tn_status trtexec_report_layers(const trtexec_settings *given, const tn_engine *engine);
tn_status trtexec_report_outputs(const trtexec_settings *given, cli_session *session);
tn_status trtexec_report_profile(const trtexec_settings *given, const cli_profile *profile);

#endif
