#include "base/thread.h"

#include <errno.h>
#include <process.h>
#include <string.h>
#include <windows.h>

_Static_assert(sizeof(tn_mutex) == sizeof(SRWLOCK), "see thread_types.h");
_Static_assert(sizeof(tn_condition) == sizeof(CONDITION_VARIABLE), "see thread_types.h");

void tn_mutex_lock(tn_mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void tn_mutex_unlock(tn_mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void tn_condition_wait(tn_condition *condition, tn_mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

void tn_condition_wake_all(tn_condition *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

static unsigned __stdcall thread_main(void *argument) {
    tn_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

tn_status tn_thread_start(tn_thread *thread, void (*run)(void *argument), void *argument) {
    enum { STACK_SIZE = 8 << 20 }; // as on Linux; the default is whatever the program chose
    *thread = (tn_thread){.run = run, .argument = argument};
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_SIZE, thread_main, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle) return TN_OK;
    return tn_fail(TN_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(errno));
}

void tn_thread_join(tn_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void tn_thread_yield(void) {
    SwitchToThread();
}

// A mask covers one group of at most 64 cores, and is empty if the process already spans several.
int tn_core_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all)) return 1;
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

double tn_seconds(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (double)ticks.QuadPart / (double)rate.QuadPart;
}
