#include "system/process.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>

#include "command.h"
#include "memory.h"
#include "system/filesystem.h"
#include "system/windows/wide.h"

// The Universal C Runtime's, which MinGW's headers lack. It fills __wargv.
_CRTIMP int _configure_wide_argv(int mode);
enum { AS_TYPED = 1 };

// The console is the shell's too, so it gets its settings back.
static UINT code_page_before;
static DWORD mode_before;
static bool has_terminal;

static void restore_console(void) {
    if (code_page_before) SetConsoleOutputCP(code_page_before);
    if (has_terminal) SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode_before);
}

static void finish_console(void) {
    fflush(stdout); // while the console still reads it as UTF-8
    restore_console();
}

static void prepare_console(void) {
    code_page_before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    has_terminal = GetConsoleMode(errors, &mode_before) &&
                   SetConsoleMode(errors, mode_before | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    atexit(finish_console);
}

// Appends the paths that a * or a ? in the last part of `word` stands for, or else `word` itself.
static void append_expanded(cli_list *words, char *word) {
    const char *name = word + strlen(word);
    while (name > word && !cli_is_separator(name[-1])) name--;
    WIN32_FIND_DATAW found;
    wchar_t *pattern = word[0] != '-' && strpbrk(name, "*?") ? cli_wide_path(word) : NULL;
    HANDLE matches = pattern ? FindFirstFileW(pattern, &found) : INVALID_HANDLE_VALUE;
    free(pattern);
    const size_t count_before = words->count;
    for (bool more = matches != INVALID_HANDLE_VALUE; more; more = FindNextFileW(matches, &found)) {
        char *match = cli_narrow(found.cFileName);
        if (match[0] != '.')
            cli_append(words, cli_format("%.*s%s", (int)(name - word), word, match));
        free(match);
    }
    if (matches != INVALID_HANDLE_VALUE) FindClose(matches);
    if (words->count == count_before) cli_append(words, word);
    else free(word);
}

// main's own arguments are in the ANSI code page, and no shell of Windows expands wildcards.
void cli_system_start(int *count, char ***arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    prepare_console();
    if (_configure_wide_argv(AS_TYPED) != 0) cli_or_exit(NULL);
    cli_list words = {0};
    for (wchar_t **word = __wargv; *word; word++) append_expanded(&words, cli_narrow(*word));
    *count = (int)words.count;
    cli_append(&words, NULL);
    *arguments = (char **)words.items;
}

static bool (*should_end)(bool can_wait);

static BOOL WINAPI on_console_event(DWORD event) {
    if (!should_end(event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT)) return TRUE;
    restore_console();
    TerminateProcess(GetCurrentProcess(), (UINT)cli_exit_code(TN_CANCELLED));
    return TRUE;
}

void cli_on_end_request(bool (*handler)(bool can_wait)) {
    should_end = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

bool cli_has_terminal(void) {
    return has_terminal;
}

uint32_t cli_process_id(void) {
    return GetCurrentProcessId();
}
