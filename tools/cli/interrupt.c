#include "interrupt.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "error.h"

static atomic_int deferrals;
static atomic_bool interrupted;
static _Atomic(const char *) unfinished[128];

static void on_signal(int number) {
    if (number != SIGPIPE && deferrals > 0 && !atomic_exchange(&interrupted, true)) return;
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++) {
        const char *path = unfinished[i];
        if (path) unlink(path);
    }
    signal(number, SIG_DFL);
    raise(number);
}

void cli_interrupt_install(void) {
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    static const int hang_ups[] = {SIGHUP, SIGPIPE};
    for (size_t i = 0; i < CLI_COUNT(hang_ups); i++) {
        struct sigaction inherited; // nohup, for one, asks that it be ignored
        if (sigaction(hang_ups[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(hang_ups[i], &action, NULL);
    }
}

void cli_defer_interrupt(bool defer) {
    deferrals += defer ? 1 : -1;
}

bool cli_interrupted(void) {
    return interrupted;
}

static void replace_unfinished(const char *old, const char *new) {
    for (size_t i = 0; i < CLI_COUNT(unfinished); i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&unfinished[i], &expected, new)) return;
    }
}

void cli_remove_on_interrupt(const char *path) {
    replace_unfinished(NULL, path);
}

void cli_keep_on_interrupt(const char *path) {
    replace_unfinished(path, NULL);
}
