// Softmax and the other normalisations of a row.
#include "backend/cpu/kernels/fold.h"
#include "backend/cpu/kernels/functions.h"

// x = (x - centre) * scale + shift
INLINE void rescale(float *x, int64_t count, float centre, float scale, float shift){
    EACH_VECTOR(i, lanes, count,
                {
                    const vec centred = vec_load_upto(x + i, lanes) - centre;
                    vec_store_upto(x + i, vec_fma(centred, vec_of(scale), vec_of(shift)), lanes);
                })}

// The sum of exp(x - greatest). The terms go to y, unless it is null.
INLINE float exponentiate(const float *x, int64_t count, float greatest, float *y) {
    double sum = 0;
    for (int64_t begin = 0; begin < count; begin += SUM_BLOCK) {
        vec total = {0};
        EACH_VECTOR(i, lanes, TN_MIN(SUM_BLOCK, count - begin), {
            const vec e =
                vec_exp_of_negative(vec_load_filled(x + begin + i, lanes, -INFINITY) - greatest);
            if (y) vec_store_upto(y + begin + i, e, lanes);
            total += e;
        })
        sum += fold_lanes(total, FOLD_SUM);
    }
    return (float)sum;
}

// Each pass waits for the one before, so it runs over several rows, whose waits then overlap.
enum { ROWS_AT_ONCE = 8 };

static void softmax_rows(float *x, int64_t rows, int64_t count, bool is_log) {
    float greatest[ROWS_AT_ONCE], sums[ROWS_AT_ONCE];
    for (int64_t r = 0; r < rows; r++)
        greatest[r] = fold_row(x + r * count, count, 0, FOLD_ROUGH_MAX);
    for (int64_t r = 0; r < rows; r++)
        sums[r] = exponentiate(x + r * count, count, greatest[r], is_log ? NULL : x + r * count);
    for (int64_t r = 0; r < rows; r++) {
        if (is_log) rescale(x + r * count, count, greatest[r], 1, -logf(sums[r]));
        else rescale(x + r * count, count, 0, 1 / sums[r], 0);
    }
}

static void standardise_rows(float *x, int64_t rows, int64_t count, bool centres, float epsilon) {
    float means[ROWS_AT_ONCE] = {0}, scales[ROWS_AT_ONCE];
    for (int64_t r = 0; r < rows && centres; r++)
        means[r] = (float)(sum_row(x + r * count, count, 0, FOLD_SUM) / (double)count);
    for (int64_t r = 0; r < rows; r++) {
        const double squares = sum_row(x + r * count, count, means[r], FOLD_SQUARES);
        scales[r] = (float)(1 / sqrt(squares / (double)count + epsilon));
    }
    for (int64_t r = 0; r < rows; r++) rescale(x + r * count, count, means[r], scales[r], 0);
}

void KERNEL(normalise)(const tn_normalise_attrs *attrs, float *x, int64_t rows, int64_t columns) {
    for (int64_t r = 0; r < rows; r += ROWS_AT_ONCE) {
        const int64_t count = TN_MIN(ROWS_AT_ONCE, rows - r);
        if (attrs->kind == TN_SOFTMAX || attrs->kind == TN_LOG_SOFTMAX)
            softmax_rows(x + r * columns, count, columns, attrs->kind == TN_LOG_SOFTMAX);
        else
            standardise_rows(x + r * columns, count, columns, attrs->kind == TN_STANDARDISE,
                             attrs->epsilon);
    }
}

void KERNEL(softmax_columns)(float *x, int64_t rows, int64_t columns) {
    for (float *top = x; top < x + columns; top += LANES) {
        vec greatest = vec_of(-INFINITY), sum = {0};
        for (int64_t r = 0; r < rows; r++)
            greatest = vec_at_least(greatest, vec_load(top + r * columns));
        for (int64_t r = 0; r < rows; r++) {
            const vec e = vec_exp_of_negative(vec_load(top + r * columns) - greatest);
            vec_store(top + r * columns, e);
            sum += e;
        }
        const vec scale = 1 / sum;
        for (int64_t r = 0; r < rows; r++)
            vec_store(top + r * columns, vec_load(top + r * columns) * scale);
    }
}

// Scales and masks a row, whose unseen keys and padding become minus infinity.
INLINE float adjust_scores(const tn_cpu_scores *block, int64_t row, bool has_mask) {
    float *scores = block->scores + row * block->pitch;
    const float *mask = has_mask ? block->mask + row * block->mask_pitch : NULL;
    const int64_t seen = TN_MAX(TN_MIN(block->seen + row * block->seen_step, block->columns), 0);
    const vec scale = vec_of(block->scale), hidden = vec_of(-INFINITY);
    vec greatest = hidden;
    EACH_VECTOR(i, lanes, seen, {
        vec x = vec_load(scores + i);
        x = has_mask ? vec_fma(x, scale, vec_load_upto(mask + i, lanes)) : x * scale;
        if (lanes < LANES) x = vec_select(lane_numbers() < (int)lanes, x, hidden);
        vec_store(scores + i, x);
        greatest = vec_at_least(greatest, x);
    })
    for (int64_t i = TN_ROUND_UP(seen, LANES); i < block->columns; i += LANES)
        vec_store(scores + i, hidden);
    return fold_lanes(greatest, FOLD_ROUGH_MAX);
}

// While every score is minus infinity, any finite centre gives the zeros that are wanted.
INLINE void weigh_row(float *scores, int64_t columns, float greatest,
                      tn_cpu_running_softmax *softmax) {
    const float before = softmax->greatest;
    softmax->greatest = greatest > before ? greatest : before;
    const float centre = softmax->greatest == -INFINITY ? 0 : softmax->greatest;
    softmax->correction = before == -INFINITY ? 0 : vec_exp_of_negative(vec_of(before - centre))[0];
    softmax->sum = softmax->sum * softmax->correction +
                   exponentiate(scores, TN_ROUND_UP(columns, LANES), centre, scores);
}

void KERNEL(weigh)(const tn_cpu_scores *block) {
    for (int64_t first = 0; first < block->rows; first += ROWS_AT_ONCE) {
        const int64_t end = TN_MIN(first + ROWS_AT_ONCE, block->rows);
        float greatest[ROWS_AT_ONCE];
        for (int64_t r = first; r < end; r++)
            greatest[r - first] =
                block->mask ? adjust_scores(block, r, true) : adjust_scores(block, r, false);
        for (int64_t r = first; r < end; r++)
            weigh_row(block->scores + r * block->pitch, block->columns, greatest[r - first],
                      &block->softmax[r]);
    }
}
