// The options that calibrate a build, and that set the precision of its layers.
#ifndef TENON_CLI_PRECISION_H
#define TENON_CLI_PRECISION_H

#include "model.h"

// Gives `config` its layer rules and its scales, and then holds it to --max-error.
tn_status cli_set_precision(const cli_model_options *options, const tn_network *network,
                            tn_config *config);

#endif
