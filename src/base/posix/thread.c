#include "base/thread.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/checked.h"

void tn_mutex_lock(tn_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void tn_mutex_unlock(tn_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void tn_condition_wait(tn_condition *condition, tn_mutex *mutex) {
    pthread_cond_wait(&condition->handle, &mutex->handle);
}

void tn_condition_wake_all(tn_condition *condition) {
    pthread_cond_broadcast(&condition->handle);
}

static void *thread_main(void *argument) {
    tn_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

tn_status tn_thread_start(tn_thread *thread, void (*run)(void *argument), void *argument) {
    *thread = (tn_thread){.run = run, .argument = argument};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); // the new thread inherits this mask
    const int error = pthread_create(&thread->handle, NULL, thread_main, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error ? tn_fail(TN_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(error)) : TN_OK;
}

void tn_thread_join(tn_thread *thread) {
    pthread_join(thread->handle, NULL);
}

void tn_thread_yield(void) {
    sched_yield();
}

// The number in column 0 or 1 of a one-line file; 0 if there is none, as for "max".
static long read_number(const char *path, int column) {
    char line[64] = "";
    FILE *file = fopen(path, "re");
    if (!file) return 0;
    const char *text = fgets(line, sizeof line, file);
    (void)fclose(file);
    if (text && column) text = strchr(text, ' ');
    return text ? strtol(text, NULL, 10) : 0;
}

// 0 if there is no quota.
static long cgroup_cores(void) {
    long quota = read_number("/sys/fs/cgroup/cpu.max", 0);
    long period = read_number("/sys/fs/cgroup/cpu.max", 1);
    if (period <= 0) {
        quota = read_number("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", 0);
        period = read_number("/sys/fs/cgroup/cpu/cpu.cfs_period_us", 0);
    }
    return quota > 0 && period > 0 ? TN_MAX(quota / period, 1) : 0;
}

int tn_core_count(void) {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    const long quota = cgroup_cores();
    return quota && quota < cores ? (int)quota : cores;
}

double tn_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
