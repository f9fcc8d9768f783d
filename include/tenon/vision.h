/// libtenon_vision: camera frames in, labelled results out, for six tasks.
///
/// A tn_vision holds a model's *recipe*: how to turn a frame into the model's input, and how to
/// read its outputs. Unless a function says otherwise, it fails with TN_INVALID_ARGUMENT on a null
/// or ill-formed argument, keeps no pointer that it is given, and needs its tn_vision and its
/// tn_vision_results to itself while it runs. Several tn_vision objects may share one engine and
/// run at once.
#ifndef TENON_VISION_H
#define TENON_VISION_H

#include "tenon/engine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tn_vision tn_vision;
typedef struct tn_vision_results tn_vision_results;

// ---- Frames ----

typedef int32_t tn_pixel_format;
enum {
    TN_PIXEL_RGB = 0,
    TN_PIXEL_BGR = 1,
    TN_PIXEL_RGBA = 2, ///< The fourth byte is ignored.
    TN_PIXEL_BGRA = 3, ///< The fourth byte is ignored.
    TN_PIXEL_MONO8 = 4,
    TN_PIXEL_MONO16 = 5, ///< Little-endian; the top 8 of its `bit_depth` bits are used.
    TN_PIXEL_NV12 = 6,   ///< BT.601, limited range.
};

/// The most pixels that a frame may have.
#define TN_VISION_MAX_PIXELS (INT64_C(1) << 30)

/// A rectangle of whole pixels. Fixed for good: other structs hold it by value.
typedef struct tn_region {
    int32_t x, y, width, height;
} tn_region;

typedef struct tn_frame {
    uint32_t struct_size;
    tn_pixel_format format;
    const void *pixels; ///< The top row comes first.
    int32_t width, height;
    size_t row_stride;  ///< Bytes from one row to the next. 0: the rows are packed.
    tn_region region;   ///< The part to look at. All zero: the whole frame.
    const void *chroma; ///< NV12's second plane, of the same stride. Null: it follows the first.
    int32_t bit_depth;  ///< Mono16's significant bits, from 8 to 16. 0: 16.
    int32_t on_device;  ///< Not 0: the pixels are in the memory of the engine's device, complete.
} tn_frame;

// ---- The recipe ----

typedef int32_t tn_vision_task;
enum {
    TN_VISION_DETECT = 0,
    TN_VISION_CLASSIFY = 1,
    TN_VISION_SEGMENT = 2,
    TN_VISION_SEMANTIC = 3,
    TN_VISION_POSE = 4,
    TN_VISION_ORIENTED_BOXES = 5,
};

/// One setting, such as {"confidence", "0.3"}. The manual's page on vision lists them. Fixed for
/// good: a new setting is a new name.
typedef struct tn_vision_option {
    const char *name, *value;
} tn_vision_option;

/// A model or plan keeps an option as the metadata entry whose key is this, then the option's name.
#define TN_VISION_METADATA_PREFIX "tenon.vision."

/// Where a setting's value came from.
typedef int32_t tn_vision_origin;
enum {
    TN_VISION_FROM_DEFAULT = 0,
    TN_VISION_FROM_SHAPES = 1,
    TN_VISION_FROM_METADATA = 2, ///< What the exporter wrote.
    TN_VISION_FROM_PLAN = 3,     ///< An entry under TN_VISION_METADATA_PREFIX.
    TN_VISION_FROM_CALLER = 4,
};

/// What a recipe came to. The library owns it; later versions add fields at the end.
typedef struct tn_vision_info {
    tn_vision_task task;
    int32_t class_count; ///< 0 if the model does not show it.
    int32_t keypoint_count;
    int32_t batch_size; ///< The most frames or tiles in one inference.
    tn_shape input_shape;
    tn_dtype input_type;
    int32_t input_width, input_height;
    int32_t processes_on_device; ///< Not 0: resizing, filtering and argmax run on the GPU.
} tn_vision_info;

/// Checks an option's name and value with no model at hand. If `canonical` is not null, it receives
/// the value's usual spelling: a static string or `value` itself. Thread-safe.
TN_API tn_status tn_vision_check_option(const char *name, const char *value,
                                        const char **canonical);

/// Works out a recipe from `options` (of a repeated one the first counts), then from the engine's
/// metadata, then from its shapes. Where that leaves a choice open, fails with TN_MISSING_OPTION
/// and names the option that settles it; outputs that fit no decoder give TN_UNSUPPORTED. The
/// object has its own context and stream and keeps the engine alive. Free it with
/// tn_vision_destroy. Thread-safe.
TN_API tn_status tn_vision_create(tn_engine *engine, const tn_vision_option *options,
                                  size_t option_count, tn_vision **out);

/// Accepts null. Results that it filled hold its labels, and must not be read afterwards.
TN_API void tn_vision_destroy(tn_vision *vision);

/// Valid as long as `vision`; null if that is. Thread-safe.
TN_API const tn_vision_info *tn_vision_get_info(const tn_vision *vision);

/// The name of option number `index`, or null past the last. The string is static. Thread-safe.
TN_API const char *tn_vision_option_name(size_t index);

/// The value that an option took, valid as long as `vision`, or null if it has none. `origin` may
/// be null. Thread-safe; cannot fail.
TN_API const char *tn_vision_get_setting(const tn_vision *vision, const char *name,
                                         tn_vision_origin *origin);

/// A class's name, valid as long as `vision`, or null if it has none. Thread-safe; cannot fail.
TN_API const char *tn_vision_get_label(const tn_vision *vision, int32_t class_id);

// ---- Results ----

/// Fixed for good: more about each point would be another array in tn_vision_item.
typedef struct tn_keypoint {
    float x, y, score;
} tn_keypoint;

/// One object, or one class of a classifier or of a semantic map. Coordinates are in the pixels of
/// the whole frame, unless named `model_`. The library owns it; later versions add fields at the
/// end.
typedef struct tn_vision_item {
    int32_t class_id;
    float score;        ///< For a semantic class, its share of the map.
    const char *label;  ///< The class's name, or else its number.
    float box[4];       ///< x1, y1, x2, y2, clipped to the region.
    float corners[8];   ///< An oriented box's four x, y pairs, not clipped.
    float model_box[4]; ///< Centre x, centre y, width, height, in the model's input.
    float model_angle;  ///< Radians, turning from x towards y.
    int32_t model_row;  ///< The row of the model's output that it came from.
    const tn_keypoint *keypoints, *model_keypoints; ///< `keypoint_count` each, not clipped.
    int64_t pixel_count;    ///< Of `mask`; for a semantic class, of the class map.
    const uint8_t *mask;    ///< 0 or 1 for each pixel of `mask_region`, row by row.
    tn_region mask_region;  ///< May be empty.
    const float *mask_grid; ///< With "keep-mask-grids": probabilities on the prototypes' grid.
} tn_vision_item;

/// What holds for a frame's results as a whole. The library owns it; later versions add fields at
/// the end.
typedef struct tn_vision_summary {
    tn_vision_task task;
    int32_t frame_width, frame_height;
    int32_t keypoint_count;
    size_t item_count;
    int32_t truncated;               ///< Not 0: more results passed than "top-k" keeps.
    int32_t grid_width, grid_height; ///< Of the class map, or of the mask prototypes.
    const int32_t *class_map;        ///< A semantic model's class for each cell of the grid.
    float grid_box[4]; ///< x1, y1, x2, y2 of the grid on the frame; padding lies outside the frame.
    double preprocess_ms, inference_ms, postprocess_ms; ///< This frame's share of its batches.
} tn_vision_summary;

/// An empty holder for one frame's results, to be filled again and again. Thread-safe.
TN_API tn_status tn_vision_results_create(tn_vision_results **out);

/// Accepts null.
TN_API void tn_vision_results_destroy(tn_vision_results *results);

/// Valid until `results` is filled again; null if that is null. Any number of threads may read.
TN_API const tn_vision_summary *tn_vision_results_summary(const tn_vision_results *results);

/// Items come best first, and are valid as the summary is. Null past the last.
TN_API const tn_vision_item *tn_vision_results_item(const tn_vision_results *results, size_t index);

/// Writes row `y` of the class map as enlarged to the frame, with smooth borders: `frame_width`
/// classes, with -1 where the model did not look. Any number of threads may call it.
TN_API tn_status tn_vision_results_class_row(const tn_vision_results *results, int32_t y,
                                             int32_t *classes);

// ---- Running ----

/// Runs any number of frames, in batches, and returns when `results[i]` holds those of `frames[i]`.
/// Allocates only when a frame or its results are larger than any before. Fails with
/// TN_INVALID_MODEL if the outputs hold values that no sound model gives, such as NaN, and with the
/// engine's own errors; all the results are then empty.
TN_API tn_status tn_vision_run(tn_vision *vision, const tn_frame *frames, size_t count,
                               tn_vision_results *const *results);

/// The GPU's resizing, filtering and argmax as PTX, with the metadata key to store it under. A plan
/// that holds the pair does that work on the GPU with the driver alone; any other needs NVRTC, or
/// leaves it to the host. Both strings last as long as the process. Thread-safe. Fails with
/// TN_UNAVAILABLE without NVRTC.
TN_API tn_status tn_vision_get_kernels(const char **key, const char **ptx);

// ---- The steps one by one, for callers that run the model themselves ----

/// As tn_vision_create, for a model with a float32 input of the "input-shape" option and with these
/// outputs, whose data is not read. With no outputs the object can only preprocess. tn_vision_run
/// refuses it with TN_INVALID_STATE.
TN_API tn_status tn_vision_create_detached(const tn_host_tensor *outputs, size_t output_count,
                                           const tn_vision_option *options, size_t option_count,
                                           tn_vision **out);

/// What the recipe takes output `index` for: "boxes", "scores", "prototypes", "coefficients",
/// "keypoints", "angles", "semantic" or "classes". Static; null past the last. Thread-safe.
TN_API const char *tn_vision_get_output_role(const tn_vision *vision, size_t index);

/// Where a frame's region lands in the model's input: it is resized, then padded or cropped.
typedef struct tn_placement {
    uint32_t struct_size; ///< Set by the caller.
    int32_t resized_width, resized_height;
    int32_t pad_x, pad_y, crop_x, crop_y;
} tn_placement;

/// Reads only the frame's size and region. Thread-safe.
TN_API tn_status tn_vision_place(const tn_vision *vision, const tn_frame *frame,
                                 tn_placement *placement);

/// Writes the input of one frame in host memory, untiled, to `tensor`, whose `size` in bytes must
/// be exactly that of one image of the model's input.
TN_API tn_status tn_vision_preprocess(tn_vision *vision, const tn_frame *frame, void *tensor,
                                      size_t size);

/// Decodes image `batch_index` of `outputs`, which holds the data of each of the model's outputs in
/// order, in host memory. Reads only the frame's size and region; with a null frame, results are in
/// the pixels of the model's input. Fails on bad values as tn_vision_run does.
TN_API tn_status tn_vision_decode(tn_vision *vision, const void *const *outputs, size_t batch_index,
                                  const tn_frame *frame, tn_vision_results *results);

/// Copies a tensor of the latest inference to host memory that `vision` owns until its next call:
/// index 0 is the input, and the outputs follow. Fails with
/// TN_INVALID_STATE before the first run.
TN_API tn_status tn_vision_read_tensor(tn_vision *vision, size_t index, tn_host_tensor *tensor);

#ifdef __cplusplus
}
#endif
#endif
