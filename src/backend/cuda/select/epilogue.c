// Prints a node's expression as the epilogue struct that kernels/prelude.cuh describes.
#include <stdio.h>

#include "backend/cuda/select/draft.h"
#include "backend/cuda/select/view.h"

typedef struct printer {
    tn_cuda_kernel *kernel;
    tn_buffer *out;
    const char *name;
    const tn_node *node;
    const tn_expr *expr;
    const tn_cuda_space *space;
    bool is_rough; // the result is rounded to 16 bits, which hides the error of quicker arithmetic
    bool loads_early[TN_MAX_TERMS];
} printer;

// Whether a small error cannot grow into a large one, as it can in a rounding or a comparison.
static bool is_smooth(const tn_expr *expr) {
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        const bool rounds = term->op == TN_OP_FLOOR || term->op == TN_OP_CEIL ||
                            term->op == TN_OP_ROUND || term->op == TN_OP_FLOOR_DIV ||
                            term->op == TN_OP_REM || term->op == TN_OP_MOD;
        if (rounds || !tn_dtype_is_float(term->dtype)) return false;
    }
    return true;
}

static void declare_leaves(printer *p) {
    tn_graph *graph = p->kernel->candidate->graph;
    for (int i = 0; i < p->expr->count; i++) {
        const tn_term *term = &p->expr->terms[i];
        char name[48];
        (void)snprintf(name, sizeof name, "%s_%d", p->name, i);
        if (term->op == TN_OP_PARAM) tn_cuda_scalar(p->kernel, name, p->node->params[term->index]);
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

static void print_term(const printer *p, int i) {
    const tn_term *term = &p->expr->terms[i];
    const char *type = tn_cuda_computed_type(term->dtype);
    tn_buffer_printf(p->out, "            const %s t%d = convert<%s>(", type, i, type);
    switch (term->op) {
    case TN_OP_CONSTANT: tn_cuda_print_scalar(p->out, term->dtype, term->constant); break;
    case TN_OP_INPUT: tn_buffer_printf(p->out, "input_%d[i]", i); break;
    case TN_OP_RESULT: tn_buffer_printf(p->out, "results[i]"); break;
    case TN_OP_INDEX: print_coordinate(p, term->index); break;
    case TN_OP_PARAM: tn_buffer_printf(p->out, "args.%s_%d", p->name, i); break;
    case TN_OP_CAST: tn_buffer_printf(p->out, "t%d", term->operands[0]); break;
    default:
        tn_buffer_printf(p->out, "%s::op_%s(", p->is_rough ? "Rough" : "Exact",
                         tn_opcode_name(term->op));
        for (int k = 0; k < tn_opcode_arity(term->op); k++)
            tn_buffer_printf(p->out, "%st%d", k ? ", " : "", term->operands[k]);
        tn_buffer_printf(p->out, ")");
    }
    tn_buffer_printf(p->out, ");\n");
}

static void print_apply(const printer *p) {
    tn_buffer_printf(p->out,
                     "    __device__ Pack<Output, N> apply(const Arguments &args, Index batch, "
                     "Index row, Index first, const Result (&results)[N]) const {\n"
                     "        Pack<Output, N> outputs;\n"
                     "#pragma unroll\n"
                     "        for (int i = 0; i < N; i++) {\n"
                     "            [[maybe_unused]] const Index column = first + i;\n");
    for (int i = 0; i < p->expr->count; i++) print_term(p, i);
    tn_buffer_printf(p->out, "            outputs[i] = convert<Output>(");
    if (p->expr->count) tn_buffer_printf(p->out, "t%d", p->expr->count - 1);
    else tn_buffer_printf(p->out, "results[i]");
    tn_buffer_printf(p->out, ");\n        }\n        return outputs;\n    }\n");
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
                 .space = space,
                 .is_rough = tn_dtype_is_half(y->type.dtype) && is_smooth(expr)};
    char target[48];
    (void)snprintf(target, sizeof target, "%s_target", name);
    if (stores) tn_cuda_output(kernel, target, y, space);
    declare_leaves(&p);

    const tn_dtype result = node->operation.result_type;
    tn_buffer_printf(p.out, "\ntemplate <int N> struct %s {\n    using Result = %s;\n", name,
                     tn_cuda_computed_type(result ? result : y->type.dtype));
    tn_buffer_printf(p.out, "    using Output = %s;\n", tn_cuda_stored_type(y->type.dtype));
    for (int i = 0; i < expr->count; i++)
        if (expr->terms[i].op == TN_OP_INPUT)
            tn_buffer_printf(p.out, "    Pack<%s_%d::Element, N> input_%d;\n", name, i, i);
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
