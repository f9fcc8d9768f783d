// Plans, timing caches, rebuilding and refit. Names cite the rules of docs/callbacks.md.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine/plan.h"
#include "engine/timing_cache.h"
#include "support/engine.h"

static void check_engine(tn_engine *engine, float kernel, float bias) {
    tn_context *context = NULL;
    assert_ok(tn_context_create(engine, &context));
    tn_engine_destroy(engine);
    tn_test_check_convolution(context, kernel, bias);
    tn_context_destroy(context);
}

static void check_same_bytes(const tn_plan *a, const tn_plan *b) {
    assert_int_equal(tn_plan_size(a), tn_plan_size(b));
    assert_memory_equal(tn_plan_data(a), tn_plan_data(b), tn_plan_size(a));
}

static char *copy_of(const tn_plan *plan) {
    char *bytes = malloc(tn_plan_size(plan));
    assert_non_null(bytes);
    return memcpy(bytes, tn_plan_data(plan), tn_plan_size(plan));
}

static void a_plan_survives_a_file_and_wiped_memory(void **state) {
    (void)state;
    tn_network *network = tn_test_convolution();
    tn_config *config = tn_test_config(0);
    assert_ok(tn_network_set_metadata(network, "names", "cat"));
    assert_ok(tn_network_set_metadata(network, "stride", "32"));
    assert_ok(tn_config_set_metadata(config, "names", "\"dog\"\n\xff"));
    tn_plan *built = tn_test_plan(network, config), *loaded = NULL;

    char path[] = "/tmp/tenon-plan-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    assert_false(tn_file_is_plan(path));
    assert_ok(tn_plan_save(built, path));
    tn_engine *engine = NULL;
    assert_ok(tn_engine_open(path, NULL, NULL, &engine));
    assert_int_equal(unlink(path), 0);
    assert_int_equal(tn_engine_backend(engine), tn_test_backend);
    assert_false(tn_engine_was_rebuilt(engine));
    check_engine(engine, 2, 1);

    char *bytes = copy_of(built), *json = NULL;
    assert_ok(tn_plan_load_memory(bytes, tn_plan_size(built), &loaded));
    memset(bytes, 0, tn_plan_size(built));
    assert_int_equal(tn_plan_metadata_count(loaded), 2);
    assert_string_equal(tn_plan_find_metadata(loaded, "stride"), "32");
    assert_ok(tn_plan_inspect(loaded, &json));
    assert_non_null(strstr(json, "\"names\": \"\\\"dog\\\"\\u000a\\ufffd\""));
    assert_non_null(strstr(json, "\"Nodes\": [\"y\"]"));
    check_engine(tn_test_load(loaded), 2, 1);
    tn_string_free(json);
    free(bytes);
    tn_plan_destroy(loaded);
    tn_plan_destroy(built);
}

static void damage_is_found_on_load(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_convolution(), NULL), *loaded = NULL;
    const size_t size = tn_plan_size(plan);
    char *bytes = copy_of(plan);
    for (size_t cut = TN_MAGIC_SIZE; cut < size; cut += 1 + cut / 16)
        assert_fails(tn_plan_load_memory(bytes, cut, &loaded), TN_INVALID_MODEL, "truncated");
    const size_t places[] = {24, 40, 256, size - 1};
    for (size_t i = 0; i < TN_COUNT_OF(places); i++) {
        bytes[places[i]] ^= 1;
        assert_fails(tn_plan_load_memory(bytes, size, &loaded), TN_INVALID_MODEL, "checksum");
        bytes[places[i]] ^= 1;
    }
    bytes[TN_MAGIC_SIZE] = 9;
    assert_fails(tn_plan_load_memory(bytes, size, &loaded), TN_UNSUPPORTED, "format 9");
    assert_fails(tn_plan_load_memory("ONNX", 4, &loaded), TN_INVALID_MODEL, "not a Tenon plan");
    free(bytes);
    tn_plan_destroy(plan);
}

// With its checksums made good, a changed program must be refused, or be safe to inspect.
static void an_ill_formed_program_is_never_followed(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_chain(), NULL);
    tn_buffer manifest = {0}, variants = {0};
    tn_codec codec = tn_codec_writer(&manifest);
    tn_code_manifest(&codec, &plan->manifest);
    codec = tn_codec_writer(&variants);
    tn_code_variant(&codec, plan->variants.items);
    tn_test_random random = 3;
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
        const tn_buffer *target = round % 8 ? &variants : &manifest;
        char *byte = target->data + tn_test_integer(&random, 0, (int64_t)target->size - 1);
        const char original = *byte;
        *byte = (char)tn_test_integer(&random, 0, round % 2 ? 255 : 16);
        tn_aligned_buffer weights = {0};
        size_t start = 0;
        assert_ok(
            tn_aligned_buffer_extend(&weights, TN_WEIGHT_POOL_MARGIN + plan->weights.size, &start));
        memset(weights.data, 0, weights.size);
        const tn_plan_contents contents = {&weights,
                                           {manifest.data, manifest.size},
                                           {variants.data, variants.size},
                                           .source = NULL};
        tn_plan *changed = NULL;
        char *json = NULL;
        if (tn_plan_create(&contents, &changed) == TN_OK)
            assert_ok(tn_plan_inspect(changed, &json));
        else refused++;
        tn_string_free(json);
        tn_plan_destroy(changed);
        *byte = original;
    }
    assert_true(refused > 0);
    tn_buffer_release(&manifest);
    tn_buffer_release(&variants);
    tn_plan_destroy(plan);
}

typedef struct pipe_end {
    tn_buffer bytes;
    size_t position;
    bool broken;
} pipe_end;

static tn_status write_bytes(void *user, const void *bytes, size_t size) {
    pipe_end *end = user;
    if (end->broken) return tn_set_last_error(TN_IO_ERROR, "no room");
    tn_buffer_append(&end->bytes, bytes, size);
    return TN_OK;
}

static tn_status read_few_bytes(void *user, void *bytes, size_t size, size_t *count) {
    pipe_end *end = user;
    if (end->broken) return tn_set_last_error(TN_IO_ERROR, "unplugged");
    for (*count = 0; *count < size && *count < 13 && end->position < end->bytes.size; ++*count)
        ((char *)bytes)[*count] = end->bytes.data[end->position++];
    return TN_OK;
}

static void r1_r3_r4_r5_plans_pass_through_streams(void **state) {
    (void)state;
    tn_plan *plan = tn_test_plan(tn_test_convolution(), NULL), *loaded = NULL;
    pipe_end end = {0};
    tn_callback *writer = NULL, *reader = NULL;
    assert_ok(tn_writer_create(write_bytes, &end, &writer));
    assert_ok(tn_reader_create(read_few_bytes, &end, &reader));
    for (int i = 0; i < 3; i++) assert_ok(tn_plan_write(plan, writer));
    end.bytes.size--;
    for (int i = 0; i < 2; i++) {
        assert_ok(tn_plan_read(reader, &loaded));
        check_same_bytes(plan, loaded);
        check_engine(tn_test_load(loaded), 2, 1);
        tn_plan_destroy(loaded);
    }
    assert_fails(tn_plan_read(reader, &loaded), TN_INVALID_MODEL, "truncated");
    end.broken = true;
    assert_fails(tn_plan_read(reader, &loaded), TN_IO_ERROR, "unplugged");
    assert_null(loaded);
    assert_fails(tn_plan_write(plan, writer), TN_IO_ERROR, "no room");
    tn_callback_release(writer);
    tn_callback_release(reader);
    tn_buffer_release(&end.bytes);
    tn_plan_destroy(plan);
}

static tn_plan *build_from(tn_timing_cache *cache) {
    const tn_build_options options = {
        .struct_size = sizeof options, .backend = tn_test_backend, .flags = tn_test_cache_flag()};
    tn_config *config = NULL;
    assert_ok(tn_config_create(&options, &config));
    assert_ok(tn_config_set_timing_cache(config, cache));
    return tn_test_plan(tn_test_tunable(), config);
}

static void two_builds_from_one_timing_cache_are_identical(void **state) {
    (void)state;
    tn_timing_cache *cache = NULL, *copy = NULL;
    void *bytes = NULL;
    size_t size = 0;
    assert_ok(tn_timing_cache_create(NULL, 0, &cache));
    tn_plan *first = build_from(cache);
    if (tn_test_backend == TN_BACKEND_CUDA) assert_true(tn_timing_cache_count(cache) > 0);
    assert_ok(tn_timing_cache_serialize(cache, &bytes, &size));
    assert_fails(tn_timing_cache_create(bytes, size - 1, &copy), TN_INVALID_MODEL, "truncated");
    assert_ok(tn_timing_cache_create(bytes, size, &copy));
    tn_plan *second = build_from(copy);
    check_same_bytes(first, second);
    tn_bytes_free(bytes);
    tn_plan_destroy(first);
    tn_plan_destroy(second);
    tn_timing_cache_destroy(cache);
    tn_timing_cache_destroy(copy);
}

static void combined_caches_keep_the_first_winner(void **state) {
    (void)state;
    tn_timing_cache *cache = NULL, *other = NULL;
    assert_ok(tn_timing_cache_create(NULL, 0, &cache));
    assert_ok(tn_timing_cache_create(NULL, 0, &other));
    assert_ok(tn_timings_add(&cache->timings, "b", "mine"));
    assert_ok(tn_timings_add(&other->timings, "b", "theirs"));
    assert_ok(tn_timings_add(&other->timings, "a", "new"));
    assert_ok(tn_timing_cache_combine(cache, other));
    char winner[8];
    assert_int_equal(tn_timing_cache_count(cache), 2);
    assert_true(tn_timings_find(&cache->timings, "b", winner, sizeof winner));
    assert_string_equal(winner, "mine");
    tn_timing_cache_destroy(cache);
    tn_timing_cache_destroy(other);
}

static void the_cache_folder_keeps_timings(void **state) {
    (void)state;
    char folder[] = "/tmp/tenon-cache-XXXXXX", path[64], winner[8];
    assert_non_null(mkdtemp(folder));
    (void)snprintf(path, sizeof path, "%s/timings", folder);
    tn_build_options options = {.cache_folder = folder};
    tn_disk_cache cache;
    for (int round = 0; round < 4; round++) {
        options.flags = round == 2 ? TN_BUILD_NO_CACHE : 0;
        if (round == 3) assert_int_equal(truncate(path, 40), 0);
        assert_ok(tn_disk_cache_open(&cache, &options, true));
        assert_int_equal(tn_timings_find(&cache.timings, "a", winner, sizeof winner), round == 1);
        assert_ok(tn_timings_add(&cache.timings, "a", "b"));
        tn_disk_cache_close(&cache, NULL);
    }
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

// A plan for the back end that the test does not run on; null if NVRTC is needed and missing.
static tn_plan *foreign_plan(uint32_t flags) {
    const bool for_gpu = tn_test_backend == TN_BACKEND_CPU;
    const tn_build_options options = {.struct_size = sizeof options,
                                      .backend = for_gpu ? TN_BACKEND_CUDA : TN_BACKEND_CPU,
                                      .level = TN_LEVEL_0,
                                      .flags = flags | TN_BUILD_NO_CACHE,
                                      .architecture_count = for_gpu,
                                      .architectures = (int32_t[]){86}};
    tn_config *config = NULL;
    tn_plan *plan = NULL;
    assert_ok(tn_config_create(&options, &config));
    const tn_status status = tn_test_try_build(tn_test_convolution(), config, &plan);
    if (status != TN_UNAVAILABLE) assert_ok(status);
    return plan;
}

static tn_status count_warnings(void *user, tn_severity severity, const char *text, size_t length) {
    (void)length;
    *(int *)user += severity == TN_SEVERITY_WARNING && strstr(text, "rebuilding");
    return TN_OK;
}

static tn_status load_here(const tn_plan *plan, uint32_t flags, int *warnings, tn_engine **engine) {
    const tn_runtime_options options = {
        .struct_size = sizeof options, .backend = tn_test_backend, .flags = flags};
    tn_callback *logger = NULL;
    tn_runtime *runtime = NULL;
    assert_ok(tn_logger_create(count_warnings, warnings, &logger));
    assert_ok(tn_runtime_create(&options, logger, &runtime));
    tn_callback_release(logger);
    const tn_status status = tn_runtime_load(runtime, plan, engine);
    tn_runtime_destroy(runtime);
    return status;
}

static void a_foreign_plan_is_rebuilt_unless_strict_or_lean(void **state) {
    (void)state;
    tn_plan *plan = foreign_plan(0), *lean = foreign_plan(TN_BUILD_PREFER_LEAN);
    if (!plan) skip();
    int warnings = 0;
    tn_engine *engine = NULL;
    assert_true(tn_plan_size(lean) < tn_plan_size(plan));
    assert_fails(load_here(plan, TN_RUNTIME_STRICT, &warnings, &engine), TN_UNSUPPORTED, "strict");
    assert_fails(load_here(lean, 0, &warnings, &engine), TN_UNSUPPORTED, "lean");
    assert_ok(load_here(plan, 0, &warnings, &engine));
    assert_int_equal(warnings, 1);
    assert_true(tn_engine_was_rebuilt(engine));
    assert_int_equal(tn_plan_backend(tn_engine_plan(engine)), tn_test_backend);
    check_engine(engine, 2, 1);
    tn_plan_destroy(plan);
    tn_plan_destroy(lean);
}

static tn_status discard_bytes(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)bytes;
    (void)size;
    return TN_OK;
}

static void a_cpu_plan_is_never_stored_without_its_network(void **state) {
    (void)state;
    if (tn_test_backend != TN_BACKEND_CPU) skip();
    tn_plan *whole = tn_test_plan(tn_test_convolution(), tn_test_config(0));
    tn_plan *asked = tn_test_plan(tn_test_convolution(), tn_test_config(TN_BUILD_LEAN));
    tn_plan *lean = tn_test_plan(tn_test_convolution(), tn_test_config(TN_BUILD_PREFER_LEAN));
    check_same_bytes(asked, whole);

    tn_callback *writer = NULL;
    assert_ok(tn_writer_create(discard_bytes, NULL, &writer));
    assert_fails(tn_plan_write(lean, writer), TN_UNSUPPORTED, "only to be run");
    assert_fails(tn_plan_save(lean, "absent/lean.plan"), TN_UNSUPPORTED, "only to be run");
    assert_null(tn_plan_data(lean));
    assert_int_equal(tn_plan_size(lean), 0);
    check_engine(tn_test_load(lean), 2, 1);
    tn_callback_release(writer);
    tn_plan_destroy(lean);
    tn_plan_destroy(asked);
    tn_plan_destroy(whole);
}

static void count_weights(void *user, const tn_host_tensor *weights) {
    *(int *)user += strcmp(weights->name, "kernel") == 0 || strcmp(weights->name, "bias") == 0;
}

static void refit_reaches_old_contexts_and_the_saved_plan(void **state) {
    (void)state;
    tn_test_bound bound = tn_test_bind(tn_test_engine(tn_test_convolution(), NULL));
    int count = 0;
    assert_ok(tn_engine_visit_weights(bound.engine, count_weights, &count));
    assert_int_equal(count, 2);
    tn_test_check_convolution(bound.context, 2, 1);
    tn_host_tensor weights = {"kernel", TN_FLOAT32, {1, {1}}, (float[]){-3}};
    assert_ok(tn_engine_refit(bound.engine, &weights, 1));
    tn_test_check_convolution(bound.context, -3, 1);
    weights.name = "bias";
    assert_ok(tn_engine_refit(bound.engine, &weights, 1));
    weights.shape.dims[0] = 2;
    assert_fails(tn_engine_refit(bound.engine, &weights, 1), TN_INVALID_ARGUMENT, "1 of float32");
    weights.name = "gain";
    assert_fails(tn_engine_refit(bound.engine, &weights, 1), TN_INVALID_ARGUMENT,
                 "no weights 'gain'");
    tn_test_check_convolution(bound.context, -3, -3);
    check_engine(tn_test_load(tn_engine_plan(bound.engine)), -3, -3);
    tn_test_unbind(&bound);

    tn_engine *lean = tn_test_engine(tn_test_convolution(), tn_test_config(TN_BUILD_PREFER_LEAN));
    assert_fails(tn_engine_refit(lean, &weights, 1), TN_UNSUPPORTED, "lean");
    check_engine(lean, 2, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_survives_a_file_and_wiped_memory),
        cmocka_unit_test(damage_is_found_on_load),
        cmocka_unit_test(an_ill_formed_program_is_never_followed),
        cmocka_unit_test(r1_r3_r4_r5_plans_pass_through_streams),
        cmocka_unit_test(two_builds_from_one_timing_cache_are_identical),
        cmocka_unit_test(combined_caches_keep_the_first_winner),
        cmocka_unit_test(the_cache_folder_keeps_timings),
        cmocka_unit_test(a_foreign_plan_is_rebuilt_unless_strict_or_lean),
        cmocka_unit_test(a_cpu_plan_is_never_stored_without_its_network),
        cmocka_unit_test(refit_reaches_old_contexts_and_the_saved_plan),
    };
    return TN_RUN_ON_EACH_BACKEND(tests);
}
