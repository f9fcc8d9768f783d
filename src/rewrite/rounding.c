// A product's inputs mostly have a positive mean, so the sum of a channel's rounding errors shifts
// all of its results alike, and later layers add such shifts up. Rounding a few of the closest
// calls the other way cancels that sum, at almost no cost to the weights themselves.
#include "rewrite/rounding.h"

#include <math.h>
#include <stdlib.h>

#include "base/checked.h"

// What is left of a weight after rounding is at most half a step. It is graded in GRADES parts of a
// step, and only the upper half of those are close calls.
enum { GRADES = 512, HIGHEST = GRADES / 2, LOWEST = GRADES / 4 };

typedef struct channel {
    const float *weights;
    int8_t *integers;
    int64_t count, step;
    float scale;
} channel;

// 0 if the weight lies on the other side of its integer.
static int grade_of(const channel *self, int64_t i, int direction) {
    const float remainder = self->weights[i] / self->scale - (float)self->integers[i * self->step];
    return TN_MAX(direction * (int)(remainder * GRADES), 0);
}

// Moves up to `wanted` integers by `direction`, which is 1 or -1.
static void round_the_other_way(const channel *self, int direction, int64_t wanted) {
    int64_t allowed[HIGHEST + 1] = {0}; // in each grade
    for (int64_t i = 0; i < self->count; i++) allowed[grade_of(self, i, direction)]++;
    for (int grade = HIGHEST; grade >= 0; grade--) {
        allowed[grade] = grade < LOWEST ? 0 : TN_MIN(allowed[grade], wanted);
        wanted -= allowed[grade];
    }
    for (int64_t i = 0; i < self->count; i++) {
        int8_t *integer = &self->integers[i * self->step];
        if (allowed[grade_of(self, i, direction)]-- > 0) *integer = (int8_t)(*integer + direction);
    }
}

bool tn_round_weights(const float *weights, int64_t count, int8_t *integers, int64_t step,
                      float *scale) {
    *scale = 1e-30F;
    for (int64_t i = 0; i < count; i++) {
        const float needed = fabsf(weights[i]) / INT8_MAX;
        if (!isfinite(needed)) return false;
        if (needed > *scale) *scale = needed;
    }
    double lost = 0;
    for (int64_t i = 0; i < count; i++) {
        const float exact = weights[i] / *scale;
        const int8_t nearest = (int8_t)lrintf(exact);
        integers[i * step] = nearest;
        lost += (double)(exact - (float)nearest);
    }
    round_the_other_way(&(channel){weights, integers, count, step, *scale}, lost < 0 ? -1 : 1,
                        llabs(llrint(lost)));
    return true;
}
