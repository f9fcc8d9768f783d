#include "vision/pipeline.h"

#include <pthread.h>
#include <string.h>

#include "clock.h"
#include "images/video.h"
#include "memory.h"

typedef struct batch {
    cli_shot *shots;
    size_t count;
    bool is_ready;
    // Scratch for the shots that were read.
    tn_frame *frames;
    tn_vision_results **results;
} batch;

typedef struct pipeline_state {
    const cli_pipeline *pipeline;
    batch *ring;
    size_t ring_size;

    pthread_mutex_t reading; // guards the next four, and is taken before `lock`
    size_t next_source, shot_count;
    img_video video;
    int64_t next_frame;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t changed;
    size_t begun, delivered; // batches
    bool is_delivering;
    size_t idle_models; // the first so many of the pipeline's
    tn_status status;
    char *message;
} pipeline_state;

static void fail_shot(cli_shot *shot, tn_status status) {
    shot->status = status;
    shot->problem = cli_format("%s", cli_error());
}

static void fail_in_library(cli_shot *shot, tn_status status) {
    fail_shot(shot, cli_fail(status, "'%s': %s", shot->source->path, tn_last_error()));
}

// Whether it gave a shot: a frame, or the video's failure.
static bool read_frame(pipeline_state *state, cli_shot *shot) {
    const double start = cli_now_ms();
    bool has_frame = false;
    tn_status status =
        state->video.pipe ? TN_OK : img_video_open(&state->video, shot->source->path);
    if (status == TN_OK)
        status =
            img_video_read(&state->video, state->pipeline->pixel_limit, &shot->image, &has_frame);
    shot->frame = state->next_frame++;
    shot->read_ms = cli_now_ms() - start;
    if (has_frame) return true;
    if (status != TN_OK) fail_in_library(shot, status);
    status = img_video_close(&state->video);
    if (status == TN_OK && shot->frame == 0)
        status = tn_set_last_error(TN_INVALID_ARGUMENT, "the video has no frames");
    if (status != TN_OK && !shot->problem) fail_in_library(shot, status);
    state->next_source++;
    state->next_frame = 0;
    return shot->problem != NULL;
}

// Frames are read here, since they come in sequence; images are only claimed.
static void claim_shots(pipeline_state *state, batch *work) {
    const cli_pipeline *pipeline = state->pipeline;
    work->count = 0;
    while (work->count < pipeline->batch_size && state->next_source < pipeline->sources->count) {
        cli_shot *shot = &work->shots[work->count];
        shot->source = &pipeline->sources->items[state->next_source];
        shot->frame = -1;
        if (!shot->source->is_video) state->next_source++;
        else if (!read_frame(state, shot)) continue;
        shot->number = ++state->shot_count;
        work->count++;
    }
}

// Null at the end, or after a failure.
static batch *begin_batch(pipeline_state *state) {
    pthread_mutex_lock(&state->reading);
    pthread_mutex_lock(&state->lock);
    const bool has_more = state->next_source < state->pipeline->sources->count;
    while (has_more && state->status == TN_OK &&
           state->begun - state->delivered == state->ring_size)
        pthread_cond_wait(&state->changed, &state->lock);
    batch *work =
        has_more && state->status == TN_OK ? &state->ring[state->begun++ % state->ring_size] : NULL;
    pthread_mutex_unlock(&state->lock);
    if (work) claim_shots(state, work);
    pthread_mutex_unlock(&state->reading);
    return work;
}

static void load_images(const cli_pipeline *pipeline, batch *work) {
    for (cli_shot *shot = work->shots; shot < work->shots + work->count; shot++) {
        if (shot->source->is_video) continue;
        const double start = cli_now_ms();
        const tn_status status =
            cli_load_image(shot->source->path, pipeline->pixel_limit, &shot->image);
        if (status != TN_OK) fail_shot(shot, status);
        shot->read_ms = cli_now_ms() - start;
    }
}

static tn_status run_alone(const cli_pipeline *pipeline, tn_vision *model, cli_shot *shot) {
    const tn_frame frame = img_frame(&shot->image);
    const tn_status status = tn_vision_run(model, &frame, 1, &shot->results);
    if (status != TN_OK) fail_in_library(shot, status);
    if (status != TN_OK && status != TN_INVALID_MODEL && status != TN_INVALID_ARGUMENT)
        return status;
    const bool has_run = status != TN_INVALID_ARGUMENT;
    return pipeline->inspect && has_run ? pipeline->inspect(pipeline->user, model, shot) : TN_OK;
}

// If the batch fails as a whole, its shots run alone, so that only the guilty one is lost.
static tn_status run_shots(const cli_pipeline *pipeline, tn_vision *model, batch *work) {
    size_t count = 0;
    for (cli_shot *shot = work->shots; shot < work->shots + work->count; shot++) {
        if (shot->problem) continue;
        work->frames[count] = img_frame(&shot->image);
        work->results[count++] = shot->results;
    }
    if (count > 1 && !pipeline->inspect &&
        tn_vision_run(model, work->frames, count, work->results) == TN_OK)
        return TN_OK;
    for (cli_shot *shot = work->shots; shot < work->shots + work->count; shot++)
        if (!shot->problem) CLI_TRY(run_alone(pipeline, model, shot));
    return TN_OK;
}

static tn_status process(pipeline_state *state, batch *work) {
    const cli_pipeline *pipeline = state->pipeline;
    load_images(pipeline, work);

    pthread_mutex_lock(&state->lock);
    while (state->idle_models == 0) pthread_cond_wait(&state->changed, &state->lock);
    tn_vision *model = pipeline->models[--state->idle_models];
    pthread_mutex_unlock(&state->lock);
    const tn_status status = run_shots(pipeline, model, work);
    pthread_mutex_lock(&state->lock);
    pipeline->models[state->idle_models++] = model;
    pthread_cond_broadcast(&state->changed);
    pthread_mutex_unlock(&state->lock);
    CLI_TRY(status);

    for (cli_shot *shot = work->shots; shot < work->shots + work->count; shot++) {
        const tn_status prepared = shot->problem ? TN_OK : pipeline->prepare(pipeline->user, shot);
        if (prepared != TN_LIMIT_EXCEEDED) CLI_TRY(prepared);
        else fail_shot(shot, cli_fail(prepared, "'%s': %s", shot->source->path, cli_error()));
    }
    return TN_OK;
}

static void clear_shot(cli_shot *shot) {
    free(shot->problem);
    for (size_t i = 0; i < CLI_SHOT_TEXTS; i++) free(shot->texts[i]);
    *shot = (cli_shot){.image = shot->image, .results = shot->results};
}

static tn_status deliver(const cli_pipeline *pipeline, batch *work) {
    for (cli_shot *shot = work->shots; shot < work->shots + work->count; shot++) {
        CLI_TRY(pipeline->deliver(pipeline->user, shot));
        clear_shot(shot);
    }
    return TN_OK;
}

// Needs the lock.
static void note_status(pipeline_state *state, tn_status status) {
    if (status != TN_OK && state->status == TN_OK) {
        state->status = status;
        state->message = cli_format("%s", cli_error());
    }
    pthread_cond_broadcast(&state->changed);
}

static void end_batch(pipeline_state *state, batch *work, tn_status status) {
    pthread_mutex_lock(&state->lock);
    note_status(state, status);
    work->is_ready = true;
    while (!state->is_delivering && state->status == TN_OK) {
        batch *oldest = &state->ring[state->delivered % state->ring_size];
        if (!oldest->is_ready) break;
        state->is_delivering = true;
        pthread_mutex_unlock(&state->lock);
        status = deliver(state->pipeline, oldest);
        pthread_mutex_lock(&state->lock);
        state->is_delivering = oldest->is_ready = false;
        state->delivered++;
        note_status(state, status);
    }
    pthread_mutex_unlock(&state->lock);
}

static void *work_until_done(void *state) {
    for (batch *work; (work = begin_batch(state));) end_batch(state, work, process(state, work));
    return NULL;
}

static tn_status create_batch(batch *work, size_t size) {
    work->shots = cli_allocate(size, sizeof *work->shots);
    work->frames = cli_allocate(size, sizeof *work->frames);
    work->results = cli_allocate(size, sizeof *work->results);
    for (size_t i = 0; i < size; i++) CLI_CALL(tn_vision_results_create(&work->shots[i].results));
    return TN_OK;
}

static void release_batch(batch *work, size_t size) {
    for (size_t i = 0; work->shots && i < size; i++) {
        clear_shot(&work->shots[i]);
        img_release(&work->shots[i].image);
        tn_vision_results_destroy(work->shots[i].results);
    }
    free(work->shots);
    free(work->frames);
    free(work->results);
}

// This thread is a worker too, so the work gets done even if no other can be started.
static tn_status run_workers(pipeline_state *state) {
    const size_t wanted = state->pipeline->worker_count - 1;
    pthread_t *threads = cli_allocate(wanted, sizeof *threads);
    size_t started = 0;
    while (started < wanted && pthread_create(&threads[started], NULL, work_until_done, state) == 0)
        started++;
    work_until_done(state);
    while (started > 0) pthread_join(threads[--started], NULL);
    free(threads);
    return state->status == TN_OK ? TN_OK : cli_fail(state->status, "%s", state->message);
}

tn_status cli_run_pipeline(const cli_pipeline *pipeline) {
    pipeline_state state = {
        .pipeline = pipeline,
        .ring_size = pipeline->worker_count + 2, // lets a worker go on past a slow neighbour
        .reading = PTHREAD_MUTEX_INITIALIZER,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .idle_models = pipeline->model_count,
    };
    state.ring = cli_allocate(state.ring_size, sizeof *state.ring);
    tn_status status = TN_OK;
    for (size_t i = 0; i < state.ring_size && status == TN_OK; i++)
        status = create_batch(&state.ring[i], pipeline->batch_size);
    if (status == TN_OK) status = run_workers(&state);
    (void)img_video_close(&state.video); // still open only after a failure
    for (size_t i = 0; i < state.ring_size; i++)
        release_batch(&state.ring[i], pipeline->batch_size);
    free(state.ring);
    free(state.message);
    return status;
}
