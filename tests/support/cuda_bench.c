#include "support/cuda_bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "support/interpreter.h"

enum { MOST_OPERANDS = 128, POISON = 0xff };

static tn_scalar random_element(tn_cuda_bench *bench, tn_dtype dtype) {
    static const double specials[] = {NAN, INFINITY, -INFINITY, 0, -0.0, 0.5, 0.5, -1, 1, 2.5};
    tn_test_random *random = &bench->random;
    if (dtype == TN_BOOL) return (tn_scalar){.i = tn_test_integer(random, 0, 1)};
    const int64_t most = tn_dtype_size(dtype) == 1 ? 128 : 9;
    if (!tn_dtype_is_float(dtype)) return (tn_scalar){.i = tn_test_integer(random, -most, most)};
    const size_t special = (size_t)tn_test_integer(random, 0, 63);
    if (bench->suite->has_specials && special < TN_COUNT_OF(specials))
        return (tn_scalar){.f = specials[special]};
    return (tn_scalar){.f = tn_test_uniform(random, -1, 1)};
}

static size_t size_of(const tn_storage *storage) {
    return (size_t)storage->count->typical * tn_dtype_size(storage->dtype);
}

// The storage's bytes on the host, which its mark keeps.
static char *bytes_of(tn_cuda_bench *bench, tn_storage *storage) {
    if (storage->constant) return storage->constant->data;
    if (storage->mark) return storage->mark;
    char *bytes = storage->mark = tn_graph_alloc(bench->graph, size_of(storage), 1);
    memset(bytes, POISON, size_of(storage));
    for (size_t at = 0; storage->kind == TN_STORAGE_INPUT && at < size_of(storage);
         at += tn_dtype_size(storage->dtype))
        tn_scalar_store(bytes + at, storage->dtype, random_element(bench, storage->dtype));
    return bytes;
}

// A placed value, in a copy of its storage.
static tn_tensor placed_in(char *bytes, const tn_value *value) {
    const int64_t size = (int64_t)tn_dtype_size(value->type.dtype);
    tn_tensor tensor = tn_type_tensor(&value->type, bytes + value->place.offset->typical * size);
    for (int axis = 0; axis < tensor.rank; axis++)
        tensor.strides[axis] = value->place.strides[axis]->typical;
    return tensor;
}

static tn_tensor on_host(tn_cuda_bench *bench, const tn_value *value) {
    if (value->constant) return *value->constant;
    return placed_in(bytes_of(bench, value->place.storage), value);
}

void tn_cuda_bench_refer(tn_cuda_bench *bench, const tn_node *node) {
    tn_tensor *inputs = TN_GRAPH_ARRAY(bench->graph, tn_tensor, node->input_count);
    tn_tensor *outputs = TN_GRAPH_ARRAY(bench->graph, tn_tensor, node->output_count);
    tn_scalar *params = TN_GRAPH_ARRAY(bench->graph, tn_scalar, node->param_count);
    for (size_t i = 0; i < node->input_count; i++) inputs[i] = on_host(bench, node->inputs[i]);
    for (size_t i = 0; i < node->output_count; i++) outputs[i] = on_host(bench, node->outputs[i]);
    for (size_t i = 0; i < node->param_count; i++) params[i] = tn_test_typical(node->params[i]);
    const tn_call call = {&node->operation,  params, inputs, outputs, node->input_count,
                          node->output_count};
    const tn_status status = tn_reference_run(&call);
    if (!bench->suite->fault) assert_ok(status);
}

// ---- One candidate ----

// An operand's bytes on both sides. Operands in one storage share those of the first.
typedef struct staged {
    char *host;
    void *device;
    size_t size;
    const struct staged *owner;
} staged;

static void stage(tn_cuda_bench *bench, const tn_cuda_candidate *candidate,
                  const tn_cuda_operand *operand, staged *all) {
    staged *own = &all[operand->index];
    const tn_value *value = operand->value;
    tn_storage *storage = value && !value->constant ? value->place.storage : NULL;
    *own = (staged){.owner = own, .size = tn_cuda_operand_size(operand)};
    for (const tn_cuda_operand *other = candidate->operands; storage && other != operand;
         other = other->next)
        if (other->value && other->value->place.storage == storage)
            own->owner = all[other->index].owner;

    if (own->owner == own) {
        own->host = tn_alloc_aligned(own->size);
        memset(own->host, operand->role == TN_WEIGHTS ? 0 : POISON, own->size);
        if (storage) memcpy(own->host, bytes_of(bench, storage), own->size);
    }
    if (operand->role == TN_WEIGHTS) operand->pack(operand->context, own->host);
    if (value && value->constant) {
        const tn_tensor from = tn_tensor_compact(value->constant);
        const tn_tensor to = tn_tensor_dense(own->host, from.dtype, from.rank, from.dims);
        tn_tensor_copy(&to, &from);
    }
    if (operand->role != TN_WRITES) return;
    const tn_tensor target = placed_in(own->owner->host, value);
    TN_EACH_INDEX (index, target.rank, target.dims)
        memset(tn_tensor_address(&target, index), POISON, tn_dtype_size(target.dtype));
}

static void *locate(void *context, const tn_cuda_candidate *candidate,
                    const tn_cuda_operand *operand) {
    (void)candidate;
    return ((const staged *)context)[operand->index].owner->device;
}

static double rounding_of(tn_dtype dtype) {
    return dtype == TN_BFLOAT16 ? 3e-2 : dtype == TN_FLOAT16 ? 4e-3 : 2e-5;
}

static double tolerance_of(const tn_cuda_bench *bench, const tn_cuda_candidate *candidate) {
    double tolerance = rounding_of(bench->suite->allow_tf32 ? TN_FLOAT16 : TN_FLOAT32);
    TN_EACH_LINKED (operand, candidate->operands)
        if (operand->value) tolerance = fmax(tolerance, rounding_of(operand->value->type.dtype));
    TN_EACH_LINKED (link, candidate->covered) {
        const tn_node *node = link->item;
        tolerance = fmax(tolerance, rounding_of(node->outputs[0]->type.dtype));
    }
    return candidate->covered ? 2 * tolerance : tolerance;
}

// The root mean square of the finite elements: a sum's error is relative to that, not to itself.
static double scale_of(const tn_tensor *tensor) {
    double squares = 0;
    TN_EACH_INDEX (index, tensor->rank, tensor->dims) {
        const double element = tn_tensor_get(tensor, index).f;
        squares += isfinite(element) ? element * element : 0;
    }
    return sqrt(squares / (double)TN_MAX(tn_tensor_count(tensor), 1));
}

// `steps` is by how much integers may differ, in one element of a hundred.
static bool agree(const tn_tensor *got, const tn_tensor *wanted, double tolerance, int steps) {
    const bool is_float = tn_dtype_is_float(wanted->dtype);
    const double scale = is_float ? scale_of(wanted) : 0;
    int64_t position = 0, wrong = 0, excuses = tn_tensor_count(wanted) / 100 + 1;
    TN_EACH_INDEX (index, wanted->rank, wanted->dims) {
        const tn_scalar a = tn_tensor_get(got, index), b = tn_tensor_get(wanted, index);
        const bool is_near = !is_float
                                 ? steps && a.i != b.i && llabs(a.i - b.i) <= steps && excuses-- > 0
                             : isfinite(b.f) ? fabs(a.f - b.f) <= tolerance * (fabs(b.f) + scale)
                                             : isnan(a.f) && isnan(b.f);
        if (a.u != b.u && !is_near && wrong++ < 3)
            print_error("element %lld is %.9g, not %.9g\n", (long long)position,
                        is_float ? a.f : (double)a.i, is_float ? b.f : (double)b.i);
        position++;
    }
    if (wrong) print_error("%lld of %lld differ\n", (long long)wrong, (long long)position);
    return wrong == 0;
}

static bool is_right(tn_cuda_bench *bench, const tn_cuda_candidate *candidate, const staged *all) {
    bool right = true;
    TN_EACH_LINKED (operand, candidate->operands) {
        if (operand->role != TN_WRITES) continue;
        const tn_tensor got = placed_in(all[operand->index].owner->host, operand->value);
        const tn_tensor wanted = on_host(bench, operand->value);
        right &= agree(&got, &wanted, tolerance_of(bench, candidate),
                       bench->suite->is_calibrated && tn_dtype_is_byte(wanted.dtype));
        TN_EACH_INDEX (index, got.rank, got.dims)
            memcpy(tn_tensor_address(&got, index), tn_tensor_address(&wanted, index),
                   tn_dtype_size(got.dtype));
    }
    TN_EACH_LINKED (operand, candidate->operands) {
        const staged *own = &all[operand->index];
        if (!own->host || !operand->value || operand->value->constant) continue;
        if (memcmp(own->host, bytes_of(bench, operand->value->place.storage), own->size) == 0)
            continue;
        print_error("it wrote outside its output\n");
        right = false;
    }
    return right;
}

static void transfer(const tn_cuda_bench *bench, staged *all, size_t count, bool to_device) {
    tn_native_device *device = bench->device;
    for (staged *own = all; own < all + count; own++) {
        if (!own->host) continue;
        if (to_device)
            assert_ok(device->calls->allocate(device, TN_SPACE_DEVICE, own->size, &own->device));
        assert_ok(device->calls->copy(device, to_device ? own->device : own->host,
                                      to_device ? own->host : own->device, own->size, NULL));
    }
    assert_ok(device->calls->stream_finish(device, NULL));
}

void tn_cuda_bench_check(tn_cuda_bench *bench, const tn_node *node,
                         const tn_cuda_candidate *candidate) {
    if (node->output_count == 1 && tn_type_typical_count(&node->outputs[0]->type) == 0) return;
    staged all[MOST_OPERANDS];
    TN_EACH_LINKED (operand, candidate->operands) stage(bench, candidate, operand, all);
    transfer(bench, all, candidate->operand_count, true);

    tn_cuda_trial *trial = NULL;
    tn_status status =
        tn_cuda_trial_create(bench->device, bench->compiler, &(tn_cuda_entrant){candidate, true}, 1,
                             (tn_cuda_locator){locate, all}, &trial);
    if (status == TN_OK) status = tn_cuda_trial_run(trial, 0);
    tn_cuda_trial_destroy(trial);
    const char *fault = bench->suite->fault;
    const bool faulted = status != TN_OK && fault && strstr(tn_last_error(), fault);
    if (status != TN_OK && !faulted) print_error("%s: %s\n", candidate->name, tn_last_error());
    transfer(bench, all, candidate->operand_count, false);

    bench->ran++;
    bench->faulted += faulted;
    if (!faulted && (status != TN_OK || !is_right(bench, candidate, all))) {
        print_error("^ %s of %s is wrong\n", candidate->name, tn_node_name(node));
        bench->wrong++;
    }
    for (size_t i = 0; i < candidate->operand_count; i++) {
        tn_free_aligned(all[i].host);
        bench->device->calls->release(bench->device, TN_SPACE_DEVICE, all[i].device);
    }
}
