// What goes to stderr while a command works: notes, the library's log and the progress bar.
#ifndef TENON_CLI_CONSOLE_H
#define TENON_CLI_CONSOLE_H

#include "error.h"
#include "tenon/callback.h"

typedef enum cli_verbosity { CLI_NORMAL, CLI_QUIET, CLI_VERBOSE } cli_verbosity;

void cli_set_verbosity(cli_verbosity verbosity);

// A line for the user, which --quiet drops.
void cli_note(const char *format, ...) CLI_PRINTF(1, 2);

// Hands each note to `print`, for a command that has a log format of its own.
void cli_redirect_notes(void (*print)(const char *text));

// A line that --quiet keeps, for a failure that the command outlives.
void cli_complain(const char *format, ...) CLI_PRINTF(1, 2);

// Draws a command's own bar if stderr is a terminal. A share below 0 erases it.
void cli_show_progress(double share, const char *text);

tn_status cli_logger_create(tn_callback **out);

// Draws a bar if stderr is a terminal, and cancels the build after a deferred Ctrl-C.
tn_status cli_monitor_create(tn_callback **out);

#endif
