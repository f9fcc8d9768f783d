// The stand-in's objects, contexts and planned failures.
#include "stand_in/state.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ILLEGAL_ADDRESS = 700, ALIGNMENT = 256 };

void broken(const char *call, const char *rule) {
    fprintf(stderr, "stand-in driver: %s requires %s\n", call, rule);
    abort();
}

// ---- Failures ----

static _Atomic int64_t calls_before_failure = -1, kernel_count, faulty_kernel = -1;
static atomic_int failure, lasting_result;

void stand_in_fail_after(int64_t count, int result) {
    failure = result;
    calls_before_failure = count;
}

bool stand_in_will_fail(void) {
    return calls_before_failure >= 0;
}

bool takes_failure(void) {
    return stand_in_will_fail() && calls_before_failure-- == 0;
}

void stand_in_fault_after(int64_t count) {
    faulty_kernel = count < 0 ? -1 : kernel_count + count;
    lasting_result = 0;
}

void run_kernels(size_t count) {
    kernel_count += (int64_t)count;
}

int64_t kernels_run(void) {
    return kernel_count;
}

int await_kernels(void) {
    if (faulty_kernel >= 0 && faulty_kernel < kernel_count) lasting_result = ILLEGAL_ADDRESS;
    return lasting_result;
}

int cuInit(unsigned flags) {
    const char *count = getenv("STAND_IN_FAULT_AFTER");
    if (count) stand_in_fault_after(strtoll(count, NULL, 10));
    return 0;
}

int cuGetErrorString(int result, const char **text) {
    *text = result == CU_OUT_OF_MEMORY  ? "out of memory"
            : result == ILLEGAL_ADDRESS ? "an illegal memory access was encountered"
                                        : NULL;
    return !*text;
}

// ---- Contexts ----

static _Thread_local int context_depth;

int enter(const char *call) {
    if (context_depth == 0) broken(call, "a current context");
    return lasting_result ? lasting_result : takes_failure() ? failure : 0;
}

int cuDevicePrimaryCtxRetain(cu_context **out, int device) {
    *out = (cu_context *)&kernel_count;
    return takes_failure() ? failure : 0;
}

int cuCtxPushCurrent(cu_context *context) {
    REQUIRE(context && context_depth < 8);
    context_depth++;
    return 0;
}

int cuCtxPopCurrent(cu_context **out) {
    REQUIRE(context_depth > 0);
    context_depth--;
    return 0;
}

int cuThreadExchangeStreamCaptureMode(int *mode) {
    static _Thread_local int current;
    const int before = current;
    current = *mode;
    *mode = before;
    return 0;
}

// ---- Objects ----

typedef struct record {
    uintptr_t start, end;
    kind what;
} record;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *records; // a search tree, in which records that overlap are equal
static atomic_size_t record_count;

static int compare(const void *first, const void *second) {
    const record *a = first, *b = second;
    return a->end <= b->start ? -1 : a->start >= b->end;
}

// The record of the object that holds an address, or null.
static record *find(const void *address) {
    const record wanted = {(uintptr_t)address, (uintptr_t)address + 1, MEMORY};
    pthread_mutex_lock(&lock);
    record *const *slot = (record *const *)tfind(&wanted, &records, compare);
    record *found = slot ? *slot : NULL;
    pthread_mutex_unlock(&lock);
    return found;
}

int make(kind what, size_t size, void *out) {
    void *object = NULL;
    if (posix_memalign(&object, ALIGNMENT, size) != 0) return CU_OUT_OF_MEMORY;
    memset(object, 0, size);
    record *made = malloc(sizeof *made);
    REQUIRE(made);
    *made = (record){(uintptr_t)object, (uintptr_t)object + size, what};
    pthread_mutex_lock(&lock);
    REQUIRE(tsearch(made, &records, compare));
    pthread_mutex_unlock(&lock);
    record_count++;
    memcpy(out, (const void *)&object, sizeof object);
    return 0;
}

bool exists(kind what, const void *object) {
    const record *found = find(object);
    return found && found->what == what && found->start == (uintptr_t)object;
}

bool stays_in_bounds(const void *start, size_t size) {
    const record *found = find(start);
    return !found || size <= found->end - (uintptr_t)start;
}

int destroy(kind what, void *object) {
    REQUIRE(exists(what, object) && (what == PROGRAM || context_depth > 0));
    record *found = find(object);
    pthread_mutex_lock(&lock);
    tdelete(found, &records, compare);
    pthread_mutex_unlock(&lock);
    record_count--;
    free(found);
    free(object);
    return lasting_result;
}

size_t stand_in_object_count(void) {
    return record_count;
}

__attribute__((destructor)) static void at_exit(void) {
    REQUIRE(record_count == 0 && context_depth == 0);
}
