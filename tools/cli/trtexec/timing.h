// trtexec's timing loop: copy in, compute and copy out, on several contexts at once.
#ifndef TENON_CLI_TRTEXEC_TIMING_H
#define TENON_CLI_TRTEXEC_TIMING_H

#include "session.h"
#include "trtexec/settings.h"

// The points that a run's stream passes.
enum { TRTEXEC_STARTED, TRTEXEC_UPLOADED, TRTEXEC_COMPUTED, TRTEXEC_DOWNLOADED, TRTEXEC_MARKS };

// In milliseconds since the loop began.
typedef struct trtexec_run {
    double enqueue_start, enqueue_end;
    double marks[TRTEXEC_MARKS];
} trtexec_run;

// Free `runs`, which are in the order that they began and leave out the warm-up.
typedef struct trtexec_trace {
    trtexec_run *runs;
    size_t count, warm_up_count;
} trtexec_trace;

// Ctrl-C ends the loop early.
tn_status trtexec_time(const trtexec_settings *given, cli_session *sessions, trtexec_trace *out);

#endif
