#include "backend/cuda/nvrtc.h"

#include "backend/cuda/driver.h"
#include "base/folder.h"
#include "base/host.h"
#include "base/library.h"
#include "base/memory.h"
#include "base/nvidia.h"
#include "base/once.h"
#include "base/path.h"
#include "base/thread.h"

enum { OLDEST_MAJOR = 12, NEWEST_MAJOR = 13, MAX_ARCHITECTURES = 64, NVRTC_OUT_OF_MEMORY = 1 };

typedef struct program program;

// clang-format off
#define NVRTC_CALLS(X)                                                                             \
    X(nvrtcVersion, (int *, int *))                                                                \
    X(nvrtcGetNumSupportedArchs, (int *))                                                          \
    X(nvrtcGetSupportedArchs, (int *))                                                             \
    X(nvrtcCreateProgram,                                                                          \
      (program **, const char *, const char *, int, const char *const *, const char *const *))     \
    X(nvrtcDestroyProgram, (program **))                                                           \
    X(nvrtcCompileProgram, (program *, int, const char *const *))                                  \
    X(nvrtcGetProgramLogSize, (program *, size_t *))                                               \
    X(nvrtcGetProgramLog, (program *, char *))                                                     \
    X(nvrtcGetCUBINSize, (program *, size_t *))                                                    \
    X(nvrtcGetCUBIN, (program *, char *))                                                          \
    X(nvrtcGetPTXSize, (program *, size_t *))                                                      \
    X(nvrtcGetPTX, (program *, char *))
// clang-format on

typedef struct instance {
#define DECLARE_CALL(name, parameters) int(*name) parameters;
    NVRTC_CALLS(DECLARE_CALL)
#undef DECLARE_CALL
} instance;

static struct {
    tn_library *library;
    instance calls;
    int version;
    int architectures[MAX_ARCHITECTURES];
} nvrtc;

static bool find_calls(tn_library *library, instance *calls) {
    bool complete = true;
#define FIND_CALL(name, parameters) complete &= tn_library_find(library, #name, &calls->name);
    NVRTC_CALLS(FIND_CALL)
#undef FIND_CALL
    return complete;
}

// A driver runs the binaries of any compiler up to its own major version.
static int newest_usable_major(void) {
    return tn_cuda_driver_load() == TN_OK ? tn_cuda.version / 1000 : NEWEST_MAJOR;
}

// NVRTC opens its built-ins by name alone, so outside the loader's path they must be loaded first.
static void load_builtins(const char *beside, int major, int minor) {
    tn_arena arena = {0};
    const char *folder = beside ? tn_path_folder(&arena, beside) : NULL;
    const tn_nvidia_name name = tn_nvrtc_builtins_name(major, minor);
    const char *path = folder ? tn_arena_printf(&arena, "%s/%s", folder, name.text) : NULL;
    tn_library *library = NULL;
    if (path) (void)tn_library_open(path, &library);
    tn_arena_release(&arena);
}

static tn_status open_at(const char *path) {
    TN_TRY(tn_library_open(path, &nvrtc.library));
    const bool complete = find_calls(nvrtc.library, &nvrtc.calls);
    int major = 0, minor = 0, count = 0;
    if (!complete || nvrtc.calls.nvrtcVersion(&major, &minor) != 0 || major < OLDEST_MAJOR)
        return tn_fail(TN_UNAVAILABLE, "'%s' is not NVRTC 12.0 or later", path);
    if (tn_cuda_driver_load() == TN_OK && major > newest_usable_major())
        return tn_fail(TN_UNAVAILABLE, "'%s' is NVRTC %d, but the driver supports only CUDA %d",
                       path, major, newest_usable_major());
    if (nvrtc.calls.nvrtcGetNumSupportedArchs(&count) == 0 && count <= MAX_ARCHITECTURES)
        nvrtc.calls.nvrtcGetSupportedArchs(nvrtc.architectures);
    load_builtins(tn_library_path(nvrtc.library), major, minor);
    nvrtc.version = major * 1000 + minor * 10;
    return TN_OK;
}

static bool opens_in(const char *folder, void *name) {
    tn_buffer path = {0};
    tn_buffer_printf(&path, "%s/%s", folder, (const char *)name);
    const bool found = !path.failed && open_at(path.data) == TN_OK;
    tn_buffer_release(&path);
    return found;
}

// Looks beside Tenon, on the loader's path, in toolkits, and where pip puts it. It never looks
// under the working folder.
static bool opens_version(int major, const char *own_folder) {
    tn_nvidia_name name = tn_nvrtc_name(major);
    if ((*own_folder && opens_in(own_folder, name.text)) || open_at(name.text) == TN_OK)
        return true;
    for (const tn_nvidia_place *place = tn_nvrtc_places; place->pattern; place++) {
        const char *root = place->folder ? place->folder : own_folder;
        if (place->variable) root = tn_variable(place->variable);
        if (root && tn_path_is_absolute(root) &&
            tn_folder_search(root, place->pattern, opens_in, name.text))
            return true;
    }
    return false;
}

static tn_status search(void) {
    const char *chosen = tn_variable("TENON_NVRTC");
    if (chosen) return tn_annotate(open_at(chosen), "TENON_NVRTC does not name a usable NVRTC");
    tn_buffer own_folder = {0};
    tn_library_own_folder(&own_folder);
    const int newest = newest_usable_major();
    bool found = false;
    for (int major = newest; major >= OLDEST_MAJOR && !found; major--)
        found = opens_version(major, tn_buffer_text(&own_folder));
    tn_buffer_release(&own_folder);
    if (found) return TN_OK;
    return tn_fail(TN_UNAVAILABLE,
                   "NVRTC, which builds CUDA plans, was not found in a version up to %d; run 'pip "
                   "install nvidia-cuda-nvrtc-cu12', install the CUDA toolkit, or set TENON_NVRTC "
                   "to the path of %s",
                   newest, tn_nvrtc_name(OLDEST_MAJOR).text);
}

tn_status tn_nvrtc_load(int *version) {
    static tn_once once = {.lock = TN_MUTEX_INIT};
    const tn_status status = tn_load_once(&once, search);
    *version = nvrtc.version;
    return status;
}

bool tn_nvrtc_supports(int architecture) {
    for (int i = 0; i < MAX_ARCHITECTURES && nvrtc.architectures[i]; i++)
        if (nvrtc.architectures[i] == architecture) return true;
    return false;
}

// Loads it on first use. Where that fails, the first instance stands in.
static const instance *instance_at(int number) {
    static tn_mutex lock = TN_MUTEX_INIT;
    static instance others[TN_NVRTC_INSTANCES];
    if (number == 0) return &nvrtc.calls;
    instance *calls = &others[number];
    tn_library *copy = NULL;
    tn_mutex_lock(&lock);
    if (!calls->nvrtcVersion &&
        (tn_library_duplicate(nvrtc.library, &copy) != TN_OK || !find_calls(copy, calls)))
        *calls = nvrtc.calls;
    tn_mutex_unlock(&lock);
    return calls;
}

static tn_status fetch(program *compiled, int (*measure)(program *, size_t *),
                       int (*read)(program *, char *), tn_buffer *out) {
    size_t size = 0;
    if (measure(compiled, &size) != 0 || size == 0) return TN_OK;
    char *bytes = tn_buffer_extend(out, size);
    if (!bytes) return tn_buffer_status(out);
    return read(compiled, bytes) == 0 ? TN_OK : tn_fail(TN_INTERNAL_ERROR, "NVRTC gave no output");
}

static tn_status compile(const instance *calls, program *unit, const tn_nvrtc_job *job,
                         tn_buffer *binary, tn_buffer *ptx) {
    const int result = calls->nvrtcCompileProgram(unit, (int)job->option_count, job->options);
    if (result == NVRTC_OUT_OF_MEMORY) return tn_out_of_memory("NVRTC");
    if (result == 0) {
        TN_TRY(fetch(unit, calls->nvrtcGetCUBINSize, calls->nvrtcGetCUBIN, binary));
        return fetch(unit, calls->nvrtcGetPTXSize, calls->nvrtcGetPTX, ptx);
    }
    tn_buffer log = {0};
    (void)fetch(unit, calls->nvrtcGetProgramLogSize, calls->nvrtcGetProgramLog, &log);
    tn_set_message("NVRTC cannot compile %s: %s", job->source.name, tn_buffer_text(&log));
    tn_buffer_release(&log);
    return TN_INVALID_ARGUMENT;
}

tn_status tn_nvrtc_compile(const tn_nvrtc_job *job, tn_buffer *binary, tn_buffer *ptx) {
    const char **names = tn_zalloc_array(2 * job->header_count, sizeof *names);
    if (!names) return tn_out_of_memory("a kernel's headers");
    const char **texts = names + job->header_count;
    for (size_t i = 0; i < job->header_count; i++) {
        names[i] = job->headers[i].name;
        texts[i] = job->headers[i].text;
    }
    const instance *calls = instance_at(job->instance);
    program *unit = NULL;
    const int result = calls->nvrtcCreateProgram(&unit, job->source.text, job->source.name,
                                                 (int)job->header_count, texts, names);
    tn_free(names);
    if (result != 0) return tn_out_of_memory("NVRTC");
    const tn_status status = compile(calls, unit, job, binary, ptx);
    calls->nvrtcDestroyProgram(&unit);
    return status;
}
