// Summaries of timings.
#ifndef TENON_CLI_STATISTICS_H
#define TENON_CLI_STATISTICS_H

#include <stddef.h>

// All zero is an empty series. Free `values`.
typedef struct cli_series {
    double *values;
    size_t count;
} cli_series;

typedef struct cli_summary {
    double min, max, mean, median, deviation, total;
} cli_summary;

void cli_series_add(cli_series *series, double value);

// Sorts the series, which must not be empty.
cli_summary cli_summarise(cli_series series);

// Of a sorted series, the sample that trtexec would give.
double cli_percentile(cli_series sorted, double percent);

#endif
