// An ONNX file, built and run while memory runs out. Each chain of calls that leads to an
// allocation is refused once in the life of the process, so a corpus of thousands of models costs
// only a run for each new chain. Every run must say that memory ran out, or end as if none had.
#include <errno.h>
#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"
#include "fuzz.h"

enum { CHAIN_LENGTH = 12, CHAIN_BITS = 26 };

static _Thread_local bool seeks_a_victim;

static bool refuses(void) {
    static uint8_t refused[(1U << CHAIN_BITS) / 8];
    if (!seeks_a_victim) return false;
    void *chain[CHAIN_LENGTH] = {0};
    backtrace(chain, CHAIN_LENGTH);
    const uint64_t bit = tn_hash(0, (const void *)chain, sizeof chain) >> (64 - CHAIN_BITS);
    if (refused[bit / 8] & 1U << bit % 8) return false;
    refused[bit / 8] |= (uint8_t)(1U << bit % 8);
    seeks_a_victim = false;
    return true;
}

// The linker sends the library's allocations here.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);

void *__wrap_malloc(size_t size) {
    return refuses() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return refuses() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return refuses() ? NULL : __real_realloc(block, size);
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    return refuses() ? ENOMEM : __real_posix_memalign(block, alignment, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tn_fail_allocation_after(INT64_MAX); // arenas then ask for each piece
    uint64_t wanted_digest = 0, digest = 0;
    const tn_status wanted = tn_fuzz_model(bytes, size, &wanted_digest);
    for (bool more = wanted != TN_CANCELLED && wanted != TN_OUT_OF_MEMORY; more;) {
        seeks_a_victim = true;
        const tn_status status = tn_fuzz_model(bytes, size, &digest);
        more = !seeks_a_victim;
        seeks_a_victim = false;
        if (status == TN_OUT_OF_MEMORY || status == TN_CANCELLED) continue;
        if (status == wanted && digest == wanted_digest) continue;
        fprintf(stderr, "Short of memory, the outcome changed from %s to %s: %s\n",
                tn_status_name(wanted), tn_status_name(status),
                status == TN_OK ? "other outputs" : tn_last_error());
        abort();
    }
    return 0;
}
