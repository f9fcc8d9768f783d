#include "commands.h"
#include "json.h"
#include "tenon/tenon.h"

typedef struct version_text {
    char text[40];
} version_text;

static version_text show_version(int32_t version) {
    version_text shown;
    snprintf(shown.text, sizeof shown.text, "%d.%d.%d", version / 10000, version / 100 % 100,
             version % 100);
    return shown;
}

static version_text show_cuda_version(int32_t version) {
    version_text shown;
    snprintf(shown.text, sizeof shown.text, "%d.%d", version / 1000, version % 1000 / 10);
    return shown;
}

static tn_status get_properties(tn_backend_kind backend, int32_t index, tn_device_properties *out) {
    *out = (tn_device_properties){.struct_size = sizeof *out};
    tn_device *device;
    CLI_CALL(tn_device_open(backend, index, &device));
    const tn_status status = cli_library(tn_device_get_properties(device, out));
    tn_device_destroy(device);
    return status;
}

// Why ONNX files cannot be run on a GPU here; empty if they can.
static const char *cuda_obstacle(const tn_environment *machine) {
    return machine->cuda_device_count == 0 ? machine->cuda_problem : machine->nvrtc_problem;
}

static void print_gpu(int32_t index) {
    tn_device_properties gpu;
    if (get_properties(TN_BACKEND_CUDA, index, &gpu) != TN_OK)
        printf("GPU %-6d %s\n", index, cli_error());
    else
        printf("GPU %-6d %s, compute capability %d.%d, %d multiprocessors, %.1f of %.1f GiB free\n",
               index, gpu.name, gpu.architecture / 10, gpu.architecture % 10, gpu.processors,
               (double)gpu.free_memory / (1 << 30), (double)gpu.total_memory / (1 << 30));
}

static const char bridge_caveat[] = "the bridge has not been run against the real library";

static void print_bridge(void) {
    int32_t version;
    if (tn_tensorrt_probe(&version) == TN_OK)
        printf("TensorRT   %s; %s\n", show_version(version).text, bridge_caveat);
    else printf("TensorRT   none, and optional (%s): %s\n", bridge_caveat, tn_last_error());
}

static void print_text(const tn_environment *machine, const tn_device_properties *cpu) {
    printf("Tenon      %s\n", show_version(machine->version).text);
    printf("CPU        %s, %d cores\n", cpu->name, machine->cpu_cores);
    printf("Kernels    %s (the CPU has: %s)\n", machine->cpu_isa, machine->cpu_features);
    if (machine->cuda_driver_version)
        printf("Driver     CUDA %s\n", show_cuda_version(machine->cuda_driver_version).text);
    if (machine->cuda_device_count == 0) printf("GPU        none: %s\n", machine->cuda_problem);
    for (int32_t i = 0; i < machine->cuda_device_count; i++) print_gpu(i);
    if (machine->nvrtc_version)
        printf("NVRTC      %s\n", show_cuda_version(machine->nvrtc_version).text);
    else printf("NVRTC      none: %s\n", machine->nvrtc_problem);
    print_bridge();
    printf("\nONNX models run on the %s.\n", *cuda_obstacle(machine) ? "CPU" : "GPU");
    if (machine->cuda_device_count > 0 && !machine->nvrtc_version)
        puts("CUDA plans that were built elsewhere run on the GPU.");
    if (machine->cuda_device_count == 0 && machine->nvrtc_version)
        puts("'tenon build --arch' can build plans for other machines' GPUs.");
}

static json_t *describe_gpus(const tn_environment *machine) {
    json_t *gpus = json_array();
    for (int32_t i = 0; i < machine->cuda_device_count; i++) {
        tn_device_properties gpu;
        if (get_properties(TN_BACKEND_CUDA, i, &gpu) != TN_OK) continue;
        json_array_append_new(gpus, json_pack("{si so si si sI sI}", "index", i, "name",
                                              cli_json_text(gpu.name), "architecture",
                                              gpu.architecture, "multiprocessors", gpu.processors,
                                              "memory_bytes", (json_int_t)gpu.total_memory,
                                              "free_bytes", (json_int_t)gpu.free_memory));
    }
    return gpus;
}

static json_t *describe_cuda_version(int32_t version) {
    return version ? json_string(show_cuda_version(version).text) : json_null();
}

static json_t *describe_bridge(const tn_environment *machine) {
    int32_t version;
    const char *obstacle = machine->cuda_device_count ? NULL : machine->cuda_problem;
    if (tn_tensorrt_probe(&version) != TN_OK) obstacle = tn_last_error();
    return json_pack("{sb so so ss}", "available", !obstacle, "reason", cli_json_text(obstacle),
                     "version", cli_json_text(version ? show_version(version).text : NULL),
                     "caveat", bridge_caveat);
}

static void print_json(const tn_environment *machine, const tn_device_properties *cpu) {
    const char *obstacle = cuda_obstacle(machine);
    json_t *on_cpu =
        json_pack("{sb so si ss ss}", "available", true, "name", cli_json_text(cpu->name), "cores",
                  machine->cpu_cores, "isa", machine->cpu_isa, "features", machine->cpu_features);
    json_t *on_cuda =
        json_pack("{sb so so so so}", "available", !*obstacle, "reason",
                  cli_json_text(*obstacle ? obstacle : NULL), "driver",
                  describe_cuda_version(machine->cuda_driver_version), "nvrtc",
                  describe_cuda_version(machine->nvrtc_version), "devices", describe_gpus(machine));
    cli_json_write(stdout, json_pack("{ss s{so so so}}", "version",
                                     show_version(machine->version).text, "backends", "cpu", on_cpu,
                                     "cuda", on_cuda, "tensorrt", describe_bridge(machine)));
}

typedef struct doctor_settings {
    bool json, operators;
} doctor_settings;

static void list_operators(bool as_json) {
    json_t *list = as_json ? json_array() : NULL;
    tn_operator_support entry = {.struct_size = sizeof entry};
    for (size_t i = 0; tn_supported_operator(i, &entry) == TN_OK; i++) {
        if (as_json)
            json_array_append_new(list, json_pack("{ss ss si si}", "domain", entry.domain, "name",
                                                  entry.name, "first_opset", entry.first_opset,
                                                  "last_opset", entry.last_opset));
        else
            printf("%s%s%s, opsets %d to %d\n", entry.domain, *entry.domain ? "." : "", entry.name,
                   entry.first_opset, entry.last_opset);
    }
    if (as_json) cli_json_write(stdout, json_pack("{so}", "operators", list));
}

static tn_status run_doctor(const void *given, cli_list operands) {
    const doctor_settings *settings = given;
    (void)operands;
    CLI_CALL(tn_check_version(TN_VERSION));
    if (settings->operators) {
        list_operators(settings->json);
        return TN_OK;
    }
    tn_environment machine = {.struct_size = sizeof machine};
    CLI_CALL(tn_environment_probe(&machine));
    tn_device_properties cpu;
    CLI_TRY(get_properties(TN_BACKEND_CPU, 0, &cpu));
    (settings->json ? print_json : print_text)(&machine, &cpu);
    return TN_OK;
}

static const cli_option options[] = {
    {"operators", CLI_FLAG, offsetof(doctor_settings, operators),
     .help = "List the supported operators instead"},
    {"json", CLI_FLAG, offsetof(doctor_settings, json), .help = "Print one JSON object"},
    {0},
};

const cli_command cli_doctor_command = {
    .name = "doctor",
    .operands = "",
    .summary = "Show what this machine offers, and what it lacks",
    .description = "Shows the CPU, the GPUs, the CUDA driver, NVRTC and the TensorRT bridge, and "
                   "how to get what is "
                   "missing. A machine without a GPU is not an error.",
    .groups = {{"Options", options, 0}},
    .settings_size = sizeof(doctor_settings),
    .run = run_doctor,
};
