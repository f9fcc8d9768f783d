#include "server/protocol/metrics.h"

#include <inttypes.h>
#include <string.h>

#include "cli/memory.h"

#define TOTAL(field) offsetof(srv_totals, field)

static const struct {
    const char *name, *help;
    size_t offset;
    int64_t unit;
} counters[] = {
    {"nv_inference_request_success", "Requests that succeeded", TOTAL(successes), 1},
    {"nv_inference_count", "Rows of the requests that succeeded", TOTAL(rows), 1},
    {"nv_inference_exec_count", "Runs of the model", TOTAL(runs), 1},
    {"nv_inference_request_duration_us", "Time from the queue to the outputs", TOTAL(success_ns),
     1000},
    {"nv_inference_queue_duration_us", "Time in the queue", TOTAL(queue_ns), 1000},
    {"nv_inference_compute_input_duration_us", "Time to join and upload inputs",
     TOTAL(stage_ns[SRV_INPUT_STAGE]), 1000},
    {"nv_inference_compute_infer_duration_us", "Time to compute", TOTAL(stage_ns[SRV_INFER_STAGE]),
     1000},
    {"nv_inference_compute_output_duration_us", "Time to download and split outputs",
     TOTAL(stage_ns[SRV_OUTPUT_STAGE]), 1000},
};

void srv_write_family(srv_buffer *text, const char *name, const char *type, const char *help) {
    srv_append_format(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void srv_write_gauge(srv_buffer *text, const char *name, const char *help, double value) {
    srv_write_family(text, name, "gauge", help);
    srv_append_format(text, "%s %.15g\n", name, value);
}

// A model's name has no control character, so JSON quotes it as Prometheus does.
static void write_sample(srv_buffer *text, const char *name, const srv_version *version,
                         const char *reason, int64_t value) {
    srv_append_format(text, "%s{model=", name);
    srv_append_quoted(text, version->name);
    if (reason) srv_append_format(text, ",reason=\"%s\"", reason);
    srv_append_format(text, ",version=\"%" PRId64 "\"} %" PRId64 "\n", version->number, value);
}

void srv_write_model_metrics(srv_buffer *text, srv_versions versions) {
    static const char *const reasons[] = {"REJECTED", "CANCELED", "BACKEND", "OTHER"};
    static const char failures[] = "nv_inference_request_failure",
                      pending[] = "nv_inference_pending_request_count";
    srv_totals *totals = cli_allocate(versions.count, sizeof *totals);
    for (size_t i = 0; i < versions.count; i++)
        totals[i] = srv_tally_totals(&versions.items[i]->tally);
    for (size_t row = 0; row < CLI_COUNT(counters); row++) {
        srv_write_family(text, counters[row].name, "counter", counters[row].help);
        for (size_t i = 0; i < versions.count; i++) {
            const int64_t *total = (const int64_t *)((char *)&totals[i] + counters[row].offset);
            write_sample(text, counters[row].name, versions.items[i], NULL,
                         *total / counters[row].unit);
        }
    }
    srv_write_family(text, failures, "counter", "Requests that failed");
    for (size_t i = 0; i < versions.count; i++)
        for (int reason = 0; reason < SRV_FAILURE_COUNT; reason++)
            write_sample(text, failures, versions.items[i], reasons[reason],
                         totals[i].failures[reason]);
    srv_write_family(text, pending, "gauge", "Requests in the queue");
    for (size_t i = 0; i < versions.count; i++)
        write_sample(text, pending, versions.items[i], NULL,
                     srv_scheduler_pending_count(versions.items[i]->scheduler));
    free(totals);
}

// Reads the numbers that follow `label` near the start of one of the kernel's files.
static bool read_figures(const char *path, const char *label, double *figures, size_t count) {
    char text[1024] = "";
    FILE *file = fopen(path, "re");
    if (!file) return false;
    const bool has_text = fread(text, 1, sizeof text - 1, file) > 0;
    fclose(file);
    char *at = has_text ? strstr(text, label) : NULL;
    if (!at) return false;
    at += strlen(label);
    for (size_t i = 0; i < count; i++) figures[i] = strtod(at, &at);
    return true;
}

// Of the time since the last call that saw the kernel's clock tick.
static double busy_share(double busy, double total) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static double last_busy, last_total, last_share;
    pthread_mutex_lock(&lock);
    if (total > last_total && busy >= last_busy && busy - last_busy <= total - last_total) {
        last_share = (busy - last_busy) / (total - last_total);
        last_busy = busy;
        last_total = total;
    }
    const double share = last_share;
    pthread_mutex_unlock(&lock);
    return share;
}

void srv_write_host_metrics(srv_buffer *text) {
    enum { IDLE = 3, WAITING = 4, STATE_COUNT = 8 };
    double ticks[STATE_COUNT], total = 0, memory_kib, available_kib;
    if (read_figures("/proc/stat", "cpu ", ticks, STATE_COUNT)) {
        for (int i = 0; i < STATE_COUNT; i++) total += ticks[i];
        srv_write_gauge(text, "nv_cpu_utilization", "The host's CPU use, from 0 to 1",
                        busy_share(total - ticks[IDLE] - ticks[WAITING], total));
    }
    if (!read_figures("/proc/meminfo", "MemTotal:", &memory_kib, 1) ||
        !read_figures("/proc/meminfo", "MemAvailable:", &available_kib, 1))
        return;
    srv_write_gauge(text, "nv_cpu_memory_total_bytes", "The host's memory", memory_kib * 1024);
    srv_write_gauge(text, "nv_cpu_memory_used_bytes", "The host's memory in use",
                    (memory_kib - available_kib) * 1024);
}
