// Memory for the tool's bookkeeping, which ends the program if there is none. Whatever a user's
// file or option can make large is allocated with malloc and checked. Release all of it with free.
#ifndef TENON_CLI_MEMORY_H
#define TENON_CLI_MEMORY_H

#include <stdio.h>
#include <stdlib.h>

#include "error.h"

// Ends the program if `memory` is null.
void *cli_or_exit(void *memory);

// `count` zeroed elements; never null.
void *cli_allocate(size_t count, size_t size);

// Makes room for one more element after the first `count` of an array that began as null.
void *cli_grow(void *array, size_t count, size_t size);

char *cli_format(const char *format, ...) CLI_PRINTF(1, 2);

// A stream that gathers what is written to it. `*text` and `*size` hold it once it has ended.
// Windows has none, so it is not for the commands that are built there.
FILE *cli_text_begin(char **text, size_t *size);
void cli_text_end(FILE *stream);

#endif
