// Prints a node's expression as the epilogue struct that kernels/prelude.cuh describes.
#include <stdio.h>

#include "backend/cuda/select/draft.h"
#include "backend/cuda/select/quantiser.h"
#include "backend/cuda/select/view.h"

typedef struct printer {
    tn_cuda_kernel *kernel;
    tn_buffer *out;
    const char *name;
    const tn_node *node;
    const tn_expr *expr;
    const tn_cuda_space *space;
    bool quantises;
    tn_quantiser quantiser;
    int count;              // of the terms that are printed
    const char *arithmetic; // a struct of kernels/operations.cuh
    bool loads_early[TN_MAX_TERMS];
} printer;

// Whether a small error cannot grow into a large one, as it can in a rounding or a comparison.
static bool is_smooth(const printer *p) {
    for (int i = 0; i < p->count; i++) {
        const tn_term *term = &p->expr->terms[i];
        const bool rounds = term->op == TN_OP_FLOOR || term->op == TN_OP_CEIL ||
                            term->op == TN_OP_ROUND || term->op == TN_OP_FLOOR_DIV ||
                            term->op == TN_OP_REM || term->op == TN_OP_MOD;
        if (rounds || (tn_opcode_arity(term->op) && !tn_dtype_is_float(term->dtype))) return false;
    }
    return true;
}

// Rounding to few bits hides the error of quicker arithmetic. A quantised model says how to round.
static const char *choose_arithmetic(const printer *p) {
    const bool is_coarse = p->quantises ? p->kernel->candidate->graph->module->is_calibrated
                                        : tn_dtype_is_half(p->node->outputs[0]->type.dtype);
    return is_coarse && is_smooth(p) ? "Rough" : "Exact";
}

// Each layer of a quantised model has scales and zero points of its own.
static bool is_scale(const printer *p, int constant) {
    const tn_term *terms = p->expr->terms;
    bool has_bytes = p->quantises;
    for (int i = 0; i < p->count; i++) {
        has_bytes |= tn_dtype_is_byte(terms[i].dtype);
        const bool is_linear =
            terms[i].op == TN_OP_MUL || terms[i].op == TN_OP_ADD || terms[i].op == TN_OP_SUB;
        for (int k = 0; k < tn_opcode_arity(terms[i].op); k++)
            if (terms[i].operands[k] == constant && !is_linear) return false;
    }
    return has_bytes && terms[constant].op == TN_OP_CONSTANT && terms[constant].dtype == TN_FLOAT32;
}

static void declare_quantiser(const printer *p) {
    const float scale = (float)p->quantiser.scale.f;
    const struct {
        const char *name;
        float value;
    } numbers[] = {{"scale", scale}, {"inverse", 1 / scale}, {"zero", (float)p->quantiser.zero.f}};
    for (size_t i = 0; i < TN_COUNT_OF(numbers); i++) {
        char name[48];
        (void)snprintf(name, sizeof name, "%s_%s", p->name, numbers[i].name);
        tn_cuda_real_argument(p->kernel, name, numbers[i].value);
    }
}

static void declare_leaves(printer *p) {
    tn_graph *graph = p->kernel->candidate->graph;
    for (int i = 0; i < p->expr->count; i++) {
        const tn_term *term = &p->expr->terms[i];
        char name[48];
        (void)snprintf(name, sizeof name, "%s_%d", p->name, i);
        if (term->op == TN_OP_PARAM) tn_cuda_scalar(p->kernel, name, p->node->params[term->index]);
        if (i < p->count && is_scale(p, i))
            tn_cuda_real_argument(p->kernel, name, (float)term->constant.f);
        if (term->op != TN_OP_INPUT) continue;
        const tn_value *value = p->node->inputs[term->index];
        const tn_cuda_steps steps = tn_cuda_steps_of(graph, value, p->space);
        tn_cuda_view(p->kernel, name, value, false, p->space, &steps);
        p->loads_early[i] = value->constant && !tn_cuda_moves(p->space, &steps, TN_BATCH) &&
                            !tn_cuda_moves(p->space, &steps, TN_ROW);
    }
}

static void print_loads(const printer *p, bool early) {
    tn_buffer_printf(p->out, "    __device__ void %s {\n",
                     early ? "load_columns(const Arguments &args, Index column)"
                           : "load_rest(" TN_CUDA_POSITION ")");
    for (int i = 0; i < p->expr->count; i++)
        if (p->expr->terms[i].op == TN_OP_INPUT && p->loads_early[i] == early)
            tn_buffer_printf(p->out, "        input_%d = load<%s_%d, N>(args, %s, column);\n", i,
                             p->name, i, early ? "0, 0" : "batch, row");
    tn_buffer_printf(p->out, "    }\n");
}

static void print_coordinate(const printer *p, int axis) {
    tn_dims *table = &p->kernel->candidate->graph->module->dims;
    tn_cuda_steps steps;
    for (int i = 0; i < TN_MAX_RANK; i++) steps.along[i] = tn_dim_of(table, i == axis);
    tn_cuda_print_offset(p->kernel, p->space, &steps);
}

static void print_cast(const printer *p, const tn_term *cast) {
    const tn_term *from = &p->expr->terms[cast->operands[0]];
    const bool widens_byte =
        from->op == TN_OP_INPUT && tn_dtype_is_byte(from->dtype) && cast->dtype == TN_FLOAT32;
    if (widens_byte) tn_buffer_printf(p->out, "byte_as_float(input_%d, i)", cast->operands[0]);
    else tn_buffer_printf(p->out, "t%d", cast->operands[0]);
}

static void print_term(const printer *p, int i) {
    const tn_term *term = &p->expr->terms[i];
    const char *type = tn_cuda_computed_type(term->dtype);
    tn_buffer_printf(p->out, "            const %s t%d = convert<%s>(", type, i, type);
    switch (is_scale(p, i) ? TN_OP_PARAM : term->op) {
    case TN_OP_CONSTANT: tn_cuda_print_scalar(p->out, term->dtype, term->constant); break;
    case TN_OP_INPUT: tn_buffer_printf(p->out, "input_%d[i]", i); break;
    case TN_OP_RESULT: tn_buffer_printf(p->out, "%s[i]", term->index ? "addend" : "results"); break;
    case TN_OP_INDEX: print_coordinate(p, term->index); break;
    case TN_OP_PARAM: tn_buffer_printf(p->out, "args.%s_%d", p->name, i); break;
    case TN_OP_CAST: print_cast(p, term); break;
    default:
        tn_buffer_printf(p->out, "%s::op_%s(", p->arithmetic, tn_opcode_name(term->op));
        for (int k = 0; k < tn_opcode_arity(term->op); k++)
            tn_buffer_printf(p->out, "%st%d", k ? ", " : "", term->operands[k]);
        tn_buffer_printf(p->out, ")");
    }
    tn_buffer_printf(p->out, ");\n");
}

static void print_element(const printer *p) {
    if (p->quantises) {
        tn_buffer_printf(p->out, "%s::level(t%d, {args.%s_scale, args.%s_inverse, args.%s_zero})",
                         p->arithmetic, p->quantiser.value, p->name, p->name, p->name);
    } else if (p->count) {
        tn_buffer_printf(p->out, "convert<Output>(t%d)", p->count - 1);
    } else {
        tn_buffer_printf(p->out, "convert<Output>(results[i])");
    }
}

static void print_apply(const printer *p) {
    tn_buffer_printf(p->out,
                     "    __device__ Pack<Output, N> apply(const Arguments &args, Index batch, "
                     "Index row, Index first, const Result (&results)[N]) const {\n"
                     "        %s;\n"
                     "#pragma unroll\n"
                     "        for (int i = 0; i < N; i++) {\n"
                     "            [[maybe_unused]] const Index column = first + i;\n",
                     p->quantises ? "float outputs[N]" : "Pack<Output, N> outputs");
    for (int i = 0; i < p->count; i++) print_term(p, i);
    tn_buffer_printf(p->out, "            outputs[i] = ");
    print_element(p);
    tn_buffer_printf(p->out, ";\n        }\n        return %s;\n    }\n",
                     p->quantises ? "to_bytes<Output>(outputs)" : "outputs");
}

static void print_members(const printer *p) {
    int column_inputs = 0;
    size_t rest_bytes = 0;
    for (int i = 0; i < p->expr->count; i++) {
        const tn_term *term = &p->expr->terms[i];
        if (term->op == TN_OP_RESULT && term->index)
            tn_buffer_printf(p->out, "    Result addend[N];\n");
        if (term->op != TN_OP_INPUT) continue;
        tn_buffer_printf(p->out, "    Pack<%s_%d::Element, N> input_%d;\n", p->name, i, i);
        if (p->loads_early[i]) column_inputs++;
        else rest_bytes += tn_dtype_size(p->node->inputs[term->index]->type.dtype);
    }
    tn_buffer_printf(p->out, "    static constexpr int COLUMN_INPUTS = %d, REST_BYTES = %zu;\n",
                     column_inputs, rest_bytes);
}

static void print_epilogue(tn_cuda_kernel *kernel, const char *name, const tn_node *node,
                           const tn_cuda_space *space, bool stores) {
    if (!kernel) return;
    const tn_value *y = node->outputs[0];
    const tn_expr *expr = &node->operation.expr;
    printer p = {.kernel = kernel,
                 .out = &kernel->helpers,
                 .name = name,
                 .node = node,
                 .expr = expr,
                 .space = space};
    p.quantises = tn_find_quantiser(expr, &p.quantiser);
    p.count = p.quantises ? p.quantiser.value + 1 : expr->count;
    p.arithmetic = choose_arithmetic(&p);
    char target[48];
    (void)snprintf(target, sizeof target, "%s_target", name);
    if (stores) tn_cuda_output(kernel, target, y, space);
    declare_leaves(&p);
    if (p.quantises) declare_quantiser(&p);

    const tn_dtype result = node->operation.result_type;
    tn_buffer_printf(p.out, "\ntemplate <int N> struct %s {\n    using Result = %s;\n", name,
                     tn_cuda_computed_type(result ? result : y->type.dtype));
    tn_buffer_printf(p.out, "    using Output = %s;\n", tn_cuda_stored_type(y->type.dtype));
    print_members(&p);
    print_loads(&p, true);
    print_loads(&p, false);
    print_apply(&p);
    if (stores)
        tn_buffer_printf(p.out,
                         "    using Target = %s;\n"
                         "    __device__ void store(" TN_CUDA_POSITION
                         ", const Result (&results)[N]) const {\n"
                         "        ::store<Target, N>(args, batch, row, column, "
                         "apply(args, batch, row, column, results));\n"
                         "    }\n",
                         target);
    tn_buffer_printf(p.out, "};\n");
}

void tn_cuda_epilogue(tn_cuda_kernel *kernel, const char *name, const tn_node *node,
                      const tn_cuda_space *space) {
    print_epilogue(kernel, name, node, space, true);
}

void tn_cuda_inner_epilogue(tn_cuda_kernel *kernel, const char *name, const tn_node *node,
                            const tn_cuda_space *space) {
    print_epilogue(kernel, name, node, space, false);
}

// The many terms that scale and quantise mostly merge into a few instructions.
int tn_cuda_epilogue_cost(const tn_node *node) {
    const tn_expr *expr = &node->operation.expr;
    tn_quantiser quantiser;
    const bool has_integers =
        tn_find_quantiser(expr, &quantiser) || node->operation.result_type == TN_INT32;
    return has_integers ? expr->count / 2 : expr->count;
}
