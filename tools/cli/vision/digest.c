#include "vision/digest.h"

#include <nettle/sha2.h>
#include <nettle/version.h>
#include <string.h>
#include <unistd.h>

#include "memory.h"

static cli_digest finish(struct sha256_ctx *state) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(state, bytes);
#else
    sha256_digest(state, sizeof bytes, bytes);
#endif
    cli_digest digest;
    for (size_t i = 0; i < sizeof bytes; i++) snprintf(digest.text + 2 * i, 3, "%02x", bytes[i]);
    return digest;
}

cli_digest cli_digest_bytes(const void *bytes, size_t size) {
    struct sha256_ctx state;
    sha256_init(&state);
    sha256_update(&state, size, bytes);
    return finish(&state);
}

cli_digest cli_digest_file(const char *path) {
    FILE *file = path ? fopen(path, "rbe") : NULL;
    if (!file) return (cli_digest){""};
    struct sha256_ctx state;
    sha256_init(&state);
    uint8_t block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        sha256_update(&state, size, block);
    const bool failed = ferror(file);
    fclose(file);
    return failed ? (cli_digest){""} : finish(&state);
}

char *cli_absolute_path(const char *path) {
    char *folder = path && path[0] != '/' ? getcwd(NULL, 0) : NULL;
    if (!folder) return cli_format("%s", path ? path : "");
    while (strncmp(path, "./", 2) == 0) path += 1 + strspn(path + 1, "/");
    char *absolute = cli_format("%s%s%s", folder, folder[1] ? "/" : "", path);
    free(folder);
    return absolute;
}

json_t *cli_json_path(const char *path) {
    char *absolute = cli_absolute_path(path);
    json_t *json = cli_json_text(absolute);
    free(absolute);
    return json;
}
