// trtexec's performance summary, and its export of each run's times.
#ifndef TENON_CLI_TRTEXEC_SUMMARY_H
#define TENON_CLI_TRTEXEC_SUMMARY_H

#include "statistics.h"
#include "trtexec/timing.h"

// Free the series' values in either case.
tn_status trtexec_parse_percentiles(const char *text, cli_series *out);

void trtexec_print_summary(const trtexec_trace *trace, size_t average_runs, cli_series percentiles);
tn_status trtexec_export_times(const trtexec_trace *trace, const char *path);

#endif
