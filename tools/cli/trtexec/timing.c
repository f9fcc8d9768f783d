#include "trtexec/timing.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

#include "clock.h"
#include "interrupt.h"
#include "memory.h"
#include "system/thread.h"
#include "trtexec/log.h"

// One run is queued while the one before it is still on the device, so that it never idles.
enum { IN_FLIGHT = 2 };
enum { WATCH_MS = 20, GRACE_MS = 3000 };

typedef struct queued_run {
    tn_event *marks[TRTEXEC_MARKS];
    trtexec_run times;
    bool warms_up;
} queued_run;

typedef struct lane {
    const trtexec_settings *given;
    cli_session *session;
    double began;
    queued_run queue[IN_FLIGHT];
    trtexec_trace trace;
    atomic_bool has_ended;
    cli_thread *thread;
    tn_status status;
    char *error;
} lane;

static void add_run(trtexec_trace *trace, trtexec_run run) {
    trace->runs = cli_grow(trace->runs, trace->count, sizeof *trace->runs);
    trace->runs[trace->count++] = run;
}

static tn_status queue_run(const lane *own, queued_run *run) {
    cli_session *session = own->session;
    const bool copies = !own->given->no_data_transfers;
    CLI_CALL(tn_event_record(run->marks[TRTEXEC_STARTED], session->stream));
    if (copies) CLI_TRY(cli_session_upload(session));
    CLI_CALL(tn_event_record(run->marks[TRTEXEC_UPLOADED], session->stream));
    run->times.enqueue_start = cli_now_ms() - own->began;
    CLI_TRY(cli_session_enqueue(session));
    run->times.enqueue_end = cli_now_ms() - own->began;
    CLI_CALL(tn_event_record(run->marks[TRTEXEC_COMPUTED], session->stream));
    if (copies) CLI_TRY(cli_session_download(session));
    return cli_library(tn_event_record(run->marks[TRTEXEC_DOWNLOADED], session->stream));
}

// Each mark is timed from the one before: a float could not resolve it from the loop's start.
static tn_status finish_run(lane *own, queued_run *run) {
    tn_event *before = own->session->start;
    double clock = 0;
    for (int mark = 0; mark < TRTEXEC_MARKS; mark++) {
        float ms;
        CLI_CALL(tn_event_elapsed(before, run->marks[mark], &ms));
        if (mark == TRTEXEC_STARTED || mark == TRTEXEC_COMPUTED || !own->given->no_data_transfers)
            clock += (double)ms;
        run->times.marks[mark] = clock;
        before = run->marks[mark];
    }
    if (run->warms_up) own->trace.warm_up_count++;
    else add_run(&own->trace, run->times);
    return TN_OK;
}

static tn_status run_lane(lane *own) {
    const trtexec_settings *given = own->given;
    for (int i = 0; i < IN_FLIGHT; i++)
        for (int mark = 0; mark < TRTEXEC_MARKS; mark++)
            CLI_CALL(tn_event_create(own->session->device, &own->queue[i].marks[mark]));
    size_t queued = 0;
    double ends = 0;
    for (int64_t measured = 0;; queued++) {
        const double now = cli_now_ms() - own->began;
        const bool enough =
            measured >= given->iterations && given->duration_seconds >= 0 && now >= ends;
        if (enough || (cli_interrupted() && measured > 0)) break;
        queued_run *run = &own->queue[queued % IN_FLIGHT];
        if (queued >= IN_FLIGHT) CLI_TRY(finish_run(own, run));
        run->warms_up = now < given->warm_up_ms && !cli_interrupted();
        if (!run->warms_up && measured++ == 0) ends = now + 1e3 * given->duration_seconds;
        CLI_TRY(queue_run(own, run));
    }
    for (size_t i = queued < IN_FLIGHT ? 0 : queued - IN_FLIGHT; i < queued; i++)
        CLI_TRY(finish_run(own, &own->queue[i % IN_FLIGHT]));
    return cli_session_wait(own->session);
}

static void *lane_thread(void *argument) {
    lane *own = argument;
    own->status = run_lane(own);
    if (own->status != TN_OK) own->error = cli_format("%s", cli_error());
    for (int i = 0; i < IN_FLIGHT; i++)
        for (int mark = 0; mark < TRTEXEC_MARKS; mark++)
            tn_event_destroy(own->queue[i].marks[mark]);
    own->has_ended = true;
    return NULL;
}

static tn_status start_lane(lane *own) {
    own->thread = cli_thread_start(lane_thread, own);
    if (own->thread) return TN_OK;
    return cli_fail(TN_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(errno));
}

// After Ctrl-C the runs under way have a while to end, for the summary. One in a Loop may never.
static void await_lanes(lane *lanes, size_t count) {
    int waited_ms = 0;
    for (size_t i = 0; i < count; i++)
        while (!lanes[i].has_ended) {
            if (waited_ms >= GRACE_MS) tn_context_set_cancelled(lanes[i].session->context, true);
            else if (cli_interrupted()) waited_ms += WATCH_MS;
            cli_sleep_until(cli_now_ms() + WATCH_MS);
        }
}

static tn_status join_lane(lane *own, trtexec_trace *trace, tn_status status) {
    cli_thread_join(own->thread);
    for (size_t i = 0; i < own->trace.count; i++) add_run(trace, own->trace.runs[i]);
    trace->warm_up_count += own->trace.warm_up_count;
    if (status == TN_OK && own->status != TN_OK) status = cli_fail(own->status, "%s", own->error);
    free(own->trace.runs);
    free(own->error);
    return status;
}

static int by_start(const void *left, const void *right) {
    const double a = ((const trtexec_run *)left)->marks[TRTEXEC_STARTED];
    const double b = ((const trtexec_run *)right)->marks[TRTEXEC_STARTED];
    return (a > b) - (a < b);
}

tn_status trtexec_time(const trtexec_settings *given, cli_session *sessions, trtexec_trace *out) {
    *out = (trtexec_trace){0};
    const size_t count = (size_t)given->streams;
    for (size_t i = 0; i < count; i++)
        CLI_CALL(tn_event_record(sessions[i].start, sessions[i].stream));
    cli_defer_interrupt(true);
    trtexec_log('I', "Starting inference");
    fflush(stdout);
    const double began = cli_now_ms();
    lane *lanes = cli_allocate(count, sizeof *lanes);
    tn_status status = TN_OK;
    size_t started = 0;
    for (; started < count; started++) {
        lanes[started] = (lane){.given = given, .session = &sessions[started], .began = began};
        if ((status = start_lane(&lanes[started])) != TN_OK) break;
    }
    await_lanes(lanes, started);
    for (size_t i = 0; i < started; i++) status = join_lane(&lanes[i], out, status);
    cli_defer_interrupt(false);
    free(lanes);
    if (status == TN_OK) qsort(out->runs, out->count, sizeof *out->runs, by_start);
    return status;
}
