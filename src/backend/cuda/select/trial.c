#include "backend/cuda/select/trial.h"

#include <math.h>

#include "backend/cuda/executable.h"
#include "backend/cuda/list.h"
#include "base/checked.h"

enum { MAX_ROUNDS = 8 };

struct tn_cuda_trial {
    tn_native_device *device;
    tn_arena arena;
    TN_LIST(tn_blob) blobs;
    bool lost_a_blob;
    tn_program_parts parts;
    tn_launch *launches; // one for each entrant
    tn_executable *executable;
    tn_native_stream *stream;
    tn_native_event *marks[MAX_ROUNDS + 1];
};

size_t tn_cuda_operand_size(const tn_cuda_operand *operand) {
    const tn_value *value = operand->value;
    if (!value) return (size_t)TN_MAX(operand->size->typical, 0);
    const size_t size = tn_dtype_size(value->type.dtype);
    if (!value->constant) return size * (size_t)TN_MAX(value->place.storage->count->typical, 0);
    const tn_tensor stored = tn_tensor_compact(value->constant);
    return size * (size_t)tn_tensor_count(&stored);
}

tn_status tn_cuda_allocate_noise(tn_native_device *device, size_t size, void **out) {
    enum { PATTERN_BYTES = 1 << 20 };
    const tn_device_calls *calls = device->calls;
    TN_TRY(calls->allocate(device, TN_SPACE_DEVICE, size, out));
    uint16_t *pattern = tn_alloc(PATTERN_BYTES);
    if (!pattern) return tn_out_of_memory("tuning");
    uint32_t state = 1;
    for (size_t i = 0; i < PATTERN_BYTES / sizeof *pattern; i++) {
        state = state * 1664525 + 1013904223;
        pattern[i] = (uint16_t)((state >> 16 & 0x87ff) | 0x2800);
    }
    char *memory = *out;
    tn_status status = calls->copy(device, memory, pattern, TN_MIN(size, PATTERN_BYTES), NULL);
    for (size_t done = PATTERN_BYTES; done < size && status == TN_OK; done *= 2)
        status = calls->copy(device, memory + done, memory, TN_MIN(done, size - done), NULL);
    if (status == TN_OK) status = calls->stream_finish(device, NULL);
    tn_free(pattern);
    return status;
}

static size_t keep_blob(void *context, const void *bytes, size_t size) {
    tn_cuda_trial *trial = context;
    for (size_t i = 0; i < trial->blobs.count; i++)
        if (trial->blobs.items[i].data == bytes) return i;
    trial->lost_a_blob |= TN_LIST_PUSH(&trial->blobs, (tn_blob){bytes, size}) != TN_OK;
    return trial->blobs.count - 1;
}

static tn_status describe_layer(tn_cuda_trial *trial, const tn_cuda_compiler *compiler,
                                tn_cuda_entrant entrant, tn_kernel_layer *layer) {
    const tn_cuda_candidate *candidate = entrant.candidate;
    tn_buffer recipe = {0};
    const tn_status status = tn_cuda_write_recipe(compiler, candidate, entrant.starts_early,
                                                  (tn_cuda_blob_store){keep_blob, trial}, &recipe);
    *layer = (tn_kernel_layer){
        .name = candidate->name,
        .config = {tn_arena_copy(&trial->arena, tn_buffer_text(&recipe), recipe.size), recipe.size},
        .operand_count = candidate->operand_count,
        .param_count = candidate->param_count};
    tn_buffer_release(&recipe);
    TN_TRY(status);
    return layer->config.data && !trial->lost_a_blob ? TN_OK : tn_out_of_memory("a trial");
}

// Only integers have a typical value. For a floating one that is not near any, 1 will do.
static tn_scalar typical_of(tn_dim dim, int depth) {
    enum { DEEPEST = 8 };
    if (tn_dim_is_constant(dim)) return dim->value;
    if (!tn_dtype_is_float(dim->dtype)) return (tn_scalar){.i = dim->typical};
    if (tn_dim_is_symbol(dim) || depth == DEEPEST) return (tn_scalar){.f = 1};
    const int arity = tn_opcode_arity(dim->op);
    tn_scalar operands[TN_MAX_ARITY] = {{0}};
    for (int i = 0; i < arity; i++) operands[i] = typical_of(dim->operands[i], depth + 1);
    return tn_opcode_apply(dim->op, dim->dtype, dim->operands[arity - 1]->dtype, operands);
}

static tn_status describe_launch(tn_cuda_trial *trial, const tn_cuda_candidate *candidate,
                                 tn_cuda_locator locator, tn_launch *launch) {
    tn_tensor *operands = TN_ARENA_ARRAY(&trial->arena, tn_tensor, candidate->operand_count);
    tn_scalar *params = TN_ARENA_ARRAY(&trial->arena, tn_scalar, candidate->param_count);
    if (!operands || !params) return tn_out_of_memory("a trial");
    launch->operands = operands;
    launch->params = params;
    TN_EACH_LINKED (operand, candidate->operands) {
        const tn_value *value = operand->value;
        char *data = locator.locate(locator.context, candidate, operand);
        if (value && !value->constant)
            data += value->place.offset->typical * (int64_t)tn_dtype_size(value->type.dtype);
        operands[operand->index].data = data;
    }
    TN_EACH_LINKED (link, candidate->params) *params++ = typical_of(link->item, 0);
    return TN_OK;
}

static tn_status set_up(tn_cuda_trial *trial, const tn_cuda_compiler *compiler,
                        const tn_cuda_entrant *entrants, size_t count, tn_cuda_locator locator) {
    tn_kernel_layer *layers = TN_ARENA_ARRAY(&trial->arena, tn_kernel_layer, count);
    trial->launches = TN_ARENA_ARRAY(&trial->arena, tn_launch, count);
    if (!layers || !trial->launches) return tn_out_of_memory("a trial");
    for (size_t i = 0; i < count; i++) {
        trial->launches[i].layer = i;
        TN_TRY(describe_layer(trial, compiler, entrants[i], &layers[i]));
        TN_TRY(describe_launch(trial, entrants[i].candidate, locator, &trial->launches[i]));
    }
    trial->parts = (tn_program_parts){layers, count, trial->blobs.items, trial->blobs.count};
    TN_TRY(tn_cuda_load(trial->device, &trial->parts, NULL, &trial->executable));
    ((tn_cuda_executable *)trial->executable)->uses_branches = false;

    const tn_device_calls *calls = trial->device->calls;
    for (size_t i = 0; i < TN_COUNT_OF(trial->marks); i++)
        TN_TRY(calls->event_create(trial->device, &trial->marks[i]));
    return calls->stream_create(trial->device, &trial->stream);
}

tn_status tn_cuda_trial_create(tn_native_device *device, const tn_cuda_compiler *compiler,
                               const tn_cuda_entrant *entrants, size_t count,
                               tn_cuda_locator locator, tn_cuda_trial **out) {
    tn_cuda_trial *trial = tn_zalloc(sizeof *trial);
    if (!trial) return tn_out_of_memory("a trial");
    trial->device = device;
    const tn_status status = set_up(trial, compiler, entrants, count, locator);
    if (status == TN_OK) *out = trial;
    else tn_cuda_trial_destroy(trial);
    return status;
}

void tn_cuda_trial_destroy(tn_cuda_trial *trial) {
    if (!trial) return;
    const tn_device_calls *calls = trial->device->calls;
    calls->stream_destroy(trial->device, trial->stream);
    for (size_t i = 0; i < TN_COUNT_OF(trial->marks); i++)
        calls->event_destroy(trial->device, trial->marks[i]);
    tn_cuda_unload(trial->executable);
    tn_free(trial->blobs.items);
    tn_arena_release(&trial->arena);
    tn_free(trial);
}

tn_status tn_cuda_trial_run(tn_cuda_trial *trial, size_t entrant) {
    tn_launch_list *list = NULL;
    TN_TRY(tn_cuda_prepare(trial->executable, &trial->launches[entrant], 1, &list));
    tn_status status = tn_cuda_run(list, trial->stream);
    if (status == TN_OK) status = trial->device->calls->stream_finish(trial->device, trial->stream);
    if (status == TN_OK) status = tn_cuda_take_fault(list);
    tn_cuda_discard(list);
    return status;
}

// The first mark follows a run, so that the GPU is never left waiting for the host between marks.
static tn_status time_list(tn_cuda_trial *trial, tn_launch_list *list, int rounds,
                           double *seconds) {
    const tn_device_calls *calls = trial->device->calls;
    TN_TRY(tn_cuda_run(list, trial->stream)); // only a list's later runs are graphs
    for (int i = 0; i <= rounds; i++) {
        TN_TRY(tn_cuda_run(list, trial->stream));
        TN_TRY(calls->event_record(trial->device, trial->marks[i], trial->stream));
    }
    TN_TRY(calls->stream_finish(trial->device, trial->stream));
    *seconds = INFINITY;
    for (int i = 0; i < rounds; i++) {
        float milliseconds = 0;
        TN_TRY(calls->event_elapsed(trial->device, trial->marks[i], trial->marks[i + 1],
                                    &milliseconds));
        *seconds = fmin(*seconds, milliseconds / 1e3);
    }
    return TN_OK;
}

tn_status tn_cuda_trial_time(tn_cuda_trial *trial, const size_t *order, size_t count, int rounds,
                             double *seconds) {
    tn_launch *launches = tn_zalloc_array(count, sizeof *launches);
    if (!launches) return tn_out_of_memory("a trial");
    for (size_t i = 0; i < count; i++) launches[i] = trial->launches[order[i]];
    tn_launch_list *list = NULL;
    tn_status status = tn_cuda_prepare(trial->executable, launches, count, &list);
    if (status == TN_OK) status = time_list(trial, list, TN_MIN(rounds, MAX_ROUNDS), seconds);
    tn_cuda_discard(list);
    tn_free(launches);
    return status;
}
