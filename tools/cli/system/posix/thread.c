#include "system/thread.h"

#include <errno.h>
#include <pthread.h>

#include "memory.h"

struct cli_thread {
    pthread_t handle;
};

cli_thread *cli_thread_start(void *(*run)(void *argument), void *argument) {
    cli_thread *thread = cli_allocate(1, sizeof *thread);
    const int error = pthread_create(&thread->handle, NULL, run, argument);
    if (error == 0) return thread;
    free(thread);
    errno = error;
    return NULL;
}

void cli_thread_join(cli_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

static pthread_mutex_t console_lock = PTHREAD_MUTEX_INITIALIZER;

void cli_lock_console(void) {
    pthread_mutex_lock(&console_lock);
}

void cli_unlock_console(void) {
    pthread_mutex_unlock(&console_lock);
}
