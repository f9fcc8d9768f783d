// This process: its arguments, its terminal, and requests to end it.
#ifndef TENON_CLI_SYSTEM_PROCESS_H
#define TENON_CLI_SYSTEM_PROCESS_H

#include "error.h"

// Call it first, with main's own. It leaves the arguments in UTF-8, with wildcards expanded, and
// makes the standard streams carry bytes unchanged.
void cli_system_start(int *count, char ***arguments);

// Has `handler` called, in a signal handler or on a thread of its own, when the process is asked to
// end. `can_wait` is false if its output is gone. The process ends if the handler returns true.
void cli_on_end_request(bool (*handler)(bool can_wait));

// Whether stderr is a terminal that takes ANSI's escapes.
bool cli_has_terminal(void);

uint32_t cli_process_id(void);

#endif
