#include "backend/cuda/executable.h"
#include "base/host.h"

#include <stdlib.h>
#include <string.h>

enum {
    WORDS_IN_A_PAGE = 1024,
    PORTABLE_CLUSTER_BLOCKS = 8,
    FIRST_WITH_DEPENDENT_LAUNCH = 90,
};

static bool is_disabled(const char *feature) {
    const char *features = tn_variable("TENON_CUDA_DISABLE");
    return features && strstr(features, feature);
}

// How well an image suits an architecture; 0 if it cannot run there.
static uint32_t merit(const tn_recipe_image *image, uint32_t architecture) {
    enum { ANY_BINARY = 10000 }; // beats any PTX
    if (image->architecture > architecture) return 0;
    switch (image->kind) {
    case TN_IMAGE_BINARY:
        return image->architecture / 10 == architecture / 10 ? ANY_BINARY + image->architecture : 0;
    case TN_IMAGE_EXACT_BINARY:
        return image->architecture == architecture ? ANY_BINARY + image->architecture : 0;
    case TN_IMAGE_PTX: return image->architecture;
    default: return 0;
    }
}

static tn_status choose_image(const tn_cuda_device *device, const tn_recipe_entry *entry,
                              const tn_recipe_image **out) {
    uint32_t best = 0;
    for (uint32_t i = 0; i < entry->kernel->image_count; i++) {
        const uint32_t score = merit(&entry->images[i], (uint32_t)device->architecture);
        if (score <= best) continue;
        best = score;
        *out = &entry->images[i];
    }
    if (best == 0)
        return tn_fail(TN_UNAVAILABLE, "the plan has no code for %s (compute capability %d.%d)",
                       device->name, device->architecture / 10, device->architecture % 10);
    if (entry->kernel->shared_bytes > (uint32_t)device->shared_limit)
        return tn_fail(TN_UNAVAILABLE, "the plan needs %u bytes of shared memory, and %s has %d",
                       entry->kernel->shared_bytes, device->name, device->shared_limit);
    return TN_OK;
}

static tn_status load_module(const tn_recipe_image *image, tn_blob code, cu_module **out) {
    if (code.size == 0 || (image->kind == TN_IMAGE_PTX && ((const char *)code.data)[code.size - 1]))
        return tn_fail(TN_INVALID_MODEL, "the code of a kernel in the plan is damaged");
    const int result = tn_cuda.cuModuleLoadData(out, code.data);
    const tn_status status = tn_cuda_check(result, "cuModuleLoadData");
    if (status == TN_OK) return TN_OK;
    *out = NULL;
    if (status == TN_OUT_OF_MEMORY || tn_cuda.lost) return status; // a rebuild would not help
    return tn_annotate(TN_UNAVAILABLE, "this driver, for CUDA %d.%d, cannot load the plan's code",
                       tn_cuda.version / 1000, tn_cuda.version % 1000 / 10);
}

static tn_status load_routine(tn_cuda_executable *executable, const tn_program_parts *parts,
                              tn_cuda_routine *routine) {
    const tn_recipe_kernel *kernel = routine->entry.kernel;
    const tn_recipe_image *image = NULL;
    TN_TRY(choose_image(executable->device, &routine->entry, &image));
    cu_module **module = &executable->modules[image->blob];
    if (!*module) TN_TRY(load_module(image, parts->blobs[image->blob], module));
    TN_TRY(TN_CUDA(cuModuleGetFunction, &routine->function, *module, kernel->function));
    if (kernel->shared_bytes)
        TN_TRY(TN_CUDA(cuFuncSetAttribute, routine->function, CU_FUNCTION_DYNAMIC_SHARED_LIMIT,
                       (int)kernel->shared_bytes));
    if (kernel->cluster_blocks > PORTABLE_CLUSTER_BLOCKS)
        TN_TRY(TN_CUDA(cuFuncSetAttribute, routine->function, CU_FUNCTION_LARGE_CLUSTERS, 1));
    if (image->architecture < FIRST_WITH_DEPENDENT_LAUNCH || is_disabled("overlap"))
        routine->starts_early = false;
    return TN_OK;
}

static tn_status load_layer(tn_cuda_executable *executable, const tn_program_parts *parts,
                            const tn_kernel_layer *stored, tn_cuda_layer *layer) {
    tn_blob rest = stored->config;
    const tn_recipe_header *header = NULL;
    TN_TRY(tn_recipe_read_header(&rest, &header));
    layer->name = stored->name;
    layer->routine_count = header->kernel_count;
    layer->routines = TN_ARENA_ARRAY(&executable->arena, tn_cuda_routine, layer->routine_count);
    if (!layer->routines) return tn_out_of_memory("a layer's kernels");
    for (size_t i = 0; i < layer->routine_count; i++) {
        tn_cuda_routine *routine = &layer->routines[i];
        routine->starts_early = header->starts_early != 0;
        TN_TRY(tn_recipe_read_entry(&rest, stored, parts->blob_count, &routine->entry));
        TN_TRY(load_routine(executable, parts, routine));
        for (uint32_t a = 0; a < routine->entry.kernel->argument_count; a++)
            layer->may_fault |= routine->entry.arguments[a].kind == TN_ARGUMENT_FAULT;
    }
    return TN_OK;
}

static tn_status load_layers(tn_cuda_executable *executable, const tn_program_parts *parts) {
    executable->layers = TN_ARENA_ARRAY(&executable->arena, tn_cuda_layer, parts->layer_count);
    executable->modules = TN_ARENA_ARRAY(&executable->arena, cu_module *, parts->blob_count);
    if (!executable->layers || !executable->modules) return tn_out_of_memory("CUDA kernels");
    executable->layer_count = parts->layer_count;
    executable->module_count = parts->blob_count;
    for (size_t i = 0; i < parts->layer_count; i++)
        TN_TRY(load_layer(executable, parts, &parts->layers[i], &executable->layers[i]));
    return TN_OK;
}

tn_status tn_cuda_load(tn_native_device *device, const tn_program_parts *parts, const tn_log *log,
                       tn_executable **out) {
    (void)log;
    tn_cuda_executable *executable = tn_alloc(sizeof *executable);
    if (!executable) return tn_out_of_memory("CUDA kernels");
    *executable = (tn_cuda_executable){.device = tn_cuda_device_of(device),
                                       .uses_graphs = !is_disabled("graphs"),
                                       .uses_branches = !is_disabled("branches"),
                                       .lock = TN_MUTEX_INIT};
    const tn_cuda_scope scope = tn_cuda_enter(executable->device);
    const tn_status status = tn_cuda_leave(scope, load_layers(executable, parts));
    if (status == TN_OK) *out = (tn_executable *)executable;
    else tn_cuda_unload((tn_executable *)executable);
    return status;
}

void tn_cuda_unload(tn_executable *handle) {
    tn_cuda_executable *executable = (tn_cuda_executable *)handle;
    if (!executable) return;
    const tn_cuda_scope scope = tn_cuda_enter(executable->device);
    for (size_t i = 0; i < executable->module_count; i++)
        if (executable->modules[i]) tn_cuda.cuModuleUnload(executable->modules[i]);
    for (size_t i = 0; i < executable->word_pages.count; i++)
        tn_cuda.cuMemFreeHost(executable->word_pages.items[i]);
    tn_cuda_leave(scope, TN_OK);
    tn_free(executable->word_pages.items);
    tn_free((void *)executable->free_words.items);
    tn_arena_release(&executable->arena);
    tn_free(executable);
}

// Leaves room in the free list for every word, so that returning one cannot fail.
static tn_status add_page(tn_cuda_executable *executable) {
    const size_t pages = executable->word_pages.count + 1;
    TN_TRY(TN_LIST_RESERVE(&executable->word_pages, pages));
    TN_TRY(TN_LIST_RESERVE(&executable->free_words, pages * WORDS_IN_A_PAGE));
    void *page = NULL;
    const tn_cuda_scope scope = tn_cuda_enter(executable->device);
    TN_TRY(tn_cuda_leave(scope, TN_CUDA(cuMemHostAlloc, &page, WORDS_IN_A_PAGE * sizeof(uint32_t),
                                        CU_HOST_PORTABLE_AND_MAPPED)));
    executable->word_pages.items[executable->word_pages.count++] = page;
    for (size_t i = 0; i < WORDS_IN_A_PAGE; i++)
        executable->free_words.items[executable->free_words.count++] = (uint32_t *)page + i;
    return TN_OK;
}

tn_status tn_cuda_borrow_word(tn_cuda_executable *executable, volatile uint32_t **out) {
    tn_mutex_lock(&executable->lock);
    const tn_status status = executable->free_words.count ? TN_OK : add_page(executable);
    if (status == TN_OK) {
        *out = executable->free_words.items[--executable->free_words.count];
        **out = 0;
    }
    tn_mutex_unlock(&executable->lock);
    return status;
}

void tn_cuda_return_word(tn_cuda_executable *executable, volatile uint32_t *word) {
    tn_mutex_lock(&executable->lock);
    executable->free_words.items[executable->free_words.count++] = word;
    tn_mutex_unlock(&executable->lock);
}
