// Checks artifacts against their manifest. Files are read from beside the manifest, so that a
// copied folder is checked itself, and not the one that it was copied from.
#include <math.h>
#include <string.h>

#include "commands.h"
#include "console.h"
#include "description.h"
#include "files.h"
#include "memory.h"
#include "vision/artifacts.h"
#include "vision/digest.h"
#include "vision/reference.h"
#include "vision/sources.h"

typedef struct settings {
    const char *expected, *report;
} settings;

typedef struct audit {
    const char *manifest_path;
    json_t *manifest, *report, *findings;
    bool has_compared, has_counted; // each is false while the check could not be made
} audit;

static bool require(audit *state, bool holds, const char *id, const char *subject,
                    const char *problem) {
    if (holds) return true;
    char *message = cli_format("%s %s", subject, problem);
    json_array_append_new(state->findings,
                          json_pack("{ss so}", "id", id, "message", cli_json_text(message)));
    cli_complain("%s: %s", id, message);
    free(message);
    return false;
}

// -1 unless it is a count that cannot overflow a product.
static int64_t count_of(const json_t *value) {
    const double count = json_is_number(value) ? json_number_value(value) : -1;
    return count >= 0 && count <= 0x1p40 && count == floor(count) ? (int64_t)count : -1;
}

static int64_t number_of(const json_t *object, const char *key) {
    return count_of(json_object_get(object, key));
}

static void require_text(audit *state, const json_t *object, const char *key, const char *wanted,
                         const char *id) {
    char *problem = cli_format("is not \"%s\"", wanted);
    require(state, strcmp(cli_field(object, key), wanted) == 0, id, key, problem);
    free(problem);
}

// The number of elements in an entry's [height, width], or -1.
static int64_t area_of(const json_t *entry) {
    const json_t *shape = json_object_get(entry, "shape");
    const int64_t height = count_of(json_array_get(shape, 0)),
                  width = count_of(json_array_get(shape, 1));
    const bool is_valid =
        json_array_size(shape) == 2 && height > 0 && width > 0 && height <= INT32_MAX / width;
    return is_valid ? height * width : -1;
}

static char *path_of(const audit *state, const json_t *entry) {
    const char *manifest = state->manifest_path;
    return cli_format("%.*s%s", (int)(cli_base_name(manifest) - manifest), manifest,
                      cli_base_name(cli_field(entry, "fileName")));
}

// Checks an entry's sizes and hash against its file, and returns the contents, which may be none.
static cli_bytes check_file(audit *state, const json_t *entry, int64_t element_size) {
    const char *name = cli_field(entry, "fileName");
    const int64_t area = area_of(entry);
    require(state, area > 0, "artifact-shape", name, "has no valid shape");
    require(state,
            number_of(entry, "elementCount") == area &&
                number_of(entry, "byteLength") == area * element_size,
            "artifact-length-contract", name, "is listed with sizes that disagree with its shape");
    char *path = path_of(state, entry);
    cli_bytes file = {0};
    const bool is_read = cli_read_file(path, &file) == TN_OK;
    free(path);
    if (!require(state, is_read, "artifact-missing", name, "cannot be read beside the manifest"))
        return (cli_bytes){0};
    require(state, (int64_t)file.size == area * element_size, "artifact-file-length", name,
            "has the wrong size");
    require(state,
            strcasecmp(cli_digest_bytes(file.data, file.size).text, cli_field(entry, "sha256")) ==
                0,
            "artifact-sha256", name, "does not have the manifest's hash");
    return file;
}

static void check_histogram(audit *state, const cli_bytes *file) {
    const json_t *rows = json_object_get(state->manifest, "classHistogram");
    const int64_t class_count = number_of(state->manifest, "classCount");
    const int64_t row_count = (int64_t)json_array_size(rows);
    int64_t *pixels = cli_allocate((size_t)row_count, sizeof *pixels);
    bool in_range = true, matches = row_count == class_count;
    for (size_t at = 0; at + sizeof(int32_t) <= file->size; at += sizeof(int32_t)) {
        int32_t id;
        memcpy(&id, file->data + at, sizeof id);
        in_range &= id >= 0 && id < class_count;
        if (id >= 0 && id < row_count) pixels[id]++;
    }
    for (size_t i = 0; matches && i < (size_t)row_count; i++) {
        const json_t *row = json_array_get(rows, i);
        const int64_t id = number_of(row, "classId");
        matches = id >= 0 && id < row_count && number_of(row, "pixelCount") == pixels[id];
        if (matches) pixels[id] = INT64_MIN; // a second row for this class cannot match
    }
    free(pixels);
    require(state, in_range, "class-index-range", "the map", "holds an id that is no class");
    state->has_counted = require(state, matches, "class-histogram", "the map",
                                 "does not give the manifest's histogram");
}

static void check_dimensions(audit *state, const json_t *entry) {
    const json_t *manifest = state->manifest, *shape = json_object_get(entry, "shape");
    const int64_t width = number_of(manifest, "width"), height = number_of(manifest, "height");
    if (!require(state,
                 width > 0 && height > 0 && height <= INT32_MAX / width &&
                     number_of(manifest, "classCount") > 0,
                 "dimensions", "width, height or classCount", "is not valid"))
        return;
    require(state, number_of(manifest, "pixelCount") == width * height, "pixel-count", "pixelCount",
            "is not width times height");
    if (area_of(entry) > 0)
        require(state,
                count_of(json_array_get(shape, 0)) == height &&
                    count_of(json_array_get(shape, 1)) == width,
                "artifact-shape", "the map's shape", "is not [height, width]");
}

static void describe_file(audit *state, const char *path_key, const char *hash_key,
                          const char *path) {
    json_object_update_new(state->report, json_pack("{so ss}", path_key, cli_json_path(path),
                                                    hash_key, cli_digest_file(path).text));
}

static void check_semantic(audit *state, const char *expected) {
    const json_t *entry = json_object_get(state->manifest, "classIndexArtifact");
    require_text(state, state->manifest, "schemaVersion", CLI_SEMANTIC_SCHEMA, "schema-version");
    require_text(state, state->manifest, "task", "sem", "task");
    check_dimensions(state, entry);
    describe_file(state, "expectedClassIndexPath", "expectedClassIndexSha256", expected);
    if (!require(state, json_is_object(entry), "class-index-artifact", "classIndexArtifact",
                 "is missing"))
        return;
    require_text(state, entry, "role", "semantic-class-index-map", "artifact-role");
    require_text(state, entry, "dataType", "int32-little-endian", "artifact-data-type");
    require_text(state, entry, "layout", "row-major-hw", "artifact-layout");
    char *path = path_of(state, entry);
    describe_file(state, "classIndexPath", "classIndexSha256", path);
    free(path);
    const cli_bytes file = check_file(state, entry, sizeof(int32_t));
    if (!file.data) return;
    const char *wanted = expected ? cli_field(state->report, "expectedClassIndexSha256")
                                  : cli_field(entry, "sha256");
    state->has_compared = strcasecmp(cli_field(state->report, "classIndexSha256"), wanted) == 0;
    if (expected)
        require(state, state->has_compared, "reference-class-index-sha256", "the map",
                "differs from the expected one");
    check_histogram(state, &file);
    free(file.data);
}

static void check_thresholded(audit *state, const json_t *entry) {
    require_text(state, entry, "role", "source-image-thresholded", "artifact-role");
    require_text(state, entry, "dataType", "uint8-0-or-1", "artifact-data-type");
    const cli_bytes file = check_file(state, entry, 1);
    if (!file.data) return;
    int64_t active = 0;
    bool is_binary = true;
    for (size_t i = 0; i < file.size; i++) {
        active += file.data[i] != 0;
        is_binary &= (uint8_t)file.data[i] <= 1;
    }
    free(file.data);
    const char *name = cli_field(entry, "fileName");
    require(state, is_binary, "mask-values", name, "holds a value other than 0 and 1");
    require(state, active == number_of(entry, "activePixelCount"), "active-pixel-count", name,
            "does not have the manifest's number of active pixels");
}

static void check_masks(audit *state) {
    const json_t *manifest = state->manifest,
                 *predictions = json_object_get(manifest, "predictions");
    const bool is_transformed = json_is_true(json_object_get(manifest, "spatialTransformApplied"));
    require_text(state, manifest, "schemaVersion", CLI_MASK_SCHEMA, "schema-version");
    require_text(state, manifest, "task", "seg", "task");
    require(state,
            json_is_array(predictions) &&
                number_of(manifest, "predictionCount") == (int64_t)json_array_size(predictions),
            "prediction-count", "predictionCount", "is not the number of predictions");
    for (size_t i = 0; i < json_array_size(predictions); i++) {
        const json_t *prediction = json_array_get(predictions, i);
        const json_t *thresholded = json_object_get(prediction, "sourceThresholded");
        free(check_file(state, json_object_get(prediction, "prototypeProbability"), sizeof(float))
                 .data);
        if (!is_transformed && !thresholded) continue;
        free(check_file(state, json_object_get(prediction, "sourceProbability"), sizeof(float))
                 .data);
        check_thresholded(state, thresholded);
    }
}

static tn_status conclude(audit *state, const settings *given, bool is_semantic) {
    const size_t failures = json_array_size(state->findings);
    const char *verdict = failures ? "failed" : "passed", *manifest = state->manifest_path;
    describe_file(state, "manifestPath", "manifestSha256", manifest);
    json_object_update_new(state->report,
                           json_pack("{ss sb sO sI}", "validationState", verdict, "passed",
                                     failures == 0, "findings", state->findings,
                                     "failedFindingCount", (json_int_t)failures));
    printf("ValidationState=%s ", verdict);
    if (is_semantic) {
        json_object_update_new(state->report,
                               json_pack("{sb sb}", "classIndexMatches", state->has_compared,
                                         "histogramMatches", state->has_counted));
        printf("ClassIndexMatches=%s HistogramMatches=%s ", cli_yes_no(state->has_compared),
               cli_yes_no(state->has_counted));
    }
    printf("FailedFindingCount=%zu\n", failures);

    const char *dot = strrchr(cli_base_name(manifest), '.');
    char *usual = cli_format("%.*s.validation.json",
                             (int)(dot ? (size_t)(dot - manifest) : strlen(manifest)), manifest);
    tn_status status =
        cli_json_save(given->report ? given->report : usual, json_incref(state->report));
    free(usual);
    if (status != TN_OK && !given->report) { // a folder that is read-only can still be checked
        cli_note("warning: %s", cli_error());
        status = TN_OK;
    }
    return status == TN_OK && failures ? CLI_CHECK_FAILED : status;
}

static tn_status check_manifest(audit *state, const settings *given) {
    const json_t *manifest = state->manifest;
    const bool has_masks = strcmp(cli_field(manifest, "schemaVersion"), CLI_MASK_SCHEMA) == 0 ||
                           json_object_get(manifest, "predictionCount");
    if (given->expected && has_masks)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--expected is for a semantic map, and these are masks");
    if (given->expected && !*cli_digest_file(given->expected).text)
        return cli_fail(TN_IO_ERROR, "cannot read '%s'", given->expected);
    if (has_masks) check_masks(state);
    else check_semantic(state, given->expected);
    return conclude(state, given, !has_masks);
}

static tn_status run_verify(const void *parsed, cli_list operands) {
    audit state = {.manifest_path = operands.items[0]};
    CLI_TRY(cli_json_load(state.manifest_path, 0, &state.manifest));
    state.report = json_object();
    state.findings = json_array();
    const tn_status status = check_manifest(&state, parsed);
    json_decref(state.findings);
    json_decref(state.report);
    json_decref(state.manifest);
    return status;
}

static const cli_option options[] = {
    {"expected", CLI_TEXT, offsetof(settings, expected), "FILE",
     .help = "Raw int32 classes that a semantic map must equal", .is_input = true},
    {"report", CLI_TEXT, offsetof(settings, report), "FILE",
     "Where the report goes (default: the manifest's name, ending .validation.json)",
     .aliases = "output|output-json"},
    {0},
};

const cli_command cli_verify_command = {
    .name = "verify",
    .operands = "MANIFEST",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check a class map or masks against their manifest",
    .description = "Checks the sizes, hashes and pixel counts of the files beside a manifest that "
                   "'tenon vision' or 'tenon yolovision' wrote. Exits with 1 if anything differs.",
    .groups = {{"Options", options, 0}},
    .settings_size = sizeof(settings),
    .run = run_verify,
};
