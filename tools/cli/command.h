// A command is data: its operands, its options and its help. The parser, `--help` and the man pages
// all read the same tables.
#ifndef TENON_CLI_COMMAND_H
#define TENON_CLI_COMMAND_H

#include <stdio.h>

#include "error.h"

// A list of words. All zero is an empty one. If their text is borrowed, free only `items`.
typedef struct cli_list {
    const char **items;
    size_t count;
} cli_list;

void cli_append(cli_list *list, const char *word);

// Empties a list whose words came from cli_format, and frees them.
void cli_free_words(cli_list *list);

// What an option takes, and the type of the field that it sets.
typedef enum cli_option_kind {
    CLI_FLAG,    // bool
    CLI_TEXT,    // const char *
    CLI_INTEGER, // int64_t, from `least` to `most`
    CLI_NUMBER,  // double, from `least` to `most`
    CLI_CHOICE,  // int32_t: the word's position in `value`, which reads "one|two|three"
    CLI_LIST,    // cli_list: the option may be repeated
    CLI_REFUSED, // no field: another tool's flag that cannot be honoured; `help` says why
} cli_option_kind;

// Given as `--name VALUE`, `--name=VALUE` or `-l VALUE`. A table ends with a zeroed row.
typedef struct cli_option {
    const char *name;
    cli_option_kind kind;
    size_t offset;     // of its field in the group's struct
    const char *value; // what help shows for the value; null for a flag
    const char *help;
    double least, most;
    char letter;
    bool is_input;       // it names a file that no output may replace, as every operand does
    const char *aliases; // other names, as "one|two"
} cli_option;

// Options that several commands can share. They fill one struct within the command's settings.
typedef struct cli_option_group {
    const char *title;
    const cli_option *options;
    size_t offset;
} cli_option_group;

enum { CLI_MAX_GROUPS = 8 };

typedef struct cli_command {
    const char *name;
    const char *operands; // as help shows them, such as "MODEL IMAGE..."
    size_t least_operands, most_operands;
    const char *summary;     // one line, no full stop
    const char *description; // paragraphs, parted by blank lines
    cli_option_group groups[CLI_MAX_GROUPS];
    bool is_lenient; // names ignore case, and of a repeated text option the first counts
    size_t settings_size;
    const void *defaults; // the settings before any option; null for all zero
    tn_status (*run)(const void *settings, cli_list operands);
    // For a command that ends as another tool does: reports the outcome, a bad option included,
    // and returns the exit code. Null for Tenon's own way.
    int (*finish)(tn_status status);
} cli_command;

// A command line, parsed.
typedef struct cli_invocation {
    void *settings;
    cli_list operands;
    bool wants_help;
} cli_invocation;

// Parses the words after the command's name, which end with a null. Release `out` in either case.
tn_status cli_parse(const cli_command *command, char **words, cli_invocation *out);
void cli_invocation_release(const cli_command *command, cli_invocation *invocation);

// The groups that the command has.
size_t cli_group_count(const cli_command *command);

// The position of `word` in "one|two|three", or -1.
int32_t cli_find_choice(const char *choices, const char *word);

// The whole command line of this process, ending with a null.
extern char **cli_arguments;

#endif
