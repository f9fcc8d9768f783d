#include "memory.h"

#include <stdarg.h>
#include <stdio.h>

void *cli_or_exit(void *memory) {
    if (memory) return memory;
    fputs("tenon: out of memory\n", stderr);
    exit(cli_exit_code(TN_OUT_OF_MEMORY));
}

void *cli_allocate(size_t count, size_t size) {
    return cli_or_exit(calloc(count ? count : 1, size));
}

void *cli_grow(void *array, size_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0; // the capacity is always a power of two
    if (!full) return array;
    return cli_or_exit(
        count > SIZE_MAX / 2 / size ? NULL : realloc(array, (count ? 2 * count : 1) * size));
}

char *cli_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = cli_or_exit(length < 0 ? NULL : malloc((size_t)length + 1));
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}
