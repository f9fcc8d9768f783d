// What the fuzz targets share. Each passes bytes to a parser; any status is a fine outcome.
#ifndef TN_TESTS_FUZZ_H
#define TN_TESTS_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// A copy of a plan or a timing cache whose checksums are right, so that a mutation gets past them.
// Release it with free.
void *tn_fuzz_reseal(const uint8_t *bytes, size_t size);

// The path of a file that holds the bytes until the next call.
const char *tn_fuzz_file(const uint8_t *bytes, size_t size);

#endif
