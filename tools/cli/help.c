#include "help.h"

#include <string.h>

enum { PAGE_WIDTH = 100, HELP_COLUMN = 32 };

static const char product[] = "Compile ONNX models and run them on a CPU or an NVIDIA GPU";
static const char conventions[] =
    "MODEL is an ONNX file or a plan. Results go to stdout, progress and errors to stderr. The "
    "exit code is 0 for success, 1 if a check failed, 2 for bad arguments or input, 3 for a "
    "failure at run time, and 130 after Ctrl-C.";

// Continues a line that has reached `column`, and indents further lines as far.
static void print_wrapped(const char *text, int column) {
    for (int at = column; *text;) {
        const int length = (int)strcspn(text, " \n");
        if (at > column && at + 1 + length > PAGE_WIDTH) at = printf("\n%*s", column, "") - 1;
        at += printf("%s%.*s", at > column ? " " : "", length, text);
        for (text += length; *text == ' ' || *text == '\n'; text++)
            if (*text == '\n') at = printf("\n%*s", column, "") - 1;
    }
    putchar('\n');
}

static void print_option(const cli_option *option) {
    int at = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    at += printf("--%s%s%s", option->name, option->value ? " " : "",
                 option->value ? option->value : "");
    if (at + 2 > HELP_COLUMN) printf("\n%*s", HELP_COLUMN, "");
    else printf("%*s", HELP_COLUMN - at, "");
    print_wrapped(option->help, HELP_COLUMN);
}

void cli_print_overview(const cli_command *const *commands) {
    printf("usage: tenon COMMAND [ARGUMENT...]\n\n%s.\n\nCommands:\n", product);
    for (; *commands; commands++) printf("  %-12s%s\n", (*commands)->name, (*commands)->summary);
    putchar('\n');
    print_wrapped(conventions, 0);
    puts("'tenon COMMAND --help' describes a command, and 'tenon --version' gives the version.");
}

void cli_print_help(const cli_command *command) {
    printf("usage: tenon %s %s%s[OPTION...]\n\n", command->name, command->operands,
           *command->operands ? " " : "");
    print_wrapped(command->description, 0);
    for (size_t i = 0; i < cli_group_count(command); i++) {
        printf("\n%s:\n", command->groups[i].title);
        for (const cli_option *option = command->groups[i].options; option->name; option++)
            if (option->kind != CLI_REFUSED) print_option(option);
    }
}

// Prints `text` so that roff reads none of it as a request or an escape.
static void print_roff(const char *before, const char *text, const char *after) {
    printf("%s\\&", before);
    for (; *text; text++) {
        if (*text == '\\') fputs("\\e", stdout);
        else if (*text == '-') fputs("\\-", stdout);
        else if (*text == '\n' && text[1] == '\n') fputs("\n.PP", stdout);
        else if (*text == '\n') fputs("\n\\&", stdout);
        else putchar(*text);
    }
    fputs(after, stdout);
}

static void print_man_head(const char *command, const char *summary) {
    const char *dash = *command ? "\\-" : "";
    printf(".TH tenon%s%s 1 \"\" \"Tenon %d.%d\"\n.SH NAME\ntenon%s%s", dash, command,
           TN_VERSION_MAJOR, TN_VERSION_MINOR, dash, command);
    print_roff(" \\- ", summary, "\n.SH SYNOPSIS\n");
}

void cli_print_overview_man(const cli_command *const *commands) {
    print_man_head("", product);
    print_roff(".B tenon\nCOMMAND [ARGUMENT...]\n.SH DESCRIPTION\n", conventions,
               "\n.SH COMMANDS\n");
    for (; *commands; commands++) {
        printf(".TP\n.BR tenon\\-%s (1)\n", (*commands)->name);
        print_roff("", (*commands)->summary, ".\n");
    }
}

void cli_print_man(const cli_command *command) {
    print_man_head(command->name, command->summary);
    printf(".B tenon %s\n", command->name);
    print_roff("", command->operands, " [OPTION...]\n.SH DESCRIPTION\n");
    print_roff("", command->description, "\n.SH OPTIONS\n");
    for (size_t i = 0; i < cli_group_count(command); i++) {
        print_roff(".SS ", command->groups[i].title, "\n");
        for (const cli_option *option = command->groups[i].options; option->name; option++) {
            if (option->kind == CLI_REFUSED) continue;
            fputs(".TP\n\\fB", stdout);
            if (option->letter) printf("\\-%c, ", option->letter);
            print_roff("\\-\\-", option->name, "\\fR");
            print_roff(" ", option->value ? option->value : "", "\n");
            print_roff("", option->help, "\n");
        }
    }
    puts(".SH SEE ALSO\n.BR tenon (1)");
}
