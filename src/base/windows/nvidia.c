#include "base/nvidia.h"

#include <stdio.h>

const char tn_nvidia_driver_name[] = "nvcuda.dll";
const char tn_tensorrt_bridge_name[] = "tenon_tensorrt.dll";

// One name serves all of a major version.
tn_nvidia_name tn_nvrtc_name(int major) {
    tn_nvidia_name name;
    (void)snprintf(name.text, sizeof name.text, "nvrtc64_%d0_0.dll", major);
    return name;
}

tn_nvidia_name tn_nvrtc_builtins_name(int major, int minor) {
    tn_nvidia_name name;
    (void)snprintf(name.text, sizeof name.text, "nvrtc-builtins64_%d%d.dll", major, minor);
    return name;
}

#define TOOLKITS "NVIDIA GPU Computing Toolkit/CUDA/v*"
#define WHEEL "Lib/site-packages/nvidia/*/bin"

// CUDA 13 keeps its libraries one folder under bin, which is named for the processor.
#define BIN(root, bin)                                                                             \
    {.variable = root, .pattern = bin}, {                                                          \
        .variable = root, .pattern = bin "/x*64"                                                   \
    }

const tn_nvidia_place tn_nvrtc_places[] = {
    BIN(NULL, "../nvidia/*/bin"),
    BIN(NULL, "../../nvidia/*/bin"),
    BIN("CUDA_HOME", "bin"),
    BIN("CUDA_PATH", "bin"),
    BIN("ProgramFiles", TOOLKITS "/bin"),
    BIN("CONDA_PREFIX", "Library/bin"),
    BIN("CONDA_PREFIX", WHEEL),
    BIN("VIRTUAL_ENV", WHEEL),
    {0},
};
