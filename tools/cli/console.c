#include "console.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "clock.h"
#include "interrupt.h"
#include "system/process.h"
#include "system/thread.h"

enum { BAR_WIDTH = 24, MAX_OPEN_PHASES = 16, REDRAW_MS = 50 };

typedef struct phase {
    char name[48];
    int32_t done, steps;
} phase;

static struct {
    cli_verbosity verbosity;
    void (*print_note)(const char *text);
    phase open[MAX_OPEN_PHASES]; // outermost first
    size_t open_count;
    bool bar_shown;
    double drawn_at;
} console;

void cli_set_verbosity(cli_verbosity verbosity) {
    console.verbosity = verbosity;
}

void cli_redirect_notes(void (*print)(const char *text)) {
    console.print_note = print;
}

static void erase_bar(void) {
    if (console.bar_shown) fputs("\r\033[K", stderr);
    console.bar_shown = false;
}

static void print_line(const char *format, va_list arguments) {
    char text[4096];
    vsnprintf(text, sizeof text, format, arguments);
    cli_lock_console();
    erase_bar();
    if (console.print_note) console.print_note(text);
    else fprintf(stderr, "tenon: %s\n", text);
    cli_unlock_console();
}

void cli_note(const char *format, ...) {
    if (console.verbosity == CLI_QUIET) return;
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

void cli_complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
}

static tn_status on_log(void *user, tn_severity severity, const char *message, size_t length) {
    (void)user, (void)length;
    // An error also fails its call, and is printed once, when the command returns.
    if (severity == TN_SEVERITY_WARNING) cli_note("warning: %s", message);
    else if (severity > TN_SEVERITY_WARNING) cli_note("%s", message);
    return TN_OK;
}

tn_status cli_logger_create(tn_callback **out) {
    CLI_CALL(tn_logger_create(on_log, NULL, out));
    if (console.verbosity != CLI_VERBOSE) return TN_OK;
    return cli_library(tn_logger_set_threshold(*out, TN_SEVERITY_VERBOSE));
}

static void track(const tn_progress_event *event) {
    if (event->kind == TN_PHASE_START) {
        if (console.open_count == MAX_OPEN_PHASES) return;
        phase *started = &console.open[console.open_count++];
        *started = (phase){.steps = event->step_count};
        snprintf(started->name, sizeof started->name, "%s", event->phase);
        return;
    }
    for (size_t i = console.open_count; i-- > 0;) {
        phase *open = &console.open[i];
        if (strncmp(open->name, event->phase, sizeof open->name - 1) != 0) continue;
        if (event->kind == TN_STEP_COMPLETE) open->done = event->step + 1;
        else memmove(open, open + 1, (--console.open_count - i) * sizeof *open);
        return;
    }
}

static void draw_bar(double share, const char *text) {
    if (share > 1) share = 1;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, "\r[%s] %3.0f%% %s\033[K", bar, 100 * share, text);
    console.bar_shown = true;
    console.drawn_at = cli_now_ms();
}

void cli_show_progress(double share, const char *text) {
    if (console.verbosity == CLI_QUIET || !cli_has_terminal()) return;
    cli_lock_console();
    if (share < 0) erase_bar();
    else if (!console.bar_shown || cli_now_ms() - console.drawn_at >= REDRAW_MS)
        draw_bar(share, text);
    cli_unlock_console();
}

static void draw_phases(void) {
    double share = 0; // each phase is a part of its parent's current step
    for (size_t i = console.open_count; i-- > 0;)
        share = (console.open[i].done + share) / console.open[i].steps;
    draw_bar(share, console.open[console.open_count - 1].name);
}

static tn_status on_progress(void *user, const tn_progress_event *event, bool *cancel) {
    (void)user;
    if (event->kind == TN_STEP_COMPLETE) *cancel = cli_interrupted();
    if (console.verbosity == CLI_QUIET || !cli_has_terminal()) return TN_OK;
    cli_lock_console();
    track(event);
    if (console.open_count == 0) erase_bar();
    else if (cli_now_ms() - console.drawn_at >= REDRAW_MS) draw_phases();
    cli_unlock_console();
    return TN_OK;
}

tn_status cli_monitor_create(tn_callback **out) {
    return cli_library(tn_monitor_create(on_progress, NULL, out));
}
