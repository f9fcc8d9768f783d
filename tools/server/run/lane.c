#include "server/run/lane.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "cli/clock.h"
#include "cli/inference.h"
#include "cli/memory.h"
#include "cli/shape.h"

typedef struct block {
    void *data;
    size_t size;
} block;

// One of the batch's inputs or outputs.
typedef struct binding {
    tn_host_tensor tensor; // as the host sees it; an output has a name only if it is wanted
    block pinned, on_device;
} binding;

struct srv_lane {
    srv_instance *instance;
    tn_device *device;
    tn_context *context;
    tn_stream *stream; // null unless the instance overlaps
    tn_event *started, *computed, *downloaded;
    binding *inputs, *outputs;
    tn_vision *vision; // made for the first image
};

tn_status srv_lane_create(srv_instance *instance, srv_lane **out) {
    srv_lane *lane = *out = cli_allocate(1, sizeof *lane);
    lane->instance = instance;
    lane->device = tn_engine_device(instance->engine);
    lane->inputs = cli_allocate(instance->signature->inputs.count, sizeof *lane->inputs);
    lane->outputs = cli_allocate(instance->signature->outputs.count, sizeof *lane->outputs);
    if (instance->overlaps) CLI_CALL(tn_stream_create(lane->device, &lane->stream));
    CLI_CALL(tn_event_create(lane->device, &lane->started));
    CLI_CALL(tn_event_create(lane->device, &lane->computed));
    CLI_CALL(tn_event_create(lane->device, &lane->downloaded));
    CLI_CALL(tn_context_create(instance->engine, &lane->context));
    return cli_library(tn_context_own_output(lane->context, NULL));
}

static void free_bindings(const srv_lane *lane, binding *bindings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        tn_device_free(lane->device, TN_MEMORY_PINNED, bindings[i].pinned.data);
        tn_device_free(lane->device, TN_MEMORY_DEVICE, bindings[i].on_device.data);
    }
    free(bindings);
}

void srv_lane_destroy(srv_lane *lane) {
    tn_vision_destroy(lane->vision);
    tn_context_destroy(lane->context);
    free_bindings(lane, lane->inputs, lane->instance->signature->inputs.count);
    free_bindings(lane, lane->outputs, lane->instance->signature->outputs.count);
    tn_event_destroy(lane->started);
    tn_event_destroy(lane->computed);
    tn_event_destroy(lane->downloaded);
    tn_stream_destroy(lane->stream);
    free(lane);
}

// No queued work uses the block: each batch ends with the stream idle. It grows by doubling,
// because freeing stalls a GPU.
static tn_status reserve(const srv_lane *lane, tn_memory_kind kind, block *memory, size_t size) {
    if (memory->data && size <= memory->size) return TN_OK;
    if (size < 2 * memory->size) size = 2 * memory->size;
    tn_device_free(lane->device, kind, memory->data);
    *memory = (block){0};
    CLI_CALL(tn_device_allocate(lane->device, kind, size, &memory->data));
    memory->size = size;
    return TN_OK;
}

static int64_t count_rows(const srv_job *batch) {
    int64_t rows = 0;
    for (const srv_job *job = batch; job; job = job->next) rows += job->rows;
    return rows;
}

static tn_status copy_in_layout(char *to, const tn_host_tensor *from, tn_layout layout) {
    const size_t size = cli_tensor_bytes(from);
    if (layout == TN_LAYOUT_LINEAR) {
        memcpy(to, from->data, size);
        return TN_OK;
    }
    cli_tensor copy;
    tn_status status = cli_tensor_copy(from, &copy);
    if (status == TN_OK) status = cli_tensor_change_layout(&copy, TN_LAYOUT_LINEAR, layout);
    if (status == TN_OK) memcpy(to, copy.data, size);
    cli_tensor_release(&copy);
    return status;
}

// Joins the jobs' rows of one input.
static tn_status gather(srv_lane *lane, const srv_job *batch, size_t port) {
    binding *input = &lane->inputs[port];
    input->tensor = batch->inputs[port];
    if (batch->next) input->tensor.shape.dims[0] = count_rows(batch);
    CLI_TRY(reserve(lane, TN_MEMORY_PINNED, &input->pinned, cli_tensor_bytes(&input->tensor)));
    const tn_layout layout = lane->instance->signature->inputs.items[port].layout;
    char *end = input->pinned.data;
    for (const srv_job *job = batch; job; job = job->next) {
        CLI_TRY(copy_in_layout(end, &job->inputs[port], layout));
        end += cli_tensor_bytes(&job->inputs[port]);
    }
    return TN_OK;
}

static tn_status upload(srv_lane *lane, binding *input) {
    const size_t size = cli_tensor_bytes(&input->tensor);
    if (lane->stream) {
        CLI_TRY(reserve(lane, TN_MEMORY_DEVICE, &input->on_device, size));
        CLI_CALL(tn_device_copy(lane->device, input->on_device.data, input->pinned.data, size,
                                lane->stream));
    }
    const block *source = lane->stream ? &input->on_device : &input->pinned;
    CLI_CALL(tn_context_set_input_shape(lane->context, input->tensor.name, &input->tensor.shape));
    return cli_library(tn_context_set_address(lane->context, input->tensor.name, source->data));
}

static tn_status choose_profile(const srv_lane *lane) {
    if (tn_engine_profile_count(lane->instance->engine) == 1) return TN_OK;
    const size_t count = lane->instance->signature->inputs.count;
    tn_host_tensor *inputs = cli_allocate(count, sizeof *inputs);
    for (size_t i = 0; i < count; i++) inputs[i] = lane->inputs[i].tensor;
    const tn_status status = cli_choose_profile(lane->instance->engine, lane->context, inputs);
    free(inputs);
    return status;
}

static tn_status compute_in_turn(srv_lane *lane) {
    srv_instance *instance = lane->instance;
    if (instance->last_computing && instance->last_computing != lane->computed)
        CLI_CALL(tn_stream_wait(lane->stream, instance->last_computing));
    CLI_CALL(tn_event_record(lane->started, lane->stream));
    CLI_CALL(tn_context_enqueue(lane->context, lane->stream));
    CLI_CALL(tn_event_record(lane->computed, lane->stream));
    instance->last_computing = lane->computed;
    return TN_OK;
}

static tn_status download(srv_lane *lane, const srv_job *batch, size_t port) {
    const srv_port *info = &lane->instance->signature->outputs.items[port];
    binding *output = &lane->outputs[port];
    output->tensor = (tn_host_tensor){.dtype = info->dtype};
    for (const srv_job *job = batch; job; job = job->next)
        if (job->outputs[port].name) output->tensor.name = info->name;
    if (!output->tensor.name) return TN_OK;
    void *address;
    CLI_CALL(tn_context_get_shape(lane->context, info->name, &output->tensor.shape));
    CLI_CALL(tn_context_get_address(lane->context, info->name, &address));
    output->tensor.data = address;
    if (!lane->stream) return TN_OK;
    const size_t size = cli_tensor_bytes(&output->tensor);
    CLI_TRY(reserve(lane, TN_MEMORY_PINNED, &output->pinned, size));
    output->tensor.data = output->pinned.data;
    return cli_library(
        tn_device_copy(lane->device, output->pinned.data, address, size, lane->stream));
}

static tn_status queue_work(srv_lane *lane, const srv_job *batch) {
    const srv_signature *signature = lane->instance->signature;
    for (size_t i = 0; i < signature->inputs.count; i++) CLI_TRY(gather(lane, batch, i));
    CLI_TRY(choose_profile(lane));
    for (size_t i = 0; i < signature->inputs.count; i++) CLI_TRY(upload(lane, &lane->inputs[i]));
    pthread_mutex_lock(&lane->instance->turn);
    const tn_status status = compute_in_turn(lane);
    pthread_mutex_unlock(&lane->instance->turn);
    CLI_TRY(status);
    for (size_t i = 0; i < signature->outputs.count; i++) CLI_TRY(download(lane, batch, i));
    return cli_library(tn_event_record(lane->downloaded, lane->stream));
}

// Even after a failure, nothing may go on using the buffers, and no fault may be left for the next
// batch to find.
static tn_status finish_work(srv_lane *lane, tn_status status) {
    const tn_status waited = cli_library(tn_device_synchronize(lane->device, lane->stream));
    const tn_status faulted = cli_library(tn_context_synchronize(lane->context));
    return faulted != TN_OK ? faulted : waited != TN_OK ? waited : status;
}

static tn_status hand_out(const srv_port *port, const tn_host_tensor *part, cli_tensor *out) {
    cli_tensor_release(out);
    const tn_status status = cli_tensor_copy(part, out);
    out->name = port->name;
    CLI_TRY(status);
    CLI_TRY(cli_tensor_change_layout(out, port->layout, TN_LAYOUT_LINEAR));
    if (port->model_shape.rank < 0) return TN_OK;
    if (!srv_shape_fits(&out->shape, &port->model_shape))
        return cli_fail(TN_INTERNAL_ERROR, "output '%s' is %s, which its 'reshape' does not allow",
                        port->name, cli_show_shape(&out->shape).text);
    out->shape = srv_translate_shape(&out->shape, &port->model_shape, &port->shape);
    return TN_OK;
}

// Gives each job its rows of one output.
static tn_status scatter(const srv_lane *lane, srv_job *batch, size_t port) {
    tn_host_tensor part = lane->outputs[port].tensor;
    if (!part.name) return TN_OK;
    if (batch->next && (part.shape.rank < 1 || part.shape.dims[0] != count_rows(batch)))
        return cli_fail(TN_INTERNAL_ERROR, "output '%s' does not have the batch's %" PRId64 " rows",
                        part.name, count_rows(batch));
    for (srv_job *job = batch; job; job = job->next) {
        if (batch->next) part.shape.dims[0] = job->rows;
        if (job->outputs[port].name)
            CLI_TRY(hand_out(&lane->instance->signature->outputs.items[port], &part,
                             &job->outputs[port]));
        if (part.data) part.data = (const char *)part.data + cli_tensor_bytes(&part);
    }
    return TN_OK;
}

static tn_status run_tensors(srv_lane *lane, srv_job *batch, double *stage_ms) {
    const double start_ms = cli_now_ms();
    CLI_TRY(finish_work(lane, queue_work(lane, batch)));
    const double idle_ms = cli_now_ms();
    float computing_ms, downloading_ms;
    CLI_CALL(tn_event_elapsed(lane->started, lane->computed, &computing_ms));
    CLI_CALL(tn_event_elapsed(lane->computed, lane->downloaded, &downloading_ms));
    for (size_t i = 0; i < lane->instance->signature->outputs.count; i++)
        CLI_TRY(scatter(lane, batch, i));
    stage_ms[SRV_INPUT_STAGE] = fmax(0, idle_ms - start_ms - computing_ms - downloading_ms);
    stage_ms[SRV_INFER_STAGE] = computing_ms;
    stage_ms[SRV_OUTPUT_STAGE] = downloading_ms + cli_now_ms() - idle_ms;
    return TN_OK;
}

static tn_status run_images(srv_lane *lane, srv_job *batch, double *stage_ms) {
    const cli_recipe *recipe = lane->instance->recipe;
    if (!lane->vision)
        CLI_CALL(tn_vision_create(lane->instance->engine, recipe->options, recipe->count,
                                  &lane->vision));
    const size_t count = (size_t)count_rows(batch);
    tn_frame *frames = cli_allocate(count, sizeof *frames);
    tn_vision_results **results = cli_allocate(count, sizeof *results);
    for (size_t i = 0; batch; batch = batch->next, i++) {
        frames[i] = *batch->frame;
        results[i] = batch->results;
    }
    const tn_status status = cli_library(tn_vision_run(lane->vision, frames, count, results));
    for (size_t i = 0; i < count; i++) {
        const tn_vision_summary *summary = tn_vision_results_summary(results[i]);
        stage_ms[SRV_INPUT_STAGE] += summary->preprocess_ms;
        stage_ms[SRV_INFER_STAGE] += summary->inference_ms;
        stage_ms[SRV_OUTPUT_STAGE] += summary->postprocess_ms;
    }
    free(frames);
    free(results);
    return status;
}

tn_status srv_lane_run(srv_lane *lane, srv_job *batch, double stage_ms[SRV_STAGE_COUNT]) {
    memset(stage_ms, 0, SRV_STAGE_COUNT * sizeof *stage_ms);
    return (batch->frame ? run_images : run_tensors)(lane, batch, stage_ms);
}

void srv_lane_set_cancelled(srv_lane *lane, bool is_cancelled) {
    tn_context_set_cancelled(lane->context, is_cancelled);
}
