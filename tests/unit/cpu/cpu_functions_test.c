// The vector functions keep to the error bounds that docs/cpu.md states, on every instruction set.
#include <float.h>
#include <math.h>
#include <string.h>

#include "backend/cpu/kernels/kernels.h"
#include "backend/cpu/machine.h"
#include "support/test.h"

enum { BLOCK = 1024, STRIDE = 16411 }; // a prime: about 260,000 of all floats are tried

// An error may be `relative` times the true value, plus `absolute`.
static const struct bound {
    tn_opcode op;
    double relative, absolute;
} bounds[] = {
    {TN_OP_EXP, 2e-7, 2e-38},       {TN_OP_LOG, 3e-7, 0},         {TN_OP_TANH, 4e-7, 0},
    {TN_OP_ERF, 4e-7, 0},           {TN_OP_SIGMOID, 6e-6, 2e-38}, {TN_OP_SILU, 6e-6, 1e-35},
    {TN_OP_SOFTPLUS, 5e-7, 2e-38},  {TN_OP_GELU, 2e-7, 2e-7},     {TN_OP_GELU_TANH, 1e-6, 2e-7},
    {TN_OP_HARD_SWISH, 2e-7, 2e-7},
};

static void check_block(const tn_cpu_kernels *kernels, const struct bound *bound, const float *x) {
    float y[BLOCK];
    const tn_cpu_term_call call = {
        .y = y, .operands = {x}, .masks = {-1}, .rows = 1, .columns = BLOCK};
    const uint64_t mode = tn_cpu_enter_float_mode();
    kernels->find_term(bound->op, TN_FLOAT32, TN_FLOAT32)(&call);
    tn_cpu_restore_float_mode(mode);

    for (int i = 0; i < BLOCK; i++) {
        const double exact =
            tn_opcode_apply(bound->op, TN_FLOAT64, TN_FLOAT64, &(tn_scalar){x[i]}).f;
        // At minus infinity the formulas of the gated functions give a NaN, and their limit is 0.
        if (isnan(exact) && (isnan(y[i]) || x[i] == -INFINITY)) continue;
        if (y[i] == (float)exact) continue;
        if (!(fabs(y[i] - exact) <= bound->relative * fabs(exact) + bound->absolute + FLT_MIN))
            fail_msg("%s(%.9g) is %.9g, not %.9g, with %d lanes", tn_opcode_name(bound->op), x[i],
                     y[i], exact, (int)kernels->lanes);
    }
}

static void check_function(const tn_cpu_kernels *kernels, const struct bound *bound) {
    float x[BLOCK] = {INFINITY, -INFINITY, NAN, FLT_MAX, -FLT_MAX, FLT_MIN, 1, -1, 88.72F, 88.73F};
    check_block(kernels, bound, x);
    for (uint64_t bits = 0; bits < UINT32_MAX;) {
        for (int i = 0; i < BLOCK; i++, bits += STRIDE) {
            memcpy(&x[i], &(uint32_t){(uint32_t)bits}, sizeof(float));
            if (fpclassify(x[i]) == FP_SUBNORMAL) x[i] = 0;
        }
        check_block(kernels, bound, x);
    }
}

static void functions_keep_their_bounds(void **state) {
    (void)state;
    for (tn_cpu_isa isa = 0; isa < TN_ISA_COUNT; isa++)
        for (size_t i = 0; tn_cpu_kernels_for(isa) && i < TN_COUNT_OF(bounds); i++)
            check_function(tn_cpu_kernels_for(isa), &bounds[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(functions_keep_their_bounds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
