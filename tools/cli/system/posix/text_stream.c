#include "memory.h"

FILE *cli_text_begin(char **text, size_t *size) {
    return cli_or_exit(open_memstream(text, size));
}

void cli_text_end(FILE *stream) {
    const bool failed = ferror(stream);
    if (fclose(stream) != 0 || failed) cli_or_exit(NULL);
}
