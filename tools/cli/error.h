// How a command fails: a status, and one message that main prints when the command returns.
#ifndef TENON_CLI_ERROR_H
#define TENON_CLI_ERROR_H

#include "tenon/base.h"

#define CLI_PRINTF(pattern, first) __attribute__((format(printf, pattern, first)))
#define CLI_COUNT(array) (sizeof(array) / sizeof(array)[0])

// The command did its work and has said that the answer is no. Exits with 1 and no message.
enum { CLI_CHECK_FAILED = -1 };

// INT8 was asked for with nothing to take its scales from. It counts as a bad argument.
enum { CLI_NO_SCALES = -2 };

// Sets this thread's message and returns `status`. The arguments may include cli_error().
tn_status cli_fail(tn_status status, const char *format, ...) CLI_PRINTF(2, 3);

// Passes on the status of a library call, and keeps its message if it failed.
tn_status cli_library(tn_status status);

// This thread's last message.
const char *cli_error(void);

// Returns from the function if one of the tool's own calls fails.
#define CLI_TRY(call)                                                                              \
    do {                                                                                           \
        const tn_status tried = (call);                                                            \
        if (tried != TN_OK) return tried;                                                          \
    } while (0)

// Returns from the function if a library call fails.
#define CLI_CALL(call) CLI_TRY(cli_library(call))

// 0 success, 1 a check failed, 2 bad arguments or input, 3 a failure at run time, 130 Ctrl-C.
int cli_exit_code(tn_status status);

#endif
