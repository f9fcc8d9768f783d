// What the server adds to POSIX threads.
#ifndef TENON_SERVER_THREADS_H
#define TENON_SERVER_THREADS_H

#include <pthread.h>

#include "server/server.h"

// That this process may use, within a container's quota too.
size_t srv_core_count(void);

// How many threads serve connections.
size_t srv_loop_count(const srv_options *options);

// The name, of at most 15 characters, is what `top` and debuggers show.
tn_status srv_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *user);

// Makes a condition that waits by cli_now_ms.
void srv_condition_init(pthread_cond_t *condition);

// Waits for a signal, or until that time, which may be infinite.
void srv_wait_until(pthread_cond_t *condition, pthread_mutex_t *lock, double ms);

#endif
