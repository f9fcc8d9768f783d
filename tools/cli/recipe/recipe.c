#include "recipe/recipe.h"

#include <string.h>

#include "files.h"
#include "memory.h"
#include "recipe/utf16.h"

const char *cli_task_name(tn_vision_task task) {
    static const char *const names[] = {"det", "cls", "seg", "sem", "pose", "obb"};
    return names[task];
}

const char *cli_recipe_find(const cli_recipe *recipe, const char *name) {
    for (size_t i = 0; i < recipe->count; i++)
        if (strcmp(recipe->options[i].name, name) == 0) return recipe->options[i].value;
    return NULL;
}

tn_status cli_recipe_add(cli_recipe *recipe, const char *name, const char *value) {
    if (!value) return TN_OK;
    CLI_CALL(tn_vision_check_option(name, value, &value));
    if (cli_recipe_find(recipe, name)) return TN_OK;
    recipe->options = cli_grow(recipe->options, recipe->count, sizeof *recipe->options);
    recipe->options[recipe->count++] = (tn_vision_option){name, cli_format("%s", value)};
    return TN_OK;
}

void cli_recipe_release(cli_recipe *recipe) {
    for (size_t i = 0; i < recipe->count; i++) free((char *)recipe->options[i].value);
    free(recipe->options);
    *recipe = (cli_recipe){0};
}

static bool is_library_option(const char *name) {
    for (size_t i = 0; tn_vision_option_name(i); i++)
        if (strcmp(tn_vision_option_name(i), name) == 0) return true;
    return false;
}

static tn_status add_table(cli_recipe *recipe, const cli_option *table,
                           const cli_recipe_options *given) {
    for (const cli_option *row = table; row->name; row++)
        if (row->kind == CLI_TEXT && is_library_option(row->name))
            CLI_TRY(cli_recipe_add(recipe, row->name,
                                   *(const char *const *)((const char *)given + row->offset)));
    return TN_OK;
}

static tn_status add_labels(cli_recipe *recipe, const char *path) {
    cli_bytes text;
    CLI_TRY(cli_read_file(path, &text));
    cli_convert_utf16(&text);
    const tn_status status =
        strlen(text.data) == text.size
            ? cli_recipe_add(recipe, "class-names", text.data)
            : cli_fail(TN_INVALID_ARGUMENT, "the labels file '%s' is not text", path);
    free(text.data);
    return status;
}

// The map's own entries come first, so they win.
static tn_status add_roles(cli_recipe *recipe, const cli_recipe_options *given) {
    static const char *const roles[CLI_ROLE_OPTION_COUNT] = {
        "prototypes", "keypoints", "angles", "semantic", "classes", "boxes", "coefficients"};
    char *map = cli_format("%s", given->role_map ? given->role_map : "");
    for (size_t i = 0; i < CLI_ROLE_OPTION_COUNT; i++) {
        if (!given->role_outputs[i]) continue;
        char *longer =
            cli_format("%s%s%s:%s", map, *map ? "," : "", given->role_outputs[i], roles[i]);
        free(map);
        map = longer;
    }
    const tn_status status = cli_recipe_add(recipe, "output-role-map", *map ? map : NULL);
    free(map);
    return status;
}

static bool spells(const char *name, const char *value, const char *usual) {
    return value && tn_vision_check_option(name, value, &value) == TN_OK && !strcmp(value, usual);
}

static tn_status add_angle_unit(cli_recipe *recipe, const cli_recipe_options *given) {
    const bool says_degrees =
        spells("strict", given->in_degrees, "true"); // any option of yes or no
    if (given->in_degrees && !says_degrees && !spells("strict", given->in_degrees, "false"))
        return cli_fail(TN_INVALID_ARGUMENT, "--angle-in-degrees takes false or true, not '%s'",
                        given->in_degrees);
    if (given->radians) return cli_recipe_add(recipe, "angle-unit", "radians");
    return cli_recipe_add(recipe, "angle-unit", given->degrees || says_degrees ? "degrees" : NULL);
}

// The switches come before the table, because they win over the options that they stand for.
static tn_status add_switches(cli_recipe *recipe, const cli_recipe_options *given) {
    if (given->normalize && given->no_normalize)
        return cli_fail(TN_INVALID_ARGUMENT, "give --normalize or --no-normalize, not both");
    if (given->normalize || given->no_normalize)
        CLI_TRY(cli_recipe_add(recipe, "normalize", given->normalize ? "true" : "false"));
    if (given->no_nms) CLI_TRY(cli_recipe_add(recipe, "nms-mode", "none"));
    const bool crops = given->resize ? spells("resize", given->resize, "shorter-side-center-crop")
                                     : spells("task", given->task, "cls");
    if (given->stretch && !crops) CLI_TRY(cli_recipe_add(recipe, "resize", "stretch"));
    return add_angle_unit(recipe, given);
}

tn_status cli_recipe_from_options(const cli_recipe_options *given, cli_recipe *recipe) {
    *recipe = (cli_recipe){0};
    CLI_TRY(add_switches(recipe, given));
    CLI_TRY(add_roles(recipe, given));
    CLI_TRY(add_table(recipe, cli_recipe_table, given));
    CLI_TRY(add_table(recipe, cli_recipe_extension_table, given));
    return given->labels ? add_labels(recipe, given->labels) : TN_OK;
}
