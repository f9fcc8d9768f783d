#include "vision/sample_images.h"

#include "inference.h"
#include "memory.h"
#include "vision/sources.h"

// One, unless the model fixes its batch.
static size_t images_in_batch(const cli_samples *samples) {
    const tn_shape shape = cli_engine_input(samples->engine, 0).shape;
    return shape.rank == 4 && shape.dims[0] > 1 ? (size_t)shape.dims[0] : 1;
}

tn_status cli_list_sample_images(cli_samples *samples) {
    const cli_model_options *options = samples->options;
    const char *folder = options->sample_folder;
    cli_list *files = &samples->files[0];
    cli_sources sources = {0};
    const bool listed = cli_list_sources((cli_list){&folder, 1}, &sources) == TN_OK;
    for (size_t i = 0; listed && i < sources.count; i++)
        if (!sources.items[i].is_video) cli_append(files, cli_format("%s", sources.items[i].path));
    cli_sources_release(&sources);
    if (!files->count) return TN_OK;
    samples->batch_count = (files->count - 1) / images_in_batch(samples) + 1;
    const tn_status status = tn_vision_create(samples->engine, options->vision_options,
                                              options->vision_option_count, &samples->vision);
    if (status == TN_OK) return TN_OK;
    return cli_fail(status,
                    "preparing images as sample data: %s. A command that lacks the vision options "
                    "can read the --calibration-cache that 'tenon build' writes",
                    tn_last_error());
}

tn_status cli_load_sample_images(cli_samples *samples, size_t index) {
    const tn_vision_info *info = tn_vision_get_info(samples->vision);
    const cli_list files = samples->files[0];
    const size_t count = images_in_batch(samples);
    tn_shape shape = info->input_shape;
    if (shape.rank == 4) shape.dims[0] = (int64_t)count;
    CLI_TRY(cli_tensor_create(info->input_type, &shape, samples->batch));
    const size_t size = cli_tensor_bytes(samples->batch) / count;
    img_image image = {0};
    tn_status status = TN_OK;
    for (size_t i = 0; i < count && status == TN_OK; i++) {
        status = cli_load_image(files.items[(index * count + i) % files.count],
                                IMG_DEFAULT_PIXEL_LIMIT, &image);
        const tn_frame frame = img_frame(&image);
        char *place = (char *)samples->batch->data + i * size;
        if (status == TN_OK)
            status = cli_library(tn_vision_preprocess(samples->vision, &frame, place, size));
    }
    img_release(&image);
    return status;
}
