#ifndef TN_BASE_POSIX_THREAD_TYPES_H
#define TN_BASE_POSIX_THREAD_TYPES_H

#include <pthread.h>

typedef struct tn_mutex {
    pthread_mutex_t handle;
} tn_mutex;
typedef struct tn_condition {
    pthread_cond_t handle;
} tn_condition;
typedef pthread_t tn_thread_handle;

// clang-format off
#define TN_MUTEX_INIT {PTHREAD_MUTEX_INITIALIZER}
#define TN_CONDITION_INIT {PTHREAD_COND_INITIALIZER}
// clang-format on

#endif
