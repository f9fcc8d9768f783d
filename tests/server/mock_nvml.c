// NVML's calls, with its own types, for two imagined GPUs. The second has no energy counter.
#include <stdio.h>

enum { SUCCESS = 0, NOT_SUPPORTED = 3 };

typedef struct {
    unsigned gpu, memory;
} nvmlUtilization_t;

typedef struct {
    unsigned long long total, free, used;
} nvmlMemory_t;

static unsigned indices[] = {0, 1};

int nvmlInit_v2(void) {
    return SUCCESS;
}

int nvmlDeviceGetCount_v2(unsigned *count) {
    *count = 2;
    return SUCCESS;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, unsigned **device) {
    *device = &indices[index];
    return SUCCESS;
}

int nvmlDeviceGetUUID(const unsigned *device, char *text, unsigned size) {
    snprintf(text, size, "GPU-%u", *device);
    return SUCCESS;
}

int nvmlDeviceGetUtilizationRates(const unsigned *device, nvmlUtilization_t *rates) {
    *rates = (nvmlUtilization_t){.gpu = 25 + *device, .memory = 9};
    return SUCCESS;
}

int nvmlDeviceGetMemoryInfo(const unsigned *device, nvmlMemory_t *memory) {
    *memory = (nvmlMemory_t){.total = 80ULL << 30, .free = 70ULL << 30, .used = 10 + *device};
    return SUCCESS;
}

int nvmlDeviceGetPowerUsage(const unsigned *device, unsigned *milliwatts) {
    *milliwatts = 70500 + *device;
    return SUCCESS;
}

int nvmlDeviceGetTotalEnergyConsumption(const unsigned *device, unsigned long long *millijoules) {
    *millijoules = 5000000000;
    return *device == 0 ? SUCCESS : NOT_SUPPORTED;
}
