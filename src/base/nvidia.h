// What NVIDIA's libraries are called on this system, and where its installers put them.
#ifndef TN_BASE_NVIDIA_H
#define TN_BASE_NVIDIA_H

#include "base/status.h"

extern const char tn_nvidia_driver_name[], tn_tensorrt_bridge_name[];

typedef struct tn_nvidia_name {
    char text[48];
} tn_nvidia_name;

tn_nvidia_name tn_nvrtc_name(int major);
tn_nvidia_name tn_nvrtc_builtins_name(int major, int minor);

// Folders, as a pattern for tn_folder_search under a root. The root is a fixed folder, or the value
// of a variable, or with neither the folder of Tenon's own library.
typedef struct tn_nvidia_place {
    const char *folder, *variable, *pattern;
} tn_nvidia_place;

// Best first. The last has a null pattern.
extern const tn_nvidia_place tn_nvrtc_places[];

#endif
