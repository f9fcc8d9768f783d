#include "support/cuda_kernels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "backend/cuda/device.h"
#include "backend/cuda/nvrtc.h"
#include "backend/cuda/select/choice.h"
#include "rewrite/layout_advice.h"
#include "support/cuda_bench.h"
#include "tenon/device.h"

tn_value *tn_sketch_typed_input(tn_sketch *sketch, tn_dtype dtype, const int64_t *lengths) {
    tn_value *input = tn_sketch_input(sketch, lengths);
    input->type.dtype = dtype;
    return input;
}

static int number_in(const char *variable, int otherwise) {
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static tn_module *build(const tn_kernel_suite *suite) {
    tn_module *module = NULL;
    assert_ok(tn_module_create(&module));
    module->is_calibrated = suite->is_calibrated;
    TN_LIST(tn_value *) outputs = {0};
    for (int number = 0; number < suite->case_count; number++) {
        if (number != number_in("TENON_TEST_CASE", number)) continue;
        tn_sketch sketch = {module->main, (uint64_t)number};
        module->origin = tn_arena_printf(&module->arena, "case %d", number);
        tn_graph_set_outputs(module->main, NULL, NULL, 0);
        tn_sketch_output(&sketch, suite->add_case(&sketch, number));
        assert_ok(tn_graph_status(module->main));
        for (size_t i = 0; i < module->main->exit->input_count; i++)
            assert_ok(TN_LIST_PUSH(&outputs, module->main->exit->inputs[i]));
    }
    tn_graph_set_outputs(module->main, outputs.items, NULL, outputs.count);
    tn_free(outputs.items);
    const tn_rewrite_options options = {.target = tn_cuda_backend.target(&(tn_select_options){0}),
                                        .precision = suite->precision};
    assert_ok(tn_rewrite(module, &options));
    return module;
}

static bool needs_kernel(const tn_node *node) {
    const tn_primitive_id primitive = node->operation.primitive;
    return !tn_is_alias(node) && primitive != TN_CONCAT && primitive != TN_READ;
}

// Whether no earlier call was given this file and architecture.
static bool is_first_sight(const tn_cuda_unit *unit, int architecture) {
    static char seen[1 << 14];
    char key[96];
    (void)snprintf(key, sizeof key, "<%s %d>", unit->file, architecture);
    if (strstr(seen, key)) return false;
    strncat(seen, key, sizeof seen - strlen(seen) - 1);
    return true;
}

static bool is_kept(const tn_kernel_suite *suite, const tn_cuda_candidate *candidate) {
    const char *text = getenv("TENON_TEST_CANDIDATE");
    return strstr(candidate->name, text ? text : suite->only ? suite->only : "");
}

// Leaves each node's candidates in its mark, compiled.
static void compile(tn_cuda_selector *selector, const tn_kernel_suite *suite, bool everything) {
    const int architecture = selector->target.oldest;
    bool has_wanted = !suite->wanted || architecture != 90 || getenv("TENON_TEST_CASE") ||
                      getenv("TENON_TEST_LEVEL");
    TN_EACH_NODE (node, selector->selection->graph) {
        tn_cuda_candidate *first = NULL;
        if (needs_kernel(node)) assert_ok(tn_cuda_candidates_for(selector, node, &first));
        if (needs_kernel(node) && !first) fail_msg("%s has no kernel", tn_node_name(node));
        node->mark = first;
        TN_EACH_LINKED (candidate, first) {
            has_wanted = has_wanted || strstr(candidate->name, suite->wanted);
            TN_EACH_LINKED (kernel, candidate->kernels)
                if (is_kept(suite, candidate) &&
                    (everything || is_first_sight(kernel->unit, architecture)))
                    assert_ok(tn_cuda_request(&selector->compiler, kernel->unit, 0));
        }
    }
    if (!has_wanted) fail_msg("no candidate is named %s", suite->wanted);
    assert_ok(tn_cuda_compile(&selector->compiler, "test"));
    for (size_t i = 0; i < selector->compiler.units.count; i++) {
        const tn_cuda_unit *unit = selector->compiler.units.items[i];
        if (!unit->codes[0].failure) continue;
        (void)fprintf(stderr, "%s\n%s\n", unit->header, unit->codes[0].failure);
        fail_msg("%s does not compile for %d", unit->file, architecture);
    }
}

static void run(tn_cuda_selector *selector, const tn_kernel_suite *suite) {
    tn_cuda_bench bench = {.device = selector->selection->device,
                           .compiler = &selector->compiler,
                           .graph = selector->selection->graph,
                           .suite = suite};
    TN_EACH_NODE (node, bench.graph) {
        if (!needs_kernel(node)) continue;
        tn_cuda_bench_refer(&bench, node);
        TN_EACH_LINKED (candidate, (tn_cuda_candidate *)node->mark)
            if (is_kept(suite, candidate)) tn_cuda_bench_check(&bench, node, candidate);
    }
    print_message("%d candidates ran, and %d were wrong\n", bench.ran, bench.wrong);
    assert_int_equal(bench.wrong, 0);
    assert_int_equal(bench.faulted > 0, suite->fault != NULL);
}

static void test_for(const tn_kernel_suite *suite, tn_native_device *device, int architecture,
                     bool everything) {
    tn_module *module = build(suite);
    tn_selection selection = {
        .graph = module->main,
        .device = device,
        .options = {.level = number_in("TENON_TEST_LEVEL", suite->level ? suite->level : 5),
                    .precision = suite->precision,
                    .allow_tf32 = suite->allow_tf32,
                    .architectures = &architecture,
                    .architecture_count = 1,
                    .cache_folder = getenv("TENON_CACHE_DIR")}};
    tn_cuda_selector selector;
    assert_ok(tn_cuda_selector_init(&selector, &selection));
    if (suite->processors) selector.target.processors = suite->processors;
    compile(&selector, suite, everything);
    if (device) run(&selector, suite);
    tn_cuda_selector_release(&selector);
    tn_module_destroy(module);
}

void tn_test_cuda_kernels(const tn_kernel_suite *suite) {
    static const int architectures[] = {75, 80, 86, 89, 90, 120};
    static tn_native_device *device; // stays open: starting a context takes long
    int version = 0;
    if (tn_nvrtc_load(&version) != TN_OK) skip();
    if (device || tn_cuda_open(0, 0, &device) == TN_OK)
        test_for(suite, device,
                 number_in("TENON_TEST_ARCH", tn_cuda_device_of(device)->architecture), true);
    else if (getenv("TENON_TEST_COMPILE"))
        test_for(suite, NULL, number_in("TENON_TEST_ARCH", 90), true);
    else
        for (size_t i = 0; i < TN_COUNT_OF(architectures); i++)
            if (tn_nvrtc_supports(architectures[i])) test_for(suite, NULL, architectures[i], false);
}

static void needs_a_gpu(void **state) {
    (void)state;
    skip();
}

int tn_run_cuda_tests(const struct CMUnitTest *tests, size_t count, const char *pattern) {
    const bool has_gpu = tn_device_count(TN_BACKEND_CUDA) > 0;
    cmocka_set_test_filter(pattern);
    const int failures =
        _cmocka_run_group_tests(has_gpu ? "running" : "compiling", tests, count, NULL, NULL);
    for (size_t i = 0; i < count && !has_gpu; i++) {
        const struct CMUnitTest skipped[] = {{.name = tests[i].name, .test_func = needs_a_gpu}};
        cmocka_run_group_tests_name("running", skipped, NULL, NULL);
    }
    return failures;
}
