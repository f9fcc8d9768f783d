#include "system/thread.h"

#include <process.h>
#include <windows.h>

#include "memory.h"

struct cli_thread {
    HANDLE handle;
    void *(*run)(void *argument);
    void *argument;
};

static unsigned __stdcall enter(void *started) {
    const cli_thread *thread = started;
    thread->run(thread->argument);
    return 0;
}

cli_thread *cli_thread_start(void *(*run)(void *argument), void *argument) {
    cli_thread *thread = cli_allocate(1, sizeof *thread);
    *thread = (cli_thread){.run = run, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
    if (thread->handle) return thread;
    free(thread);
    return NULL;
}

void cli_thread_join(cli_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

static SRWLOCK console_lock = SRWLOCK_INIT;

void cli_lock_console(void) {
    AcquireSRWLockExclusive(&console_lock);
}

void cli_unlock_console(void) {
    ReleaseSRWLockExclusive(&console_lock);
}
