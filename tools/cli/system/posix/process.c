#include "system/process.h"

#include <signal.h>
#include <unistd.h>

void cli_system_start(int *count, char ***arguments) {
    (void)count, (void)arguments;
}

static bool (*should_end)(bool can_wait);

static void on_signal(int number) {
    if (!should_end(number != SIGPIPE)) return;
    signal(number, SIG_DFL);
    raise(number);
}

void cli_on_end_request(bool (*handler)(bool can_wait)) {
    should_end = handler;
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

bool cli_has_terminal(void) {
    return isatty(STDERR_FILENO);
}

uint32_t cli_process_id(void) {
    return (uint32_t)getpid();
}
