// Failure is a returned status plus a thread-local message that callers can add to.
#ifndef TN_BASE_STATUS_H
#define TN_BASE_STATUS_H

#include <stdarg.h>

#include "tenon/base.h"

#define TN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define TN_COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Returns from the calling function unless `call` gives TN_OK.
#define TN_TRY(call)                                                                               \
    do {                                                                                           \
        const tn_status tried_status = (call);                                                     \
        if (tried_status != TN_OK) return tried_status;                                            \
    } while (0)

enum { TN_MESSAGE_CAPACITY = 2048 };

// The arguments may include tn_last_error() itself.
void tn_set_message(const char *format, ...) TN_PRINTF(1);
void tn_set_message_v(const char *format, va_list arguments);

// Sets this thread's message and yields `status`. A macro, so that analysers see the result.
#define tn_fail(status, ...) (tn_set_message(__VA_ARGS__), (tn_status)(status))
#define tn_out_of_memory(what) tn_fail(TN_OUT_OF_MEMORY, "out of memory for %s", what)

// Puts "<formatted>: " before the message if `status` is a failure, and returns `status`.
tn_status tn_annotate(tn_status status, const char *format, ...) TN_PRINTF(2);

#endif
