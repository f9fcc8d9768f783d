// Inference on tensors. A small request stays on its event loop, and a worker takes over the
// reading or the writing of one that would hold the loop up.
#include "cli/memory.h"
#include "server/protocol/number.h"
#include "server/protocol/response.h"
#include "server/routes/errand.h"
#include "server/routes/routes.h"

// Each takes some tenths of a millisecond.
enum { LIGHT_JSON_BYTES = 1 << 16, LIGHT_ELEMENTS = 1 << 11, LIGHT_BINARY_BYTES = 1 << 21 };

typedef struct inference {
    srv_errand errand;
    srv_request request;
    size_t port_count;
} inference;

static void release(void *user) {
    inference *work = user;
    cli_tensors_free(work->errand.job.outputs, work->port_count);
    srv_request_release(&work->request);
    free(work);
}

static tn_status write_response(srv_exchange *exchange) {
    const inference *work = exchange->work;
    const srv_version *version = exchange->version;
    const srv_response response = {version->name, version->number, &version->signature,
                                   &work->request, work->errand.job.outputs};
    srv_reply *reply = &exchange->reply;
    CLI_TRY(srv_response_write(&response, &reply->body, &reply->json_length));
    reply->type = reply->json_length ? "application/octet-stream" : "application/json";
    if (reply->coding) CLI_TRY(srv_compress(&reply->body, reply->coding));
    return srv_charge_reply(exchange, reply->body.size);
}

static bool is_light_to_write(const inference *work) {
    size_t elements = 0, bytes = 0;
    for (size_t i = 0; i < work->request.output_count; i++) {
        const srv_asked_output *asked = &work->request.outputs[i];
        const tn_host_tensor *output = &work->errand.job.outputs[asked->port];
        if (asked->is_binary && !asked->class_count) bytes += cli_tensor_bytes(output);
        else elements += cli_tensor_elements(output);
    }
    return elements <= LIGHT_ELEMENTS && bytes <= LIGHT_BINARY_BYTES;
}

static size_t output_bytes(const inference *work) {
    size_t bytes = 0;
    for (size_t i = 0; i < work->request.output_count; i++)
        bytes += cli_tensor_bytes(&work->errand.job.outputs[work->request.outputs[i].port]);
    return bytes;
}

static tn_status respond(srv_exchange *exchange) {
    CLI_TRY(srv_charge_reply(exchange, output_bytes(exchange->work)));
    exchange->reply.coding = srv_accepted_coding(exchange->accepted_codings);
    if (!exchange->reply.coding && is_light_to_write(exchange->work))
        return write_response(exchange);
    return srv_hand_over(exchange, exchange->site->workers, write_response);
}

static tn_status read_request(srv_exchange *exchange) {
    const srv_signature *signature = &exchange->version->signature;
    inference *work = exchange->work = cli_allocate(1, sizeof *work);
    exchange->release_work = release;
    tn_status status = srv_decode_body(exchange);
    if (status == TN_OK)
        status = srv_request_read(signature, exchange->body.data, exchange->body.size,
                                  exchange->json_length, exchange->memo, &work->request);
    if (status != TN_OK) return srv_count_failure(exchange, status);

    const srv_request *request = &work->request;
    work->port_count = signature->outputs.count;
    cli_tensor *outputs = cli_allocate(work->port_count, sizeof *outputs);
    for (size_t i = 0; i < request->output_count; i++) {
        const size_t port = request->outputs[i].port;
        outputs[port].name = signature->outputs.items[port].name;
    }
    work->errand.job = (srv_job){.inputs = request->inputs,
                                 .outputs = outputs,
                                 .rows = request->rows,
                                 .priority = request->priority,
                                 .timeout_us = request->timeout_us};
    return srv_run_errand(exchange, respond);
}

tn_status srv_route_infer(srv_exchange *exchange) {
    CLI_TRY(srv_hold_version(exchange));
    const int64_t json_size = exchange->json_length ? srv_read_count(exchange->json_length)
                                                    : (int64_t)exchange->body.size;
    if (!exchange->coding && json_size <= LIGHT_JSON_BYTES) return read_request(exchange);
    return srv_hand_over(exchange, exchange->site->workers, read_request);
}
