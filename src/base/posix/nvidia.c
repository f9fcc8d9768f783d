#include "base/nvidia.h"

#include <stdio.h>

const char tn_nvidia_driver_name[] = "libcuda.so.1";
const char tn_tensorrt_bridge_name[] = "libtenon_tensorrt.so";

tn_nvidia_name tn_nvrtc_name(int major) {
    tn_nvidia_name name;
    (void)snprintf(name.text, sizeof name.text, "libnvrtc.so.%d", major);
    return name;
}

tn_nvidia_name tn_nvrtc_builtins_name(int major, int minor) {
    tn_nvidia_name name;
    (void)snprintf(name.text, sizeof name.text, "libnvrtc-builtins.so.%d.%d", major, minor);
    return name;
}

#define WHEEL "lib/python3*/*-packages/nvidia/*/lib"

const tn_nvidia_place tn_nvrtc_places[] = {
    {.pattern = "../nvidia/*/lib"},
    {.pattern = "../../nvidia/*/lib"},
    {.variable = "CUDA_HOME", .pattern = "lib*"},
    {.variable = "CUDA_PATH", .pattern = "lib*"},
    {.folder = "/usr/local", .pattern = "cuda*/lib*"},
    {.folder = "/opt", .pattern = "cuda*/lib*"},
    {.variable = "CONDA_PREFIX", .pattern = "lib"},
    {.variable = "CONDA_PREFIX", .pattern = WHEEL},
    {.variable = "VIRTUAL_ENV", .pattern = WHEEL},
    {.variable = "HOME", .pattern = ".local/" WHEEL},
    {.folder = "/usr/local", .pattern = WHEEL},
    {0},
};
