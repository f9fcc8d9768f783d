// A manifest of vision artifacts, checked by `tenon verify`. The input is the manifest, a zero
// byte, and the one file that lies beside it, which is named "artifact".
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/files.h"
#include "cli/memory.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char folder[] = "/tmp/tenon-fuzz-XXXXXX";
    if (!mkdtemp(folder)) abort();
    char *manifest = cli_format("%s/manifest", folder);
    char *artifact = cli_format("%s/artifact", folder);
    const size_t length = strnlen((const char *)bytes, size), rest = length + (length < size);
    if (cli_save_file(manifest, bytes, length) != TN_OK ||
        cli_save_file(artifact, bytes + rest, size - rest) != TN_OK)
        abort();

    // The manifest is not among the parsed words, which would protect its file for good.
    char *words[] = {"--report", "/dev/null", "/dev/null", NULL};
    cli_invocation invocation;
    if (cli_parse(&cli_verify_command, words, &invocation) != TN_OK) abort();
    cli_verify_command.run(invocation.settings, (cli_list){(const char *[]){manifest}, 1});
    cli_invocation_release(&cli_verify_command, &invocation);

    unlink(manifest);
    unlink(artifact);
    rmdir(folder);
    free(manifest);
    free(artifact);
    return 0;
}
