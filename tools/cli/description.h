// The library's JSON descriptions of plans and contexts, parsed. Release them with json_decref.
#ifndef TENON_CLI_DESCRIPTION_H
#define TENON_CLI_DESCRIPTION_H

#include "json.h"
#include "tenon/tenon.h"

tn_status cli_describe_plan(const tn_plan *plan, json_t **out);
tn_status cli_describe_context(tn_context *context, json_t **out);

// An object's string, or "" if it has none.
const char *cli_field(const json_t *object, const char *key);

// An object's number, or 0 if it has none.
double cli_figure(const json_t *object, const char *key);

// The plan's precision, as --precision spells it. The string is static.
const char *cli_plan_precision(const tn_plan *plan);

#endif
