// The stand-in's compiler, whose every output is one word.
#include <string.h>

#include "stand_in/state.h"

enum { OUT_OF_MEMORY = 1 };

static const int architectures[] = {75, 80, 86, 89, 90, 120};
static const char output[] = "nothing";

// No real NVRTC has this version, which is part of the key of a cached kernel.
int nvrtcVersion(int *major, int *minor) {
    *major = 12;
    *minor = 99;
    return 0;
}

int nvrtcGetNumSupportedArchs(int *count) {
    *count = TN_COUNT_OF(architectures);
    return 0;
}

int nvrtcGetSupportedArchs(int *out) {
    memcpy(out, architectures, sizeof architectures);
    return 0;
}

int nvrtcCreateProgram(void **out, const char *source, const char *name, int header_count,
                       const char *const *headers, const char *const *names) {
    return takes_failure() ? OUT_OF_MEMORY : make(PROGRAM, 1, (void *)out);
}

int nvrtcDestroyProgram(void **program) {
    return destroy(PROGRAM, *program);
}

int nvrtcCompileProgram(void *program, int option_count, const char *const *options) {
    REQUIRE(exists(PROGRAM, program));
    return takes_failure() ? OUT_OF_MEMORY : 0;
}

#define DEFINE_OUTPUT(name)                                                                        \
    int name##Size(void *program, size_t *size) {                                                  \
        *size = sizeof output;                                                                     \
        return 0;                                                                                  \
    }                                                                                              \
    int name(void *program, char *bytes) {                                                         \
        memcpy(bytes, output, sizeof output);                                                      \
        return 0;                                                                                  \
    }

DEFINE_OUTPUT(nvrtcGetProgramLog)
DEFINE_OUTPUT(nvrtcGetCUBIN)
DEFINE_OUTPUT(nvrtcGetPTX)
