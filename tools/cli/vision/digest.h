// SHA-256 in lower-case hex, and the absolute paths that go with it in reports.
#ifndef TENON_CLI_VISION_DIGEST_H
#define TENON_CLI_VISION_DIGEST_H

#include "json.h"

typedef struct cli_digest {
    char text[65];
} cli_digest;

cli_digest cli_digest_bytes(const void *bytes, size_t size);

// Empty if the path is null or the file cannot be read.
cli_digest cli_digest_file(const char *path);

// The file need not exist, and links are not followed. Null gives "". Free the result.
char *cli_absolute_path(const char *path);
json_t *cli_json_path(const char *path);

#endif
