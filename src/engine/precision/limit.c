// tn_builder_limit_error. Each product is tried alone in low precision, which ranks them; then a
// bisection finds how many of the worst must be kept wider.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "engine/build.h"
#include "engine/precision/trial.h"
#include "rewrite/choices.h"
#include "rewrite/demands.h"
#include "tenon/precision.h"

enum { MOST_BATCHES = 32, RANKING_BATCHES = 4 };

typedef struct candidate {
    const char *pattern; // for its name alone
    size_t position;
    double error; // with only this layer narrowed
} candidate;

typedef struct limiter {
    const tn_network *network;
    const tn_settings *settings;
    tn_callback *samples;
    double max_error;

    tn_arena arena;
    tn_host_tensor *wanted[MOST_BATCHES]; // the outputs in FP32
    size_t batch_count;
    TN_LIST(candidate) candidates;
    tn_layer_rule *rules; // room for those on trial, followed by the config's own
    bool is_on_gpu;

    // The best choice so far: the first `kept` candidates are `wider`.
    size_t kept;
    tn_dtype wider;
    double error;
} limiter;

// ---- Measuring ----

static tn_status keep_outputs(limiter *self, const tn_trial *trial) {
    tn_host_tensor *kept = TN_ARENA_ARRAY(&self->arena, tn_host_tensor, trial->output_count);
    if (!kept) return tn_out_of_memory("outputs");
    for (size_t i = 0; i < trial->output_count; i++) {
        const tn_host_tensor *output = &trial->outputs[i];
        const size_t size =
            (size_t)tn_shape_elements(&output->shape) * tn_dtype_size(output->dtype);
        kept[i] = (tn_host_tensor){NULL, output->dtype, output->shape,
                                   tn_arena_copy(&self->arena, size ? output->data : "", size)};
        if (!kept[i].data) return tn_out_of_memory("outputs");
    }
    self->wanted[self->batch_count++] = kept;
    return TN_OK;
}

static tn_status run_reference(limiter *self) {
    const tn_settings settings = tn_reference_settings(self->settings);
    tn_trial trial = {0};
    tn_status status = tn_trial_open(&trial, self->network, &settings);
    for (bool ended = false; status == TN_OK && !ended && self->batch_count < MOST_BATCHES;) {
        status = tn_trial_run(&trial, self->samples, self->batch_count, &ended);
        if (status == TN_OK && !ended) status = keep_outputs(self, &trial);
    }
    tn_trial_close(&trial);
    return status;
}

typedef struct squares {
    double difference, size;
} squares;

static void add_squares(squares *sums, const tn_host_tensor *got, const tn_host_tensor *wanted) {
    const int64_t count = tn_shape_elements(&wanted->shape);
    if (tn_shape_elements(&got->shape) != count) sums->difference = (double)INFINITY;
    for (size_t i = 0; i < (size_t)count && isfinite(sums->difference); i++) {
        const double exact = tn_host_element(wanted, i), off = tn_host_element(got, i) - exact;
        if (!isfinite(exact)) continue;
        sums->difference += isfinite(off) ? off * off : (double)INFINITY;
        sums->size += exact * exact;
    }
}

static tn_status worst_output(limiter *self, tn_trial *trial, size_t batches, double *error) {
    squares *sums = TN_ARENA_ARRAY(&self->arena, squares, trial->output_count);
    if (!sums) return tn_out_of_memory("errors");
    for (size_t batch = 0; batch < TN_MIN(batches, self->batch_count); batch++) {
        bool ended;
        TN_TRY(tn_trial_run(trial, self->samples, batch, &ended));
        if (ended) return tn_fail(TN_INVALID_ARGUMENT, "sample batch %zu came only once", batch);
        for (size_t i = 0; i < trial->output_count; i++)
            add_squares(&sums[i], &trial->outputs[i], &self->wanted[batch][i]);
    }
    *error = 0;
    for (size_t i = 0; i < trial->output_count; i++)
        if (sums[i].difference > 0) *error = fmax(*error, sqrt(sums[i].difference / sums[i].size));
    return TN_OK;
}

// Puts the config's rules after the first `count`, and returns the length of the whole list.
static size_t append_own_rules(const limiter *self, size_t count) {
    for (size_t i = 0; i < self->settings->layer_rules.count; i++)
        self->rules[count++] = self->settings->layer_rules.items[i];
    return count;
}

static tn_status measure(limiter *self, size_t rule_count, size_t batches, double *error) {
    tn_settings settings = *self->settings;
    settings.layer_rules.items = self->rules;
    settings.layer_rules.count = append_own_rules(self, rule_count);
    tn_trial trial = {0};
    tn_status status = tn_trial_open(&trial, self->network, &settings);
    if (status == TN_OK) self->is_on_gpu = tn_engine_backend(trial.engine) != TN_BACKEND_CPU;
    if (status == TN_OK) status = worst_output(self, &trial, batches, error);
    tn_trial_close(&trial);
    return status;
}

// ---- Choosing ----

static tn_status list_products(limiter *self, const tn_graph *graph) {
    TN_EACH_NODE (node, graph) {
        if (!tn_factor_count(node)) continue;
        const candidate product = {tn_pattern_for(&self->arena, tn_node_name(node)),
                                   self->candidates.count, 0};
        if (!product.pattern) return tn_out_of_memory("a name");
        TN_TRY(TN_LIST_PUSH(&self->candidates, product));
    }
    const size_t most = self->candidates.count + 1 + self->settings->layer_rules.count;
    self->rules = TN_ARENA_ARRAY(&self->arena, tn_layer_rule, most);
    return self->rules ? TN_OK : tn_out_of_memory("layer rules");
}

static int worst_first(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->error != b->error) return a->error > b->error ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

// A rule for INT8 would also narrow the products that the build leaves out, such as a stem.
static tn_status rank_candidates(limiter *self) {
    for (size_t i = 0; i < self->candidates.count; i++) {
        candidate *product = &self->candidates.items[i];
        self->rules[0] = (tn_layer_rule){"*", TN_FLOAT32, .is_found = true};
        self->rules[1] = (tn_layer_rule){product->pattern, TN_DTYPE_NONE, .is_found = true};
        TN_TRY(measure(self, 2, RANKING_BATCHES, &product->error));
    }
    if (self->candidates.count)
        qsort(self->candidates.items, self->candidates.count, sizeof(candidate), worst_first);
    return TN_OK;
}

static void write_rules(const limiter *self, size_t kept, tn_dtype wider) {
    for (size_t i = 0; i < kept; i++)
        self->rules[i] =
            (tn_layer_rule){self->candidates.items[i].pattern, wider, .is_found = true};
}

// A choice that meets the limit becomes the best, and so does any while none has.
static tn_status try_keeping(limiter *self, size_t kept, tn_dtype wider) {
    double error = 0;
    write_rules(self, kept, wider);
    TN_TRY(measure(self, kept, MOST_BATCHES, &error));
    if (error > self->max_error && self->error <= self->max_error) return TN_OK;
    self->kept = kept;
    self->wider = wider;
    self->error = error;
    return TN_OK;
}

static tn_status choose(limiter *self) {
    TN_TRY(try_keeping(self, 0, TN_FLOAT32));
    if (self->error <= self->max_error) return TN_OK;
    if (self->is_on_gpu && self->settings->options.precision == TN_PRECISION_INT8)
        TN_TRY(try_keeping(self, self->candidates.count, TN_FLOAT16));
    if (self->error > self->max_error)
        TN_TRY(try_keeping(self, self->candidates.count, TN_FLOAT32));
    if (self->error > self->max_error)
        return tn_fail(TN_LIMIT_EXCEEDED,
                       "an error of %g cannot be met: it is %.3g even with all that may be in FP32",
                       self->max_error, self->error);
    TN_TRY(rank_candidates(self));
    for (size_t too_few = 0; too_few + 1 < self->kept;) {
        const size_t middle = (too_few + self->kept) / 2;
        TN_TRY(try_keeping(self, middle, self->wider));
        if (self->kept != middle) too_few = middle;
    }
    return TN_OK;
}

static tn_status adopt(const limiter *self, tn_config *config, const tn_log *log) {
    write_rules(self, self->kept, self->wider);
    for (size_t i = 0; i < self->kept; i++) {
        self->rules[i].pattern = tn_arena_strdup(&config->strings, self->rules[i].pattern);
        if (!self->rules[i].pattern) return tn_out_of_memory("a config");
    }
    const size_t count = append_own_rules(self, self->kept);
    TN_TRY(TN_LIST_RESERVE(&config->settings.layer_rules, count));
    for (size_t i = 0; i < count; i++) config->settings.layer_rules.items[i] = self->rules[i];
    config->settings.layer_rules.count = count;
    for (size_t i = 0; i < self->kept; i++)
        tn_logf(log, TN_SEVERITY_INFO, "'%s' is kept in %s: alone, it costs an error of %.3g",
                self->rules[i].pattern, self->wider == TN_FLOAT16 ? "FP16" : "FP32",
                self->candidates.items[i].error);
    return TN_OK;
}

static tn_status limit(limiter *self, tn_config *config, const tn_log *log) {
    if (!(self->max_error > 0)) return tn_fail(TN_INVALID_ARGUMENT, "max_error must be above 0");
    tn_module *module = NULL;
    TN_TRY(tn_lower_whole(self->network, self->settings, &module));
    const tn_status status = list_products(self, module->main);
    tn_module_destroy(module);
    TN_TRY(status);
    TN_TRY(run_reference(self));
    TN_TRY(choose(self));
    return adopt(self, config, log);
}

tn_status tn_builder_limit_error(const tn_builder *builder, const tn_network *network,
                                 tn_config *config, tn_callback *samples, double max_error,
                                 double *error) {
    TN_REQUIRE(builder);
    TN_REQUIRE(network);
    TN_REQUIRE(config);
    TN_REQUIRE(samples);
    const tn_reporter *reporter = tn_builder_reporter(builder);
    limiter self = {network, &config->settings, samples, max_error, .error = (double)INFINITY};
    tn_slot slot = {NULL};
    tn_status status = tn_slot_attach(&slot, TN_SAMPLES, samples);
    if (status == TN_OK) status = limit(&self, config, &reporter->log);
    if (status == TN_OK && error) *error = self.error;
    tn_slot_clear(&slot);
    tn_free(self.candidates.items);
    tn_arena_release(&self.arena);
    return tn_report(reporter, status);
}
