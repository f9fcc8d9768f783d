#include <string.h>

#include "clock.h"
#include "commands.h"
#include "console.h"
#include "files.h"
#include "memory.h"
#include "trtexec/dumps.h"
#include "trtexec/log.h"
#include "trtexec/summary.h"
#include "trtexec/translate.h"

static void print_frame(const char *word) {
    printf("&&&& %s Tenon.trtexec [Tenon v%d] #", word, tn_version());
    for (char **argument = cli_arguments; *argument; argument++) printf(" %s", *argument);
    putchar('\n');
    fflush(stdout);
}

static void announce(void) {
    static bool announced;
    if (!announced) print_frame("RUNNING");
    announced = true;
}

static int finish(tn_status status) {
    announce();
    if (status != TN_OK) trtexec_log('E', "%s", cli_error());
    print_frame(status == TN_OK ? "PASSED" : "FAILED");
    return status != TN_OK;
}

static void print_note(const char *text) {
    static const char warning[] = "warning: ";
    if (strncmp(text, warning, strlen(warning)) == 0)
        trtexec_log('W', "%s", text + strlen(warning));
    else trtexec_log('V', "%s", text);
}

static tn_status time_runs(const trtexec_settings *given, cli_session *sessions,
                           cli_series percentiles) {
    trtexec_trace trace;
    tn_status status = trtexec_time(given, sessions, &trace);
    if (status == TN_OK) trtexec_print_summary(&trace, (size_t)given->average_runs, percentiles);
    if (status == TN_OK && given->export_times)
        status = trtexec_export_times(&trace, given->export_times);
    free(trace.runs);
    return status;
}

static tn_status profile_runs(const trtexec_settings *given, cli_session *session) {
    enum { MOST_EXTRA_RUNS = 10000 }; // every layer's time in every run is kept
    double ms;
    for (const double warm = cli_now_ms() + given->warm_up_ms; cli_now_ms() < warm;)
        CLI_TRY(cli_session_time(session, 1, &ms));
    const double ends = cli_now_ms() + 1e3 * given->duration_seconds;
    cli_profile profile = {0};
    tn_status status = cli_profile_run(&profile, session, given->iterations);
    for (int i = 0; status == TN_OK && i < MOST_EXTRA_RUNS && cli_now_ms() < ends; i++)
        status = cli_profile_run(&profile, session, 1);
    if (status == TN_OK) status = cli_profile_finish(&profile, session);
    if (status == TN_OK) status = trtexec_report_profile(given, &profile);
    cli_profile_release(&profile);
    return status;
}

static tn_status measure(const trtexec_settings *given, cli_session *sessions,
                         cli_series percentiles) {
    const bool profiles = given->dump_profile || given->export_profile;
    if (!profiles || given->separate_profile_run) CLI_TRY(time_runs(given, sessions, percentiles));
    else
        trtexec_log('W', "Profiling slows a run, so there are no end-to-end times; add "
                         "--separateProfileRun for both.");
    if (profiles) CLI_TRY(profile_runs(given, sessions));
    return trtexec_report_outputs(given, sessions);
}

static tn_status open_session(const trtexec_settings *given, tn_engine *engine,
                              const cli_tensor *inputs, cli_session *session) {
    CLI_TRY(cli_session_open(session, engine));
    CLI_CALL(tn_context_set_profile(session->context, (size_t)given->use_profile));
    return cli_session_bind(session, inputs);
}

static tn_status infer(const trtexec_settings *given, tn_engine *engine, cli_series percentiles) {
    const size_t count = (size_t)given->streams;
    cli_tensor *inputs = cli_allocate(tn_engine_input_count(engine), sizeof *inputs);
    cli_session *sessions = cli_allocate(count, sizeof *sessions);
    tn_status status = trtexec_make_inputs(given, engine, inputs);
    for (size_t i = 0; i < count && status == TN_OK; i++)
        status = open_session(given, engine, inputs, &sessions[i]);
    if (status == TN_OK) status = measure(given, sessions, percentiles);
    for (size_t i = 0; i < count; i++) cli_session_close(&sessions[i]);
    free(sessions);
    cli_tensors_free(inputs, tn_engine_input_count(engine));
    return status;
}

static tn_status use_engine(const trtexec_settings *given, tn_engine *engine, double seconds) {
    tn_device_properties device = {.struct_size = sizeof device};
    CLI_CALL(tn_device_get_properties(tn_engine_device(engine), &device));
    const tn_plan *plan = tn_engine_plan(engine);
    trtexec_log('I', "Selected Device: %s", device.name);
    trtexec_log('I', "Precision: %s", cli_plan_precision(plan));
    trtexec_log('I', "Engine %s in %g sec.", given->onnx ? "built" : "loaded", seconds);
    if (given->save_engine)
        CLI_TRY(cli_save_file(given->save_engine, tn_plan_data(plan), tn_plan_size(plan)));
    return trtexec_report_layers(given, engine);
}

static tn_status run_trtexec(const void *parsed, cli_list operands) {
    (void)operands;
    const trtexec_settings *given = parsed;
    announce();
    cli_redirect_notes(print_note);
    cli_series percentiles = {0};
    tn_engine *engine = NULL;
    const double began = cli_now_ms();
    tn_status status = trtexec_parse_percentiles(given->percentiles, &percentiles);
    if (status == TN_OK) status = trtexec_open_engine(given, &engine);
    if (status == TN_OK) status = use_engine(given, engine, (cli_now_ms() - began) / 1e3);
    if (status == TN_OK && !given->skip_inference) status = infer(given, engine, percentiles);
    tn_engine_destroy(engine);
    free(percentiles.values);
    return status;
}

const cli_command cli_trtexec_command = {
    .name = "trtexec",
    .operands = "",
    .summary = "Build and time a model under trtexec's flags",
    .description = "Takes the flags of NVIDIA's trtexec, with the defaults of its version 10, and "
                   "gives its summary and JSON exports. A flag that cannot be honoured is an error "
                   "that says so. The exit code is 0 or 1. Plans are Tenon's, not TensorRT's.",
    .groups = {{"Model", trtexec_model_flags, 0},
               {"Building", trtexec_build_flags, 0},
               {"Running", trtexec_run_flags, 0},
               {"Reporting", trtexec_report_flags, 0}},
    .settings_size = sizeof(trtexec_settings),
    .defaults = &trtexec_defaults,
    .run = run_trtexec,
    .finish = finish,
};
