#include "run/gpu.h"

#include <stdatomic.h>
#include <string.h>

extern const char tnv_kernel_source[]; // from embed.cmake

// It names how the kernels are called, and not their code, so that a later release can still use
// those that a plan holds. A kernel with other arguments needs a new name.
static const char kernel_key[] = "tenon.vision-kernels.1";

enum { THREADS = 256 };

tn_status tn_vision_get_kernels(const char **key, const char **ptx) {
    static _Atomic(char *) compiled; // once for the process
    if (!key || !ptx) return tnv_null_argument();
    if (!compiled) {
        char *fresh = NULL, *none = NULL;
        TNV_TRY(tn_kernel_compile(tnv_kernel_source, &fresh));
        if (!atomic_compare_exchange_strong(&compiled, &none, fresh)) tn_string_free(fresh);
    }
    *key = kernel_key;
    *ptx = compiled;
    return TN_OK;
}

static tn_status load_from(tnv_gpu *gpu, tn_device *device, const tnv_recipe *recipe,
                           const char *ptx) {
    if (!gpu->resize) TNV_TRY(tn_kernel_load(device, ptx, "tnv_resize_kernel", &gpu->resize));
    if (recipe->info.task == TN_VISION_CLASSIFY) return TN_OK;
    const char *name = tnv_has_boxes(recipe) ? "tnv_filter_kernel" : "tnv_argmax_kernel";
    return tn_kernel_load(device, ptx, name, &gpu->reduce);
}

static tn_status load_kernels(tnv_gpu *gpu, const tnv_session *session, const tn_plan *plan,
                              const tnv_recipe *recipe) {
    if (session->is_host) return tnv_fail(TN_INVALID_ARGUMENT, "the model runs on the CPU");
    const char *key = kernel_key, *ptx = tn_plan_find_metadata(plan, key);
    if (ptx && load_from(gpu, session->device, recipe, ptx) == TN_OK) return TN_OK;
    TNV_TRY(tn_vision_get_kernels(&key, &ptx));
    return load_from(gpu, session->device, recipe, ptx);
}

// The most bytes that one image reduces to.
static size_t reduced_size(const tnv_recipe *recipe) {
    if (tnv_has_boxes(recipe))
        return (size_t)recipe->filter.row_count * (size_t)tnv_candidate_size(&recipe->filter);
    return (size_t)recipe->map.width * (size_t)recipe->map.height * sizeof(int32_t);
}

tn_status tnv_gpu_open(tnv_gpu *gpu, const tnv_session *session, const tn_plan *plan,
                       tnv_recipe *recipe) {
    const int32_t wish = recipe->options.uses_gpu;
    if (wish == TNV_NO) return TN_OK;
    const tn_status status = load_kernels(gpu, session, plan, recipe);
    if (status != TN_OK)
        return wish == TNV_YES ? tnv_fail(status, "--gpu-processing: %s", tn_last_error()) : TN_OK;

    const size_t batch = (size_t)recipe->info.batch_size;
    gpu->host_counts.kind = TN_MEMORY_PINNED;
    TNV_TRY(tnv_buffer_reserve(session, &gpu->values, sizeof recipe->values));
    TNV_TRY(tnv_buffer_reserve(session, &gpu->reduced, batch * reduced_size(recipe)));
    TNV_TRY(tnv_buffer_reserve(session, &gpu->counts, batch * sizeof(int32_t)));
    TNV_TRY(tnv_buffer_reserve(session, &gpu->host_counts, batch * sizeof(int32_t)));
    TNV_TRY(tnv_session_copy(session, gpu->values.data, recipe->values, sizeof recipe->values));
    recipe->info.processes_on_device = true;
    return tnv_session_wait(session);
}

void tnv_gpu_release(tnv_gpu *gpu, const tnv_session *session) {
    tn_kernel_destroy(gpu->resize);
    tn_kernel_destroy(gpu->reduce);
    tnv_buffer_release(session, &gpu->values);
    tnv_buffer_release(session, &gpu->reduced);
    tnv_buffer_release(session, &gpu->counts);
    tnv_buffer_release(session, &gpu->host_counts);
}

static tn_status launch(const tn_kernel *kernel, const tnv_session *session, int32_t items,
                        size_t images, void **arguments) {
    const tn_launch_shape shape = {
        .struct_size = sizeof shape,
        .grid = {((uint32_t)items + THREADS - 1) / THREADS, (uint32_t)images},
        .block = {THREADS}};
    return tn_kernel_launch(kernel, &shape, arguments, session->stream);
}

tn_status tnv_gpu_resize(const tnv_gpu *gpu, const tnv_session *session, tnv_resize resize) {
    resize.target.values = gpu->values.data;
    return launch(gpu->resize, session, resize.target.width * resize.target.height, 1,
                  (void *[]){&resize});
}

static tn_status filter_rows(const tnv_gpu *gpu, tnv_session *session, const tnv_recipe *recipe,
                             size_t count) {
    tnv_filter filter = tnv_bind_filter(recipe, session->on_device);
    void *candidates = gpu->reduced.data, *counts = gpu->counts.data;
    const size_t size = count * sizeof(int32_t);
    int32_t *found = memset(gpu->host_counts.data, 0, size);
    TNV_TRY(tnv_session_copy(session, counts, found, size));
    TNV_TRY(launch(gpu->reduce, session, filter.row_count, count,
                   (void *[]){&filter, (void *)&candidates, (void *)&counts}));
    TNV_TRY(tnv_session_copy(session, found, counts, size));
    TNV_TRY(tnv_session_wait(session));
    for (size_t i = 0; i < count; i++)
        if (found[i] > 0 && recipe->info.task == TN_VISION_SEGMENT)
            return tnv_session_fetch(session, (size_t)recipe->map.view.output);
    return TN_OK;
}

tn_status tnv_gpu_reduce(const tnv_gpu *gpu, tnv_session *session, const tnv_recipe *recipe,
                         size_t count) {
    if (tnv_has_boxes(recipe)) return filter_rows(gpu, session, recipe, count);
    if (recipe->info.task == TN_VISION_CLASSIFY)
        return tnv_session_fetch(session, (size_t)recipe->map.view.output);
    tnv_map map = tnv_bind_map(recipe, session->on_device);
    void *cells = gpu->reduced.data;
    return launch(gpu->reduce, session, map.width * map.height, count,
                  (void *[]){&map, (void *)&cells});
}

tn_status tnv_gpu_collect(const tnv_gpu *gpu, const tnv_session *session, tnv_decoder *decoder,
                          int32_t image) {
    const tnv_recipe *recipe = decoder->recipe;
    const size_t size = reduced_size(recipe);
    const char *reduced = (const char *)gpu->reduced.data + (size_t)image * size;
    if (tnv_has_boxes(recipe)) {
        const size_t count = (size_t)((const int32_t *)gpu->host_counts.data)[image];
        TNV_TRY(TNV_RESERVE(&decoder->candidates, size));
        decoder->candidates.count = count;
        TNV_TRY(tnv_session_copy(session, decoder->candidates.items, reduced,
                                 count * (size_t)tnv_candidate_size(&recipe->filter)));
    } else if (recipe->info.task == TN_VISION_SEMANTIC) {
        TNV_TRY(TNV_RESERVE(&decoder->cells, size / sizeof(int32_t)));
        TNV_TRY(tnv_session_copy(session, decoder->cells.items, reduced, size));
    }
    return tnv_session_wait(session);
}
