#include "engine/precision/support.h"

static bool is_asked_for(const tn_settings *settings, tn_precision precision) {
    bool asked = settings->options.precision == precision;
    for (size_t i = 0; precision != TN_PRECISION_TF32 && i < settings->layer_rules.count; i++)
        asked |= settings->layer_rules.items[i].dtype == tn_precision_dtype(precision);
    return asked;
}

void tn_warn_of_missing_precisions(const tn_build_request *request,
                                   const tn_select_options *options) {
    static const char *const names[] = {[TN_PRECISION_TF32] = "TF32",
                                        [TN_PRECISION_FP16] = "FP16",
                                        [TN_PRECISION_BF16] = "BF16",
                                        [TN_PRECISION_INT8] = "INT8"};
    const tn_backend_calls *backend = tn_backend_of(request->settings.options.backend);
    const tn_native_device *device = request->device ? request->device->native : NULL;
    for (tn_precision precision = TN_PRECISION_TF32; precision <= TN_PRECISION_INT8; precision++) {
        if (!is_asked_for(&request->settings, precision)) continue;
        const char *why = backend->lacks(device, options, precision);
        if (why)
            tn_logf(request->log, TN_SEVERITY_WARNING, "%s is not available: %s", names[precision],
                    why);
    }
}
