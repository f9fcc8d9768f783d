#include "vision/reference.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "files.h"
#include "memory.h"
#include "shape.h"
#include "vision/digest.h"

static tn_status read_tolerance(const char *name, const char *text, double *tolerance) {
    if (!text) return TN_OK;
    char *end;
    *tolerance = strtod(text, &end);
    if (!*end && isfinite(*tolerance) && *tolerance >= 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--%s takes a number from 0 up, not '%s'", name, text);
}

static tn_status read_policy(const char *name, const char *text, const char *usual,
                             const char *other, bool *is_other) {
    *is_other = text && strcasecmp(text, other) == 0;
    if (!text || *is_other || strcasecmp(text, usual) == 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--%s takes %s or %s, not '%s'", name, usual, other, text);
}

static json_t *member(json_t *object, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (strcasecmp(key, name) == 0) return value;
    }
    return NULL;
}

static bool read_value(const json_t *json, float *value) {
    const char *word = json_string_value(json);
    if (!word) *value = (float)json_number_value(json);
    else if (strcmp(word, "NaN") == 0) *value = NAN;
    else if (strcmp(word + (word[0] == '-'), "Infinity") == 0)
        *value = word[0] == '-' ? -INFINITY : INFINITY;
    else return false;
    return word || json_is_number(json);
}

static bool read_shape(const json_t *dims, tn_shape *shape) {
    if (json_array_size(dims) == 0 || json_array_size(dims) > TN_MAX_RANK) return false;
    for (shape->rank = 0; (size_t)shape->rank < json_array_size(dims); shape->rank++) {
        const double size = json_number_value(json_array_get(dims, (size_t)shape->rank));
        if (size < 1 || size > INT32_MAX || size != floor(size)) return false;
        shape->dims[shape->rank] = (int64_t)size;
    }
    return true;
}

// The first member that is missing or wrong, or null.
static const char *read_members(json_t *root, cli_reference *reference) {
    const char *name = json_string_value(member(root, "tensorName"));
    const char *source = json_string_value(member(root, "sourceClassification"));
    const json_t *values = member(root, "values");
    if (json_number_value(member(root, "schemaVersion")) != 1) return "schemaVersion";
    if (!name) return "tensorName";
    if (!source || !source[strspn(source, " \t")]) return "sourceClassification";
    if (!read_shape(member(root, "shape"), &reference->shape)) return "shape";
    reference->stated_name = cli_format("%s", name);
    reference->source = cli_format("%s", source);
    reference->count = json_array_size(values);
    reference->values = cli_allocate(reference->count, sizeof *reference->values);
    for (size_t i = 0; i < reference->count; i++)
        if (!read_value(json_array_get(values, i), &reference->values[i])) return "values";
    return reference->count > 0 ? NULL : "values";
}

static tn_status read_file(cli_reference *reference) {
    json_t *root;
    cli_protect_input(reference->path);
    CLI_TRY(cli_json_load(reference->path, JSON_DECODE_INT_AS_REAL, &root));
    const char *fault = read_members(root, reference);
    json_decref(root);
    if (!fault) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "the reference '%s' has no valid \"%s\"", reference->path,
                    fault);
}

tn_status cli_references_load(const cli_reference_options *options, cli_references *out) {
    *out = (cli_references){0};
    CLI_TRY(read_tolerance("reference-abs-tolerance", options->absolute_tolerance,
                           &out->absolute_tolerance));
    CLI_TRY(read_tolerance("reference-rel-tolerance", options->relative_tolerance,
                           &out->relative_tolerance));
    CLI_TRY(read_policy("reference-nan-policy", options->nan_policy, "reject", "equal",
                        &out->nan_equals_nan));
    CLI_TRY(read_policy("reference-infinity-policy", options->infinity_policy, "exact", "reject",
                        &out->rejects_infinity));
    CLI_TRY(cli_parse_map("reference-outputs", options->files, &out->map));
    out->items = cli_allocate(out->map.count, sizeof *out->items);
    for (size_t i = 0; i < out->map.count; i++) {
        out->items[i] =
            (cli_reference){.tensor = out->map.entries[i].name, .path = out->map.entries[i].value};
        CLI_TRY(read_file(&out->items[i]));
    }
    return TN_OK;
}

void cli_references_release(cli_references *references) {
    for (size_t i = 0; references->items && i < references->map.count; i++) {
        free(references->items[i].stated_name);
        free(references->items[i].source);
        free(references->items[i].values);
    }
    free(references->items);
    cli_map_release(&references->map);
}

static bool compare_value(const cli_references *rules, float actual, float expected,
                          cli_reference *reference) {
    double absolute = FLT_MAX, relative = FLT_MAX;
    bool matches;
    if (isfinite(actual) && isfinite(expected)) {
        const double magnitude = fmaxf(fabsf(actual), fabsf(expected));
        absolute = fabs((double)actual - expected);
        relative = magnitude > 0 ? absolute / magnitude : 0;
        matches = absolute <= rules->absolute_tolerance ||
                  absolute <= rules->relative_tolerance * magnitude;
    } else {
        matches = isnan(actual) ? isnan(expected) && rules->nan_equals_nan
                                : actual == expected && !rules->rejects_infinity;
        if (matches) absolute = relative = 0;
    }
    reference->largest_absolute = fmax(reference->largest_absolute, absolute);
    reference->largest_relative = fmax(reference->largest_relative, relative);
    return matches;
}

static void compare_tensor(const cli_references *rules, const cli_tensor *output,
                           cli_reference *reference) {
    const char *obstacle = NULL;
    if (reference->count != cli_tensor_elements(output)) obstacle = "value count";
    if (!cli_same_shape(&reference->shape, &output->shape)) obstacle = "shape";
    if (strcmp(reference->stated_name, output->name) != 0) obstacle = "tensor name";
    reference->actual_shape = output->shape;
    reference->first_mismatch = -1;
    if (obstacle) {
        reference->mismatches = 1;
        snprintf(reference->diagnostic, sizeof reference->diagnostic,
                 "the reference's %s is not the output's", obstacle);
        return;
    }
    const float *actual = output->data;
    for (size_t i = 0; i < reference->count; i++) {
        if (compare_value(rules, actual[i], reference->values[i], reference)) continue;
        if (reference->mismatches++ > 0) continue;
        reference->first_mismatch = (int64_t)i;
        snprintf(reference->diagnostic, sizeof reference->diagnostic,
                 "value %zu is %.9g, and %.9g was expected", i, actual[i], reference->values[i]);
    }
    reference->compared = reference->count;
    reference->is_complete = true;
    if (reference->mismatches == 0)
        snprintf(reference->diagnostic, sizeof reference->diagnostic, "all values match");
}

tn_status cli_references_compare(cli_references *references, const cli_tensor *outputs,
                                 size_t count) {
    const size_t given = references->map.count;
    if (given == 0) return TN_OK;
    references->is_complete = references->has_passed = true;
    for (size_t i = 0; i < count; i++) {
        size_t found = i;
        while (found < given && strcmp(references->items[found].tensor, outputs[i].name) != 0)
            found++;
        if (found >= given)
            return cli_fail(TN_INVALID_ARGUMENT, "--reference-outputs has no file for output '%s'",
                            outputs[i].name);
        cli_reference reference = references->items[found];
        references->items[found] = references->items[i];
        compare_tensor(references, &outputs[i], &reference);
        references->items[i] = reference;
        references->is_complete &= reference.is_complete;
        references->has_passed &= reference.mismatches == 0;
    }
    if (given == count) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT,
                    "--reference-outputs names '%s', which is no output of the model",
                    references->items[count].tensor);
}

void cli_references_print(FILE *stream, const cli_references *references) {
    if (references->map.count == 0) return;
    fprintf(stream,
            "ReferenceOutputValidation Requested=True Completed=%s Passed=%s Tensors=%zu "
            "AbsTolerance=%.9g RelTolerance=%.9g NaNPolicy=%s InfinityPolicy=%s\n",
            cli_yes_no(references->is_complete), cli_yes_no(references->has_passed),
            references->map.count, references->absolute_tolerance, references->relative_tolerance,
            references->nan_equals_nan ? "equal" : "reject",
            references->rejects_infinity ? "reject" : "exact");
    for (const cli_reference *item = references->items;
         item < references->items + references->map.count; item++)
        fprintf(stream,
                "ReferenceOutputTensor Tensor=%s Passed=%s Compared=%zu Mismatches=%zu "
                "FirstMismatch=%" PRId64
                " MaxAbs=%.9G MaxRel=%.9G ReferenceSha256=%s Source=%s Diagnostic=%s\n",
                item->tensor, cli_yes_no(item->mismatches == 0), item->compared, item->mismatches,
                item->first_mismatch, item->largest_absolute, item->largest_relative,
                cli_digest_file(item->path).text, item->source, item->diagnostic);
}

static json_t *comparison_json(const cli_reference *item) {
    json_t *json = json_pack(
        "{so so ss so so so}", "tensorName", cli_json_text(item->tensor), "referencePath",
        cli_json_path(item->path), "referenceSha256", cli_digest_file(item->path).text,
        "sourceClassification", cli_json_text(item->source), "actualShape",
        cli_json_shape(&item->actual_shape), "referenceShape", cli_json_shape(&item->shape));
    json_object_update_new(
        json,
        json_pack("{sI sI sI sI sI sf sf sb sb ss}", "actualElementCount",
                  (json_int_t)tn_shape_elements(&item->actual_shape), "referenceElementCount",
                  (json_int_t)item->count, "comparedElementCount", (json_int_t)item->compared,
                  "mismatchCount", (json_int_t)item->mismatches, "firstMismatchIndex",
                  (json_int_t)item->first_mismatch, "maximumAbsoluteError", item->largest_absolute,
                  "maximumRelativeError", item->largest_relative, "completed", item->is_complete,
                  "passed", item->mismatches == 0, "diagnostic", item->diagnostic));
    return json;
}

json_t *cli_references_json(const cli_references *references) {
    json_t *comparisons = json_array(), *diagnostics = json_array();
    for (size_t i = 0; i < references->map.count; i++) {
        const cli_reference *item = &references->items[i];
        json_array_append_new(comparisons, comparison_json(item));
        if (item->mismatches > 0) json_array_append_new(diagnostics, json_string(item->diagnostic));
    }
    return json_pack("{sb sb sb sf sf ss ss so so ss}", "requested", references->map.count > 0,
                     "completed", references->is_complete, "passed", references->has_passed,
                     "absoluteTolerance", references->absolute_tolerance, "relativeTolerance",
                     references->relative_tolerance, "nanPolicy",
                     references->nan_equals_nan ? "equal" : "reject", "infinityPolicy",
                     references->rejects_infinity ? "reject" : "exact", "tensorComparisons",
                     comparisons, "diagnostics", diagnostics, "proofBoundary",
                     "shows agreement with the given references on this one input");
}
