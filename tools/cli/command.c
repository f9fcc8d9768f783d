#include "command.h"

#include <errno.h>
#include <string.h>

#include "files.h"
#include "memory.h"

char **cli_arguments;

size_t cli_group_count(const cli_command *command) {
    size_t count = 0;
    while (count < CLI_MAX_GROUPS && command->groups[count].options) count++;
    return count;
}

int32_t cli_find_choice(const char *choices, const char *word) {
    for (int32_t position = 0;; position++) {
        const size_t length = strcspn(choices, "|");
        if (length == strlen(word) && memcmp(choices, word, length) == 0) return position;
        if (!choices[length]) return -1;
        choices += length + 1;
    }
}

void cli_append(cli_list *list, const char *word) {
    list->items = cli_grow(list->items, list->count, sizeof *list->items);
    list->items[list->count++] = word;
}

void cli_free_words(cli_list *list) {
    for (size_t i = 0; i < list->count; i++) free((void *)list->items[i]);
    free(list->items);
    *list = (cli_list){0};
}

static tn_status set_number(const cli_option *option, const char *text, void *field) {
    const bool whole = option->kind == CLI_INTEGER;
    char *end;
    errno = 0;
    const int64_t integer = whole ? strtoll(text, &end, 10) : 0;
    const double number = whole ? (double)integer : strtod(text, &end);
    if (end == text || *end || errno || !(number >= option->least && number <= option->most))
        return cli_fail(TN_INVALID_ARGUMENT, "--%s takes a %s from %.15g to %.15g, not '%s'",
                        option->name, whole ? "whole number" : "number", option->least,
                        option->most, text);
    if (whole) *(int64_t *)field = integer;
    else *(double *)field = number;
    return TN_OK;
}

static tn_status set_choice(const cli_option *option, const char *text, int32_t *field) {
    *field = cli_find_choice(option->value, text);
    if (*field >= 0) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--%s takes %s, not '%s'", option->name, option->value,
                    text);
}

// Sets the option that (*words)[0] names, and steps over its value if that is a word of its own.
static tn_status set_option(const cli_option *option, char ***words, void *field) {
    if (option->kind == CLI_REFUSED)
        return cli_fail(TN_UNSUPPORTED, "--%s cannot be honoured: %s", option->name, option->help);
    const char *equals = strchr(**words, '=');
    if (option->kind == CLI_FLAG) {
        *(bool *)field = true;
        return equals ? cli_fail(TN_INVALID_ARGUMENT, "--%s takes no value", option->name) : TN_OK;
    }
    const char *text = equals ? equals + 1 : *++*words;
    if (!text || !*text || (!equals && strncmp(text, "--", 2) == 0))
        return cli_fail(TN_INVALID_ARGUMENT, "--%s needs a value: %s", option->name, option->value);
    if (option->is_input) cli_protect_input(text);
    switch (option->kind) {
    case CLI_INTEGER:
    case CLI_NUMBER: return set_number(option, text, field);
    case CLI_CHOICE: return set_choice(option, text, field);
    case CLI_LIST: cli_append(field, text); return TN_OK;
    default: *(const char **)field = text; return TN_OK;
    }
}

// `names` reads "one|two".
static bool is_among(const char *names, const char *word, size_t length, bool ignores_case) {
    for (; names && *names; names += *names == '|') {
        const size_t own = strcspn(names, "|");
        if (own == length && (ignores_case ? strncasecmp : strncmp)(names, word, length) == 0)
            return true;
        names += own;
    }
    return false;
}

static bool names_option(const cli_command *command, const char *word, const cli_option *option) {
    const size_t length = strcspn(word, "=");
    if (word[1] != '-') return length == 2 && word[1] == option->letter;
    return is_among(option->name, word + 2, length - 2, command->is_lenient) ||
           is_among(option->aliases, word + 2, length - 2, command->is_lenient);
}

static tn_status parse_option(const cli_command *command, char ***words, char *settings) {
    for (size_t i = 0; i < cli_group_count(command); i++) {
        const cli_option_group *group = &command->groups[i];
        for (const cli_option *option = group->options; option->name; option++) {
            if (!names_option(command, **words, option)) continue;
            void *field = settings + group->offset + option->offset;
            const char *ignored;
            const bool is_settled =
                command->is_lenient && option->kind == CLI_TEXT && *(const char **)field;
            return set_option(option, words, is_settled ? (void *)&ignored : field);
        }
    }
    return cli_fail(TN_INVALID_ARGUMENT, "unknown option '%s'; see 'tenon %s --help'", **words,
                    command->name);
}

static tn_status check_operands(const cli_command *command, cli_list operands) {
    if (operands.count > command->most_operands)
        return cli_fail(TN_INVALID_ARGUMENT, "unexpected argument '%s'; see 'tenon %s --help'",
                        operands.items[command->most_operands], command->name);
    if (operands.count < command->least_operands)
        return cli_fail(TN_INVALID_ARGUMENT, "too few arguments; usage: tenon %s %s [OPTION...]",
                        command->name, command->operands);
    return TN_OK;
}

tn_status cli_parse(const cli_command *command, char **words, cli_invocation *out) {
    *out = (cli_invocation){.settings = cli_allocate(command->settings_size, 1)};
    if (command->defaults) memcpy(out->settings, command->defaults, command->settings_size);
    for (bool options_ended = false; *words && !out->wants_help; words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || !word[1]) cli_append(&out->operands, word);
        else if (strcmp(word, "--") == 0) options_ended = true;
        else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) out->wants_help = true;
        else CLI_TRY(parse_option(command, &words, out->settings));
    }
    for (size_t i = 0; i < out->operands.count; i++) cli_protect_input(out->operands.items[i]);
    return out->wants_help ? TN_OK : check_operands(command, out->operands);
}

void cli_invocation_release(const cli_command *command, cli_invocation *invocation) {
    for (size_t i = 0; i < cli_group_count(command); i++) {
        char *fields = (char *)invocation->settings + command->groups[i].offset;
        for (const cli_option *option = command->groups[i].options; option->name; option++) {
            if (option->kind != CLI_LIST) continue;
            cli_list *list = (cli_list *)(fields + option->offset);
            free(list->items);
            list->items = NULL; // an option and its older name share one list
        }
    }
    free(invocation->settings);
    free(invocation->operands.items);
}
