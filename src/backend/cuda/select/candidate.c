// Collects what a family declares: the text of layer.cuh, and the recipe's arguments.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "backend/cuda/select/draft.h"
#include "base/checked.h"

// A narrow Index leaves room to step a whole grid past the end of anything.
#define NARROW_LIMIT (INT64_C(1) << 30)

static void *allocate(tn_graph *graph, tn_arena *arena, size_t size) {
    if (tn_graph_failed(graph)) return NULL;
    void *memory = tn_arena_array(arena, 1, size);
    if (!memory) tn_graph_fail(graph, tn_out_of_memory("a kernel's description"));
    return memory;
}

static void *copy(tn_graph *graph, tn_arena *arena, const void *bytes, size_t size) {
    void *memory = allocate(graph, arena, size);
    if (memory && size) memcpy(memory, bytes, size);
    return memory;
}

// The position of `item` in a list, at whose end it is added if need be.
static uint32_t position_in(const tn_cuda_candidate *candidate, tn_cuda_link **list,
                            const void *item, bool *added) {
    uint32_t position = 0;
    for (; *list && (*list)->item != item; list = &(*list)->next) position++;
    *added = !*list;
    if (*added)
        *list = copy(candidate->graph, candidate->arena, &(tn_cuda_link){.item = item},
                     sizeof(tn_cuda_link));
    return position;
}

static uint32_t param_of(tn_cuda_candidate *candidate, tn_dim dim) {
    bool added = false;
    if (!dim) dim = tn_dim_of(&candidate->graph->module->dims, 1);
    const uint32_t position = position_in(candidate, &candidate->params, dim, &added);
    candidate->param_count += added;
    return position;
}

tn_cuda_candidate *tn_cuda_offer(tn_cuda_offers *offers, const char *format, ...) {
    char name[96];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    const tn_cuda_candidate fresh = {.name =
                                         copy(offers->graph, offers->arena, name, strlen(name) + 1),
                                     .graph = offers->graph,
                                     .arena = offers->arena};
    tn_cuda_candidate *candidate = copy(offers->graph, offers->arena, &fresh, sizeof fresh);
    if (!candidate) return NULL;
    *(offers->last ? &offers->last->next : &offers->first) = candidate;
    return offers->last = candidate;
}

void tn_cuda_cover(tn_cuda_candidate *candidate, tn_node *earlier) {
    if (!candidate) return;
    bool added = false;
    position_in(candidate, &candidate->covered, earlier, &added);
    candidate->covered_count += added;
}

tn_cuda_kernel *tn_cuda_add_kernel(tn_cuda_candidate *candidate, const char *name,
                                   const tn_cuda_geometry *geometry) {
    if (!candidate) return NULL;
    const char *kept_name = copy(candidate->graph, candidate->arena, name, strlen(name) + 1);
    tn_cuda_kernel *kernel = allocate(candidate->graph, candidate->arena, sizeof *kernel);
    if (!kernel) return NULL;
    *kernel = (tn_cuda_kernel){.candidate = candidate, .name = kept_name, .geometry = *geometry};
    tn_recipe_kernel *record = &kernel->record;
    (void)snprintf(record->function, sizeof record->function, "tn_%s", name);
    record->threads = (uint32_t)geometry->threads;
    record->shared_bytes = (uint32_t)geometry->shared_bytes;
    record->cluster_blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        record->grid[axis] = param_of(candidate, geometry->grid[axis]);
        kernel->geometry.cluster[axis] = TN_MAX(geometry->cluster[axis], 1);
        record->cluster_blocks *= (uint32_t)kernel->geometry.cluster[axis];
    }
    tn_cuda_define(kernel, "THREADS", geometry->threads);

    tn_cuda_kernel **end = &candidate->kernels;
    while (*end) end = &(*end)->next;
    return *end = kernel;
}

// ---- Types and literals ----

const char *tn_cuda_stored_type(tn_dtype dtype) {
    switch (dtype) {
    case TN_FLOAT16: return "half";
    case TN_FLOAT32: return "float";
    case TN_FLOAT64: return "double";
    case TN_BOOL: return "boolean";
    default: return tn_dtype_name(dtype);
    }
}

const char *tn_cuda_computed_type(tn_dtype dtype) {
    return dtype == TN_BOOL ? "bool" : tn_cuda_stored_type(tn_dtype_computed_as(dtype));
}

void tn_cuda_print_scalar(tn_buffer *out, tn_dtype dtype, tn_scalar value) {
    tn_buffer_printf(out, "%s(", tn_cuda_computed_type(dtype));
    if (!tn_dtype_is_float(dtype)) {
        tn_buffer_printf(out, "%" PRIu64 "ULL)", value.u);
    } else if (!isfinite(value.f)) {
        const char *sign = value.f < 0 ? "-" : "";
        tn_buffer_printf(out, "%s__uint_as_float(0x%s))", sign,
                         isnan(value.f) ? "7fc00000" : "7f800000");
    } else {
        // In hexadecimal with no point, which is exact and the same in every locale.
        int exponent = 0;
        const uint64_t digits = (uint64_t)ldexp(frexp(fabs(value.f), &exponent), 53);
        tn_buffer_printf(out, "%s0x%" PRIx64 "p%d)", signbit(value.f) ? "-" : "", digits,
                         exponent - 53);
    }
}

// ---- Constants and numbers ----

void tn_cuda_define(tn_cuda_kernel *kernel, const char *name, int64_t value) {
    if (!kernel) return;
    tn_buffer_printf(&kernel->constants, "constexpr %s %s = %" PRId64 ";\n",
                     value == (int32_t)value ? "int" : "int64", name, value);
}

void tn_cuda_define_flag(tn_cuda_kernel *kernel, const char *name, bool value) {
    if (kernel) tn_buffer_printf(&kernel->constants, "#define %s %d\n", name, value);
}

void tn_cuda_define_type(tn_cuda_kernel *kernel, const char *name, tn_dtype dtype) {
    if (kernel)
        tn_buffer_printf(&kernel->constants, "using %s = %s;\n", name, tn_cuda_stored_type(dtype));
}

// Each member has a slot of its own, so the host can lay the struct out without the compiler.
static void add_member(tn_cuda_kernel *kernel, const char *type, const char *name,
                       tn_recipe_argument argument) {
    const size_t alignment = tn_argument_alignment(argument.kind);
    argument.offset = (uint32_t)TN_ROUND_UP(kernel->record.argument_bytes, alignment);
    kernel->record.argument_bytes = argument.offset + (uint32_t)tn_argument_size(argument.kind);
    kernel->record.argument_count++;
    tn_buffer_append(&kernel->arguments, &argument, sizeof argument);
    tn_buffer_printf(&kernel->members, "    alignas(%zu) %s %s;\n", alignment, type, name);
}

static void add_argument(tn_cuda_kernel *kernel, const char *type, const char *name, tn_dim dim) {
    const uint32_t kind = dim->dtype == TN_FLOAT32 ? TN_ARGUMENT_FLOAT32 : TN_ARGUMENT_SCALAR;
    add_member(kernel, type, name,
               (tn_recipe_argument){.kind = kind, .index = param_of(kernel->candidate, dim)});
}

static void add_number(tn_cuda_kernel *kernel, const char *type, const char *name, tn_dim dim) {
    // NVRTC has no constant expression for an infinity or a NaN.
    if (!tn_dim_is_constant(dim) || (tn_dtype_is_float(dim->dtype) && !isfinite(dim->value.f))) {
        add_argument(kernel, type, name, dim);
        return;
    }
    tn_buffer_printf(&kernel->members, "    static constexpr %s %s = ", type, name);
    if (dim->dtype == TN_INT64 && dim->value.i != INT64_MIN)
        tn_buffer_printf(&kernel->members, "%" PRId64, dim->value.i);
    else tn_cuda_print_scalar(&kernel->members, dim->dtype, dim->value);
    tn_buffer_printf(&kernel->members, ";\n");
}

// Makes the kernel's Index wide enough for `dim`.
static void reach(tn_cuda_kernel *kernel, tn_dim dim) {
    if (dim->high > NARROW_LIMIT || dim->low < -NARROW_LIMIT) kernel->needs_wide_index = true;
}

void tn_cuda_scalar(tn_cuda_kernel *kernel, const char *name, tn_dim dim) {
    if (kernel) add_number(kernel, tn_cuda_computed_type(dim->dtype), name, dim);
}

void tn_cuda_number(tn_cuda_kernel *kernel, const char *name, tn_dim dim) {
    if (!kernel || dim->dtype != TN_INT64) {
        tn_cuda_scalar(kernel, name, dim);
        return;
    }
    reach(kernel, dim);
    add_number(kernel, "Index", name, dim);
}

static tn_dim real_dim(const tn_cuda_kernel *kernel, float value) {
    tn_dims *table = &kernel->candidate->graph->module->dims;
    return tn_dim_scalar(table, TN_FLOAT32, (tn_scalar){.f = value});
}

void tn_cuda_real(tn_cuda_kernel *kernel, const char *name, float value) {
    if (kernel) tn_cuda_scalar(kernel, name, real_dim(kernel, value));
}

void tn_cuda_real_argument(tn_cuda_kernel *kernel, const char *name, float value) {
    if (kernel) add_argument(kernel, "float", name, real_dim(kernel, value));
}

void tn_cuda_print_size(tn_cuda_kernel *kernel, tn_dim dim) {
    reach(kernel, dim);
    if (tn_dim_is_constant(dim)) {
        tn_buffer_printf(&kernel->helpers, "%" PRId64, dim->value.i);
        return;
    }
    bool added = false;
    char name[32];
    (void)snprintf(name, sizeof name, "size_%u",
                   position_in(kernel->candidate, &kernel->sizes, dim, &added));
    if (added) tn_cuda_number(kernel, name, dim);
    tn_buffer_printf(&kernel->helpers, "args.%s", name);
}

void tn_cuda_fault(tn_cuda_kernel *kernel) {
    if (kernel)
        add_member(kernel, "Fault", "fault", (tn_recipe_argument){.kind = TN_ARGUMENT_FAULT});
}

// ---- Operands ----

static tn_cuda_operand *add_operand(tn_cuda_candidate *candidate, tn_cuda_operand fresh) {
    tn_cuda_operand **end = &candidate->operands;
    for (; *end; end = &(*end)->next)
        if (fresh.value && (*end)->value == fresh.value && (*end)->role == fresh.role) return *end;
    fresh.index = candidate->operand_count++;
    return *end = copy(candidate->graph, candidate->arena, &fresh, sizeof fresh);
}

tn_cuda_operand *tn_cuda_operand_of(tn_cuda_candidate *candidate, const tn_value *value,
                                    bool written) {
    if (!candidate) return NULL;
    return add_operand(candidate,
                       (tn_cuda_operand){.role = written ? TN_WRITES : TN_READS, .value = value});
}

tn_cuda_operand *tn_cuda_weights(tn_cuda_candidate *candidate, size_t size,
                                 void (*pack)(const void *context, void *data), const void *context,
                                 size_t context_size) {
    if (!candidate) return NULL;
    const tn_cuda_operand fresh = {
        .role = TN_WEIGHTS,
        .size = tn_dim_of(&candidate->graph->module->dims, (int64_t)size),
        .pack = pack,
        .context = copy(candidate->graph, candidate->arena, context, context_size)};
    return add_operand(candidate, fresh);
}

tn_cuda_operand *tn_cuda_scratch(tn_cuda_candidate *candidate, tn_dim size) {
    if (!candidate) return NULL;
    return add_operand(candidate, (tn_cuda_operand){.role = TN_SCRATCH, .size = size});
}

// What the operand's address is provably a multiple of, up to a vector's 16 bytes.
static uint32_t alignment_of(const tn_cuda_operand *operand) {
    const tn_value *value = operand->value;
    uint32_t alignment = 16;
    if (!value || value->constant) return alignment;
    const uint32_t size = (uint32_t)tn_dtype_size(value->type.dtype);
    while (alignment > size && !tn_dim_is_multiple(value->place.offset, alignment / size))
        alignment /= 2;
    return alignment;
}

static void reach_operand(tn_cuda_kernel *kernel, const tn_cuda_operand *operand) {
    const tn_value *value = operand->value;
    reach(kernel, value ? tn_type_count(kernel->candidate->graph, &value->type) : operand->size);
    if (value && !value->constant) reach(kernel, value->place.storage->count);
}

void tn_cuda_pointer(tn_cuda_kernel *kernel, const char *name, tn_cuda_operand *operand,
                     tn_dtype dtype) {
    if (!kernel || !operand) return;
    const bool is_written = operand->role == TN_WRITES || operand->role == TN_SCRATCH;
    char type[32];
    (void)snprintf(type, sizeof type, "%s%s *", is_written ? "" : "const ",
                   tn_cuda_stored_type(dtype));
    reach_operand(kernel, operand);
    add_member(kernel, type, name,
               (tn_recipe_argument){.kind = TN_ARGUMENT_ADDRESS,
                                    .index = operand->index,
                                    .alignment = alignment_of(operand)});
}

void tn_cuda_read(tn_cuda_kernel *kernel, const char *name, const tn_value *value) {
    if (!kernel) return;
    tn_cuda_pointer(kernel, name, tn_cuda_operand_of(kernel->candidate, value, false),
                    value->type.dtype);
}

void tn_cuda_write(tn_cuda_kernel *kernel, const char *name, const tn_value *value) {
    if (!kernel) return;
    tn_cuda_pointer(kernel, name, tn_cuda_operand_of(kernel->candidate, value, true),
                    value->type.dtype);
}

void tn_cuda_map_tensor(tn_cuda_kernel *kernel, const char *name, tn_cuda_operand *operand,
                        const tn_cuda_tensor_map *map) {
    if (!kernel || !operand) return;
    tn_recipe_map stored = {.operand = operand->index,
                            .dtype = (uint32_t)map->dtype,
                            .rank = (uint32_t)map->rank,
                            .swizzle = (uint32_t)map->swizzle,
                            .pixels = (uint32_t)map->pixels};
    for (int axis = 0; axis < map->rank; axis++) {
        stored.dims[axis] = param_of(kernel->candidate, map->dims[axis]);
        stored.strides[axis] = param_of(kernel->candidate, axis ? map->strides[axis] : NULL);
        stored.box[axis] = (uint32_t)map->box[axis];
        stored.steps[axis] = (uint32_t)TN_MAX(map->steps[axis], 1);
    }
    memcpy(stored.lower_corner, map->lower_corner, sizeof stored.lower_corner);
    memcpy(stored.upper_corner, map->upper_corner, sizeof stored.upper_corner);
    tn_buffer_append(&kernel->maps, &stored, sizeof stored);
    add_member(
        kernel, "TensorMap", name,
        (tn_recipe_argument){.kind = TN_ARGUMENT_TENSOR_MAP, .index = kernel->record.map_count++});
}
