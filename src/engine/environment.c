// The library's version, and what the machine offers it.
#include "base/sized.h"
#include "engine/bridged/bridge.h"

int32_t tn_version(void) {
    return TN_VERSION;
}

tn_status tn_check_version(int32_t version) {
    if (version / 10000 == TN_VERSION_MAJOR && version / 100 <= TN_VERSION / 100) return TN_OK;
    return tn_fail(TN_UNSUPPORTED,
                   "the program was built for Tenon %d.%d.%d, but the library is %d.%d.%d",
                   version / 10000, version / 100 % 100, version % 100, TN_VERSION_MAJOR,
                   TN_VERSION_MINOR, TN_VERSION_PATCH);
}

tn_status tn_environment_probe(tn_environment *environment) {
    tn_environment found = {.version = TN_VERSION};
    tn_cpu_backend.probe(&found);
    tn_cuda_backend.probe(&found);
    tn_cuda_backend.probe_compiler(&found);
    return TN_SIZED_WRITE(tn_environment, environment, &found);
}

tn_status tn_tensorrt_probe(int32_t *version) {
    TN_REQUIRE(version);
    *version = 0;
    TN_TRY(tn_bridge_load());
    *version = tn_tensorrt.library_version;
    return TN_OK;
}

tn_backend_kind tn_backend_choose(const tn_log *log) {
    tn_environment found = {0};
    tn_cuda_backend.probe(&found);
    if (found.cuda_device_count > 0) tn_cuda_backend.probe_compiler(&found);
    if (found.nvrtc_version > 0) {
        tn_logf(log, TN_SEVERITY_INFO, "using CUDA: found a GPU and NVRTC");
        return TN_BACKEND_CUDA;
    }
    tn_logf(log, TN_SEVERITY_INFO, "using the CPU: %s",
            found.cuda_device_count > 0 ? found.nvrtc_problem : found.cuda_problem);
    return TN_BACKEND_CPU;
}

tn_backend_kind tn_backend_resolve(tn_backend_kind backend) {
    return backend == TN_BACKEND_AUTO ? tn_backend_choose(NULL) : backend;
}

int32_t tn_device_count(tn_backend_kind backend) {
    backend = tn_backend_resolve(backend);
    if (backend == TN_BACKEND_CPU) return 1;
    if (backend == TN_BACKEND_TENSORRT && tn_bridge_load() == TN_OK) backend = TN_BACKEND_CUDA;
    tn_environment found = {0};
    if (backend == TN_BACKEND_CUDA) tn_cuda_backend.probe(&found);
    return found.cuda_device_count;
}
