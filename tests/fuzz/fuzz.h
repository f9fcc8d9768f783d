// What the fuzz targets share. Each passes bytes to a parser; any status is a fine outcome.
#ifndef TN_TESTS_FUZZ_H
#define TN_TESTS_FUZZ_H

#include "tenon/tenon.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// A copy of a plan or a timing cache whose checksums are right, so that a mutation gets past them.
// Release it with free.
void *tn_fuzz_reseal(const uint8_t *bytes, size_t size);

// The path of a file that holds the bytes until the next call.
const char *tn_fuzz_file(const uint8_t *bytes, size_t size);

// The bytes as a string. Release it with free.
char *tn_fuzz_text(const uint8_t *bytes, size_t size);

// Adds a tensor's shape and elements to a hash.
uint64_t tn_fuzz_digest(uint64_t digest, const tn_host_tensor *tensor);

// Makes an engine that runs on the CPU, on the caller's thread.
tn_status tn_fuzz_build(const tn_network *network, tn_engine **out);

// Reads, builds and runs an ONNX file, on small inputs, and gives a digest of its outputs.
tn_status tn_fuzz_model(const uint8_t *bytes, size_t size, uint64_t *digest);

#endif
