// Work that one thread hands to another. All of it is thread-safe.
#ifndef TENON_SERVER_HTTP_TASKS_H
#define TENON_SERVER_HTTP_TASKS_H

#include "cli/error.h"

typedef struct srv_task {
    struct srv_task *next;
    void (*run)(struct srv_task *task);
} srv_task;

// Tasks in order of arrival. Its own threads run them; or if it has none, an event loop does.
typedef struct srv_tasks srv_tasks;

// Destroy `*out` in either case.
tn_status srv_tasks_create(const char *thread_name, size_t thread_count, srv_tasks **out);

// Waits for its threads to run what is left. Accepts null.
void srv_tasks_destroy(srv_tasks *tasks);

void srv_post(srv_tasks *tasks, srv_task *task);

// For an event loop: a descriptor whose edge tells that there is work, and the call that does it.
int srv_tasks_bell(const srv_tasks *tasks);
void srv_tasks_run(srv_tasks *tasks);

#endif
