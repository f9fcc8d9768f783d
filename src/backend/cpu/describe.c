#include "backend/cpu/describe.h"

#include <stdio.h>
#include <string.h>

#include "backend/cpu/machine.h"
#include "base/host.h"
#include "base/thread.h"

#if defined(__x86_64__)

#include <cpuid.h>

static void list_features(char *text, size_t capacity) {
    // Older compilers have no names for these two.
    const char *vnni = tn_cpu_kernels_for(TN_ISA_AVX_VNNI) ? " avxvnni" : "";
    const char *bf16 = tn_cpu_kernels_for(TN_ISA_AVX512_BF16) ? " avx512bf16" : "";
#define FEATURE(name) __builtin_cpu_supports(name) ? " " name : ""
    snprintf(text, capacity, "sse2%s%s%s%s%s%s%s%s%s%s", FEATURE("avx"), FEATURE("avx2"),
             FEATURE("fma"), vnni, FEATURE("avx512f"), FEATURE("avx512bw"), FEATURE("avx512dq"),
             FEATURE("avx512vl"), FEATURE("avx512vnni"), bf16);
#undef FEATURE
}

static void name_processor(char *name, size_t capacity) {
    const unsigned first_leaf = 0x80000002;
    unsigned words[4][4] = {{0}}; // three leaves of text, and its end
    for (unsigned i = 0; i < 3; i++)
        __get_cpuid(first_leaf + i, &words[i][0], &words[i][1], &words[i][2], &words[i][3]);
    const char *text = (const char *)words;
    text += strspn(text, " ");
    int length = (int)strlen(text);
    while (length > 0 && text[length - 1] == ' ') length--;
    if (length > 0) snprintf(name, capacity, "%.*s", length, text);
    else snprintf(name, capacity, "x86-64 CPU");
}

#else

static void list_features(char *text, size_t capacity) {
    snprintf(text, capacity, "%s", tn_cpu_kernels_for(TN_ISA_NEON) ? "neon" : "");
}

static void name_processor(char *name, size_t capacity) {
    snprintf(name, capacity, "%s", tn_cpu_kernels_for(TN_ISA_NEON) ? "AArch64 CPU" : "CPU");
}

#endif

void tn_cpu_probe(tn_environment *environment) {
    tn_cpu_machine machine;
    const bool usable = tn_cpu_machine_detect(0, &machine) == TN_OK;
    environment->cpu_cores = tn_core_count();
    snprintf(environment->cpu_isa, sizeof environment->cpu_isa, "%s",
             usable ? tn_cpu_isa_name(machine.isa) : "none: see TENON_CPU_ISA");
    list_features(environment->cpu_features, sizeof environment->cpu_features);
}

tn_status tn_cpu_describe(tn_native_device *device, tn_device_properties *properties) {
    (void)device;
    properties->architecture = 0;
    properties->processors = tn_core_count();
    properties->total_memory = tn_total_memory();
    properties->free_memory = tn_unused_memory();
    name_processor(properties->name, sizeof properties->name);
    return TN_OK;
}
