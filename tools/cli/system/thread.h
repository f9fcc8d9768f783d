// Threads, for the commands that are built on every system.
#ifndef TENON_CLI_SYSTEM_THREAD_H
#define TENON_CLI_SYSTEM_THREAD_H

#include "error.h"

typedef struct cli_thread cli_thread;

// Null, with errno set, if the system has no room for one.
cli_thread *cli_thread_start(void *(*run)(void *argument), void *argument);

// Waits for its end, and frees it.
void cli_thread_join(cli_thread *thread);

// The one lock that keeps threads' lines and the progress bar apart.
void cli_lock_console(void);
void cli_unlock_console(void);

#endif
