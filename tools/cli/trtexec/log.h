// Lines as trtexec writes them: the time, a severity tag (I, W, E or V) and the text.
#ifndef TENON_CLI_TRTEXEC_LOG_H
#define TENON_CLI_TRTEXEC_LOG_H

#include <stdio.h>

#include "error.h"

// Starts a line on stdout, or for W and E on stderr, and returns that stream.
FILE *trtexec_begin_line(char tag);

void trtexec_log(char tag, const char *format, ...) CLI_PRINTF(2, 3);

#endif
