// Compares a model's outputs with references in YoloVision's JSON format.
#ifndef TENON_CLI_VISION_REFERENCE_H
#define TENON_CLI_VISION_REFERENCE_H

#include "json.h"
#include "tensor.h"
#include "vision/map.h"

// As typed; null where not given.
typedef struct cli_reference_options {
    const char *files, *absolute_tolerance, *relative_tolerance, *nan_policy, *infinity_policy;
} cli_reference_options;

typedef struct cli_reference {
    const char *tensor, *path; // from the map
    char *stated_name, *source;
    tn_shape shape;
    float *values;
    size_t count;

    // What the comparison found.
    tn_shape actual_shape;
    size_t compared, mismatches;
    int64_t first_mismatch;
    double largest_absolute, largest_relative;
    bool is_complete;
    char diagnostic[160];
} cli_reference;

typedef struct cli_references {
    cli_map map;
    cli_reference *items; // one for each entry of the map, in the outputs' order once compared
    double absolute_tolerance, relative_tolerance;
    bool nan_equals_nan, rejects_infinity;
    bool is_complete, has_passed;
} cli_references;

// Reads the files. Release `out` in either case.
tn_status cli_references_load(const cli_reference_options *options, cli_references *out);
void cli_references_release(cli_references *references);

// `outputs` are float32. Fails only if the map misses or adds an output. Without references it does
// nothing.
tn_status cli_references_compare(cli_references *references, const cli_tensor *outputs,
                                 size_t count);

// True also without references.
static inline bool cli_references_hold(const cli_references *references) {
    return references->map.count == 0 || references->has_passed;
}

// Prints nothing without references.
void cli_references_print(FILE *stream, const cli_references *references);
json_t *cli_references_json(const cli_references *references);

static inline const char *cli_yes_no(bool value) {
    return value ? "True" : "False";
}

#endif
