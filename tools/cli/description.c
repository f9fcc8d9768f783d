#include "description.h"

#include <strings.h>

static tn_status parse(char *text, json_t **out) {
    json_error_t error;
    *out = json_loads(text, JSON_ALLOW_NUL, &error);
    tn_string_free(text);
    if (*out) return TN_OK;
    return cli_fail(TN_INVALID_MODEL, "the plan's description is not JSON: %s", error.text);
}

tn_status cli_describe_plan(const tn_plan *plan, json_t **out) {
    char *text;
    CLI_CALL(tn_plan_inspect(plan, &text));
    return parse(text, out);
}

tn_status cli_describe_context(tn_context *context, json_t **out) {
    char *text;
    CLI_CALL(tn_context_inspect(context, &text));
    return parse(text, out);
}

const char *cli_field(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

double cli_figure(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *cli_plan_precision(const tn_plan *plan) {
    static const char *const names[] = {"fp32", "tf32", "fp16", "bf16", "int8"};
    const char *precision = "unknown";
    json_t *description = NULL;
    cli_describe_plan(plan, &description);
    for (size_t i = 0; i < CLI_COUNT(names); i++)
        if (strcasecmp(cli_field(description, "Precision"), names[i]) == 0) precision = names[i];
    json_decref(description);
    return precision;
}
