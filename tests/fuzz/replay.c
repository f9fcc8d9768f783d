// Runs a fuzz target on the files that are named, in place of libFuzzer.
#include <stdio.h>

#include "base/file.h"
#include "fuzz.h"

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        tn_mapping file;
        if (tn_file_map(arguments[i], &file) != TN_OK) {
            fprintf(stderr, "%s\n", tn_last_error());
            return 1;
        }
        LLVMFuzzerTestOneInput(file.size ? file.data : "", file.size);
        tn_file_unmap(&file);
    }
    return 0;
}
