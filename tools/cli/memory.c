#include "memory.h"

#include <stdarg.h>
#include <stdio.h>

static void *or_exit(void *memory) {
    if (memory) return memory;
    fputs("tenon: out of memory\n", stderr);
    exit(cli_exit_code(TN_OUT_OF_MEMORY));
}

void *cli_allocate(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *cli_grow(void *array, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0; // the capacity is always a power of two
    return full ? or_exit(reallocarray(array, count ? 2 * count : 1, size)) : array;
}

char *cli_format(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : text);
}

FILE *cli_text_begin(char **text, size_t *size) {
    return or_exit(open_memstream(text, size));
}

void cli_text_end(FILE *stream) {
    const bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed) or_exit(NULL);
}
