// The `tenon` program: finds the command, parses its options, runs it and reports the outcome.
#include <string.h>

#include "commands.h"
#include "help.h"
#include "interrupt.h"
#include "invoke.h"
#include "system/process.h"

static const cli_command help_command;

static const cli_command *const commands[] = {
    &cli_doctor_command,  &cli_inspect_command, &cli_build_command,
    &cli_run_command,     &cli_check_command,   &cli_bench_command,
    &cli_compare_command,

#ifdef TENON_IMAGES
    &cli_vision_command,  &cli_verify_command,  &cli_yolovision_command,
#endif
#ifdef TENON_SERVER
    &cli_serve_command,
#endif
    &cli_trtexec_command, &help_command,        NULL,
};

static tn_status find_command(const char *name, const cli_command **out) {
    for (size_t i = 0; (*out = commands[i]); i++)
        if (strcmp(commands[i]->name, name) == 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "unknown command '%s'; see 'tenon --help'", name);
}

static tn_status run_help(const void *settings, cli_list operands) {
    const bool as_man_page = *(const bool *)settings;
    if (operands.count == 0) {
        (as_man_page ? cli_print_overview_man : cli_print_overview)(commands);
        return TN_OK;
    }
    const cli_command *command;
    CLI_TRY(find_command(operands.items[0], &command));
    (as_man_page ? cli_print_man : cli_print_help)(command);
    return TN_OK;
}

static const cli_option help_options[] = {
    {"man", CLI_FLAG, 0, .help = "Write a man page"},
    {0},
};

static const cli_command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .most_operands = 1,
    .summary = "Describe a command",
    .description = "Lists the commands, or describes one and its options.",
    .groups = {{"Options", help_options, 0}},
    .settings_size = sizeof(bool),
    .run = run_help,
};

int main(int argc, char **argv) {
    cli_system_start(&argc, &argv);
    cli_arguments = argv;
    cli_interrupt_install();
    if (argc < 2 || cli_find_choice("--help|-h", argv[1]) >= 0) {
        cli_print_overview(commands);
        return argc < 2 ? cli_exit_code(TN_INVALID_ARGUMENT) : cli_finish(TN_OK);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("tenon %d.%d.%d\n", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
        return cli_finish(TN_OK);
    }
    const cli_command *command;
    const tn_status status = find_command(argv[1], &command);
    return status == TN_OK ? cli_invoke(command, argv + 2) : cli_finish(status);
}
