/// Calibration for INT8, and the precision of single layers. tenon.h has the rules for every call.
#ifndef TENON_PRECISION_H
#define TENON_PRECISION_H

#include "tenon/builder.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Supplies batch number `index` of the sample data, or sets `*ended` if there is no such batch.
/// `inputs` has the name and type of each of the network's inputs; set each `shape` and `data`. The
/// data is in host memory, as the model declares it whatever tn_config_set_tensor_format says, and
/// must last until the next call. Batches are asked for from 0 up, perhaps several times over.
typedef tn_status (*tn_batch_handler)(void *user, size_t index, tn_host_tensor *inputs,
                                      size_t input_count, bool *ended);

/// Makes a source of sample data. If its handler fails, so does the call that reads it. Release it
/// with tn_callback_release. Thread-safe. Fails on a null handler.
TN_API tn_status tn_samples_create(tn_batch_handler handler, void *user, tn_callback **out);

/// How a tensor's range is chosen from the magnitudes that it took.
typedef int32_t tn_calibration_method;
enum {
    TN_CALIBRATE_MIN_MAX = 0,    ///< The largest.
    TN_CALIBRATE_ENTROPY = 1,    ///< Where clipping and rounding lose the least information.
    TN_CALIBRATE_PERCENTILE = 2, ///< The least that covers a share of them.
};

typedef struct tn_calibration_options {
    uint32_t struct_size;
    tn_calibration_method method;
    double percentile; ///< Up to 100. 0: 99.99.
} tn_calibration_options;

/// A scale for each FP32 tensor of one network. A tensor's range is 127 times its scale, each way.
typedef struct tn_calibration tn_calibration;

/// Runs all the samples through the network, in FP32 on the CPU and within the shape ranges of
/// `config`, which may be null. Free the result with tn_calibration_destroy. Fails with
/// TN_INVALID_ARGUMENT, naming the batch, if there is none, or if one is empty, has the wrong shape
/// or type, or holds a NaN or an infinity; and as tn_builder_build does.
TN_API tn_status tn_builder_calibrate(const tn_builder *builder, const tn_network *network,
                                      const tn_config *config, tn_callback *samples,
                                      const tn_calibration_options *options, tn_calibration **out);

/// Reads a calibration cache in TensorRT's text format; free it with tn_calibration_destroy.
/// Thread-safe. Fails with TN_INVALID_MODEL, naming the line.
TN_API tn_status tn_calibration_create(const void *bytes, size_t size, tn_calibration **out);

/// Frees the calibration. Configs that were given it keep their copies.
TN_API void tn_calibration_destroy(tn_calibration *calibration);

/// Gives such a cache, to be freed with tn_bytes_free. Thread-safe. Fails with TN_OUT_OF_MEMORY.
TN_API tn_status tn_calibration_serialize(const tn_calibration *calibration, void **bytes,
                                          size_t *size);

/// Copies the scales into the config, in place of any before; null removes them. INT8 layers are
/// quantised by them, and values that they show to be too large for FP16 stay in FP32. The build
/// fails with TN_INVALID_ARGUMENT if they were made for another model.
TN_API tn_status tn_config_set_calibration(tn_config *config, const tn_calibration *calibration);

/// Sets the precision of the layers that hold a node whose name matches `pattern`, in which `*`
/// stands for any text and `?` for one byte. A backslash before `*`, `?` or another makes that one
/// stand for itself. Of the rules that match a layer, the last counts. Whether a product is
/// quantised goes by its own node, and not by an activation or a residual that is fused into it.
/// Fails for TF32, which holds for a whole build. The build fails if no node matches.
TN_API tn_status tn_config_set_layer_precision(tn_config *config, const char *pattern,
                                               tn_precision precision);

/// Adds rules to `config` that keep the convolutions and matrix products that cost most accuracy in
/// higher precision, until no output's relative L2 error against FP32 is over `max_error` on the
/// first 32 batches. The config's own rules prevail. It makes about one trial build for each such
/// layer, and runs it on the config's device. `*error`, unless null, receives the error that is
/// left. Fails with TN_LIMIT_EXCEEDED if no choice is good enough, and as tn_builder_calibrate
/// does; the config is then unchanged.
TN_API tn_status tn_builder_limit_error(const tn_builder *builder, const tn_network *network,
                                        tn_config *config, tn_callback *samples, double max_error,
                                        double *error);

#ifdef __cplusplus
}
#endif
#endif
