#include "server/models/engines.h"

#include <math.h>

#include "cli/description.h"
#include "cli/inference.h"
#include "cli/memory.h"
#include "cli/shape.h"
#include "server/models/folder.h"
#include "server/status.h"
#include "server/threads.h"

// One instance's threads wait for each other at every layer, and a second fills those gaps.
enum { USUAL_CPU_INSTANCES = 2 };
// So few operations and bytes take some tens of microseconds, which threads cannot share.
static const double TINY_WORK = 4e6;

typedef struct maker {
    srv_version *version;
    const srv_options *options;
    cli_model_options build;
    tn_network *network; // one of these two
    tn_plan *plan;
} maker;

static tn_status open_model(maker *self, const srv_model_file *file) {
    const cli_bytes bytes = file->bytes;
    const tn_status status =
        file->is_plan
            ? tn_plan_load_memory(bytes.data, bytes.size, &self->plan)
            : tn_network_load_memory(bytes.data, bytes.size, file->folder, &self->network);
    return status == TN_OK ? TN_OK : cli_fail(status, "'%s': %s", file->name, tn_last_error());
}

static tn_backend_kind usual_backend(const maker *self) {
    const tn_backend_kind asked = self->build.backend;
    return asked == TN_BACKEND_AUTO && self->plan ? tn_plan_backend(self->plan)
                                                  : tn_backend_resolve(asked);
}

static tn_status add_instances(maker *self, tn_backend_kind backend, int64_t device,
                               int64_t count) {
    srv_version *version = self->version;
    if (count == 0) count = self->options->instance_count;
    if (count == 0) count = backend == TN_BACKEND_CPU ? USUAL_CPU_INSTANCES : 1;
    size_t i = 0;
    while (i < version->place_count &&
           (version->places[i].backend != backend || version->places[i].device != device))
        i++;
    if (i == version->place_count) {
        version->places = cli_grow(version->places, i, sizeof *version->places);
        version->places[version->place_count++] = (srv_place){backend, (int32_t)device, 0, NULL};
    }
    if ((version->places[i].instance_count += count) <= SRV_MOST_INSTANCES) return TN_OK;
    return SRV_INVALID("'instance_group' puts over %d on one device", SRV_MOST_INSTANCES);
}

// Where there is no GPU to use, building for GPU 0 will say why.
static tn_status place_group(maker *self, const srv_group *group) {
    const tn_backend_kind usual =
        group->kind == SRV_KIND_CPU ? TN_BACKEND_CPU : usual_backend(self);
    if (usual == TN_BACKEND_CPU && group->kind != SRV_KIND_GPU && group->gpus.count == 0)
        return add_instances(self, usual, 0, group->count);
    const tn_backend_kind backend = usual == TN_BACKEND_CPU ? TN_BACKEND_CUDA : usual;
    for (size_t i = 0; i < group->gpus.count; i++)
        CLI_TRY(add_instances(self, backend, group->gpus.items[i], group->count));
    if (group->gpus.count > 0) return TN_OK;
    if (self->build.device >= 0)
        return add_instances(self, backend, self->build.device, group->count);
    for (int32_t gpu = 0; gpu == 0 || gpu < tn_device_count(TN_BACKEND_CUDA); gpu++)
        CLI_TRY(add_instances(self, backend, gpu, group->count));
    return TN_OK;
}

static tn_status place_instances(maker *self) {
    const srv_config *config = &self->version->config;
    for (size_t i = 0; i < config->group_count; i++) CLI_TRY(place_group(self, &config->groups[i]));
    return config->group_count > 0 ? TN_OK : place_group(self, &(srv_group){0});
}

static srv_model_tensors allocate_tensors(size_t input_count, size_t output_count) {
    const size_t count = input_count + output_count;
    return (srv_model_tensors){cli_allocate(count, sizeof(tn_tensor_info)), input_count, count};
}

static srv_model_tensors network_tensors(const tn_network *network) {
    const srv_model_tensors tensors =
        allocate_tensors(tn_network_input_count(network), tn_network_output_count(network));
    for (size_t i = 0; i < tensors.count; i++) {
        tensors.items[i].struct_size = sizeof *tensors.items;
        if (i < tensors.input_count) tn_network_input(network, i, &tensors.items[i]);
        else tn_network_output(network, i - tensors.input_count, &tensors.items[i]);
    }
    return tensors;
}

// The bounds of all the profiles together.
static void find_bounds(const tn_engine *engine, const char *input, tn_shape *least,
                        tn_shape *most) {
    tn_engine_shape_range(engine, 0, input, least, NULL, most);
    for (size_t profile = 1; profile < tn_engine_profile_count(engine); profile++) {
        tn_shape low, high;
        tn_engine_shape_range(engine, profile, input, &low, NULL, &high);
        for (int32_t axis = 0; axis < least->rank; axis++) {
            if (low.dims[axis] < least->dims[axis]) least->dims[axis] = low.dims[axis];
            if (most->dims[axis] >= 0 &&
                (high.dims[axis] < 0 || high.dims[axis] > most->dims[axis]))
                most->dims[axis] = high.dims[axis];
        }
    }
}

// A dimension that the profiles fix is shown as fixed. `*most_rows` falls to their bound.
static srv_model_tensors engine_tensors(const tn_engine *engine, int64_t *most_rows) {
    const srv_model_tensors tensors =
        allocate_tensors(tn_engine_input_count(engine), tn_engine_output_count(engine));
    for (size_t i = tensors.input_count; i < tensors.count; i++)
        tensors.items[i] = cli_engine_output(engine, i - tensors.input_count);
    for (size_t i = 0; i < tensors.input_count; i++) {
        tn_tensor_info *input = &tensors.items[i];
        *input = cli_engine_input(engine, i);
        tn_shape least = {0}, most = {0};
        find_bounds(engine, input->name, &least, &most);
        for (int32_t axis = 0; least.rank == input->shape.rank && axis < least.rank; axis++)
            if (least.dims[axis] == most.dims[axis]) input->shape.dims[axis] = least.dims[axis];
        if (most.rank < 1 || most.dims[0] < 0) continue;
        const int64_t rows = least.dims[0] > 1 ? 0 : most.dims[0];
        if (rows < *most_rows) *most_rows = rows;
    }
    return tensors;
}

// Kernels are faster for sizes that are known, so each input that only the batch leaves open is
// bounded, and tuned for a full one.
static tn_status bound_inputs(const srv_config *config, srv_model_tensors tensors, int64_t rows,
                              cli_list *shapes) {
    srv_config inputs_only = *config;
    inputs_only.outputs.count = 0;
    tensors.count = tensors.input_count;
    srv_signature signature;
    const tn_status status = srv_signature_make(&inputs_only, tensors, rows, &signature);
    for (size_t i = 0; status == TN_OK && i < signature.inputs.count; i++) {
        const srv_port *port = &signature.inputs.items[i];
        tn_shape least = port->model_shape.rank >= 0 ? port->model_shape : port->shape,
                 most = least;
        least.dims[0] = 1;
        most.dims[0] = rows;
        if (tn_shape_elements(&most) < 0) continue;
        const cli_shape_text full = cli_show_shape(&most);
        cli_append(shapes, cli_format("%s=%s:%s:%s", port->name, cli_show_shape(&least).text,
                                      full.text, full.text));
    }
    srv_signature_release(&signature);
    return status;
}

static tn_status make_engine(const maker *self, srv_place *place) {
    cli_model_options options = self->build;
    options.backend = place->backend;
    options.device = place->device;
    options.prefer_lean = true;
    return self->plan ? cli_engine_of_plan(self->plan, &options, &place->engine)
                      : cli_build_engine(self->network, &options, &place->engine);
}

// `*rows` is the largest batch, if that is settled before the build; else it stays as it is.
static tn_status make_engines(maker *self, int64_t *rows) {
    srv_version *version = self->version;
    cli_list shapes = {0};
    tn_status status = TN_OK;
    if (self->network && self->build.shapes.count == 0) {
        const srv_model_tensors tensors = network_tensors(self->network);
        *rows = srv_choose_batch_size(&version->config, tensors, self->options->max_batch_size);
        if (*rows > 0) status = bound_inputs(&version->config, tensors, *rows, &shapes);
        self->build.shapes = shapes;
        free(tensors.items);
    }
    for (size_t i = 0; i < version->place_count && status == TN_OK; i++)
        status = make_engine(self, &version->places[i]);
    cli_free_words(&shapes);
    return status;
}

// Whether its smallest inputs are known, and make very little work.
static bool is_tiny(tn_engine *engine) {
    tn_context *context;
    if (tn_context_create(engine, &context) != TN_OK) return false;
    for (size_t i = 0; i < tn_engine_input_count(engine); i++) {
        const char *name = cli_engine_input(engine, i).name;
        tn_shape least;
        if (tn_engine_shape_range(engine, 0, name, &least, NULL, NULL) == TN_OK)
            tn_context_set_input_shape(context, name, &least);
    }
    json_t *description = NULL, *layer;
    double work = cli_describe_context(context, &description) == TN_OK ? 0 : INFINITY;
    size_t i;
    json_array_foreach(json_object_get(description, "Layers"), i, layer) {
        const double flops = cli_figure(layer, "Flops"), bytes = cli_figure(layer, "Bytes");
        work += flops < 0 || bytes < 0 ? INFINITY : flops + bytes;
    }
    json_decref(description);
    tn_context_destroy(context);
    return work < TINY_WORK;
}

// Unless told otherwise, a tiny model gets an instance of one thread for each event loop. A pool's
// threads would only spin on the cores that the loops need.
static tn_status fit_tiny_model(maker *self) {
    srv_place *place = &self->version->places[0];
    const srv_options *options = self->options;
    if (self->version->config.group_count > 0 || options->instance_count > 0 ||
        self->build.threads > 0 || place->backend != TN_BACKEND_CPU || !is_tiny(place->engine))
        return TN_OK;
    const cli_model_options alone = {.backend = TN_BACKEND_CPU, .threads = 1};
    tn_engine *engine;
    CLI_TRY(cli_engine_of_plan(tn_engine_plan(place->engine), &alone, &engine));
    tn_engine_destroy(place->engine);
    place->engine = engine;
    place->instance_count = (int64_t)srv_loop_count(options);
    return TN_OK;
}

static tn_status make_signature(const maker *self, int64_t rows) {
    srv_version *version = self->version;
    int64_t most_rows = INT64_MAX, usual = self->options->max_batch_size;
    const srv_model_tensors tensors = engine_tensors(version->places[0].engine, &most_rows);
    if (usual > 0 && most_rows <= SRV_MOST_ROWS) usual = most_rows;
    if (rows < 0) rows = srv_choose_batch_size(&version->config, tensors, usual);
    const tn_status status =
        srv_signature_make(&version->config, tensors, rows, &version->signature);
    free(tensors.items);
    if (status != TN_OK || rows <= most_rows) return status;
    return SRV_INVALID("its profiles do not take every batch from 1 to 'max_batch_size'");
}

tn_status srv_make_engines(srv_version *version, const srv_source *source,
                           const srv_options *options, const cli_model_options *build) {
    maker self = {.version = version, .options = options, .build = *build};
    srv_model_file file;
    tn_status status = srv_source_model(source, &version->config, version->number, &file);
    if (status == TN_OK) status = open_model(&self, &file);
    srv_model_file_release(&file);
    int64_t rows = -1;
    if (status == TN_OK) status = place_instances(&self);
    if (status == TN_OK) status = make_engines(&self, &rows);
    if (status == TN_OK) status = fit_tiny_model(&self);
    if (status == TN_OK) status = make_signature(&self, rows);
    tn_network_destroy(self.network);
    tn_plan_destroy(self.plan);
    return status;
}
