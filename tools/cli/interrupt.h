// Ctrl-C, SIGTERM and a closed terminal or pipe. They end the program at once, leaving no
// unfinished file, unless they are deferred; then the first, if not a pipe's, only sets a flag.
#ifndef TENON_CLI_INTERRUPT_H
#define TENON_CLI_INTERRUPT_H

#include <stdbool.h>

void cli_interrupt_install(void);

// Calls nest: pair each true with a false.
void cli_defer_interrupt(bool defer);
bool cli_interrupted(void);

// Has the file removed if a signal ends the program. `path` must live until it is kept.
void cli_remove_on_interrupt(const char *path);
void cli_keep_on_interrupt(const char *path);

// Notes a folder that the program made.
void cli_note_new_folder(const char *path);

// Removes those of them that are empty, as a signal that ends the program does.
void cli_remove_empty_folders(void);

#endif
