// An inference request: decompressed, read, and answered by a model that gives its inputs back.
//
// The first byte chooses the model and the coding. Then comes the value of the header that gives
// the JSON's length, if there is one, a newline, and the body.
#include <string.h>

#include "cli/memory.h"
#include "fuzz.h"
#include "server/protocol/compression.h"
#include "server/protocol/response.h"

#define PORT(name_, type, ...)                                                                     \
    { .name = name_, .dtype = type, .shape = __VA_ARGS__, .model_shape.rank = -1 }

static srv_port ports[] = {
    PORT("x", TN_FLOAT32, {2, {-1, -1}}),
    PORT("x1", TN_INT8, {.rank = -1}),
    {.name = "x", .dtype = TN_FLOAT16, .shape = {2, {2, -1}}, .model_shape = {3, {-1, 1, 2}}},
    PORT("x1", TN_BOOL, {.rank = 0}),
    PORT("x2", TN_UINT64, {1, {-1}}),
};

static const struct {
    srv_ports ports;
    int64_t max_batch_size;
} models[] = {{{ports, 1}, 4},     {{ports, 2}, 4},     {{ports + 1, 1}, 0},
              {{ports + 1, 1}, 2}, {{ports + 2, 1}, 0}, {{ports + 2, 3}, 0}};

static void answer(const srv_signature *signature, const srv_request *request) {
    cli_tensor *outputs = cli_allocate(request->input_count, sizeof *outputs);
    for (size_t i = 0; i < request->input_count; i++)
        if (cli_tensor_copy(&request->inputs[i], &outputs[i]) != TN_OK) abort();
    srv_buffer reply = {0};
    size_t json_length;
    srv_response_write(&(srv_response){"m", 1, signature, request, outputs}, &reply, &json_length);
    srv_buffer_release(&reply);
    cli_tensors_free(outputs, request->input_count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const uint8_t *newline = size > 1 ? memchr(bytes + 1, '\n', size - 1) : NULL;
    if (!newline) return 0;
    const size_t model = bytes[0] % CLI_COUNT(models);
    const srv_ports own = models[model].ports;
    const srv_signature signature = {own, own, models[model].max_batch_size};
    const srv_coding coding = (srv_coding)(bytes[0] / CLI_COUNT(models) % 3);
    char *header = cli_format("%.*s", (int)(newline - bytes - 1), (const char *)bytes + 1);
    srv_accepted_coding(header);

    // It has no room to spare, so that a read past its end is caught.
    const size_t body_size = size - (size_t)(newline + 1 - bytes);
    srv_buffer body = {memcpy(cli_allocate(body_size, 1), newline + 1, body_size), body_size,
                       body_size, false};
    srv_request request = {0};
    srv_outline_memo memo = {0};
    if ((!coding || srv_decompress(&body, coding, 1 << 16) == TN_OK) &&
        srv_request_read(&signature, body.data, body.size, *header ? header : NULL, &memo,
                         &request) == TN_OK)
        answer(&signature, &request);
    srv_request_release(&request);
    srv_outline_memo_release(&memo);
    srv_buffer_release(&body);
    free(header);
    return 0;
}
