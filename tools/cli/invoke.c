#include "invoke.h"

#include <errno.h>
#include <string.h>

#include "help.h"
#include "interrupt.h"

int cli_finish(tn_status status) {
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == TN_OK)
        status = cli_fail(TN_IO_ERROR, "cannot write the results: %s", strerror(errno));
    if (status != TN_OK && status != CLI_CHECK_FAILED) fprintf(stderr, "tenon: %s\n", cli_error());
    return cli_exit_code(status);
}

int cli_invoke(const cli_command *command, char **words) {
    cli_invocation invocation;
    tn_status status = cli_parse(command, words, &invocation);
    const bool wants_help = invocation.wants_help;
    if (wants_help) cli_print_help(command);
    else if (status == TN_OK) status = command->run(invocation.settings, invocation.operands);
    if (status != TN_OK) cli_remove_empty_folders();
    cli_invocation_release(command, &invocation);
    return command->finish && !wants_help ? command->finish(status) : cli_finish(status);
}
