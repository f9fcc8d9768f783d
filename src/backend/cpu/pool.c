#include "backend/cpu/pool.h"

#include <stdatomic.h>

#include "backend/cpu/machine.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    SLOT_COUNT = 8, // jobs that can be shared at once; a further caller works alone
    LINE = 128,     // keeps apart what different threads write
    SPINS_PER_CHECK = 64,
    OPEN = 1 << 30,
};

// Longer than the gaps within a run, and short enough not to slow whatever runs next.
static const double SPIN_SECONDS = 200e-6;

// Whoever lowers `unclaimed` has a right to that many tasks. The range's own thread takes them one
// by one from the front, and the others a share of what is left from the back, so that runs stay
// unbroken.
typedef struct task_range {
    _Alignas(LINE) _Atomic int64_t unclaimed;
    _Atomic int64_t end;
    int64_t begin;
} task_range;

typedef struct job_slot {
    _Alignas(LINE) atomic_int entry; // OPEN while helpers may join, plus the number inside
    tn_cpu_job job;
    task_range *ranges; // one for each thread
    _Alignas(LINE) atomic_bool taken;
} job_slot;

typedef struct helper {
    tn_thread thread;
    tn_cpu_pool *pool;
    int index;
} helper;

struct tn_cpu_pool {
    job_slot slots[SLOT_COUNT];
    _Alignas(LINE) atomic_uint news; // changes when a job opens, and when the pool stops
    atomic_int sleeper_count;
    atomic_bool stopping;

    _Alignas(LINE) int thread_count;
    int started_count;
    helper *helpers;
    task_range *ranges;
    tn_mutex mutex;
    tn_condition wakeup;
};

// One in `divisor` of the unclaimed tasks, rounded up; returns their number.
static int64_t claim(task_range *range, int64_t divisor) {
    int64_t left = atomic_load(&range->unclaimed);
    while (left > 0) {
        const int64_t count = left <= divisor ? 1 : (left - 1) / divisor + 1;
        if (atomic_compare_exchange_weak(&range->unclaimed, &left, left - count)) return count;
    }
    return 0;
}

static void work(const tn_cpu_pool *pool, job_slot *slot, int thread) {
    const tn_cpu_job job = slot->job;
    tn_cpu_worker worker = {job.workspaces + (size_t)thread * job.workspace_size, -1};
    task_range *own = &slot->ranges[thread];
    while (claim(own, INT64_MAX)) job.run(job.state, own->begin++, &worker);
    for (int i = 1; i < pool->thread_count; i++) {
        task_range *other = &slot->ranges[(thread + i) % pool->thread_count];
        for (int64_t count; (count = claim(other, pool->thread_count)) > 0;) {
            const int64_t end = atomic_fetch_sub(&other->end, count);
            for (int64_t task = end - count; task < end; task++) job.run(job.state, task, &worker);
        }
    }
}

static bool try_to_join(job_slot *slot) {
    int entry = atomic_load(&slot->entry);
    while (entry & OPEN)
        if (atomic_compare_exchange_weak(&slot->entry, &entry, entry + 1)) return true;
    return false;
}

static void await_news(tn_cpu_pool *pool, unsigned seen) {
    const double deadline = tn_seconds() + SPIN_SECONDS;
    do {
        for (int i = 0; i < SPINS_PER_CHECK; i++) {
            if (atomic_load(&pool->news) != seen) return;
            tn_cpu_relax();
        }
    } while (tn_seconds() < deadline);

    tn_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleeper_count, 1);
    while (atomic_load(&pool->news) == seen) tn_condition_wait(&pool->wakeup, &pool->mutex);
    atomic_fetch_sub(&pool->sleeper_count, 1);
    tn_mutex_unlock(&pool->mutex);
}

static void announce(tn_cpu_pool *pool) {
    atomic_fetch_add(&pool->news, 1);
    if (atomic_load(&pool->sleeper_count) == 0) return;
    tn_mutex_lock(&pool->mutex);
    tn_condition_wake_all(&pool->wakeup);
    tn_mutex_unlock(&pool->mutex);
}

static void help(void *argument) {
    const helper *self = argument;
    tn_cpu_pool *pool = self->pool;
    tn_cpu_enter_float_mode();
    for (;;) {
        const unsigned seen = atomic_load(&pool->news);
        if (atomic_load(&pool->stopping)) return;
        for (int i = 0; i < SLOT_COUNT; i++) {
            job_slot *slot = &pool->slots[(self->index - 1 + i) % SLOT_COUNT];
            if (!try_to_join(slot)) continue;
            work(pool, slot, self->index);
            atomic_fetch_sub(&slot->entry, 1);
        }
        await_news(pool, seen);
    }
}

static job_slot *take_slot(tn_cpu_pool *pool) {
    for (int i = 0; i < SLOT_COUNT; i++)
        if (!atomic_exchange(&pool->slots[i].taken, true)) return &pool->slots[i];
    return NULL;
}

static void share(tn_cpu_pool *pool, job_slot *slot, const tn_cpu_job *job) {
    const int64_t threads = pool->thread_count;
    slot->job = *job;
    for (int64_t i = 0; i < threads; i++) {
        const int64_t begin = (job->task_count * i + threads - 1) / threads;
        const int64_t end = (job->task_count * (i + 1) + threads - 1) / threads;
        slot->ranges[i].begin = begin;
        atomic_store_explicit(&slot->ranges[i].end, end, memory_order_relaxed);
        atomic_store_explicit(&slot->ranges[i].unclaimed, end - begin, memory_order_relaxed);
    }
    atomic_store_explicit(&slot->entry, OPEN, memory_order_release);
    announce(pool);
    work(pool, slot, 0);

    // A helper that is slow to leave has probably lost its core, perhaps to this thread.
    enum { SPINS_BEFORE_YIELDING = 4096 };
    atomic_fetch_sub(&slot->entry, OPEN);
    for (int64_t spins = 0; atomic_load(&slot->entry) != 0; spins++) {
        if (spins < SPINS_BEFORE_YIELDING) tn_cpu_relax();
        else tn_thread_yield();
    }
}

void tn_cpu_pool_run(tn_cpu_pool *pool, const tn_cpu_job *job) {
    job_slot *slot = job->task_count > 1 && pool->thread_count > 1 ? take_slot(pool) : NULL;
    if (slot) {
        share(pool, slot, job);
        atomic_store_explicit(&slot->taken, false, memory_order_release);
        return;
    }
    tn_cpu_worker worker = {job->workspaces, -1};
    for (int64_t task = 0; task < job->task_count; task++) job->run(job->state, task, &worker);
}

static tn_status start_helpers(tn_cpu_pool *pool) {
    const size_t threads = (size_t)pool->thread_count;
    pool->helpers = tn_zalloc_array(threads - 1, sizeof(helper));
    pool->ranges = tn_alloc_aligned(SLOT_COUNT * threads * sizeof(task_range));
    if (!pool->helpers || !pool->ranges) return tn_out_of_memory("the thread pool");
    for (size_t i = 0; i < SLOT_COUNT; i++) pool->slots[i].ranges = pool->ranges + i * threads;

    for (; pool->started_count < pool->thread_count - 1; pool->started_count++) {
        helper *next = &pool->helpers[pool->started_count];
        *next = (helper){.pool = pool, .index = pool->started_count + 1};
        TN_TRY(tn_thread_start(&next->thread, help, next));
    }
    return TN_OK;
}

tn_status tn_cpu_pool_create(int thread_count, tn_cpu_pool **out) {
    tn_cpu_pool *pool = tn_alloc_aligned(sizeof *pool);
    if (!pool) return tn_out_of_memory("the thread pool");
    *pool = (tn_cpu_pool){
        .thread_count = thread_count, .mutex = TN_MUTEX_INIT, .wakeup = TN_CONDITION_INIT};
    const tn_status status = start_helpers(pool);
    if (status == TN_OK) *out = pool;
    else tn_cpu_pool_destroy(pool);
    return status;
}

void tn_cpu_pool_destroy(tn_cpu_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->stopping, true);
    announce(pool);
    for (int i = 0; i < pool->started_count; i++) tn_thread_join(&pool->helpers[i].thread);
    tn_free(pool->helpers);
    tn_free_aligned(pool->ranges);
    tn_free_aligned(pool);
}
