// The canonical form of INT64 sums, products and quotients.
//
// A dimension is expanded into a polynomial whose factors are symbols and whatever else cannot be
// expanded, worked on, and written back with its monomials in order.
#include <string.h>

#include "base/checked.h"
#include "ir/dim_table.h"

enum { MAX_FACTORS = 8, MAX_MONOMIALS = 16 };

// The `value` of a sum or product that was too large to expand, and so counts as a factor.
enum { OPAQUE = 1 };

typedef struct monomial {
    int64_t coefficient;
    int degree;
    tn_dim factors[MAX_FACTORS]; // newest first
} monomial;

typedef struct polynomial {
    monomial terms[MAX_MONOMIALS]; // by falling order, so that a constant comes last
    int count;
    bool too_large;
} polynomial;

static int64_t gcd(int64_t a, int64_t b) {
    if (a == INT64_MIN || b == INT64_MIN) return 1;
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a < 0 ? -a : a;
}

// Multiplying both sides by one monomial keeps this order, which long division relies on.
static int compare(const monomial *a, const monomial *b) {
    if (a->degree != b->degree) return a->degree - b->degree;
    for (int i = 0; i < a->degree; i++)
        if (a->factors[i] != b->factors[i])
            return a->factors[i]->index > b->factors[i]->index ? 1 : -1;
    return 0;
}

static void add_term(polynomial *sum, const monomial *term) {
    if (!term->coefficient) return;
    int at = 0;
    while (at < sum->count && compare(&sum->terms[at], term) > 0) at++;
    monomial *slot = &sum->terms[at];
    if (at < sum->count && compare(slot, term) == 0) {
        sum->too_large |= !tn_checked_add(slot->coefficient, term->coefficient, &slot->coefficient);
        if (!slot->coefficient) memmove(slot, slot + 1, (size_t)(--sum->count - at) * sizeof *slot);
    } else if (sum->count < MAX_MONOMIALS) {
        memmove(slot + 1, slot, (size_t)(sum->count++ - at) * sizeof *slot);
        *slot = *term;
    } else {
        sum->too_large = true;
    }
}

static bool multiply_terms(const monomial *a, const monomial *b, monomial *product) {
    *product = (monomial){.degree = a->degree + b->degree};
    if (product->degree > MAX_FACTORS) return false;
    for (int i = 0, k = 0; i + k < product->degree;) {
        tn_dim *next = &product->factors[i + k];
        const bool takes_a =
            k == b->degree || (i < a->degree && a->factors[i]->index > b->factors[k]->index);
        *next = takes_a ? a->factors[i++] : b->factors[k++];
    }
    return tn_checked_mul(a->coefficient, b->coefficient, &product->coefficient);
}

static void add_product(polynomial *sum, const polynomial *a, const monomial *b) {
    for (int i = 0; i < a->count; i++) {
        monomial product;
        if (multiply_terms(&a->terms[i], b, &product)) add_term(sum, &product);
        else sum->too_large = true;
    }
}

static bool is_expanded(tn_dim dim, tn_opcode op) {
    return dim->op == op && dim->value.i != OPAQUE;
}

// Reads back what `write_term` wrote: ((oldest * ...) * newest) * coefficient.
static monomial read_term(tn_dim dim) {
    monomial term = {.coefficient = 1};
    for (bool more = true; more; dim = dim->operands[0]) {
        more = is_expanded(dim, TN_OP_MUL);
        const tn_dim factor = more ? dim->operands[1] : dim;
        if (tn_dim_is_constant(factor)) term.coefficient = factor->value.i;
        else term.factors[term.degree++] = factor;
    }
    return term;
}

static void add_dim(polynomial *sum, tn_dim dim) {
    for (bool more = true; more; dim = dim->operands[0]) {
        more = is_expanded(dim, TN_OP_ADD);
        const monomial term = read_term(more ? dim->operands[1] : dim);
        add_term(sum, &term);
    }
}

static polynomial expand(tn_dim dim) {
    polynomial sum = {.count = 0};
    add_dim(&sum, dim);
    return sum;
}

static tn_dim join(tn_opcode op, tn_dim a, tn_dim b, int64_t value) {
    if (!a) return b;
    return tn_dim_intern(a->table, &(struct tn_dim_node){op, TN_INT64, {a, b}, .value.i = value});
}

static tn_dim write_term(tn_dims *table, const monomial *term) {
    tn_dim product = NULL;
    for (int i = term->degree - 1; i >= 0; i--)
        product = join(TN_OP_MUL, product, term->factors[i], 0);
    if (product && term->coefficient == 1) return product;
    return join(TN_OP_MUL, product, tn_dim_of(table, term->coefficient), 0);
}

static tn_dim write_sum(tn_dims *table, const polynomial *sum) {
    tn_dim total = NULL;
    for (int i = 0; i < sum->count; i++)
        total = join(TN_OP_ADD, total, write_term(table, &sum->terms[i]), 0);
    return total ? total : tn_dim_of(table, 0);
}

tn_dim tn_polynomial_combine(tn_opcode op, tn_dim a, tn_dim b) {
    polynomial result = {.count = 0};
    if (op == TN_OP_ADD) {
        add_dim(&result, a);
        add_dim(&result, b);
    } else {
        const polynomial left = expand(a);
        const polynomial right = expand(b);
        for (int i = 0; i < right.count; i++) add_product(&result, &left, &right.terms[i]);
    }
    return result.too_large ? join(op, a, b, OPAQUE) : write_sum(a->table, &result);
}

static int64_t content(const polynomial *sum) {
    int64_t divisor = 0;
    for (int i = 0; i < sum->count; i++) divisor = gcd(divisor, sum->terms[i].coefficient);
    return divisor;
}

int64_t tn_dim_divisor(tn_dim dim) {
    const polynomial sum = expand(dim);
    return content(&sum);
}

static bool divide_terms(const monomial *a, const monomial *b, monomial *quotient) {
    if (a->coefficient == INT64_MIN || a->coefficient % b->coefficient) return false;
    *quotient = (monomial){.coefficient = a->coefficient / b->coefficient};
    int matched = 0;
    for (int i = 0; i < a->degree; i++) {
        if (matched < b->degree && a->factors[i] == b->factors[matched]) matched++;
        else quotient->factors[quotient->degree++] = a->factors[i];
    }
    return matched == b->degree;
}

// Long division; false if it leaves a remainder.
static bool divide_exactly(polynomial rest, const polynomial *divisor, polynomial *quotient) {
    while (rest.count && !rest.too_large && !quotient->too_large) {
        monomial step;
        if (!divide_terms(&rest.terms[0], &divisor->terms[0], &step)) return false;
        add_term(quotient, &step);
        step.coefficient = -step.coefficient;
        add_product(&rest, divisor, &step);
    }
    return !rest.too_large && !quotient->too_large;
}

// floor((floor(x / k) + c) / n) is floor((x + c * k) / (k * n)), so a chain of strides stays flat.
static tn_dim merge_quotients(const polynomial *rest, int64_t constant, int64_t divisor) {
    const monomial *only = &rest->terms[0];
    if (rest->count != 1 || only->degree != 1 || only->coefficient != 1) return NULL;
    const tn_dim inner = only->factors[0];
    if (inner->op != TN_OP_FLOOR_DIV || !tn_dim_is_constant(inner->operands[1])) return NULL;
    const int64_t k = inner->operands[1]->value.i;
    if (k <= 0 || !tn_checked_mul(k, divisor, &divisor)) return NULL;
    return tn_dim_div(tn_dim_plus(inner->operands[0], constant * k),
                      tn_dim_of(inner->table, divisor));
}

static tn_dim divide_by_number(tn_dims *table, const polynomial *sum, int64_t divisor) {
    polynomial whole = {.count = 0};
    polynomial rest = {.count = 0};
    int64_t constant = 0; // of the rest; from 0 to divisor - 1
    for (int i = 0; i < sum->count; i++) {
        monomial term = sum->terms[i];
        if (term.degree && term.coefficient % divisor) {
            add_term(&rest, &term);
            continue;
        }
        const int64_t left = term.coefficient % divisor;
        constant = left < 0 ? left + divisor : left;
        term.coefficient = term.coefficient / divisor - (left < 0);
        add_term(&whole, &term);
    }
    if (!rest.count) return write_sum(table, &whole);

    const int64_t shared = gcd(content(&rest), divisor);
    for (int i = 0; i < rest.count; i++) rest.terms[i].coefficient /= shared;
    tn_dim fraction = merge_quotients(&rest, constant / shared, divisor / shared);
    if (!fraction)
        fraction = join(TN_OP_FLOOR_DIV, tn_dim_plus(write_sum(table, &rest), constant / shared),
                        tn_dim_of(table, divisor / shared), 0);
    return tn_dim_add(write_sum(table, &whole), fraction);
}

tn_dim tn_polynomial_divide(tn_dim a, tn_dim b) {
    polynomial divisor = expand(b);
    const int64_t number = content(&divisor);
    if (number == 0) return b;
    for (int i = 0; i < divisor.count; i++) divisor.terms[i].coefficient /= number;
    polynomial quotient = {.count = 0};
    if (!divide_exactly(expand(a), &divisor, &quotient)) return join(TN_OP_FLOOR_DIV, a, b, 0);
    return divide_by_number(a->table, &quotient, number);
}
