#include "backend/cuda/compiler.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "backend/cuda/cache.h"
#include "backend/cuda/nvrtc.h"
#include "base/checked.h"
#include "base/hash.h"
#include "base/thread.h"

enum {
    MAX_THREADS = TN_NVRTC_THREADS * TN_NVRTC_INSTANCES,
    WORTH_AN_INSTANCE = 24, // kernels
    FIRST_WITH_MINIMAL = 12040,
};

typedef struct tn_cuda_request {
    tn_cuda_unit *unit;
    int architecture;
} request;

void tn_cuda_compiler_release(tn_cuda_compiler *compiler) {
    for (size_t i = 0; i < compiler->units.count; i++) {
        for (int a = 0; a < compiler->architecture_count; a++) {
            tn_cuda_code *code = &compiler->units.items[i]->codes[a];
            tn_buffer_release(&code->binary);
            tn_buffer_release(&code->ptx);
            tn_free(code->failure);
        }
    }
    tn_free(compiler->units.items);
    tn_free(compiler->requests.items);
    tn_table_release(&compiler->known);
    tn_arena_release(&compiler->arena);
}

static const tn_cuda_source *find_source(const char *name, size_t length) {
    for (size_t i = 0; i < tn_cuda_source_count; i++)
        if (strncmp(tn_cuda_sources[i].name, name, length) == 0 && !tn_cuda_sources[i].name[length])
            return &tn_cuda_sources[i];
    return NULL;
}

// Hashes `text` and the embedded files that it includes, directly or not.
static uint64_t hash_with_includes(uint64_t hash, const char *text) {
    static const char directive[] = "#include \"";
    hash = tn_hash_text(hash, text);
    for (const char *at = strstr(text, directive); at; at = strstr(at, directive)) {
        at += strlen(directive);
        const tn_cuda_source *included = find_source(at, strcspn(at, "\""));
        if (included) hash = hash_with_includes(hash, included->text);
    }
    return hash;
}

tn_status tn_cuda_intern_unit(tn_cuda_compiler *compiler, const char *name, const char *header,
                              bool needs_sm_90a, tn_cuda_unit **out) {
    *out = tn_table_find_text(&compiler->known, header); // a header names its kernel
    if (*out) return TN_OK;
    const size_t codes = (size_t)compiler->architecture_count * sizeof(tn_cuda_code);
    tn_cuda_unit *unit = tn_arena_array(&compiler->arena, 1, sizeof *unit + codes);
    if (!unit) return tn_out_of_memory("a kernel");
    unit->file = tn_arena_printf(&compiler->arena, "%s.cu", name);
    unit->header = tn_arena_strdup(&compiler->arena, header);
    if (!unit->file || !unit->header) return tn_out_of_memory("a kernel");
    const tn_cuda_source *source = find_source(unit->file, strlen(unit->file));
    if (!source) return tn_fail(TN_INTERNAL_ERROR, "there is no kernel %s", unit->file);
    unit->needs_sm_90a = needs_sm_90a;
    unit->hash = hash_with_includes(hash_with_includes(0, header), source->text);
    TN_TRY(TN_LIST_PUSH(&compiler->units, unit));
    *out = unit;
    return tn_table_put_text(&compiler->known, unit->header, unit);
}

tn_status tn_cuda_request(tn_cuda_compiler *compiler, tn_cuda_unit *unit, int architecture) {
    for (int a = 0; a < compiler->architecture_count; a++) {
        if (unit->codes[a].requested) continue;
        if (architecture != a && architecture != TN_CUDA_EVERY_ARCHITECTURE) continue;
        TN_TRY(TN_LIST_PUSH(&compiler->requests, (request){unit, a}));
        unit->codes[a].requested = true;
    }
    return TN_OK;
}

// What the threads of one tn_cuda_compile share.
typedef struct batch {
    const tn_cuda_compiler *compiler;
    int nvrtc_version;
    atomic_size_t next, compiled;
    atomic_int workers;
    atomic_int status;
    char message[TN_MESSAGE_CAPACITY]; // of the first failure
} batch;

static tn_status run_nvrtc(const tn_cuda_unit *unit, tn_nvrtc_job job, tn_cuda_code *code) {
    tn_cuda_source *headers = tn_zalloc_array(tn_cuda_source_count + 1, sizeof *headers);
    if (!headers) return tn_out_of_memory("a kernel's headers");
    memcpy(headers, tn_cuda_sources, tn_cuda_source_count * sizeof *headers);
    headers[tn_cuda_source_count] = (tn_cuda_source){"layer.cuh", unit->header};
    job.source = *find_source(unit->file, strlen(unit->file));
    job.headers = headers;
    job.header_count = tn_cuda_source_count + 1;
    const tn_status status = tn_nvrtc_compile(&job, &code->binary, &code->ptx);
    tn_free(headers);
    if (status != TN_INVALID_ARGUMENT) return status;
    code->failure = tn_strdup(tn_last_error());
    return code->failure ? TN_OK : tn_out_of_memory("a message");
}

static void trace_lines(const tn_log *log, const char *text) {
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        tn_logf(log, TN_TRACE, "%.*s", (int)length, text);
    }
}

static tn_status fulfil(batch *shared, request wanted, int instance) {
    const tn_cuda_compiler *compiler = shared->compiler;
    const tn_cuda_unit *unit = wanted.unit;
    tn_cuda_code *code = &wanted.unit->codes[wanted.architecture];
    char target[32];
    (void)snprintf(target, sizeof target, "-arch=sm_%d%s",
                   compiler->architectures[wanted.architecture], unit->needs_sm_90a ? "a" : "");
    const char *const options[] = {target, "-std=c++17", "--device-int128", "-default-device",
                                   "-minimal"};
    const tn_nvrtc_job job = {.options = options,
                              .option_count = TN_COUNT_OF(options) -
                                              (shared->nvrtc_version < FIRST_WITH_MINIMAL),
                              .instance = instance};

    uint64_t key = tn_hash(unit->hash, &shared->nvrtc_version, sizeof shared->nvrtc_version);
    for (size_t i = 0; i < job.option_count; i++) key = tn_hash_text(key, options[i]);
    if (tn_cuda_cache_find(compiler->cache_folder, key, &code->binary, &code->ptx)) return TN_OK;

    if (tn_tracing("jit")) trace_lines(compiler->log, unit->header);
    TN_TRY(run_nvrtc(unit, job, code));
    atomic_fetch_add(&shared->compiled, 1);
    if (!code->failure) tn_cuda_cache_add(compiler->cache_folder, key, &code->binary, &code->ptx);
    return TN_OK;
}

static void work(void *argument) {
    batch *shared = argument;
    const tn_cuda_compiler *compiler = shared->compiler;
    const size_t worker = (size_t)atomic_fetch_add(&shared->workers, 1);
    const int instance =
        (int)(worker / TN_NVRTC_THREADS % (compiler->requests.count / WORTH_AN_INSTANCE + 1));
    while (atomic_load(&shared->status) == TN_OK) {
        const size_t i = atomic_fetch_add(&shared->next, 1);
        if (i >= compiler->requests.count) return;
        tn_status status = fulfil(shared, compiler->requests.items[i], instance);
        if (status == TN_OK) status = tn_progress_step(compiler->progress);
        if (status != TN_OK && atomic_compare_exchange_strong(&shared->status, &(int){0}, status))
            (void)snprintf(shared->message, sizeof shared->message, "%s", tn_last_error());
    }
}

static tn_status work_in_parallel(batch *shared) {
    const tn_cuda_compiler *compiler = shared->compiler;
    const int wanted = compiler->thread_count > 0 ? compiler->thread_count : tn_core_count();
    const size_t count = TN_MIN((size_t)TN_MIN(wanted, MAX_THREADS), compiler->requests.count);
    tn_thread helpers[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < count && tn_thread_start(&helpers[started], work, shared) == TN_OK)
        started++;
    work(shared);
    for (size_t i = 0; i < started; i++) tn_thread_join(&helpers[i]);
    const tn_status status = atomic_load(&shared->status);
    return status == TN_OK ? TN_OK : tn_fail(status, "%s", shared->message);
}

tn_status tn_cuda_compile(tn_cuda_compiler *compiler, const char *phase) {
    const size_t count = compiler->requests.count;
    if (count == 0) return TN_OK;
    batch shared = {.compiler = compiler};
    TN_TRY(tn_nvrtc_load(&shared.nvrtc_version));
    for (int a = 0; a < compiler->architecture_count; a++)
        if (!tn_nvrtc_supports(compiler->architectures[a]))
            return tn_fail(TN_UNAVAILABLE, "NVRTC %d.%d does not know the architecture %d",
                           shared.nvrtc_version / 1000, shared.nvrtc_version % 1000 / 10,
                           compiler->architectures[a]);

    const double began = tn_seconds();
    TN_TRY(tn_progress_begin(compiler->progress, phase, count));
    const tn_status status = work_in_parallel(&shared);
    tn_progress_end(compiler->progress);
    compiler->requests.count = 0;
    const size_t compiled = atomic_load(&shared.compiled);
    if (compiled) tn_cuda_cache_trim(compiler->cache_folder);
    if (status == TN_OK)
        tn_logf(compiler->log, TN_SEVERITY_VERBOSE,
                "compiled %zu kernels in %.1f s; %zu were cached", compiled, tn_seconds() - began,
                count - compiled);
    return status;
}
