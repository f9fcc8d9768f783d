#include "samples.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "feed.h"
#include "files.h"
#include "memory.h"
#include "system/filesystem.h"
#include "vision/sample_images.h"

static int by_text(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static void note_tensor(const char *name, void *names) {
    const char *extension = strrchr(name, '.');
    if (name[0] != '.' && extension &&
        (strcasecmp(extension, ".npy") == 0 || strcmp(extension, ".pb") == 0))
        cli_append(names, cli_format("%s", name));
}

static tn_status list_tensors(const char *folder, cli_list *files) {
    if (!cli_visit_folder(folder, note_tensor, files))
        return cli_fail(TN_IO_ERROR, "cannot list '%s': %s", folder, strerror(errno));
    for (size_t i = 0; i < files->count; i++) {
        char *name = (char *)files->items[i];
        files->items[i] = cli_format("%s/%s", folder, name);
        free(name);
    }
    if (files->count) qsort((void *)files->items, files->count, sizeof *files->items, by_text);
    return TN_OK;
}

// Each input has a folder of its name; the only one may do without.
static tn_status list_input(cli_samples *samples, size_t index) {
    const char *folder = samples->options->sample_folder;
    char *own = cli_format("%s/%s", folder, cli_engine_input(samples->engine, index).name);
    const bool has_own = samples->input_count > 1 || cli_is_folder(own);
    const tn_status status = list_tensors(has_own ? own : folder, &samples->files[index]);
    free(own);
    if (status == TN_OK || samples->input_count == 1) return status;
    return cli_fail(status, "each input needs a folder of its name: %s", cli_error());
}

static tn_status list_files(cli_samples *samples) {
    for (size_t i = 0; i < samples->input_count; i++) {
        CLI_TRY(list_input(samples, i));
        samples->batch_count = samples->files[0].count;
        if (samples->files[i].count != samples->batch_count)
            return cli_fail(TN_INVALID_ARGUMENT,
                            "input '%s' has %zu sample files, but '%s' has %zu",
                            cli_engine_input(samples->engine, i).name, samples->files[i].count,
                            cli_engine_input(samples->engine, 0).name, samples->batch_count);
    }
#ifdef TENON_IMAGES
    if (!samples->batch_count && samples->input_count == 1)
        CLI_TRY(cli_list_sample_images(samples));
    const char *const of_images = " or images";
#else
    const char *const of_images = ", and this build of tenon cannot read images";
#endif
    if (samples->batch_count) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "the sample data is empty: '%s' has no .npy files%s",
                    samples->options->sample_folder, of_images);
}

static tn_status load_batch(cli_samples *samples, size_t index) {
    for (size_t i = 0; i < samples->input_count; i++) cli_tensor_release(&samples->batch[i]);
    samples->path = NULL;
    if (!samples->options->sample_folder)
        return cli_invent_inputs(samples->engine, 0, samples->options->shapes, CLI_RANDOM_UNIFORM,
                                 samples->batch);
#ifdef TENON_IMAGES
    if (samples->vision) return cli_load_sample_images(samples, index);
#endif
    for (size_t i = 0; i < samples->input_count; i++) {
        const char *path = samples->files[i].items[index];
        CLI_TRY(cli_load_tensor(path, &samples->batch[i]));
        const tn_status status =
            cli_tensor_convert(&samples->batch[i], cli_engine_input(samples->engine, i).dtype);
        if (status != TN_OK) return cli_fail(status, "'%s': %s", path, cli_error());
    }
    samples->path = samples->files[0].items[index];
    return TN_OK;
}

static tn_status give_batch(void *user, size_t index, tn_host_tensor *inputs, size_t input_count,
                            bool *ended) {
    cli_samples *samples = user;
    *ended = index >= samples->batch_count;
    if (*ended) return TN_OK;
    const tn_status status = load_batch(samples, index);
    if (status != TN_OK) return tn_set_last_error(status, cli_error());
    for (size_t i = 0; i < input_count; i++) {
        inputs[i].shape = samples->batch[i].shape;
        inputs[i].data = samples->batch[i].data;
    }
    return TN_OK;
}

tn_status cli_samples_open(cli_samples *samples, const tn_network *network,
                           const cli_model_options *options) {
    const cli_model_options plain = {.backend = TN_BACKEND_CPU,
                                     .threads = 1,
                                     .shapes = options->shapes,
                                     .metadata = options->metadata,
                                     .prefer_lean = true};
    *samples = (cli_samples){.options = options, .batch_count = !options->sample_folder};
    CLI_TRY(cli_build_engine(network, &plain, &samples->engine));
    samples->input_count = tn_engine_input_count(samples->engine);
    samples->files = cli_allocate(samples->input_count, sizeof *samples->files);
    samples->batch = cli_allocate(samples->input_count, sizeof *samples->batch);
    if (options->sample_folder) CLI_TRY(list_files(samples));
    return cli_library(tn_samples_create(give_batch, samples, &samples->callback));
}

void cli_samples_close(cli_samples *samples) {
    tn_callback_release(samples->callback);
    for (size_t i = 0; i < samples->input_count; i++) cli_free_words(&samples->files[i]);
    free(samples->files);
    cli_tensors_free(samples->batch, samples->input_count);
    tn_vision_destroy(samples->vision);
    tn_engine_destroy(samples->engine);
}
