#include "precision.h"

#include <string.h>

#include "console.h"
#include "files.h"
#include "memory.h"
#include "samples.h"

typedef struct job {
    const cli_model_options *options;
    const tn_network *network;
    tn_config *config;
    tn_builder *builder;
    cli_samples samples;
    tn_calibration *calibration;
} job;

static tn_status set_layer_precision(tn_config *config, const char *rule) {
    const char *equals = strrchr(rule, '=');
    const tn_precision precision = equals ? cli_find_choice(cli_precision_names, equals + 1) : -1;
    if (precision < 0)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--layer-precision takes PATTERN=fp32, fp16, bf16 or int8, not '%s'", rule);
    char *pattern = cli_format("%.*s", (int)(equals - rule), rule);
    const tn_status status = cli_library(tn_config_set_layer_precision(config, pattern, precision));
    free(pattern);
    return status;
}

// The library knows a batch only by its number.
static tn_status name_the_file(const job *self, tn_status status) {
    static const char batch[] = "sample batch ";
    const char *message = tn_last_error();
    if (status == TN_OK || !self->samples.path || strncmp(message, batch, strlen(batch)) != 0)
        return cli_library(status);
    return cli_fail(status, "'%s', %s", self->samples.path, message);
}

static tn_status read_cache(job *self, const char *path) {
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const tn_status status = tn_calibration_create(file.data, file.size, &self->calibration);
    free(file.data);
    if (status != TN_OK) return cli_fail(status, "'%s': %s", path, tn_last_error());
    if (self->options->sample_folder)
        cli_note("taking the scales from '%s'; delete it to calibrate again", path);
    return TN_OK;
}

static tn_status write_cache(const job *self, const char *path) {
    void *bytes;
    size_t size;
    CLI_CALL(tn_calibration_serialize(self->calibration, &bytes, &size));
    const tn_status status = cli_save_file(path, bytes, size);
    tn_bytes_free(bytes);
    return status;
}

static tn_status find_scales(job *self) {
    const cli_model_options *given = self->options;
    const char *cache = given->calibration_cache;
    if (cache && (cli_file_exists(cache) || !self->samples.callback))
        return read_cache(self, cache);
    const tn_calibration_options options = {.struct_size = sizeof options,
                                            .method = given->calibration_method,
                                            .percentile = given->percentile};
    CLI_TRY(name_the_file(self, tn_builder_calibrate(self->builder, self->network, self->config,
                                                     self->samples.callback, &options,
                                                     &self->calibration)));
    return cache ? write_cache(self, cache) : TN_OK;
}

static tn_status limit_error(const job *self) {
    double error;
    const tn_status status = name_the_file(
        self, tn_builder_limit_error(self->builder, self->network, self->config,
                                     self->samples.callback, self->options->max_error, &error));
    if (status == TN_OK) cli_note("the outputs' error on the sample data is %.3g", error);
    return status;
}

// The logger also takes notes, which name the layers that are kept wider.
static tn_status create_builder(job *self) {
    tn_callback *logger = NULL;
    tn_status status = cli_logger_create(&logger);
    if (status == TN_OK) status = cli_library(tn_logger_set_threshold(logger, TN_SEVERITY_INFO));
    if (status == TN_OK) status = cli_library(tn_builder_create(logger, &self->builder));
    tn_callback_release(logger);
    return status;
}

static tn_status calibrate(job *self) {
    const cli_model_options *options = self->options;
    CLI_TRY(create_builder(self));
    if (options->sample_folder || options->invents_samples)
        CLI_TRY(cli_samples_open(&self->samples, self->network, options));
    CLI_TRY(find_scales(self));
    CLI_CALL(tn_config_set_calibration(self->config, self->calibration));
    return options->max_error > 0 ? limit_error(self) : TN_OK;
}

tn_status cli_set_precision(const cli_model_options *options, const tn_network *network,
                            tn_config *config) {
    if (options->max_error > 0 && !options->sample_folder)
        return cli_fail(TN_INVALID_ARGUMENT, "--max-error needs sample data: --calibrate DIR");
    if (options->percentile > 0 && options->calibration_method != TN_CALIBRATE_PERCENTILE)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--calibration-percentile needs --calibration-method percentile");
    for (size_t i = 0; i < options->layer_precisions.count; i++)
        CLI_TRY(set_layer_precision(config, options->layer_precisions.items[i]));
    if (!options->sample_folder && !options->calibration_cache && !options->invents_samples)
        return TN_OK;
    job self = {.options = options, .network = network, .config = config};
    const tn_status status = calibrate(&self);
    tn_calibration_destroy(self.calibration);
    cli_samples_close(&self.samples);
    tn_builder_destroy(self.builder);
    return status;
}
