#include "server/threads.h"

#include <math.h>
#include <string.h>
#include <time.h>

enum { USUAL_LOOPS = 8 };

size_t srv_core_count(void) {
    tn_device *cpu;
    tn_device_properties facts = {.struct_size = sizeof facts, .processors = 1};
    if (tn_device_open(TN_BACKEND_CPU, 0, &cpu) == TN_OK) tn_device_get_properties(cpu, &facts);
    tn_device_destroy(cpu);
    return (size_t)facts.processors;
}

size_t srv_loop_count(const srv_options *options) {
    if (options->loop_count > 0) return (size_t)options->loop_count;
    const size_t cores = srv_core_count();
    return cores < USUAL_LOOPS ? cores : USUAL_LOOPS;
}

tn_status srv_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *user) {
    const int error = pthread_create(thread, NULL, run, user);
    if (error) return cli_fail(TN_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(error));
    pthread_setname_np(*thread, name);
    return TN_OK;
}

void srv_condition_init(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void srv_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double ms) {
    if (isinf(ms)) {
        pthread_cond_wait(condition, lock);
        return;
    }
    const struct timespec until = {(time_t)(ms / 1e3), (long)(fmod(ms, 1e3) * 1e6)};
    pthread_cond_timedwait(condition, lock, &until);
}
