#include "support/cpu_check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "backend/cpu/device.h"
#include "backend/cpu/kernels/kernels.h"
#include "backend/program.h"
#include "base/checked.h"
#include "support/interpreter.h"

enum { MOST_OUTPUTS = 8, MOST_AREAS = 128, SMALL_CACHE = 32 << 10 };

typedef struct guarded {
    char *pages, *data;
    size_t size;
} guarded;

// A program with every size worked out and every area given memory of its own.
typedef struct trial {
    tn_module *module;
    tn_weight_pool weights;
    tn_program program;
    tn_scalar *formulas;
    guarded areas[MOST_AREAS];
} trial;

typedef struct expectation {
    const tn_graph *graph; // interpreted: the marks of its inputs hold their elements
    tn_tensor outputs[MOST_OUTPUTS];
    double tolerance;
    uint64_t seed;
    tn_dtype precision;
} expectation;

// Ends where a forbidden page begins, and is filled with NaNs.
static guarded guard(size_t size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t usable = TN_ROUND_UP(size, page);
    char *pages = mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(pages != MAP_FAILED);
    assert_int_equal(mprotect(pages + page, usable, PROT_READ | PROT_WRITE), 0);
    memset(pages + page, 0xff, usable);
    return (guarded){pages, pages + page + usable - size, usable + 2 * page};
}

static void evaluate_formulas(trial *t, const tn_graph *plain) {
    const tn_program *program = &t->program;
    t->formulas = TN_GRAPH_ARRAY(t->module->main, tn_scalar, program->formulas.count);
    const tn_layer *entry = tn_block_entry(program, tn_main_block(program));
    for (size_t i = 0; i < plain->input_count; i++)
        for (int axis = 0; axis < plain->inputs[i]->type.rank; axis++)
            t->formulas[entry->operands.items[i].dims[axis]].i =
                plain->inputs[i]->type.dims[axis]->typical;

    for (size_t i = 0; i < program->formulas.count; i++) {
        const tn_formula *formula = &program->formulas.items[i];
        const int arity = tn_opcode_arity(formula->op);
        tn_scalar operands[TN_MAX_ARITY] = {{0}};
        for (int k = 0; k < arity; k++) operands[k] = t->formulas[formula->operands[k]];
        if (formula->op == TN_OP_CONSTANT) t->formulas[i] = formula->value;
        if (arity == 0) continue;
        const tn_dtype operand_type = program->formulas.items[formula->operands[arity - 1]].dtype;
        t->formulas[i] = tn_opcode_apply(formula->op, formula->dtype, operand_type, operands);
    }
}

static void allocate_areas(trial *t) {
    assert_true(t->program.areas.count <= MOST_AREAS);
    for (size_t i = 0; i < t->program.areas.count; i++) {
        const tn_area *area = &t->program.areas.items[i];
        const size_t size = (size_t)t->formulas[area->count].i * tn_dtype_size(area->dtype);
        t->areas[i] = guard(size);
        if (area->home == TN_HOME_WEIGHTS)
            memcpy(t->areas[i].data, tn_weight_pool_data(&t->weights) + area->index, size);
    }
}

static tn_tensor tensor_of(const trial *t, const tn_operand *operand) {
    const int64_t offset = t->formulas[operand->offset].i * (int64_t)tn_dtype_size(operand->dtype);
    tn_tensor tensor = {.data = t->areas[operand->area].data + offset,
                        .dtype = operand->dtype,
                        .rank = operand->rank};
    for (int axis = 0; axis < operand->rank; axis++) {
        tensor.dims[axis] = t->formulas[operand->dims[axis]].i;
        tensor.strides[axis] = t->formulas[operand->strides[axis]].i;
    }
    return tensor;
}

static void fill_inputs(const trial *t, const tn_graph *plain) {
    const tn_layer *entry = tn_block_entry(&t->program, tn_main_block(&t->program));
    for (size_t i = 0; i < plain->input_count; i++) {
        const tn_tensor from = tn_type_tensor(&plain->inputs[i]->type, plain->inputs[i]->mark);
        const tn_tensor to = tensor_of(t, &entry->operands.items[i]);
        tn_tensor_copy(&to, &from);
    }
}

static void run_layer(const trial *t, tn_native_device *device, const tn_layer *layer) {
    tn_graph *graph = t->module->main;
    tn_tensor *operands = TN_GRAPH_ARRAY(graph, tn_tensor, layer->operands.count);
    tn_scalar *params = TN_GRAPH_ARRAY(graph, tn_scalar, layer->params.count);
    for (size_t i = 0; i < layer->operands.count; i++)
        operands[i] = tensor_of(t, &layer->operands.items[i]);
    for (size_t i = 0; i < layer->params.count; i++)
        params[i] = t->formulas[layer->params.items[i]];

    const tn_kernel_layer stored = {layer->name, layer->kernel, layer->config,
                                    layer->operands.count, layer->params.count};
    const tn_program_parts parts = {.layers = &stored, .layer_count = 1};
    const tn_launch launch = {.operands = operands, .params = params};
    tn_executable *executable = NULL;
    tn_launch_list *list = NULL;
    assert_ok(tn_cpu_backend.load(device, &parts, NULL, &executable));
    assert_ok(tn_cpu_backend.prepare(executable, &launch, 1, &list));
    assert_ok(tn_cpu_backend.run(list, NULL));
    assert_ok(tn_cpu_backend.take_fault(list));
    tn_cpu_backend.discard(list);
    tn_cpu_backend.unload(executable);
}

// Appends each kernel's name to `used`, with a comma after it.
static void run_layers(const trial *t, tn_native_device *device, tn_buffer *used) {
    for (size_t i = 0; i < t->program.layers.count; i++) {
        const tn_layer *layer = &t->program.layers.items[i];
        if (layer->kind == TN_LAYER_ENTRY || layer->kind == TN_LAYER_EXIT) continue;
        assert_int_equal(layer->kind, TN_LAYER_KERNEL);
        tn_buffer_printf(used, "%s,", layer->kernel);
        run_layer(t, device, layer);
    }
}

static bool agrees(const tn_tensor *got, const tn_tensor *wanted, double tolerance) {
    const bool floating = tn_dtype_is_float(wanted->dtype);
    double scale = 1;
    TN_EACH_INDEX (index, wanted->rank, wanted->dims) {
        const double size = floating ? fabs(tn_tensor_get(wanted, index).f) : 0;
        if (isfinite(size) && size > scale) scale = size;
    }
    TN_EACH_INDEX (index, wanted->rank, wanted->dims) {
        const tn_scalar a = tn_tensor_get(got, index);
        const tn_scalar b = tn_tensor_get(wanted, index);
        if (a.i == b.i) continue;
        if (floating && (fabs(a.f - b.f) <= tolerance * scale || (isnan(a.f) && isnan(b.f))))
            continue;
        print_error("got %g, not %g\n", floating ? a.f : (double)a.i, floating ? b.f : (double)b.i);
        return false;
    }
    return true;
}

static void fail_with_graph(const trial *t, const tn_cpu_machine *machine, uint64_t seed) {
    tn_buffer text = {0};
    tn_graph_print(t->module->main, &text);
    for (size_t at = 0; at < text.size; at += 512) print_error("%.512s", text.data + at);
    tn_buffer_release(&text);
    fail_msg("seed %d differs on %s with %d threads", (int)seed, tn_cpu_isa_name(machine->isa),
             machine->thread_count);
}

static void check_outputs(const trial *t, tn_native_device *device, const expectation *wanted,
                          tn_buffer *used) {
    const tn_layer *exit = tn_block_exit(&t->program, tn_main_block(&t->program));
    void *firsts[MOST_OUTPUTS] = {0};
    for (int run = 0; run < 2; run++) {
        run_layers(t, device, used);
        for (size_t i = 0; i < exit->operands.count; i++) {
            const tn_tensor got = tensor_of(t, &exit->operands.items[i]);
            const size_t size = (size_t)tn_tensor_count(&got) * tn_dtype_size(got.dtype);
            if (run == 0) firsts[i] = tn_arena_copy(&t->module->arena, got.data, size);
            if (run == 0 ? !agrees(&got, &wanted->outputs[i], wanted->tolerance)
                         : memcmp(firsts[i], got.data, size) != 0)
                fail_with_graph(t, &((const tn_cpu_device *)device)->machine, wanted->seed);
        }
    }
}

static void check_on(tn_native_device *device, tn_sketch_function sketch, const expectation *wanted,
                     tn_buffer *used) {
    trial t = {.module = tn_sketch_build(sketch, wanted->seed)};
    const tn_selection request = {.graph = t.module->main, .device = device};
    tn_rewrite_options options = {.target = tn_cpu_backend.target(&request.options),
                                  .precision = wanted->precision};
    options.target.rounded_factors = TN_BFLOAT16; // so that the portable kernel is tested too
    assert_ok(tn_rewrite(t.module, &options));
    assert_ok(tn_program_build(&tn_cpu_backend, &request, &t.weights, &t.program));
    evaluate_formulas(&t, wanted->graph);
    allocate_areas(&t);
    fill_inputs(&t, wanted->graph);
    check_outputs(&t, device, wanted, used);

    for (size_t i = 0; i < t.program.areas.count; i++) munmap(t.areas[i].pages, t.areas[i].size);
    tn_weight_pool_release(&t.weights);
    tn_module_destroy(t.module);
}

// With several threads the cache is said to be tiny, so that small problems are cut up too.
// Instruction sets that share their FP32 kernels differ only in narrow products.
static size_t open_devices(tn_native_device **devices, bool for_narrow_products) {
    size_t count = 0;
    for (tn_cpu_isa isa = 0; isa < TN_ISA_COUNT; isa++) {
        const tn_cpu_kernels *kernels = tn_cpu_kernels_for(isa);
        if (!kernels || (!for_narrow_products && isa > 0 && kernels == tn_cpu_kernels_for(isa - 1)))
            continue;
        assert_int_equal(setenv("TENON_CPU_ISA", tn_cpu_isa_name(isa), 1), 0);
        assert_ok(tn_cpu_backend.open(0, 1, &devices[count++]));
        assert_ok(tn_cpu_backend.open(0, 3, &devices[count]));
        tn_cpu_machine *machine = &((tn_cpu_device *)devices[count++])->machine;
        assert_int_equal(machine->isa, isa);
        machine->cache_size = SMALL_CACHE;
    }
    return count;
}

static void require_kernels(const char *used, const char *kernels) {
    while (*kernels) {
        const int length = (int)strcspn(kernels, ",");
        char name[64];
        (void)snprintf(name, sizeof name, ",%.*s,", length, kernels);
        if (!strstr(used, name)) fail_msg("no layer had the kernel '%.*s'", length, kernels);
        kernels += length + (kernels[length] == ',');
    }
}

void tn_test_check_cpu(tn_sketch_function sketch, uint64_t seed_count, double tolerance,
                       const char *kernels) {
    tn_native_device *devices[2 * TN_ISA_COUNT];
    const size_t device_count = open_devices(devices, strstr(kernels, "narrow") != NULL);
    tn_buffer used = {0};
    tn_buffer_printf(&used, ",");
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        tn_module *plain = tn_sketch_build(sketch, seed);
        expectation wanted = {.graph = plain->main, .tolerance = tolerance, .seed = seed};
        if (strstr(kernels, "bf16")) wanted.precision = TN_BFLOAT16;
        tn_test_interpret(plain->main, seed, wanted.outputs);
        for (size_t i = 0; i < device_count; i++) check_on(devices[i], sketch, &wanted, &used);
        tn_module_destroy(plain);
    }
    for (size_t i = 0; i < device_count; i++) devices[i]->calls->close(devices[i]);
    require_kernels(tn_buffer_text(&used), kernels);
    tn_buffer_release(&used);
}
