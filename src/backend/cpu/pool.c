// Between cores that share no cache, each line that changes hands costs up to 0.2 microseconds, and
// a layer may take only a few. So a job is announced in one line and reported done in another, and
// a thread that keeps pace with the rest claims its tasks in a line of its own.
#include "backend/cpu/pool.h"

#include <stdatomic.h>

#include "backend/cpu/machine.h"
#include "base/checked.h"
#include "base/memory.h"
#include "base/thread.h"

enum {
    SLOT_COUNT = 8, // jobs that can be shared at once; a further caller works alone
    LINE = 128,     // keeps apart what different threads write
    SPINS_PER_CHECK = 64,
    NUMBER_SHIFT = 16,
};

// Longer than the gaps within a run, and short enough not to slow whatever runs next.
static const double SPIN_SECONDS = 200e-6;

// Tasks are claimed in lots, which are single tasks unless there are very many. Each thread has a
// range of lots, and takes them one by one from the front. The others take a share of what is left
// from the back, so that runs stay unbroken.
typedef struct lot_range {
    // A job's number, then a byte each for the lots taken from the front and from the back. With
    // another job's number it means that none is taken, so nobody has to reset it.
    _Alignas(LINE) _Atomic uint64_t claims;
} lot_range;

typedef struct job_slot {
    _Alignas(LINE) _Atomic uint64_t notice; // the latest job's number, then its count of lots
    tn_cpu_job job;                         // lasts as long as any claimed lot is not done
    lot_range *ranges;                      // one for each thread
    _Alignas(LINE) _Atomic uint64_t helped; // lots that helpers have done, over all jobs
    _Alignas(LINE) atomic_bool taken;
    uint64_t delegated; // lots that callers have left to helpers, over all jobs
} job_slot;

typedef struct helper {
    tn_thread thread;
    tn_cpu_pool *pool;
    int index;
} helper;

struct tn_cpu_pool {
    job_slot slots[SLOT_COUNT];
    _Alignas(LINE) atomic_int sleeper_count;
    atomic_bool stopping;

    _Alignas(LINE) atomic_int run_count; // that have begun and not ended

    _Alignas(LINE) int thread_count;
    int most_busy; // of its helpers and its callers together
    int started_count;
    uint32_t process; // that started them
    helper *helpers;
    lot_range *ranges;
    tn_mutex mutex;
    tn_condition wakeup;
};

// The pool that was the last in this process to begin a run. It is only compared.
static _Atomic(const tn_cpu_pool *) latest_pool;

// One thread's part in the job of one notice, which may be over already.
typedef struct shift {
    job_slot *slot;
    uint64_t notice;
    int thread, thread_count;
    tn_cpu_worker worker;
} shift;

typedef struct lot_run {
    int64_t begin, end;
} lot_run;

static int64_t lot_count(const shift *s) {
    return (uint16_t)s->notice;
}

static int64_t first_lot(const shift *s, int thread) {
    return TN_CEIL_DIV(lot_count(s) * thread, (int64_t)s->thread_count);
}

// Empty if the owner's range has nothing left.
static lot_run claim(const shift *s, int owner) {
    const uint64_t untouched = s->notice >> NUMBER_SHIFT << NUMBER_SHIFT;
    const lot_run all = {first_lot(s, owner), first_lot(s, owner + 1)};
    _Atomic uint64_t *claims = &s->slot->ranges[owner].claims;
    for (uint64_t found = atomic_load(claims);;) {
        const bool is_current = (found ^ untouched) >> NUMBER_SHIFT == 0;
        if (!is_current && atomic_load(&s->slot->notice) != s->notice) return (lot_run){0};
        const uint64_t taken = is_current ? found : untouched;
        lot_run run = {all.begin + (uint8_t)(taken >> 8), all.end - (uint8_t)taken};
        if (run.begin == run.end) return run;

        const bool is_own = owner == s->thread;
        if (is_own) run.end = run.begin + 1;
        else run.begin = run.end - TN_CEIL_DIV(run.end - run.begin, (int64_t)s->thread_count);
        const uint64_t more = is_own ? 1 << 8 : (uint64_t)(run.end - run.begin);
        if (atomic_compare_exchange_weak(claims, &found, taken + more)) return run;
    }
}

static void run_lots(shift *s, lot_run run) {
    const tn_cpu_job *job = &s->slot->job;
    const int64_t each = job->task_count / lot_count(s), more = job->task_count % lot_count(s);
    const int64_t end = run.end * each + TN_MIN(run.end, more);
    s->worker.workspace = job->workspaces + (size_t)s->thread * job->workspace_size;
    for (int64_t task = run.begin * each + TN_MIN(run.begin, more); task < end; task++)
        job->run(job->state, task, &s->worker);
}

// Empties the range that lies `distance` threads further on, and counts the lots that it ran.
static uint64_t drain(shift *s, int distance) {
    for (uint64_t count = 0;;) {
        const lot_run run = claim(s, (s->thread + distance) % s->thread_count);
        if (run.begin == run.end) return count;
        run_lots(s, run);
        count += (uint64_t)(run.end - run.begin);
    }
}

static bool has_news(tn_cpu_pool *pool, const uint64_t *seen) {
    for (int i = 0; i < SLOT_COUNT; i++)
        if (atomic_load(&pool->slots[i].notice) != seen[i]) return true;
    return atomic_load(&pool->stopping);
}

// Where engines take turns, the threads of one must not spin on the cores that the next one needs.
static bool is_in_the_way(tn_cpu_pool *pool) {
    return atomic_load(&latest_pool) != pool && atomic_load(&pool->run_count) == 0;
}

// How many helpers, from the first, the callers leave a core for. One more would take turns with
// another thread, and a caller would wait for the task that it held meanwhile.
static int wanted_helpers(tn_cpu_pool *pool) {
    return TN_MIN(pool->thread_count - 1, pool->most_busy - atomic_load(&pool->run_count));
}

static bool spin_for_news(const helper *self, const uint64_t *seen) {
    const double deadline = tn_seconds() + SPIN_SECONDS;
    while (self->index <= wanted_helpers(self->pool)) {
        for (int i = 0; i < SPINS_PER_CHECK; i++) {
            if (has_news(self->pool, seen)) return true;
            tn_cpu_relax();
        }
        if (tn_seconds() >= deadline || is_in_the_way(self->pool)) break;
    }
    return false;
}

static void await_news(const helper *self, const uint64_t *seen) {
    if (spin_for_news(self, seen)) return;
    tn_cpu_pool *pool = self->pool;
    tn_mutex_lock(&pool->mutex);
    atomic_fetch_add(&pool->sleeper_count, 1);
    // A caller may have counted on this helper, and so have left a wanted one asleep.
    if (self->index > wanted_helpers(pool)) tn_condition_wake_all(&pool->wakeup);
    while (!atomic_load(&pool->stopping) &&
           (self->index > wanted_helpers(pool) || !has_news(pool, seen)))
        tn_condition_wait(&pool->wakeup, &pool->mutex);
    atomic_fetch_sub(&pool->sleeper_count, 1);
    tn_mutex_unlock(&pool->mutex);
}

// A forked child has none of the helpers, and one of them may have held the mutex or been leaving
// the condition. Its callers touch neither, and do all of the work.
static bool has_helpers(const tn_cpu_pool *pool) {
    return pool->process == tn_process_id();
}

static void wake_sleepers(tn_cpu_pool *pool, int wanted_count) {
    const int awake_count = pool->thread_count - 1 - atomic_load(&pool->sleeper_count);
    if (awake_count >= wanted_count || !has_helpers(pool)) return;
    tn_mutex_lock(&pool->mutex);
    tn_condition_wake_all(&pool->wakeup);
    tn_mutex_unlock(&pool->mutex);
}

static void help_with(shift s) {
    for (int distance = 0; distance < s.thread_count; distance++) {
        const uint64_t count = drain(&s, distance);
        if (count > 0) atomic_fetch_add(&s.slot->helped, count);
    }
}

static void help(void *argument) {
    const helper *self = argument;
    tn_cpu_pool *pool = self->pool;
    tn_cpu_enter_float_mode();
    uint64_t seen[SLOT_COUNT] = {0};
    for (; !atomic_load(&pool->stopping); await_news(self, seen)) {
        for (int i = 0; i < SLOT_COUNT; i++) {
            const int place = (self->index - 1 + i) % SLOT_COUNT;
            const uint64_t notice = atomic_load(&pool->slots[place].notice);
            if (notice == seen[place]) continue;
            seen[place] = notice;
            help_with((shift){&pool->slots[place], notice, self->index, pool->thread_count,
                              .worker.memo = -1});
        }
    }
}

static job_slot *take_slot(tn_cpu_pool *pool) {
    for (int i = 0; i < SLOT_COUNT; i++)
        if (!atomic_exchange(&pool->slots[i].taken, true)) return &pool->slots[i];
    return NULL;
}

static void share(tn_cpu_pool *pool, job_slot *slot, const tn_cpu_job *job) {
    const int64_t most_lots = TN_MIN((int64_t)UINT8_MAX * pool->thread_count, UINT16_MAX);
    const uint64_t lots = (uint64_t)TN_MIN(job->task_count, most_lots);
    const uint64_t number = (atomic_load(&slot->notice) >> NUMBER_SHIFT) + 1;
    shift s = {slot, number << NUMBER_SHIFT | lots, 0, pool->thread_count, .worker.memo = -1};
    slot->job = *job;
    atomic_store(&slot->notice, s.notice);
    wake_sleepers(pool, wanted_helpers(pool));

    slot->delegated += lots - drain(&s, 0);
    for (int i = 1; i < s.thread_count && atomic_load(&slot->helped) != slot->delegated; i++)
        slot->delegated -= drain(&s, i);

    // A helper that is slow to finish has probably lost its core, perhaps to this thread.
    enum { SPINS_BEFORE_YIELDING = 4096 };
    for (int64_t spins = 0; atomic_load(&slot->helped) != slot->delegated; spins++) {
        if (spins < SPINS_BEFORE_YIELDING) tn_cpu_relax();
        else tn_thread_yield();
    }
}

void tn_cpu_pool_begin_run(tn_cpu_pool *pool) {
    atomic_fetch_add(&pool->run_count, 1);
    if (atomic_load(&latest_pool) != pool) atomic_store(&latest_pool, pool);
}

void tn_cpu_pool_end_run(tn_cpu_pool *pool) {
    atomic_fetch_sub(&pool->run_count, 1);
}

void tn_cpu_pool_run(tn_cpu_pool *pool, const tn_cpu_job *job) {
    job_slot *slot = job->task_count > 1 && wanted_helpers(pool) > 0 ? take_slot(pool) : NULL;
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
    pool->ranges = tn_alloc_aligned(SLOT_COUNT * threads * sizeof(lot_range));
    if (!pool->helpers || !pool->ranges) return tn_out_of_memory("the thread pool");
    for (size_t i = 0; i < SLOT_COUNT * threads; i++) atomic_init(&pool->ranges[i].claims, 0);
    for (size_t i = 0; i < SLOT_COUNT; i++) pool->slots[i].ranges = pool->ranges + i * threads;

    for (; pool->started_count < pool->thread_count - 1; pool->started_count++) {
        helper *next = &pool->helpers[pool->started_count];
        *next = (helper){.pool = pool, .index = pool->started_count + 1};
        TN_TRY(tn_thread_start(&next->thread, help, next));
    }
    return TN_OK;
}

tn_status tn_cpu_pool_create(int thread_count, int core_count, tn_cpu_pool **out) {
    tn_cpu_pool *pool = tn_alloc_aligned(sizeof *pool);
    if (!pool) return tn_out_of_memory("the thread pool");
    *pool = (tn_cpu_pool){.thread_count = thread_count,
                          .most_busy = TN_MAX(thread_count, core_count),
                          .process = tn_process_id(),
                          .mutex = TN_MUTEX_INIT,
                          .wakeup = TN_CONDITION_INIT};
    const tn_status status = start_helpers(pool);
    if (status == TN_OK) *out = pool;
    else tn_cpu_pool_destroy(pool);
    return status;
}

void tn_cpu_pool_destroy(tn_cpu_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->stopping, true);
    wake_sleepers(pool, pool->thread_count - 1);
    for (int i = 0; i < pool->started_count && has_helpers(pool); i++)
        tn_thread_join(&pool->helpers[i].thread);
    tn_free(pool->helpers);
    tn_free_aligned(pool->ranges);
    tn_free_aligned(pool);
}
