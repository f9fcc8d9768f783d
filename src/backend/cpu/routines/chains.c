#include "backend/cpu/routines/chains.h"

enum { MOST_STEPS = 4 };

// Each step works on the result of the one before. The longest come first.
static const struct pattern {
    tn_cpu_chain chain;
    tn_cpu_form takes;
    tn_dtype gives;
    int step_count;
    tn_opcode steps[MOST_STEPS];
} patterns[] = {
    // clang-format off
    {TN_CHAIN_QUANTISE_UINT8, TN_FORM_FLOAT, TN_UINT8, 4, {TN_OP_DIV, TN_OP_ROUND, TN_OP_ADD, TN_OP_CAST}},
    {TN_CHAIN_QUANTISE_INT8, TN_FORM_FLOAT, TN_INT8, 4, {TN_OP_DIV, TN_OP_ROUND, TN_OP_ADD, TN_OP_CAST}},
    {TN_CHAIN_ROUND_TO_UINT8, TN_FORM_FLOAT, TN_UINT8, 3, {TN_OP_DIV, TN_OP_ROUND, TN_OP_CAST}},
    {TN_CHAIN_ROUND_TO_INT8, TN_FORM_FLOAT, TN_INT8, 3, {TN_OP_DIV, TN_OP_ROUND, TN_OP_CAST}},
    {TN_CHAIN_SHIFT_TO_UINT8, TN_FORM_FLOAT, TN_UINT8, 3, {TN_OP_ROUND, TN_OP_ADD, TN_OP_CAST}},
    {TN_CHAIN_SHIFT_TO_INT8, TN_FORM_FLOAT, TN_INT8, 3, {TN_OP_ROUND, TN_OP_ADD, TN_OP_CAST}},
    {TN_CHAIN_RESCALE, TN_FORM_INT, TN_FLOAT32, 3, {TN_OP_CAST, TN_OP_MUL, TN_OP_ADD}},
    {TN_CHAIN_DEQUANTISE, TN_FORM_INT, TN_FLOAT32, 3, {TN_OP_CAST, TN_OP_SUB, TN_OP_MUL}},
    {TN_CHAIN_MULTIPLY_ADD, TN_FORM_FLOAT, TN_FLOAT32, 2, {TN_OP_MUL, TN_OP_ADD}},
    // clang-format on
};

typedef struct search {
    const tn_expr *expr;
    const struct pattern *pattern;
    int use_counts[TN_MAX_TERMS];
    int terms[MOST_STEPS]; // that the steps have matched
    tn_cpu_link link;
} search;

// Matches the steps up to `step`, which is to be `term`, and gathers their operands in order.
static bool match(search *s, int step, int term) {
    const tn_term *t = &s->expr->terms[term];
    if (step < 0) {
        s->link = (tn_cpu_link){.chain = s->pattern->chain, .arity = 1, .operands = {term}};
        return tn_cpu_form_of(t->dtype) == s->pattern->takes;
    }
    const bool is_last = step == s->pattern->step_count - 1;
    if (t->op != s->pattern->steps[step] ||
        t->dtype != (is_last ? s->pattern->gives : TN_FLOAT32) ||
        (!is_last && s->use_counts[term] != 1))
        return false;
    s->terms[step] = term;
    for (int side = 0; side < (tn_opcode_commutes(t->op) ? 2 : 1); side++) {
        if (!match(s, step - 1, t->operands[side])) continue;
        if (tn_opcode_arity(t->op) == 2) s->link.operands[s->link.arity++] = t->operands[1 - side];
        return true;
    }
    return false;
}

void tn_cpu_find_chains(const tn_expr *expr, tn_cpu_link *links) {
    search s = {.expr = expr};
    for (int i = 0; i < expr->count; i++) {
        const tn_term *term = &expr->terms[i];
        links[i] = (tn_cpu_link){.arity = tn_opcode_arity(term->op)};
        for (int k = 0; k < links[i].arity; k++) {
            links[i].operands[k] = term->operands[k];
            s.use_counts[term->operands[k]]++;
        }
    }
    for (int i = expr->count - 1; i >= 0; i--) {
        for (size_t p = 0; p < TN_COUNT_OF(patterns) && !links[i].is_inner; p++) {
            s.pattern = &patterns[p];
            if (!match(&s, s.pattern->step_count - 1, i)) continue;
            links[i] = s.link;
            for (int step = 0; step < s.pattern->step_count - 1; step++)
                links[s.terms[step]].is_inner = true;
            break;
        }
    }
}
