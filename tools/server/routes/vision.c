// An image in, and `tenon vision`'s JSON or overlay out. Workers decode and draw.
#include <string.h>

#include "cli/clock.h"
#include "cli/memory.h"
#include "cli/vision/formats.h"
#include "images/overlay.h"
#include "server/routes/errand.h"
#include "server/routes/routes.h"

typedef struct viewing {
    srv_errand errand;
    img_image image;
    tn_frame frame;
    double read_ms;
    srv_step *write;
} viewing;

static void release(void *user) {
    viewing *work = user;
    tn_vision_results_destroy(work->errand.job.results);
    img_release(&work->image);
    free(work);
}

static tn_status write_results(srv_exchange *exchange) {
    const viewing *work = exchange->work;
    const char *given = exchange->image_name;
    char *name = given ? srv_unescape(given, strlen(given)) : NULL;
    json_t *results =
        cli_results_json(name ? name : "", -1, work->read_ms, work->errand.job.results);
    free(name);
    return srv_reply_json(exchange, results);
}

static tn_status write_overlay(srv_exchange *exchange) {
    viewing *work = exchange->work;
    srv_buffer *body = &exchange->reply.body;
    CLI_CALL(img_overlay(&work->image, work->errand.job.results, NULL));
    FILE *stream = cli_text_begin(&body->data, &body->size);
    const tn_status status = cli_library(img_write_jpeg(stream, &work->image));
    cli_text_end(stream);
    body->capacity = body->size;
    exchange->reply.type = "image/jpeg";
    return status;
}

static tn_status respond(srv_exchange *exchange) {
    return srv_hand_over(exchange, exchange->site->workers, ((viewing *)exchange->work)->write);
}

static tn_status decode(srv_exchange *exchange, viewing *work) {
    CLI_TRY(srv_decode_body(exchange));
    const double start_ms = cli_now_ms();
    const tn_status status = img_decode(exchange->body.data, exchange->body.size,
                                        exchange->site->options->pixel_limit, &work->image);
    if (status != TN_OK)
        return cli_fail(status == TN_UNSUPPORTED ? TN_INVALID_ARGUMENT : status,
                        "the body must be an image: %s", tn_last_error());
    work->read_ms = cli_now_ms() - start_ms;
    work->frame = img_frame(&work->image);
    work->errand.job = (srv_job){.frame = &work->frame, .rows = 1};
    CLI_CALL(tn_vision_results_create(&work->errand.job.results));
    return srv_charge(exchange, work->image.capacity);
}

static tn_status read_image(srv_exchange *exchange) {
    const tn_status status = decode(exchange, exchange->work);
    return status == TN_OK ? srv_run_errand(exchange, respond)
                           : srv_count_failure(exchange, status);
}

static tn_status begin(srv_exchange *exchange, srv_step *write) {
    CLI_TRY(srv_hold_version(exchange));
    const srv_version *version = exchange->version;
    if (!version->vision_task)
        return SRV_INVALID("model '%s' does not take images: %s", version->name,
                           version->vision_problem);
    viewing *work = exchange->work = cli_allocate(1, sizeof *work);
    exchange->release_work = release;
    work->write = write;
    return srv_hand_over(exchange, exchange->site->workers, read_image);
}

tn_status srv_route_vision(srv_exchange *exchange) {
    return begin(exchange, write_results);
}

tn_status srv_route_overlay(srv_exchange *exchange) {
    return begin(exchange, write_overlay);
}
