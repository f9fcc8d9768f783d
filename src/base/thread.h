// Threads, locks and the clock.
#ifndef TN_BASE_THREAD_H
#define TN_BASE_THREAD_H

#include "base/status.h"

#ifdef _WIN32
#include "base/windows/thread_types.h"
#else
#include "base/posix/thread_types.h"
#endif

// A tn_mutex is set up by assigning TN_MUTEX_INIT, and a tn_condition by assigning
// TN_CONDITION_INIT. Neither needs a release.
void tn_mutex_lock(tn_mutex *mutex);
void tn_mutex_unlock(tn_mutex *mutex);

// May wake for no reason: wait in a loop.
void tn_condition_wait(tn_condition *condition, tn_mutex *mutex);
void tn_condition_wake_all(tn_condition *condition);

// Must stay at one address from start to join.
typedef struct tn_thread {
    tn_thread_handle handle;
    void (*run)(void *argument);
    void *argument;
} tn_thread;

// The thread takes no signals: those are the application's.
tn_status tn_thread_start(tn_thread *thread, void (*run)(void *argument), void *argument);
void tn_thread_join(tn_thread *thread);
void tn_thread_yield(void);

// The cores that this process may use: the least of its affinity mask and its cgroup's quota.
int tn_core_count(void);

uint32_t tn_process_id(void);

// Seconds on a clock that never steps back.
double tn_seconds(void);

#endif
