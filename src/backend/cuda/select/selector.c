// What a selection builds for, and the candidates that suit it.
#include <stdlib.h>

#include "backend/cuda/device.h"
#include "backend/cuda/nvrtc.h"
#include "backend/cuda/select/choice.h"
#include "backend/cuda/select/families.h"
#include "base/checked.h"

enum {
    USUAL_PROCESSORS = 64,
    FIRST_WITH_ASYNC_STORES = 12010, // of NVRTC; kernels in clusters use st.async
};

// The most that one block may ask for, from the CUDA programming guide.
static size_t shared_limit_of(int architecture) {
    const size_t kibibytes = architecture < 80                           ? 64
                             : architecture == 80 || architecture == 87  ? 163
                             : architecture >= 90 && architecture <= 110 ? 227
                                                                         : 99;
    return kibibytes << 10;
}

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static tn_status add_architecture(tn_cuda_compiler *compiler, int architecture) {
    if (architecture < TN_CUDA_OLDEST_ARCHITECTURE)
        return tn_fail(TN_INVALID_ARGUMENT,
                       "cannot build for the architecture %d: the oldest is 75 (compute capability "
                       "7.5)",
                       architecture);
    for (int i = 0; i < compiler->architecture_count; i++)
        if (compiler->architectures[i] == architecture) return TN_OK;
    if (compiler->architecture_count == TN_CUDA_MAX_ARCHITECTURES)
        return tn_fail(TN_LIMIT_EXCEEDED, "a plan holds code for at most %d architectures",
                       TN_CUDA_MAX_ARCHITECTURES);
    compiler->architectures[compiler->architecture_count++] = architecture;
    return TN_OK;
}

tn_status tn_cuda_selector_init(tn_cuda_selector *selector, tn_selection *selection) {
    const tn_select_options *options = &selection->options;
    const tn_cuda_device *device = tn_cuda_device_of(selection->device);
    *selector = (tn_cuda_selector){.selection = selection,
                                   .compiler = {.cache_folder = options->cache_folder,
                                                .thread_count = options->thread_count,
                                                .log = selection->log,
                                                .progress = selection->progress}};
    tn_cuda_compiler *compiler = &selector->compiler;
    for (size_t i = 0; i < options->architecture_count; i++)
        TN_TRY(add_architecture(compiler, options->architectures[i]));
    if (options->architecture_count == 0) TN_TRY(add_architecture(compiler, device->architecture));
    qsort(compiler->architectures, (size_t)compiler->architecture_count, sizeof(int), ascending);

    size_t shared_limit = options->architecture_count ? SIZE_MAX : (size_t)device->shared_limit;
    for (size_t i = 0; i < options->architecture_count; i++)
        shared_limit = TN_MIN(shared_limit, shared_limit_of(options->architectures[i]));
    int nvrtc_version = 0;
    TN_TRY(tn_nvrtc_load(&nvrtc_version));
    selector->target = (tn_cuda_target){
        .oldest = compiler->architectures[0],
        .newest = compiler->architectures[compiler->architecture_count - 1],
        .processors = device ? device->processors : USUAL_PROCESSORS,
        .shared_limit = shared_limit,
        .workspace_limit = options->workspace_limit,
        .allow_tf32 = options->allow_tf32,
        .has_clusters =
            compiler->architectures[0] >= 90 && nvrtc_version >= FIRST_WITH_ASYNC_STORES,
        .is_timed = device && options->level > 0 && compiler->architecture_count == 1 &&
                    compiler->architectures[0] == device->architecture,
        .level = options->level};
    return TN_OK;
}

void tn_cuda_selector_release(tn_cuda_selector *selector) {
    tn_cuda_compiler_release(&selector->compiler);
    tn_arena_release(&selector->arena);
    tn_free(selector->choices.items);
    tn_free(selector->solved.items);
}

static bool fits(const tn_cuda_candidate *candidate, const tn_cuda_target *target) {
    size_t scratch = 0;
    TN_EACH_LINKED (operand, candidate->operands)
        if (operand->role == TN_SCRATCH) scratch += tn_cuda_operand_size(operand);
    TN_EACH_LINKED (kernel, candidate->kernels)
        if (kernel->geometry.shared_bytes > target->shared_limit) return false;
    return target->workspace_limit == 0 || scratch <= target->workspace_limit;
}

tn_status tn_cuda_candidates_for(tn_cuda_selector *selector, tn_node *node,
                                 tn_cuda_candidate **first) {
    tn_cuda_offers offers = {.graph = selector->selection->graph,
                             .node = node,
                             .target = &selector->target,
                             .arena = &selector->arena};
    tn_cuda_collect_offers(&offers);
    TN_TRY(tn_cuda_seal(&offers, &selector->compiler));
    for (tn_cuda_candidate **link = &offers.first; *link;) {
        if (fits(*link, &selector->target)) link = &(*link)->next;
        else *link = (*link)->next;
    }
    *first = offers.first;
    return TN_OK;
}
