#include "statistics.h"

#include <math.h>

#include "memory.h"

void cli_series_add(cli_series *series, double value) {
    series->values = cli_grow(series->values, series->count, sizeof *series->values);
    series->values[series->count++] = value;
}

static int ascending(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

cli_summary cli_summarise(cli_series series) {
    const double *values = series.values;
    const size_t count = series.count;
    qsort(series.values, count, sizeof *values, ascending);
    cli_summary summary = {.min = values[0],
                           .max = values[count - 1],
                           .median = (values[(count - 1) / 2] + values[count / 2]) / 2};
    for (size_t i = 0; i < count; i++) summary.total += values[i];
    summary.mean = summary.total / (double)count;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (values[i] - summary.mean) * (values[i] - summary.mean);
    summary.deviation = sqrt(squares / (double)count);
    return summary;
}

double cli_percentile(cli_series sorted, double percent) {
    const size_t above = (size_t)((100 - percent) * (double)sorted.count / 100);
    return sorted.values[above < sorted.count ? sorted.count - 1 - above : 0];
}
