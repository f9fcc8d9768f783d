#include "recipe/build.h"
#include "clock.h"
#include "commands.h"
#include "description.h"
#include "files.h"

typedef struct settings {
    cli_model_options model;
    cli_recipe_options recipe;
    const char *output;
    bool json;
} settings;

static void report(FILE *stream, const settings *given, const tn_plan *plan, double seconds) {
    const char *backend = tn_backend_name(tn_plan_backend(plan));
    const char *precision = cli_plan_precision(plan);
    if (given->json)
        cli_json_write(stream, json_pack("{so ss ss sI sf}", "plan", cli_json_text(given->output),
                                         "backend", backend, "precision", precision, "bytes",
                                         (json_int_t)tn_plan_size(plan), "seconds", seconds));
    else
        fprintf(stream, "%s: %s, %s, %.1f MiB, built in %.2f s\n", given->output, backend,
                precision, (double)tn_plan_size(plan) / (1 << 20), seconds);
}

static tn_status run_build(const void *parsed, cli_list operands) {
    const settings *given = parsed;
    const char *path = operands.items[0];
    if (!given->output) return cli_fail(TN_INVALID_ARGUMENT, "say where the plan goes: -o PLAN");
    if (tn_file_is_plan(path))
        return cli_fail(TN_INVALID_ARGUMENT, "'%s' is a plan already; build from ONNX", path);
    cli_output output; // begun first, so that a bad path does not waste a long build
    CLI_TRY(cli_output_begin(&output, given->output));
    FILE *summary = cli_output_is_stdout(&output) ? stderr : stdout;
    const double began = cli_now_ms();
    tn_plan *plan;
    tn_status status = cli_build_vision_plan(path, &given->model, &given->recipe, &plan);
    const double seconds = (cli_now_ms() - began) / 1e3;
    if (status == TN_OK) fwrite(tn_plan_data(plan), 1, tn_plan_size(plan), output.stream);
    status = cli_output_end(&output, status);
    if (status == TN_OK && !given->model.architectures)
        cli_explain_backend(path, &given->model, tn_plan_backend(plan));
    if (status == TN_OK) report(summary, given, plan, seconds);
    tn_plan_destroy(plan);
    return status;
}

#define FIELD(name) offsetof(settings, name)

static const cli_option options[] = {
    {"output", CLI_TEXT, FIELD(output), "PLAN",
     "Where the plan goes. If that is /dev/stdout, the summary goes to stderr", .letter = 'o'},
    {"arch", CLI_TEXT, FIELD(model.architectures), "LIST",
     .help = "Build for these compute capabilities, as 75,86,89,120; needs no GPU"},
    {"lean", CLI_FLAG, FIELD(model.lean),
     .help = "Leave the network out of a GPU's plan: it is smaller, but cannot be rebuilt"},
    {"max-error", CLI_NUMBER, FIELD(model.max_error), "X",
     "Keep the costliest layers in higher precision, until each output's relative L2 error on the "
     "data of --calibrate is within X",
     .least = 1e-15, .most = 1e9},
    {"meta", CLI_LIST, FIELD(model.metadata), "KEY=VALUE", .help = "Store a pair in the plan"},
    {"json", CLI_FLAG, FIELD(json), .help = "Print one JSON object"},
    {0},
};

const cli_command cli_build_command = {
    .name = "build",
    .operands = "MODEL -o PLAN",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Build an ONNX model into a plan",
    .description = "Compiles and tunes a model, and saves the result as a plan, which every other "
                   "command loads without building. Ctrl-C cancels, and leaves no file.",
    .groups = {{"Options", options, 0},
               CLI_MODEL_GROUPS(settings, model),
               {"Kept in the plan for 'tenon vision'", cli_recipe_table, FIELD(recipe)},
               {"Likewise", cli_recipe_extension_table, FIELD(recipe)}},
    .settings_size = sizeof(settings),
    .run = run_build,
};
