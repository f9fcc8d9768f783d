// Each layer's time over several inferences, beside the work that it does.
#ifndef TENON_CLI_PROFILE_H
#define TENON_CLI_PROFILE_H

#include "description.h"
#include "session.h"
#include "statistics.h"

typedef struct cli_layer_profile {
    char *name;
    const char *kernel;
    double flops, bytes; // of one inference; 0 if unknown
    cli_series runs;     // its time in each inference, in order
    cli_summary ms;
} cli_layer_profile;

// All zero is an empty one.
typedef struct cli_profile {
    cli_layer_profile *layers; // in the order that they first ran
    size_t layer_count, run_count;
    json_t *positions;   // of each layer, by name
    json_t *description; // owns the kernels' names
} cli_profile;

// Adds `runs` inferences to the profile.
tn_status cli_profile_run(cli_profile *profile, cli_session *session, int64_t runs);

// Fills in each layer's kernel, work and summary, after the last run.
tn_status cli_profile_finish(cli_profile *profile, cli_session *session);

void cli_profile_release(cli_profile *profile);

// Writes Chrome's trace format. Only durations are known, so the layers are laid end to end.
tn_status cli_profile_save_trace(const cli_profile *profile, const char *path);

#endif
