#include <unistd.h>

#include "commands.h"
#include "yolovision/run.h"

static bool has_started; // so a failure is not that of an option

static tn_status run_yolovision(const void *settings, cli_list operands) {
    (void)operands;
    has_started = true;
    return yolo_execute(settings);
}

// Scripts look for the line on stdout. If that is not where a person reads, they are told too.
static int finish(tn_status status) {
    const int code = cli_exit_code(status);
    if (status == TN_OK || status == CLI_CHECK_FAILED) return code;
    const char *kind =
        status == TN_UNSUPPORTED && has_started ? "UnsupportedOutput" : "InvalidArguments";
    printf("YoloVision=%s Reason=%s\n", code == 2 ? kind : "Skipped", cli_error());
    if (!isatty(STDOUT_FILENO)) fprintf(stderr, "tenon: %s\n", cli_error());
    return code;
}

#define FIELD(name) offsetof(yolo_options, name)
#define LEFT_OUT                                                                                   \
    "Tenon has no preflight, capability or self-test mode; see 'tenon inspect' and 'tenon doctor'"

static const cli_option options[] = {
    {"input-data", CLI_TEXT, FIELD(floats.one), "FILE",
     .help = "The input as float32 (.bin, .raw) or text", .is_input = true},
    {"input", CLI_TEXT, FIELD(bytes.one), "FILE", .help = "The input as bytes, each divided by 255",
     .is_input = true},
    {"input-pattern", CLI_TEXT, FIELD(pattern.one), "PATTERN",
     .help = "With no file: zeros, ones or ramp (the default)"},
    {"min-shape", CLI_TEXT, FIELD(least.one), "SHAPE", .help = "A dynamic input's least shape"},
    {"opt-shape", CLI_TEXT, FIELD(usual.one), "SHAPE", .help = "The shape to tune it for"},
    {"max-shape", CLI_TEXT, FIELD(most.one), "SHAPE", .help = "Its greatest shape"},
    {"input-shapes", CLI_TEXT, FIELD(shapes), "MAP",
     .help = "For several inputs: TENSOR:SHAPE for each"},
    {"load-inputs", CLI_TEXT, FIELD(floats.map), "MAP", .help = "Their --input-data"},
    {"load-byte-inputs", CLI_TEXT, FIELD(bytes.map), "MAP", .help = "Their --input"},
    {"input-patterns", CLI_TEXT, FIELD(pattern.map), "MAP", .help = "Their --input-pattern"},
    {"min-shapes", CLI_TEXT, FIELD(least.map), "MAP", .help = "Their --min-shape"},
    {"opt-shapes", CLI_TEXT, FIELD(usual.map), "MAP", .help = "Their --opt-shape"},
    {"max-shapes", CLI_TEXT, FIELD(most.map), "MAP", .help = "Their --max-shape"},
    {"preprocess-only", CLI_FLAG, FIELD(only_preprocesses),
     .help = "Write the image's tensor, with no model"},
    {"preflight", CLI_REFUSED, .help = LEFT_OUT},
    {"dryRun", CLI_REFUSED, .help = LEFT_OUT},
    {"previewOnly", CLI_REFUSED, .help = LEFT_OUT},
    {"strict-preflight", CLI_REFUSED, .help = LEFT_OUT},
    {"preflight-report", CLI_REFUSED, .help = LEFT_OUT},
    {"preflight-output", CLI_REFUSED, .help = LEFT_OUT},
    {"list-capabilities", CLI_REFUSED, .help = LEFT_OUT},
    {"capabilities", CLI_REFUSED, .help = LEFT_OUT},
    {"json", CLI_REFUSED, .help = "it belongs to --list-capabilities, and " LEFT_OUT},
    {"self-test-end2end", CLI_REFUSED, .help = LEFT_OUT},
    {"self-test-capabilities", CLI_REFUSED, .help = LEFT_OUT},
    {0},
};

const cli_command cli_yolovision_command = {
    .name = "yolovision",
    .operands = "--model FILE",
    .summary = "Run one image under the flags and formats of TensorRtSharp's YoloVision",
    .description =
        "Stands in for YoloVision, with its options, console lines, JSON report, SVG and "
        "exit codes. Names ignore case, and of a repeated option the first counts. The "
        "defaults are its own: --task det, --iou-threshold 0.45, --top-k 10, and TF32 "
        "unless --noTF32. For new work, 'tenon vision' needs fewer flags and does more.",
    .groups = {{"Files and checks", cli_contract_table, FIELD(contract)},
               {"Inputs that are no image", options, 0},
               {"The model's input and outputs", cli_recipe_table, FIELD(recipe)},
               CLI_MODEL_GROUPS(yolo_options, model)},
    .is_lenient = true,
    .settings_size = sizeof(yolo_options),
    .defaults = &(const yolo_options){.model.precision = TN_PRECISION_TF32},
    .run = run_yolovision,
    .finish = finish,
};
