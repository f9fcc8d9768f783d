#include "case.h"
#include "commands.h"
#include "files.h"
#include "json.h"
#include "workers.h"

typedef struct settings {
    cli_model_options model;
    cli_tolerance tolerance;
    const char *model_path;
    int64_t jobs;
    bool json;
} settings;

typedef struct tally {
    const settings *settings;
    cli_list folders;
    size_t passed, failed;
    json_t *cases;
} tally;

static tn_status check_folder(void *user, size_t index) {
    const tally *run = user;
    const settings *given = run->settings;
    cli_tolerance tolerance = given->tolerance;
    tolerance.any_float_type = given->model_path || given->model.formats.count > 0;
    return cli_case_check(run->folders.items[index], given->model_path, &given->model, &tolerance);
}

static tn_status report_folder(void *user, size_t index, tn_status status, const char *message) {
    if (status == TN_UNAVAILABLE || status == TN_CANCELLED) // no fault of this folder's
        return cli_fail(status, "%s", message);
    tally *run = user;
    const char *folder = run->folders.items[index];
    *(status == TN_OK ? &run->passed : &run->failed) += 1;
    if (run->settings->json) {
        const char *kind = status == CLI_CHECK_FAILED ? "mismatch" : tn_status_name(status);
        json_array_append_new(run->cases, json_pack("{so sb ss so}", "case", cli_json_text(folder),
                                                    "passed", status == TN_OK, "status", kind,
                                                    "message", cli_json_text(message)));
    } else if (status == TN_OK) {
        printf("PASS %s\n", folder);
    } else {
        printf("FAIL %s: %s\n", folder, message);
    }
    fflush(stdout);
    return TN_OK;
}

static tn_status require_folders(cli_list folders) {
    for (size_t i = 0; i < folders.count; i++)
        if (!cli_is_folder(folders.items[i]))
            return cli_fail(TN_INVALID_ARGUMENT, "'%s' is not a folder", folders.items[i]);
    return TN_OK;
}

static tn_status run_check(const void *parsed, cli_list folders) {
    CLI_TRY(require_folders(folders));
    tally run = {.settings = parsed, .folders = folders, .cases = json_array()};
    const tn_status status = cli_run_jobs(&(cli_jobs){.count = folders.count,
                                                      .worker_count = (size_t)run.settings->jobs,
                                                      .user = &run,
                                                      .run = check_folder,
                                                      .report = report_folder});
    if (status == TN_OK && run.settings->json)
        cli_json_write(stdout, json_pack("{sI sI sO}", "passed", (json_int_t)run.passed, "failed",
                                         (json_int_t)run.failed, "cases", run.cases));
    else if (status == TN_OK) printf("%zu passed, %zu failed\n", run.passed, run.failed);
    json_decref(run.cases);
    return status == TN_OK && run.failed > 0 ? CLI_CHECK_FAILED : status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"model", CLI_TEXT, FIELD(model_path), "MODEL",
     .help = "Run this model or plan, instead of each folder's own"},
    {"rtol", CLI_NUMBER, FIELD(tolerance.relative), "X",
     "Relative tolerance (default 1e-4; 4e-3 in FP16, 3.2e-2 in BF16)", .most = 1e9},
    {"atol", CLI_NUMBER, FIELD(tolerance.absolute), "X",
     "Absolute tolerance (default 1e-5; 4e-3 in FP16, 3.2e-2 in BF16)", .most = 1e9},
    {"l2", CLI_NUMBER, FIELD(tolerance.l2), "X",
     "Instead, limit each float output's relative L2 error", .least = 1e-15, .most = 1e9},
    {"jobs", CLI_INTEGER, FIELD(jobs), "N", "Folders to run at once (default 1)", .least = 1,
     .most = 256, .letter = 'j'},
    {"json", CLI_FLAG, FIELD(json), .help = "Print one JSON object"},
    {0},
};

const cli_command cli_check_command = {
    .name = "check",
    .operands = "DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Check a model's outputs against expected ones",
    .description =
        "Runs folders in ONNX's test layout: model.onnx, and test_data_set_K/ with input_N.pb and "
        "output_N.pb. A folder's data sets run in order on one context. Types, shapes and "
        "integers must be equal; a float must be within atol + rtol * |expected|.\n\n"
        "A folder that fails, or even crashes, does not stop the rest. The last line counts "
        "them, and the exit code is 1 if any failed.",
    .groups = {{"Options", options, 0}, CLI_MODEL_GROUPS(settings, model)},
    .settings_size = sizeof(settings),
    .defaults = &(settings){.tolerance = {.relative = -1, .absolute = -1}, .jobs = 1},
    .run = run_check,
};
