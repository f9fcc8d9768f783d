// Windows' own types, each the size of a pointer, spelt so that <windows.h> stays out of the rest.
#ifndef TN_BASE_WINDOWS_THREAD_TYPES_H
#define TN_BASE_WINDOWS_THREAD_TYPES_H

typedef struct tn_mutex {
    void *state; // SRWLOCK
} tn_mutex;
typedef struct tn_condition {
    void *state; // CONDITION_VARIABLE
} tn_condition;
typedef void *tn_thread_handle;

// clang-format off
#define TN_MUTEX_INIT {0}
#define TN_CONDITION_INIT {0}
// clang-format on

#endif
