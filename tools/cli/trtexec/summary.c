#include "trtexec/summary.h"

#include <math.h>
#include <stdlib.h>

#include "files.h"
#include "json.h"
#include "trtexec/log.h"

enum { LATENCY, ENQUEUE, UPLOAD, COMPUTE, DOWNLOAD, SPANS };

static const char *const labels[SPANS] = {"Latency", "Enqueue Time", "H2D Latency",
                                          "GPU Compute Time", "D2H Latency"};

static double span(const trtexec_run *run, int which) {
    if (which == ENQUEUE) return run->enqueue_end - run->enqueue_start;
    if (which == LATENCY) return run->marks[TRTEXEC_DOWNLOADED] - run->marks[TRTEXEC_STARTED];
    const int from = TRTEXEC_STARTED + which - UPLOAD;
    return run->marks[from + 1] - run->marks[from];
}

tn_status trtexec_parse_percentiles(const char *text, cli_series *out) {
    for (const char *at = text;; at++) {
        char *end;
        const double percent = strtod(at, &end);
        if (end == at || (*end && *end != ',') || !(percent >= 0 && percent <= 100))
            return cli_fail(TN_INVALID_ARGUMENT,
                            "--percentile takes numbers from 0 to 100, not '%s'", text);
        cli_series_add(out, percent);
        at = end;
        if (!*at) return TN_OK;
    }
}

static void print_averages(const trtexec_trace *trace, size_t group) {
    enum { MOST_LINES = 200 }; // of a long trace, the first half and the last
    trtexec_log('I', "=== Trace details ===");
    trtexec_log('I', "Trace averages of %zu runs:", group);
    const size_t lines = trace->count / group;
    for (size_t line = 0; line < lines; line++) {
        if (line == MOST_LINES / 2 && lines > MOST_LINES) {
            trtexec_log('I', "... Omitting %zu lines", lines - MOST_LINES);
            line = lines - MOST_LINES / 2;
        }
        double mean[SPANS] = {0};
        for (size_t i = line * group; i < (line + 1) * group; i++)
            for (int s = 0; s < SPANS; s++) mean[s] += span(&trace->runs[i], s) / (double)group;
        trtexec_log(
            'I', "Average on %zu runs - GPU latency: %g ms - Host latency: %g ms (enqueue %g ms)",
            group, mean[COMPUTE], mean[LATENCY], mean[ENQUEUE]);
    }
}

static cli_summary print_statistics(const trtexec_trace *trace, int which, cli_series percentiles) {
    cli_series series = {0};
    for (size_t i = 0; i < trace->count; i++) cli_series_add(&series, span(&trace->runs[i], which));
    const cli_summary ms = cli_summarise(series);
    FILE *line = trtexec_begin_line('I');
    fprintf(line, "%s: min = %g ms, max = %g ms, mean = %g ms, median = %g ms", labels[which],
            ms.min, ms.max, ms.mean, ms.median);
    for (size_t i = 0; i < percentiles.count; i++)
        fprintf(line, ", percentile(%g%%) = %g ms", percentiles.values[i],
                cli_percentile(series, percentiles.values[i]));
    fputc('\n', line);
    free(series.values);
    return ms;
}

static void print_warnings(const cli_summary *ms) {
    if (ms[ENQUEUE].median > 0.8 * ms[COMPUTE].median)
        trtexec_log('W', "* Enqueue takes most of the compute time. On a GPU, the host limits the "
                         "throughput; on the CPU, enqueue is where the work is done.");
    if (fmax(ms[UPLOAD].median, ms[DOWNLOAD].median) >= ms[COMPUTE].median)
        trtexec_log('W',
                    "* A copy takes as long as the compute; --noDataTransfers leaves them out.");
    if (ms[COMPUTE].deviation > 0.01 * ms[COMPUTE].mean)
        trtexec_log('W', "* The compute time is unsteady: its coefficient of variation is %g%%.",
                    100 * ms[COMPUTE].deviation / ms[COMPUTE].mean);
}

void trtexec_print_summary(const trtexec_trace *trace, size_t average_runs,
                           cli_series percentiles) {
    double end = 0;
    for (size_t i = 0; i < trace->count; i++)
        end = fmax(end, trace->runs[i].marks[TRTEXEC_DOWNLOADED]);
    const double seconds = (end - trace->runs[0].marks[TRTEXEC_STARTED]) / 1e3;
    trtexec_log('I', "Warmup completed %zu queries", trace->warm_up_count);
    trtexec_log('I', "Timing trace has %zu queries over %g s", trace->count, seconds);
    print_averages(trace, average_runs);
    trtexec_log('I', "=== Performance summary ===");
    trtexec_log('I', "Throughput: %g qps", (double)trace->count / seconds);
    cli_summary ms[SPANS];
    for (int s = 0; s < SPANS; s++) ms[s] = print_statistics(trace, s, percentiles);
    trtexec_log('I', "Total Host Walltime: %g s", seconds);
    trtexec_log('I', "Total GPU Compute Time: %g s", ms[COMPUTE].total / 1e3);
    print_warnings(ms);
}

static json_t *describe_run(const trtexec_run *run) {
    const double *at = run->marks;
    return json_pack("{sf sf sf sf sf sf sf sf sf sf sf sf}", //
                     "startEnqMs", run->enqueue_start, "endEnqMs", run->enqueue_end, "startH2dMs",
                     at[TRTEXEC_STARTED], "endH2dMs", at[TRTEXEC_UPLOADED], "startComputeMs",
                     at[TRTEXEC_UPLOADED], "endComputeMs", at[TRTEXEC_COMPUTED], "startD2hMs",
                     at[TRTEXEC_COMPUTED], "endD2hMs", at[TRTEXEC_DOWNLOADED], "h2dMs",
                     span(run, UPLOAD), "computeMs", span(run, COMPUTE), "d2hMs",
                     span(run, DOWNLOAD), "latencyMs", span(run, LATENCY));
}

// A small model makes millions of runs, so they are written one at a time.
tn_status trtexec_export_times(const trtexec_trace *trace, const char *path) {
    cli_output output;
    CLI_TRY(cli_output_begin(&output, path));
    for (size_t i = 0; i < trace->count; i++) {
        fputc(i ? ',' : '[', output.stream);
        cli_json_write(output.stream, describe_run(&trace->runs[i]));
    }
    fputs("]\n", output.stream);
    return cli_output_end(&output, TN_OK);
}
