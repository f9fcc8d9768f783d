// Loading recipes and replaying launch lists, against a stand-in driver that records its calls.
#include <string.h>

#include "backend/cuda/executable.h"
#include "backend/cuda/list.h"
#include "base/buffer.h"
#include "support/test.h"

static tn_buffer calls;
static uint64_t last_arguments[3];
static uint32_t pinned_page[1024];
static uintptr_t node_count;

#define assert_calls(text)                                                                         \
    do {                                                                                           \
        assert_string_equal(tn_buffer_text(&calls), text);                                         \
        tn_buffer_release(&calls);                                                                 \
    } while (0)

// The stand-ins ignore most of what they are given.
#pragma GCC diagnostic ignored "-Wunused-parameter"

static int push(cu_context *context) {
    return 1;
}
static int exchange(int *mode) {
    return 0;
}
static int load_module(cu_module **out, const void *image) {
    tn_buffer_printf(&calls, "load %s; ", (const char *)image);
    *out = (cu_module *)&calls;
    return 0;
}
static int unload_module(cu_module *module) {
    return 0;
}
static int find_function(cu_function **out, cu_module *module, const char *name) {
    return 0;
}
static int allocate_pinned(void **out, size_t size, unsigned flags) {
    *out = pinned_page;
    return size > sizeof pinned_page;
}
static int free_pinned(void *memory) {
    return 0;
}
static int launch(const cu_launch_config *config, cu_function *function, void **parameters,
                  void **extra) {
    tn_buffer_printf(&calls, "launch %u%s; ", config->extent.grid[0],
                     config->attribute_count ? " early" : "");
    memcpy(last_arguments, parameters[0], sizeof last_arguments);
    return 0;
}
static int create_graph(cu_graph **out, unsigned flags) {
    node_count = 0;
    return 0;
}
static char nodes[8];
static int number_of(const cu_graph_node *node) {
    return (int)((const char *)node - nodes);
}
static int add_node(cu_graph_node **out, cu_graph *graph, cu_graph_node *const *after, size_t count,
                    const cu_kernel_node *node) {
    *out = (cu_graph_node *)&nodes[node_count++];
    return 0;
}
static int add_edge(cu_graph *graph, cu_graph_node *const *from, cu_graph_node *const *to,
                    size_t count) {
    tn_buffer_printf(&calls, "%d>%d; ", number_of(*from), number_of(*to));
    return 0;
}
static int add_early_edge(cu_graph *graph, cu_graph_node *const *from, cu_graph_node *const *to,
                          const cu_edge *edge, size_t count) {
    tn_buffer_printf(&calls, "%d~%d; ", number_of(*from), number_of(*to));
    return 0;
}
static int instantiate(cu_graph_exec **out, cu_graph *graph, unsigned long long flags) {
    *out = (cu_graph_exec *)&calls;
    return 0;
}
static int patch(cu_graph_exec *replay, cu_graph_node *node, const cu_kernel_node *changed) {
    tn_buffer_printf(&calls, "patch %d; ", number_of(node));
    return 0;
}
static int replay_graph(cu_graph_exec *replay, tn_native_stream *stream) {
    tn_buffer_printf(&calls, "replay; ");
    return 0;
}
static int destroy_replay(cu_graph_exec *replay) {
    return 0;
}

// One kernel, whose grid is param 0 and whose arguments are operand 0 and the error word.
typedef struct recipe {
    tn_recipe_header header;
    tn_recipe_kernel kernel;
    tn_recipe_image images[3];
    tn_recipe_argument arguments[2];
} recipe;

static const recipe sound = {
    {TN_RECIPE_VERSION, 1, true},
    {"tn_test",
     {0, 1, 1},
     .threads = 32,
     .argument_bytes = 24,
     .image_count = 3,
     .argument_count = 2},
    {{TN_IMAGE_PTX, 80, 0}, {TN_IMAGE_BINARY, 86, 1}, {TN_IMAGE_EXACT_BINARY, 90, 2}},
    {{TN_ARGUMENT_ADDRESS, 0, 0, 16}, {TN_ARGUMENT_FAULT, .offset = 8}},
};

static tn_status load(const recipe *given, size_t size, int architecture, tn_executable **out) {
    static const tn_blob blobs[] = {{"ptx80", 6}, {"sm86", 5}, {"sm90a", 6}};
    static tn_cuda_device device;
    static tn_kernel_layer layer;
    static const tn_program_parts parts = {&layer, 1, blobs, TN_COUNT_OF(blobs)};
    device = (tn_cuda_device){.architecture = architecture, .shared_limit = 65536, .name = "GPU"};
    layer = (tn_kernel_layer){"lookup", "test", {given, size}, 1, 2};
    return tn_cuda_load(&device.base, &parts, NULL, out);
}

static void the_best_image_is_loaded(void **state) {
    static const int architectures[] = {80, 86, 89, 90, 120};
    tn_executable *executable = NULL;
    for (size_t i = 0; i < TN_COUNT_OF(architectures); i++) {
        assert_ok(load(&sound, sizeof sound, architectures[i], &executable));
        tn_cuda_unload(executable);
    }
    assert_calls("load ptx80; load sm86; load sm86; load sm90a; load ptx80; ");
    assert_fails(load(&sound, sizeof sound, 75, &executable), TN_UNAVAILABLE, "capability 7.5");
    recipe greedy = sound;
    greedy.kernel.shared_bytes = 65537;
    assert_fails(load(&greedy, sizeof greedy, 86, &executable), TN_UNAVAILABLE, "shared memory");
}

static void a_damaged_recipe_is_refused(void **state) {
    tn_executable *executable = NULL;
    for (size_t size = 0; size < sizeof sound; size++)
        assert_fails(load(&sound, size, 90, &executable), TN_INVALID_MODEL, "damaged");
    recipe bad;
    uint32_t *const fields[] = {&bad.header.kernel_count,   &bad.kernel.grid[2],
                                &bad.kernel.argument_bytes, &bad.kernel.map_count,
                                &bad.images[0].blob,        &bad.arguments[0].index,
                                &bad.arguments[1].offset,   &bad.arguments[1].kind};
    for (size_t i = 0; i < TN_COUNT_OF(fields); i++) {
        bad = sound;
        *fields[i] = UINT32_MAX - 7;
        assert_fails(load(&bad, sizeof bad, 90, &executable), TN_INVALID_MODEL, "damaged");
    }
    bad = sound;
    bad.header.version++;
    assert_fails(load(&bad, sizeof bad, 90, &executable), TN_UNAVAILABLE, "later release");
}

// Launch 0, then 1 and 2 side by side, then 3. Launch i has i + 1 blocks.
typedef struct diamond {
    tn_tensor operands[4];
    tn_scalar params[4][2];
    tn_launch launches[4];
    tn_executable *executable;
    tn_launch_list *list;
} diamond;

static _Alignas(16) char memory[32];

static tn_status prepare(diamond *d, int architecture, int64_t second_grid) {
    static const size_t awaited[4][2] = {{0}, {0}, {0}, {1, 2}}, counts[] = {0, 1, 1, 2};
    assert_ok(load(&sound, sizeof sound, architecture, &d->executable));
    tn_buffer_release(&calls);
    for (size_t i = 0; i < 4; i++) {
        d->operands[i].data = memory;
        d->params[i][0].i = i == 1 ? second_grid : (int64_t)i + 1;
        d->params[i][1].i = 1;
        d->launches[i] = (tn_launch){0, &d->operands[i], d->params[i], awaited[i], counts[i]};
    }
    d->list = NULL;
    return tn_cuda_prepare(d->executable, d->launches, 4, &d->list);
}

static void finish(diamond *d) {
    tn_cuda_discard(d->list);
    tn_cuda_unload(d->executable);
}

static void run_twice(const diamond *d) {
    assert_ok(tn_cuda_run(d->list, NULL));
    assert_ok(tn_cuda_run(d->list, NULL));
}

static void a_second_run_is_a_graph_that_new_addresses_patch(void **state) {
    diamond d;
    assert_ok(prepare(&d, 90, 2));
    run_twice(&d);
    assert_calls("launch 1; launch 2 early; launch 3 early; launch 4 early; "
                 "0~1; 0~2; 1~3; 2~3; replay; ");
    d.operands[2].data = memory + 16;
    assert_ok(tn_cuda_rebind(d.list));
    assert_ok(tn_cuda_run(d.list, NULL));
    assert_ok(tn_cuda_run_one(d.list, 2, NULL));
    assert_calls("patch 2; replay; launch 3; ");
    assert_int_equal(last_arguments[0], (uintptr_t)(memory + 16));

    d.operands[2].data = memory + 4;
    assert_fails(tn_cuda_rebind(d.list), TN_INVALID_ARGUMENT, "not a multiple of 16");
    finish(&d);
}

static void code_that_cannot_wait_never_starts_early(void **state) {
    diamond d;
    assert_ok(prepare(&d, 120, 2));
    run_twice(&d);
    assert_calls("launch 1; launch 2; launch 3; launch 4; 0>1; 0>2; 1>3; 2>3; replay; ");
    finish(&d);
}

static void an_empty_grid_is_skipped_and_a_huge_one_refused(void **state) {
    diamond d;
    assert_ok(prepare(&d, 86, 0));
    run_twice(&d);
    assert_calls("launch 1; launch 3; launch 4; 0>1; 1>2; replay; ");
    finish(&d);
    assert_fails(prepare(&d, 86, INT64_C(1) << 31), TN_LIMIT_EXCEEDED, "grid limit");
    finish(&d);
}

static void a_fault_is_reported_once(void **state) {
    diamond d;
    assert_ok(prepare(&d, 90, 2));
    assert_ok(tn_cuda_run_one(d.list, 0, NULL));
    assert_calls("launch 1; ");
    assert_ok(tn_cuda_take_fault(d.list));
    pinned_page[(last_arguments[1] - (uintptr_t)pinned_page) / 4] = (uint32_t)last_arguments[2];
    assert_fails(tn_cuda_take_fault(d.list), TN_INVALID_ARGUMENT, "layer 'lookup'");
    assert_ok(tn_cuda_take_fault(d.list));
    finish(&d);
}

static void any_allocation_may_fail(void **state) {
    const tn_scalar params[2] = {{.i = 1}, {.i = 1}};
    const tn_launch one = {.operands = &(tn_tensor){.data = memory}, .params = params};
    tn_status status = TN_OUT_OF_MEMORY;
    for (int64_t allowed = 0; status == TN_OUT_OF_MEMORY; allowed++) {
        tn_executable *executable = NULL;
        tn_launch_list *list = NULL;
        tn_fail_allocation_after(allowed);
        status = load(&sound, sizeof sound, 90, &executable);
        if (status == TN_OK) status = tn_cuda_prepare(executable, &one, 1, &list);
        tn_fail_allocation_after(-1);
        tn_cuda_discard(list);
        tn_cuda_unload(executable);
        tn_buffer_release(&calls);
    }
    assert_ok(status);
}

int main(void) {
    tn_cuda = (tn_cuda_driver){.cuCtxPushCurrent = push,
                               .cuThreadExchangeStreamCaptureMode = exchange,
                               .cuModuleLoadData = load_module,
                               .cuModuleUnload = unload_module,
                               .cuModuleGetFunction = find_function,
                               .cuMemHostAlloc = allocate_pinned,
                               .cuMemFreeHost = free_pinned,
                               .cuLaunchKernelEx = launch,
                               .cuGraphCreate = create_graph,
                               .cuGraphAddKernelNode = add_node,
                               .cuGraphAddDependencies = add_edge,
                               .cuGraphAddDependencies_v2 = add_early_edge,
                               .cuGraphInstantiateWithFlags = instantiate,
                               .cuGraphExecKernelNodeSetParams = patch,
                               .cuGraphLaunch = replay_graph,
                               .cuGraphExecDestroy = destroy_replay};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_image_is_loaded),
        cmocka_unit_test(a_damaged_recipe_is_refused),
        cmocka_unit_test(a_second_run_is_a_graph_that_new_addresses_patch),
        cmocka_unit_test(code_that_cannot_wait_never_starts_early),
        cmocka_unit_test(an_empty_grid_is_skipped_and_a_huge_one_refused),
        cmocka_unit_test(a_fault_is_reported_once),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
