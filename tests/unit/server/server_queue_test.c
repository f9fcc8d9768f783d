// The rules by which the server's queue orders, batches and rejects jobs, on a clock of our own.
#include <math.h>
#include <stdlib.h>

#include "server/run/queue.h"
#include "support/test.h"

enum { MOST_JOBS = 8, IMAGE = 0 };

// Its jobs are named a, b, c... in order of arrival.
typedef struct bench {
    srv_queue queue;
    srv_job jobs[MOST_JOBS];
    tn_host_tensor inputs[MOST_JOBS];
    atomic_bool is_abandoned[MOST_JOBS];
    size_t count;
    double due_ms;
    char names[MOST_JOBS + 1];
} bench;

static void set_up(bench *self, srv_batching rules) {
    rules.is_on = true;
    rules.queue_limit = MOST_JOBS;
    *self = (bench){
        .queue = {.rules = rules, .max_batch_size = 4, .input_count = 1, .longest_wait_ms = 1000}};
}

static void add(bench *self, int64_t width, srv_job job) {
    static const tn_frame frame;
    const size_t i = self->count++;
    job.rows += job.rows == 0;
    self->inputs[i].shape = (tn_shape){2, {job.rows, width}};
    job.inputs = &self->inputs[i];
    job.frame = width == IMAGE ? &frame : NULL;
    job.is_abandoned = &self->is_abandoned[i];
    self->jobs[i] = job;
    assert_true(srv_queue_add(&self->queue, &self->jobs[i]));
}

static const char *names(bench *self, const srv_job *jobs) {
    char *end = self->names;
    for (const srv_job *job = jobs; job; job = job->next) {
        *end++ = (char)('a' + (job - self->jobs));
        free(job->problem);
    }
    *end = '\0';
    return self->names;
}

static const char *take(bench *self, double now_ms) {
    return names(self, srv_queue_take(&self->queue, now_ms, false, &self->due_ms));
}

static const char *sweep(bench *self, double now_ms) {
    return names(self, srv_queue_sweep(&self->queue, now_ms, now_ms - 100, &self->due_ms));
}

static void a_batch_waits_until_its_oldest_job_is_due(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){.delay_us = 5000});
    add(&self, 1, (srv_job){.arrival_ms = 10});
    add(&self, 1, (srv_job){.arrival_ms = 14});
    assert_string_equal(take(&self, 14.9), "");
    assert_true(self.due_ms == 15);
    assert_string_equal(take(&self, 15), "ab");
    assert_string_equal(take(&self, 15), "");
    assert_true(isinf(self.due_ms));
}

static void a_batch_leaves_when_the_next_job_does_not_fit(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){.delay_us = 5000});
    add(&self, 1, (srv_job){.rows = 3});
    add(&self, 1, (srv_job){.rows = 2});
    add(&self, 1, (srv_job){.rows = 1});
    assert_string_equal(take(&self, 0), "a");
    assert_string_equal(take(&self, 0), "");
    assert_string_equal(names(&self, srv_queue_take(&self.queue, 0, true, &self.due_ms)), "bc");
}

static void the_largest_preferred_size_is_taken(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){.delay_us = 5000, .preferred_sizes = {(int64_t[]){3, 2}, 2}});
    for (int i = 0; i < 6; i++) add(&self, 1, (srv_job){.rows = i == 5 ? 2 : 1});
    assert_string_equal(take(&self, 0), "abc");
    assert_string_equal(take(&self, 0), "de");
    assert_string_equal(take(&self, 0), "f");
}

static void only_like_jobs_are_joined(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){0});
    const int64_t widths[] = {1, IMAGE, 2, 1, IMAGE, 2};
    for (size_t i = 0; i < CLI_COUNT(widths); i++) add(&self, widths[i], (srv_job){0});
    assert_string_equal(take(&self, 0), "ad");
    assert_string_equal(take(&self, 0), "be");
    assert_string_equal(take(&self, 0), "cf");
}

static void priority_goes_before_arrival(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){.level_count = 3, .usual_level = 2});
    const int64_t priorities[] = {3, 0, 1, 99, 1};
    for (size_t i = 0; i < CLI_COUNT(priorities); i++)
        add(&self, 1, (srv_job){.priority = priorities[i]});
    assert_string_equal(take(&self, 0), "cebd");
    assert_string_equal(take(&self, 0), "a");
}

static void a_request_may_only_shorten_its_time_and_only_if_allowed(void **state) {
    (void)state;
    for (int is_allowed = 0; is_allowed < 2; is_allowed++) {
        bench self;
        set_up(&self, (srv_batching){.timeout_us = 9000, .lets_requests_set_timeout = is_allowed});
        add(&self, 1, (srv_job){.timeout_us = 2000});
        add(&self, 1, (srv_job){.timeout_us = 50000});
        assert_string_equal(sweep(&self, 2), is_allowed ? "a" : "");
        assert_true(self.due_ms == 9);
        assert_string_equal(sweep(&self, 9), is_allowed ? "b" : "ba");
        assert_int_equal(self.jobs[1].status, TN_UNAVAILABLE);
    }
}

static void a_late_job_may_go_last_instead(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){.timeout_us = 9000, .delays_late_requests = true});
    add(&self, 1, (srv_job){.rows = 4});
    add(&self, 1, (srv_job){.rows = 4, .arrival_ms = 5});
    assert_string_equal(sweep(&self, 9), "");
    assert_string_equal(take(&self, 9), "b");
    assert_string_equal(sweep(&self, 999), "");
    assert_string_equal(sweep(&self, 1000), "a");
}

// A client may close its side as soon as it has sent, and still read a prompt answer.
static void an_abandoned_job_is_dropped_once_it_is_stale(void **state) {
    (void)state;
    bench self;
    set_up(&self, (srv_batching){0});
    add(&self, 1, (srv_job){0});
    add(&self, 1, (srv_job){0});
    self.is_abandoned[1] = true;
    assert_string_equal(sweep(&self, 99), "");
    assert_string_equal(sweep(&self, 100), "b");
    assert_int_equal(self.jobs[1].status, TN_CANCELLED);
    assert_string_equal(names(&self, srv_queue_clear(&self.queue, "stopping")), "a");
    assert_int_equal(self.queue.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_waits_until_its_oldest_job_is_due),
        cmocka_unit_test(a_batch_leaves_when_the_next_job_does_not_fit),
        cmocka_unit_test(the_largest_preferred_size_is_taken),
        cmocka_unit_test(only_like_jobs_are_joined),
        cmocka_unit_test(priority_goes_before_arrival),
        cmocka_unit_test(a_request_may_only_shorten_its_time_and_only_if_allowed),
        cmocka_unit_test(a_late_job_may_go_last_instead),
        cmocka_unit_test(an_abandoned_job_is_dropped_once_it_is_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
