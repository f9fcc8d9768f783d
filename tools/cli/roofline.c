#include "roofline.h"

#include <math.h>
#include <string.h>

#include "description.h"
#include "feed.h"
#include "session.h"

enum { TRIES = 6 };

static tn_status add_product(tn_network *network, const tn_shape *shape) {
    cli_tensor weights;
    CLI_TRY(cli_tensor_create(TN_FLOAT32, shape, &weights));
    weights.name = "w";
    for (size_t i = 0, count = cli_tensor_elements(&weights); i < count; i++)
        ((float *)weights.data)[i] = (float)(i % 251) / 4096;
    const tn_status status = cli_library(tn_network_add_weights(network, &weights));
    cli_tensor_release(&weights);
    CLI_TRY(status);
    return cli_library(tn_add_matrix_multiply(network, "y", "x", false, "w", false));
}

static tn_status define(tn_network *network, bool product, int64_t side) {
    const tn_tensor_info x = {
        .struct_size = sizeof x, .dtype = TN_FLOAT32, .name = "x", .shape = {2, {side, side}}};
    CLI_CALL(tn_network_add_input(network, &x));
    if (product) CLI_TRY(add_product(network, &x.shape));
    else CLI_CALL(tn_add_activation(network, "y", "x", TN_ACTIVATION_RELU, 0, 0));
    return cli_library(tn_network_mark_output(network, "y"));
}

static tn_status time_engine(tn_engine *engine, double *best_seconds) {
    cli_session session;
    cli_tensor input = {0};
    tn_status status = cli_session_open(&session, engine);
    if (status == TN_OK)
        status = cli_invent_inputs(engine, 0, (cli_list){0}, CLI_RANDOM_UNIFORM, &input);
    if (status == TN_OK) status = cli_session_bind(&session, &input);
    *best_seconds = INFINITY;
    for (int i = 0; i < TRIES && status == TN_OK; i++) {
        double ms = INFINITY;
        status = cli_session_time(&session, session.stream ? 10 : 1, &ms);
        *best_seconds = fmin(*best_seconds, ms / 1e3);
    }
    cli_tensor_release(&input);
    cli_session_close(&session);
    return status;
}

static tn_status time_square(const cli_model_options *options, bool product, int64_t side,
                             double *seconds) {
    tn_network *network;
    CLI_CALL(tn_network_create(0, &network));
    tn_engine *engine = NULL;
    tn_status status = define(network, product, side);
    if (status == TN_OK) status = cli_build_engine(network, options, &engine);
    if (status == TN_OK) status = time_engine(engine, seconds);
    tn_engine_destroy(engine);
    tn_network_destroy(network);
    return status;
}

tn_status cli_measure_roofline(const tn_engine *engine, const cli_model_options *options,
                               cli_roofline *out) {
    const char *precision = cli_plan_precision(tn_engine_plan(engine));
    const bool on_cpu = tn_engine_backend(engine) == TN_BACKEND_CPU;
    cli_model_options probe = {.backend = on_cpu ? TN_BACKEND_CPU : TN_BACKEND_CUDA,
                               .device = options->device,
                               .threads = options->threads,
                               .no_cache = options->no_cache,
                               .level = TN_LEVEL_0};
    const int64_t stream_side = on_cpu ? 2048 : 4096, product_side = on_cpu ? 512 : 4096;
    double seconds;
    CLI_TRY(time_square(&probe, false, stream_side, &seconds));
    out->bytes = 2 * sizeof(float) * pow((double)stream_side, 2) / seconds;

    if (strcmp(precision, "int8") == 0) precision = "fp16"; // the probe has no scales
    probe.precision = cli_find_choice(cli_precision_names, precision);
    if (!on_cpu && probe.precision >= TN_PRECISION_FP16) probe.formats = (cli_list){&precision, 1};
    CLI_TRY(time_square(&probe, true, product_side, &seconds));
    out->flops = 2 * pow((double)product_side, 3) / seconds;
    return TN_OK;
}
