// A model's config, as text or as JSON: read, and fitted to a model.
#include "fuzz.h"
#include "server/config/pbtxt.h"
#include "server/config/signature.h"
#include "server/protocol/outline.h"

static void fit(const srv_config *config) {
    tn_tensor_info infos[] = {{.name = "x", .dtype = TN_FLOAT32, .shape = {3, {-1, 2, -1}}},
                              {.name = "x1", .dtype = TN_INT64, .shape = {.rank = -1}},
                              {.name = "y", .dtype = TN_FLOAT32, .shape = {2, {-1, 4}}}};
    const srv_model_tensors tensors = {infos, 2, CLI_COUNT(infos)};
    srv_signature signature;
    srv_signature_make(config, tensors, srv_choose_batch_size(config, tensors, 4), &signature);
    srv_signature_release(&signature);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const bool is_json = size > 0 && bytes[0] == '{';
    srv_config config = {0};
    if ((is_json ? srv_read_object : srv_read_pbtxt)((const char *)bytes, size, &config.tree) ==
            TN_OK &&
        srv_config_read(config.tree, &config) == TN_OK)
        fit(&config);
    srv_config_release(&config);
    return 0;
}
