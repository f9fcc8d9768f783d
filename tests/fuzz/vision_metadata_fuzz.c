// A vision model's metadata, which can hold every option: a recipe is worked out, and run.
//
// The input is lines of KEY=VALUE. A key that starts with "@" makes an output of that name and
// shape, such as "@boxes=1x6x20"; the others are the metadata.
#include <stdlib.h>
#include <string.h>

#include "base/status.h"
#include "cli/shape.h"
#include "fuzz.h"
#include "tenon/tenon.h"
#include "tenon/vision.h"

enum { MOST_ELEMENTS = 1 << 12, SIDE = 32 };

static tn_status add_output(tn_network *network, const char *name, const char *shape) {
    static float values[MOST_ELEMENTS];
    tn_host_tensor tensor = {.name = name, .dtype = TN_FLOAT32, .data = values};
    TN_TRY(cli_parse_shape(shape, strlen(shape), &tensor.shape));
    const int64_t count = tn_shape_elements(&tensor.shape);
    if (count < 0 || count > MOST_ELEMENTS) return TN_LIMIT_EXCEEDED;
    for (int64_t i = 0; i < count; i++) values[i] = (float)(i * 7 % 13) / 13;
    TN_TRY(tn_network_add_weights(network, &tensor));
    return tn_network_mark_output(network, name);
}

static tn_status describe_model(char *text, tn_network *network) {
    const tn_tensor_info input = {.struct_size = sizeof input,
                                  .name = "images",
                                  .dtype = TN_FLOAT32,
                                  .shape = {4, {1, 3, SIDE, SIDE}}};
    TN_TRY(tn_network_add_input(network, &input));
    for (char *value = NULL; (value = strsep(&text, "\n"));) {
        const char *key = strsep(&value, "=");
        if (!value) continue;
        TN_TRY(key[0] == '@' ? add_output(network, key + 1, value)
                             : tn_network_set_metadata(network, key, value));
    }
    return TN_OK;
}

static void run(tn_engine *engine) {
    static const uint8_t pixels[20][45][3];
    const tn_frame frame = {
        .struct_size = sizeof frame, .pixels = pixels, .width = 45, .height = 20};
    tn_vision *vision = NULL;
    tn_vision_results *results = NULL;
    if (tn_vision_create(engine, NULL, 0, &vision) == TN_OK &&
        tn_vision_results_create(&results) == TN_OK)
        tn_vision_run(vision, &frame, 1, &results);
    tn_vision_results_destroy(results);
    tn_vision_destroy(vision);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = tn_fuzz_text(bytes, size);
    tn_network *network = NULL;
    tn_engine *engine = NULL;
    if (tn_network_create(0, &network) == TN_OK && describe_model(text, network) == TN_OK &&
        tn_fuzz_build(network, &engine) == TN_OK)
        run(engine);
    tn_engine_destroy(engine);
    tn_network_destroy(network);
    free(text);
    return 0;
}
