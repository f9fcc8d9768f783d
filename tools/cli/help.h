// Help on stdout, for a terminal or as a man page. A list of commands ends with a null.
#ifndef TENON_CLI_HELP_H
#define TENON_CLI_HELP_H

#include "command.h"

void cli_print_overview(const cli_command *const *commands);
void cli_print_help(const cli_command *command);

void cli_print_overview_man(const cli_command *const *commands);
void cli_print_man(const cli_command *command);

#endif
