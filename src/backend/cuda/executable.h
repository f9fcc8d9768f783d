// A program's kernels, loaded onto one GPU. This needs the driver alone.
#ifndef TN_CUDA_EXECUTABLE_H
#define TN_CUDA_EXECUTABLE_H

#include "backend/cuda/device.h"
#include "backend/cuda/recipe.h"
#include "base/arena.h"
#include "base/memory.h"
#include "base/thread.h"

typedef struct tn_cuda_routine {
    tn_recipe_entry entry;
    cu_function *function;
    bool starts_early; // it should, and its image holds the instruction that waits
} tn_cuda_routine;

typedef struct tn_cuda_layer {
    const char *name;
    tn_cuda_routine *routines;
    size_t routine_count;
    bool may_fault;
} tn_cuda_layer;

// The back end's tn_executable.
typedef struct tn_cuda_executable {
    tn_cuda_device *device;
    tn_arena arena;
    tn_cuda_layer *layers;
    size_t layer_count;
    cu_module **modules; // one for each blob; null for those not in use
    size_t module_count;
    bool uses_graphs, uses_branches;

    tn_mutex lock; // guards the error words
    TN_LIST(void *) word_pages;
    TN_LIST(volatile uint32_t *) free_words;
} tn_cuda_executable;

tn_status tn_cuda_load(tn_native_device *device, const tn_program_parts *parts, const tn_log *log,
                       tn_executable **out);
void tn_cuda_unload(tn_executable *executable);

// Lends a zeroed word that kernels can write and the host can read with no copy. Thread-safe.
tn_status tn_cuda_borrow_word(tn_cuda_executable *executable, volatile uint32_t **out);
void tn_cuda_return_word(tn_cuda_executable *executable, volatile uint32_t *word);

#endif
