// Running a command, from its words to the program's exit code.
#ifndef TENON_CLI_INVOKE_H
#define TENON_CLI_INVOKE_H

#include "command.h"

// `words` are those after the command's name, and end with a null.
int cli_invoke(const cli_command *command, char **words);

// Flushes the results and reports a failure.
int cli_finish(tn_status status);

#endif
