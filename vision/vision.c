// The public calls on a tn_vision.
#include <stdlib.h>

#include "run/runner.h"

static tn_status begin(const tn_vision_option *options, size_t option_count, tn_vision **out) {
    *out = calloc(1, sizeof **out);
    if (!*out) return tnv_out_of_memory();
    (*out)->decoder.recipe = &(*out)->recipe;
    return tnv_recipe_take_options(&(*out)->recipe, options, option_count);
}

static tn_status end(tn_status status, tn_vision **out) {
    if (status == TN_OK) return TN_OK;
    tn_vision_destroy(*out);
    *out = NULL;
    return status;
}

static tn_status attach(tn_vision *vision, tn_engine *engine) {
    if (!engine) return tnv_fail(TN_INVALID_ARGUMENT, "the engine is null");
    TNV_TRY(tnv_session_open(&vision->session, engine, &vision->recipe));
    TNV_TRY(tnv_gpu_open(&vision->gpu, &vision->session, tn_engine_plan(engine), &vision->recipe));
    vision->moved_frame.kind =
        vision->recipe.info.processes_on_device ? TN_MEMORY_DEVICE : TN_MEMORY_PINNED;
    return TN_OK;
}

tn_status tn_vision_create(tn_engine *engine, const tn_vision_option *options, size_t option_count,
                           tn_vision **out) {
    if (!out) return tnv_null_argument();
    const tn_status status = begin(options, option_count, out);
    return end(status == TN_OK ? attach(*out, engine) : status, out);
}

static tn_status describe(tnv_recipe *recipe, const tn_host_tensor *tensors, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!tensors || !tensors[i].name || tensors[i].shape.rank < 0 ||
            tensors[i].shape.rank > TN_MAX_RANK)
            return tnv_fail(TN_INVALID_ARGUMENT, "output %zu has no name or no rank", i);
    const tnv_model_input input = {.dtype = TN_FLOAT32, .fixed.rank = -1, .usual.rank = -1};
    const tnv_model_outputs outputs = {.tensors = tensors, .count = count};
    TNV_TRY(tnv_recipe_take_input(recipe, &input));
    return tnv_recipe_take_outputs(recipe, &outputs);
}

tn_status tn_vision_create_detached(const tn_host_tensor *outputs, size_t output_count,
                                    const tn_vision_option *options, size_t option_count,
                                    tn_vision **out) {
    if (!out) return tnv_null_argument();
    const tn_status status = begin(options, option_count, out);
    return end(status == TN_OK ? describe(&(*out)->recipe, outputs, output_count) : status, out);
}

void tn_vision_destroy(tn_vision *vision) {
    if (!vision) return;
    tnv_buffer_release(&vision->session, &vision->moved_frame);
    tnv_gpu_release(&vision->gpu, &vision->session);
    tnv_session_release(&vision->session);
    tnv_decoder_release(&vision->decoder);
    tnv_resizer_release(&vision->resizer);
    tnv_recipe_release(&vision->recipe);
    free(vision->jobs.items);
    free(vision);
}

const tn_vision_info *tn_vision_get_info(const tn_vision *vision) {
    return vision ? &vision->recipe.info : NULL;
}

const char *tn_vision_get_setting(const tn_vision *vision, const char *name,
                                  tn_vision_origin *origin) {
    return vision && name ? tnv_option_text(&vision->recipe.options, name, origin) : NULL;
}

const char *tn_vision_get_label(const tn_vision *vision, int32_t class_id) {
    return vision ? tnv_label(&vision->recipe.labels, class_id) : NULL;
}

const char *tn_vision_get_output_role(const tn_vision *vision, size_t index) {
    if (!vision || index >= vision->recipe.roles.count) return NULL;
    return tnv_role_name(vision->recipe.roles.items[index]);
}

tn_status tn_vision_run(tn_vision *vision, const tn_frame *frames, size_t count,
                        tn_vision_results *const *results) {
    if (!vision || (count > 0 && (!frames || !results))) return tnv_null_argument();
    for (size_t i = 0; i < count; i++)
        if (!results[i]) return tnv_null_argument();
    const tn_status status = vision->session.context
                                 ? tnv_run_frames(vision, frames, count, results)
                                 : tnv_fail(TN_INVALID_STATE, "a detached tn_vision has no model");
    if (status == TN_OK) return TN_OK;
    if (vision->session.stream) (void)tnv_session_wait(&vision->session); // it may read the frames
    for (size_t i = 0; i < count; i++) tnv_results_clear(results[i]);
    return status;
}

tn_status tn_vision_place(const tn_vision *vision, const tn_frame *frame, tn_placement *placement) {
    if (!vision || !frame || !placement) return tnv_null_argument();
    tn_frame checked;
    tnv_geometry geometry;
    TNV_TRY(tnv_frame_read(frame, false, &checked));
    TNV_TRY(tnv_place(&vision->recipe, checked.region, &geometry));
    const tn_placement filled = {
        .resized_width = geometry.x.resized,
        .resized_height = geometry.y.resized,
        .pad_x = tnv_max(geometry.x.offset, 0),
        .pad_y = tnv_max(geometry.y.offset, 0),
        .crop_x = tnv_max(-geometry.x.offset, 0),
        .crop_y = tnv_max(-geometry.y.offset, 0),
    };
    return tnv_write_struct(placement, &filled, sizeof filled, "tn_placement");
}

tn_status tn_vision_preprocess(tn_vision *vision, const tn_frame *frame, void *tensor,
                               size_t size) {
    if (!vision || !frame || !tensor) return tnv_null_argument();
    const tnv_recipe *recipe = &vision->recipe;
    if (size != tnv_image_size(&recipe->target))
        return tnv_fail(TN_INVALID_ARGUMENT, "one image of the input takes %zu bytes, not %zu",
                        tnv_image_size(&recipe->target), size);
    tn_frame checked;
    tnv_geometry geometry;
    TNV_TRY(tnv_frame_read(frame, true, &checked));
    if (checked.on_device) return tnv_fail(TN_INVALID_ARGUMENT, "the frame is not in host memory");
    TNV_TRY(tnv_place(recipe, checked.region, &geometry));
    const tnv_resize resize =
        tnv_describe_resize(recipe, tnv_frame_source(&checked), &geometry, tensor);
    return tnv_resize_image(&vision->resizer, &resize);
}

static tn_status decode(tn_vision *vision, const void *const *outputs, int32_t image,
                        const tn_frame *frame, tn_vision_results *results) {
    const tnv_recipe *recipe = &vision->recipe;
    const int32_t width = recipe->target.width, height = recipe->target.height;
    tn_frame checked = {.width = width, .height = height, .region = {0, 0, width, height}};
    tnv_job job = {.image = image,
                   .geometry = {{0, width, width, 0}, {0, height, height, 0}},
                   .results = results};
    if (frame) {
        TNV_TRY(tnv_frame_read(frame, false, &checked));
        TNV_TRY(tnv_place(recipe, checked.region, &job.geometry));
    }
    job.tile = (tnv_tile){checked.region, checked.region.x, checked.region.y};
    tnv_results_begin(results, recipe, &checked);
    TNV_TRY(tnv_reduce_on_host(&vision->decoder, outputs, image));
    TNV_TRY(tnv_decode_job(&vision->decoder, outputs, &job));
    return tnv_finish_results(&vision->decoder, results);
}

tn_status tn_vision_decode(tn_vision *vision, const void *const *outputs, size_t batch_index,
                           const tn_frame *frame, tn_vision_results *results) {
    if (!vision || !outputs || !results) return tnv_null_argument();
    if (vision->recipe.roles.count == 0)
        return tnv_fail(TN_INVALID_STATE, "this tn_vision was made with no outputs");
    for (size_t i = 0; i < vision->recipe.roles.count; i++)
        if (!outputs[i]) return tnv_null_argument();
    if (batch_index >= (size_t)vision->recipe.info.batch_size)
        return tnv_fail(TN_INVALID_ARGUMENT, "the batch has no image %zu", batch_index);
    const tn_status status = decode(vision, outputs, (int32_t)batch_index, frame, results);
    if (status != TN_OK) tnv_results_clear(results);
    return status;
}

tn_status tn_vision_read_tensor(tn_vision *vision, size_t index, tn_host_tensor *tensor) {
    if (!vision || !tensor) return tnv_null_argument();
    return tnv_session_read(&vision->session, vision->recipe.info.input_type, index, tensor);
}
