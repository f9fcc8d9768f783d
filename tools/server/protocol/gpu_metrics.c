// The GPUs' metrics, from NVML, which comes with the driver and is loaded on first use.
#include <dlfcn.h>

#include "server/protocol/metrics.h"

typedef struct nvml_device nvml_device;

// Each of NVML's calls returns 0 for success. A query fills one number, or a struct of like ones.
typedef int nvml_query(nvml_device *device, void *numbers);

static const struct {
    const char *name, *type, *help, *query;
    bool is_wide; // its numbers have 64 bits, and not 32
    int position;
    double unit;
} metrics[] = {
    {"nv_gpu_utilization", "gauge", "GPU use, from 0 to 1", "nvmlDeviceGetUtilizationRates", false,
     0, 100},
    {"nv_gpu_memory_total_bytes", "gauge", "GPU memory", "nvmlDeviceGetMemoryInfo", true, 0, 1},
    {"nv_gpu_memory_used_bytes", "gauge", "GPU memory in use", "nvmlDeviceGetMemoryInfo", true, 2,
     1},
    {"nv_gpu_power_usage", "gauge", "GPU power in watts", "nvmlDeviceGetPowerUsage", false, 0, 1e3},
    {"nv_gpu_power_limit", "gauge", "The limit on GPU power in watts",
     "nvmlDeviceGetPowerManagementLimit", false, 0, 1e3},
    {"nv_energy_consumption", "counter", "GPU energy in joules since the driver was loaded",
     "nvmlDeviceGetTotalEnergyConsumption", true, 0, 1e3},
};

static struct {
    void *library;
    unsigned device_count;
    int (*get_device)(unsigned index, nvml_device **out);
    int (*get_uuid)(nvml_device *device, char *text, unsigned size);
} nvml;

static void load_nvml(void) {
    if (!(nvml.library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL))) return;
    int (*start)(void) = dlsym(nvml.library, "nvmlInit_v2");
    int (*count)(unsigned *) = dlsym(nvml.library, "nvmlDeviceGetCount_v2");
    nvml.get_device = dlsym(nvml.library, "nvmlDeviceGetHandleByIndex_v2");
    nvml.get_uuid = dlsym(nvml.library, "nvmlDeviceGetUUID");
    if (!start || !count || !nvml.get_device || !nvml.get_uuid || start() != 0 ||
        count(&nvml.device_count) != 0)
        nvml.device_count = 0;
}

// perf_analyzer takes only a plain decimal, with `gpu_uuid` as the sole label.
static void write_sample(srv_buffer *text, size_t row, unsigned index) {
    nvml_query *query = dlsym(nvml.library, metrics[row].query);
    nvml_device *device;
    char uuid[96];
    union {
        uint32_t narrow[2];
        uint64_t wide[3];
    } numbers;
    if (!query || nvml.get_device(index, &device) != 0 ||
        nvml.get_uuid(device, uuid, sizeof uuid) != 0 || query(device, &numbers) != 0)
        return;
    const int position = metrics[row].position;
    const uint64_t number =
        metrics[row].is_wide ? numbers.wide[position] : numbers.narrow[position];
    srv_append_format(text, "%s{gpu_uuid=\"%s\"} %.*f\n", metrics[row].name, uuid,
                      metrics[row].unit > 1 ? 3 : 0, (double)number / metrics[row].unit);
}

void srv_write_gpu_metrics(srv_buffer *text) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_nvml);
    for (size_t row = 0; nvml.device_count > 0 && row < CLI_COUNT(metrics); row++) {
        srv_write_family(text, metrics[row].name, metrics[row].type, metrics[row].help);
        for (unsigned i = 0; i < nvml.device_count; i++) write_sample(text, row, i);
    }
}
