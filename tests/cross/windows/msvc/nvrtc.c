// Passes for NVRTC MAJOR.4 as far as being found: it has each call's name, and compiles nothing.
__declspec(dllexport) int nvrtcVersion(int *major, int *minor) {
    *major = MAJOR;
    *minor = 4;
    return 0;
}

#define FAILS(name)                                                                                \
    __declspec(dllexport) int name(void) {                                                         \
        return 1;                                                                                  \
    }

FAILS(nvrtcGetNumSupportedArchs)
FAILS(nvrtcGetSupportedArchs)
FAILS(nvrtcCreateProgram)
FAILS(nvrtcDestroyProgram)
FAILS(nvrtcCompileProgram)
FAILS(nvrtcGetProgramLogSize)
FAILS(nvrtcGetProgramLog)
FAILS(nvrtcGetCUBINSize)
FAILS(nvrtcGetCUBIN)
FAILS(nvrtcGetPTXSize)
FAILS(nvrtcGetPTX)
