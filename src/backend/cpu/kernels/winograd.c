// Winograd's transforms. Each is applied to the columns of a tile, and then to its rows.
#include "backend/cpu/kernels/entries.h"

enum { MAX_POINTS = 6 };

#define A TN_WINOGRAD_NEAR
#define B TN_WINOGRAD_FAR

INLINE vec plus_times(vec x, float factor, vec y) {
    return vec_fma(y, vec_of(factor), x);
}

// The points come in the order 0, a, -a, b, -b, infinity.
INLINE void to_points(vec *t, const vec *d, int m) {
    if (m == 2) {
        t[0] = d[0] - d[2];
        t[1] = d[2] + d[1];
        t[2] = d[2] - d[1];
        t[3] = d[3] - d[1];
        return;
    }
    const vec even_a = plus_times(d[4], -B * B, d[2]), odd_a = plus_times(d[3], -B * B, d[1]);
    const vec even_b = plus_times(d[4], -A * A, d[2]), odd_b = plus_times(d[3], -A * A, d[1]);
    t[0] = plus_times(even_a, -A * A, plus_times(d[2], -B * B, d[0]));
    t[1] = plus_times(even_a, A, odd_a);
    t[2] = plus_times(even_a, -A, odd_a);
    t[3] = plus_times(even_b, B, odd_b);
    t[4] = plus_times(even_b, -B, odd_b);
    t[5] = plus_times(plus_times(d[5], -B * B, d[3]), -A * A, odd_a);
}

INLINE void from_points(vec *y, const vec *t, int m) {
    const vec even_a = t[1] + t[2], odd_a = t[1] - t[2];
    if (m == 2) {
        y[0] = t[0] + even_a;
        y[1] = t[3] + odd_a;
        return;
    }
    const vec even_b = t[3] + t[4], odd_b = t[3] - t[4];
    y[0] = t[0] + even_a + even_b;
    y[1] = plus_times(odd_a * A, B, odd_b);
    y[2] = plus_times(even_a * (A * A), B * B, even_b);
    y[3] = plus_times(plus_times(t[5], A * A * A, odd_a), B * B * B, odd_b);
}

// The filter's polynomial at `point` and at its negative, times `scale`.
INLINE void filter_at_pair(vec *t, const vec *g, float point, float scale) {
    const vec even = plus_times(g[0] * scale, scale * point * point, g[2]);
    t[0] = plus_times(even, scale * point, g[1]);
    t[1] = plus_times(even, -scale * point, g[1]);
}

// Each finite point is divided by the product of its distances from the others.
INLINE void filter_to_points(vec *t, const vec *g, int m) {
    t[m + 1] = g[2];
    if (m == 2) {
        t[0] = g[0];
        filter_at_pair(t + 1, g, 1, 0.5f);
        return;
    }
    t[0] = g[0] * (1 / (A * A * B * B));
    filter_at_pair(t + 1, g, A, 1 / (2 * A * A * (A * A - B * B)));
    filter_at_pair(t + 3, g, B, 1 / (2 * B * B * (B * B - A * A)));
}

INLINE void transform_weights(const float *taps, int64_t tap_step, int64_t count, float *points,
                              int64_t step, int m) {
    const int n = m + 2;
    for (int64_t at = 0; at < count; at += LANES) {
        vec halfway[MAX_POINTS][3], line[3], result[MAX_POINTS];
        UNROLLED for (int j = 0; j < 3; j++) {
            UNROLLED for (int i = 0; i < 3; i++) line[i] =
                vec_load(taps + (i * 3 + j) * tap_step + at);
            filter_to_points(result, line, m);
            UNROLLED for (int i = 0; i < n; i++) halfway[i][j] = result[i];
        }
        float *to = points + at;
        UNROLLED for (int i = 0; i < n; i++) {
            filter_to_points(result, halfway[i], m);
            UNROLLED for (int j = 0; j < n; j++, to = opaque(to + step)) vec_store(to, result[j]);
        }
    }
}

INLINE void transform_input_vector(const float *const *pixels, int64_t offset, int64_t count,
                                   float *points, int64_t step, int m) {
    const int n = m + 2;
    vec halfway[MAX_POINTS][MAX_POINTS], line[MAX_POINTS], result[MAX_POINTS];
    for (int j = 0; j < n; j++) {
        UNROLLED for (int i = 0; i < n; i++) {
            line[i] = vec_load_upto(pixels[i * n + j] + offset, count);
        }
        to_points(result, line, m);
        UNROLLED for (int i = 0; i < n; i++) halfway[i][j] = result[i];
    }

    for (int i = 0; i < n; i++) {
        to_points(result, halfway[i], m);
        UNROLLED for (int j = 0; j < n; j++) vec_store(points + (i * n + j) * step, result[j]);
    }
}

INLINE void transform_input(const float *const *pixels, int64_t offset, int64_t channels,
                            float *points, int64_t step, int m) {
    int64_t channel = 0;
    for (; channel + LANES <= channels; channel += LANES)
        transform_input_vector(pixels, offset + channel, LANES, points + channel, step, m);
    if (channel < channels)
        transform_input_vector(pixels, offset + channel, channels - channel, points + channel, step,
                               m);
}

INLINE void transform_output_vector(const float *points, int64_t step, float *y, int64_t row_pitch,
                                    int64_t pixel_pitch, int m) {
    const int n = m + 2;
    vec halfway[MAX_POINTS][MAX_POINTS], line[MAX_POINTS], result[MAX_POINTS];
    for (int j = 0; j < n; j++) {
        UNROLLED for (int i = 0; i < n; i++) line[i] = vec_load(points + (i * n + j) * step);
        from_points(result, line, m);
        UNROLLED for (int i = 0; i < m; i++) halfway[i][j] = result[i];
    }
    for (int i = 0; i < m; i++) {
        from_points(result, halfway[i], m);
        UNROLLED for (int j = 0; j < m; j++) {
            vec_store(y + i * row_pitch + j * pixel_pitch, result[j]);
        }
    }
}

INLINE void transform_output(const float *points, int64_t step, int64_t count, int64_t channels,
                             float *y, int m) {
    for (int64_t tile = 0; tile < count; tile++)
        for (int64_t channel = 0; channel < channels; channel += LANES)
            transform_output_vector(points + tile * channels + channel, step,
                                    y + tile * m * channels + channel, count * m * channels,
                                    channels, m);
}

#define DEFINE_WINOGRAD(m)                                                                         \
    static void input_##m(const float *const *pixels, int64_t offset, int64_t channels,            \
                          float *points, int64_t step) {                                           \
        transform_input(pixels, offset, channels, points, step, m);                                \
    }                                                                                              \
    static void output_##m(const float *points, int64_t step, int64_t count, int64_t channels,     \
                           float *y) {                                                             \
        transform_output(points, step, count, channels, y, m);                                     \
    }                                                                                              \
    static void weights_##m(const float *taps, int64_t tap_step, int64_t count, float *points,     \
                            int64_t step) {                                                        \
        transform_weights(taps, tap_step, count, points, step, m);                                 \
    }                                                                                              \
    const tn_cpu_winograd_kernels KERNEL(winograd_##m) = {input_##m, output_##m, weights_##m};

DEFINE_WINOGRAD(2)
DEFINE_WINOGRAD(4)
