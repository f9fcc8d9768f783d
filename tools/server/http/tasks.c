#include "server/http/tasks.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "cli/memory.h"
#include "server/threads.h"

struct srv_tasks {
    pthread_t *threads;
    size_t thread_count;
    int bell; // -1 if it has threads

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t has_work;
    srv_task *first, *last;
    bool is_rung; // the loop will look again, and need not be woken
    bool is_closing;
};

// Needs the lock, which it lets go of while a task runs.
static void run_all(srv_tasks *self) {
    for (srv_task *task; (task = self->first);) {
        self->first = task->next;
        pthread_mutex_unlock(&self->lock);
        task->run(task);
        pthread_mutex_lock(&self->lock);
    }
}

static void *work(void *user) {
    srv_tasks *self = user;
    pthread_mutex_lock(&self->lock);
    for (run_all(self); !self->is_closing; run_all(self))
        pthread_cond_wait(&self->has_work, &self->lock);
    pthread_mutex_unlock(&self->lock);
    return NULL;
}

tn_status srv_tasks_create(const char *thread_name, size_t thread_count, srv_tasks **out) {
    srv_tasks *self = *out = cli_allocate(1, sizeof *self);
    *self = (srv_tasks){.threads = cli_allocate(thread_count, sizeof *self->threads),
                        .bell = thread_count ? -1 : eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK),
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_work = PTHREAD_COND_INITIALIZER};
    if (thread_count == 0 && self->bell < 0)
        return cli_fail(TN_UNAVAILABLE, "cannot make an eventfd: %s", strerror(errno));
    for (; self->thread_count < thread_count; self->thread_count++)
        CLI_TRY(srv_thread_start(&self->threads[self->thread_count], thread_name, work, self));
    return TN_OK;
}

void srv_tasks_destroy(srv_tasks *self) {
    if (!self) return;
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    pthread_cond_broadcast(&self->has_work);
    pthread_mutex_unlock(&self->lock);
    for (size_t i = 0; i < self->thread_count; i++) pthread_join(self->threads[i], NULL);
    if (self->bell >= 0) close(self->bell);
    free(self->threads);
    free(self);
}

void srv_post(srv_tasks *self, srv_task *task) {
    task->next = NULL;
    pthread_mutex_lock(&self->lock);
    *(self->first ? &self->last->next : &self->first) = task;
    self->last = task;
    const bool was_rung = self->is_rung;
    self->is_rung = true;
    pthread_mutex_unlock(&self->lock);
    if (self->bell < 0) pthread_cond_signal(&self->has_work);
    else if (!was_rung) eventfd_write(self->bell, 1);
}

int srv_tasks_bell(const srv_tasks *self) {
    return self->bell;
}

void srv_tasks_run(srv_tasks *self) {
    pthread_mutex_lock(&self->lock);
    run_all(self);
    self->is_rung = false;
    pthread_mutex_unlock(&self->lock);
}
