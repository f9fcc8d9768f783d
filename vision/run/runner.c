#include "run/runner.h"

#include "run/clock.h"

// A frame where the resizing can read it. Only the rows of its region are moved.
typedef struct readable_frame {
    tnv_source source;
    int32_t first_row;
} readable_frame;

static tn_status make_readable(tn_vision *vision, const tn_frame *frame, readable_frame *readable) {
    const tnv_session *session = &vision->session;
    *readable = (readable_frame){tnv_frame_source(frame), 0};
    if (session->is_host || !frame->on_device == !vision->recipe.info.processes_on_device)
        return TN_OK;

    // The last row of a plane may lack its padding. NV12 has one row of chroma for every two.
    const bool has_chroma = frame->format == TN_PIXEL_NV12;
    const size_t first = (size_t)frame->region.y / 2 * 2, stride = frame->row_stride;
    const size_t last = (size_t)(frame->region.y + frame->region.height - 1);
    const size_t row_size = (size_t)frame->width * tnv_bytes_per_pixel(frame->format);
    const size_t size = (last - first) * stride + row_size;
    const size_t chroma_size =
        has_chroma ? (last - first) / 2 * stride + (row_size + 1) / 2 * 2 : 0;
    TNV_TRY(tnv_buffer_reserve(session, &vision->moved_frame, size + chroma_size));
    uint8_t *copy = vision->moved_frame.data;
    TNV_TRY(tnv_session_copy(session, copy, readable->source.pixels + first * stride, size));
    if (has_chroma)
        TNV_TRY(tnv_session_copy(session, copy + size, readable->source.chroma + first / 2 * stride,
                                 chroma_size));
    readable->source.pixels = copy;
    readable->source.chroma = copy + size;
    readable->first_row = (int32_t)first;
    return frame->on_device ? tnv_session_wait(session) : TN_OK;
}

static tn_status fill_image(tn_vision *vision, const readable_frame *frame, const tnv_job *job) {
    const tnv_session *session = &vision->session;
    const size_t size = tnv_image_size(&vision->recipe.target), offset = size * (size_t)job->image;
    char *image = (char *)session->input.data + offset;
    tnv_resize resize = tnv_describe_resize(&vision->recipe, frame->source, &job->geometry, image);
    resize.y.start -= frame->first_row;
    if (vision->recipe.info.processes_on_device)
        return tnv_gpu_resize(&vision->gpu, session, resize);
    if (session->is_host) return tnv_resize_image(&vision->resizer, &resize);
    resize.target.data = (char *)session->staged_input.data + offset;
    TNV_TRY(tnv_resize_image(&vision->resizer, &resize));
    return tnv_session_copy(session, image, resize.target.data, size);
}

static tn_status begin_reducing(tn_vision *vision, size_t count) {
    tnv_session *session = &vision->session;
    if (vision->recipe.info.processes_on_device)
        return tnv_gpu_reduce(&vision->gpu, session, &vision->recipe, count);
    for (size_t i = 0; i < session->output_count; i++) TNV_TRY(tnv_session_fetch(session, i));
    return tnv_session_wait(session);
}

static tn_status decode_job(tn_vision *vision, const tnv_job *job) {
    const void *const *outputs = vision->session.on_host;
    TNV_TRY(vision->recipe.info.processes_on_device
                ? tnv_gpu_collect(&vision->gpu, &vision->session, &vision->decoder, job->image)
                : tnv_reduce_on_host(&vision->decoder, outputs, job->image));
    return tnv_decode_job(&vision->decoder, outputs, job);
}

static tn_status run_batch(tn_vision *vision) {
    const size_t count = vision->jobs.count;
    vision->jobs.count = 0;
    if (count == 0) return TN_OK;
    const double start = tnv_now_ms();
    TNV_TRY(tnv_session_wait(&vision->session));
    const double filled = tnv_now_ms();
    TNV_TRY(tnv_session_infer(&vision->session, &vision->recipe, (int32_t)count));
    const double inferred = tnv_now_ms();
    TNV_TRY(begin_reducing(vision, count));
    for (size_t i = 0; i < count; i++) TNV_TRY(decode_job(vision, &vision->jobs.items[i]));
    const double decoded = tnv_now_ms();
    for (size_t i = 0; i < count; i++) {
        tn_vision_summary *summary = &vision->jobs.items[i].results->summary;
        summary->preprocess_ms += (filled - start) / (double)count;
        summary->inference_ms += (inferred - filled) / (double)count;
        summary->postprocess_ms += (decoded - inferred) / (double)count;
    }
    return TN_OK;
}

static tn_status queue_frame(tn_vision *vision, const tn_frame *given, tn_vision_results *results) {
    const tnv_recipe *recipe = &vision->recipe;
    double start = tnv_now_ms();
    tn_frame frame;
    readable_frame readable;
    TNV_TRY(tnv_frame_read(given, true, &frame));
    TNV_TRY(make_readable(vision, &frame, &readable));
    tnv_results_begin(results, recipe, &frame);
    const size_t tile_count = tnv_tile_count(&recipe->options, frame.region);
    for (size_t i = 0; i < tile_count; i++) {
        tnv_job *job = &vision->jobs.items[vision->jobs.count];
        *job = (tnv_job){.image = (int32_t)vision->jobs.count++,
                         .tile = tnv_tile_at(&recipe->options, frame.region, i),
                         .results = results};
        TNV_TRY(tnv_place(recipe, job->tile.region, &job->geometry));
        TNV_TRY(fill_image(vision, &readable, job));
        results->summary.preprocess_ms += tnv_now_ms() - start;
        if (vision->jobs.count == (size_t)recipe->info.batch_size) TNV_TRY(run_batch(vision));
        start = tnv_now_ms();
    }
    return TN_OK;
}

tn_status tnv_run_frames(tn_vision *vision, const tn_frame *frames, size_t count,
                         tn_vision_results *const *results) {
    TNV_TRY(TNV_RESERVE(&vision->jobs, (size_t)vision->recipe.info.batch_size));
    vision->jobs.count = 0;
    for (size_t i = 0; i < count; i++)
        TNV_TRY(queue_frame(vision, tnv_struct_at(frames, i), results[i]));
    TNV_TRY(run_batch(vision));
    for (size_t i = 0; i < count; i++) {
        const double start = tnv_now_ms();
        TNV_TRY(tnv_finish_results(&vision->decoder, results[i]));
        results[i]->summary.postprocess_ms += tnv_now_ms() - start;
    }
    return TN_OK;
}
