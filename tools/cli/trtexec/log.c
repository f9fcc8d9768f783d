#include "trtexec/log.h"

#include <stdarg.h>
#include <time.h>

FILE *trtexec_begin_line(char tag) {
    FILE *stream = tag == 'W' || tag == 'E' ? stderr : stdout;
    if (stream == stderr) fflush(stdout); // keeps the order where both go to one file
    const time_t now = time(NULL);
    struct tm local;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%m/%d/%Y-%H:%M:%S", localtime_r(&now, &local));
    fprintf(stream, "[%s] [%c] ", stamp, tag);
    return stream;
}

void trtexec_log(char tag, const char *format, ...) {
    FILE *stream = trtexec_begin_line(tag);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    fputc('\n', stream);
}
