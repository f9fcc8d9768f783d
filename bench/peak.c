// Prints one core's FP32 multiply-add peak, in operations a second. Compile it for this machine,
// with contraction on: cc -O2 -march=native -ffp-contract=fast peak.c
#include <stdio.h>
#include <time.h>

#if defined(__AVX512F__)
enum { LANES = 16, CHAINS = 24 };
#elif defined(__AVX__)
enum { LANES = 8, CHAINS = 12 };
#else
enum { LANES = 4, CHAINS = 24 };
#endif
enum { STEPS = 4000000, TRIES = 20 };

typedef float vector __attribute__((vector_size(LANES * sizeof(float))));

static volatile float opaque = 0.5f; // keeps the compiler from working the result out

// Enough independent chains hide the latency of each multiply-add.
static double seconds_for_one_try(void) {
    const vector factor = (vector){0} + opaque;
    vector chains[CHAINS];
    for (int i = 0; i < CHAINS; i++) chains[i] = factor + (float)i;
    const clock_t began = clock();
    for (int step = 0; step < STEPS; step++)
#pragma GCC unroll 24
        for (int i = 0; i < CHAINS; i++) chains[i] = chains[i] * factor + factor;
    for (int i = 0; i < CHAINS; i++)
        for (int lane = 0; lane < LANES; lane++) opaque = chains[i][lane] / 2;
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}

int main(void) {
    double best = 0;
    for (int i = 0; i < TRIES; i++) {
        const double rate = 2.0 * LANES * CHAINS * STEPS / seconds_for_one_try();
        if (rate > best) best = rate;
    }
    printf("%.0f\n", best);
    return 0;
}
