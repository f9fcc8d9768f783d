#include "backend/cpu/routines/stretch.h"

static tn_status plan_pixels(tn_cpu_stretcher *s, tn_arena *arena) {
    int64_t *starts = TN_ARENA_ARRAY(arena, int64_t, 2 * (size_t)s->width);
    float *fractions = TN_ARENA_ARRAY(arena, float, (size_t)s->width);
    if (!starts || !fractions) return tn_out_of_memory("a resize's positions");
    for (int64_t i = 0; i < s->width; i++) {
        starts[i] = s->samples[i].first * s->x->strides[3];
        starts[s->width + i] = s->samples[i].second * s->x->strides[3];
        fractions[i] = (float)s->samples[i].fraction;
    }
    s->plan = (tn_cpu_stretch){.count = s->width,
                               .starts = starts,
                               .fractions = s->is_linear ? fractions : NULL,
                               .channels = s->channels,
                               .seconds = starts + s->width};
    return TN_OK;
}

// Where an element of the line finds its two inputs, in a dense row of x.
static tn_sample sample_of(const tn_cpu_stretcher *s, int64_t element) {
    const tn_sample *pixel = &s->samples[element / s->channels];
    const int64_t channel = element % s->channels;
    return (tn_sample){pixel->first * s->channels + channel,
                       (s->is_linear ? pixel->second : pixel->first) * s->channels + channel,
                       pixel->fraction};
}

// All that the vector of outputs from `element` on reads.
static tn_cpu_span window_of(const tn_cpu_stretcher *s, int64_t element) {
    int64_t least = INT64_MAX, most = 0;
    const int64_t end = TN_MIN(element + s->kernels->lanes, s->width * s->channels);
    for (int64_t i = element; i < end; i++) {
        const tn_sample sample = sample_of(s, i);
        least = TN_MIN(least, TN_MIN(sample.first, sample.second));
        most = TN_MAX(most, TN_MAX(sample.first, sample.second));
    }
    return (tn_cpu_span){least, most - least + 1};
}

static bool windows_fit(const tn_cpu_stretcher *s) {
    for (int64_t i = 0; i < s->width * s->channels; i += s->kernels->lanes)
        if (window_of(s, i).count > s->kernels->lanes) return false;
    return s->x->dims[3] <= s->width;
}

static tn_status plan_windows(tn_cpu_stretcher *s, tn_cpu_step *step) {
    const int64_t lanes = s->kernels->lanes, count = s->width * s->channels;
    const size_t padded = (size_t)TN_ROUND_UP(count, lanes);
    int64_t *starts = TN_ARENA_ARRAY(step->arena, int64_t, padded / (size_t)lanes);
    int32_t *places = TN_ARENA_ARRAY(step->arena, int32_t, 2 * padded);
    float *fractions = TN_ARENA_ARRAY(step->arena, float, padded);
    if (!starts || !places || !fractions) return tn_out_of_memory("a resize's positions");
    for (int64_t i = 0; i < count; i++) {
        if (i % lanes == 0) starts[i / lanes] = window_of(s, i).begin;
        const tn_sample sample = sample_of(s, i);
        places[i] = (int32_t)(sample.first - starts[i / lanes]);
        places[padded + (size_t)i] = (int32_t)(sample.second - starts[i / lanes]);
        fractions[i] = (float)sample.fraction;
    }
    s->plan = (tn_cpu_stretch){.count = count,
                               .starts = starts,
                               .fractions = s->is_linear ? fractions : NULL,
                               .first_lanes = places,
                               .second_lanes = places + padded};
    s->row_offset = tn_cpu_reserve(step, 4 * (s->x->dims[3] * s->channels + lanes));
    return TN_OK;
}

tn_status tn_cpu_plan_stretch(tn_cpu_stretcher *s, tn_cpu_step *step) {
    if (2 * s->channels < s->kernels->lanes && windows_fit(s)) return plan_windows(s, step);
    const bool has_pixels = s->channels > 2 && s->x->strides[1] == 1;
    return has_pixels ? plan_pixels(s, step->arena) : TN_OK;
}

static void stretch_channel(const tn_cpu_stretcher *s, const float *row, float *line) {
    const int64_t step = s->x->strides[3];
    for (int64_t i = 0; i < s->width; i++) {
        const tn_sample *sample = &s->samples[i];
        const float first = row[sample->first * step], fraction = (float)sample->fraction;
        line[i * s->channels] =
            s->is_linear ? first * (1 - fraction) + row[sample->second * step] * fraction : first;
    }
}

void tn_cpu_stretch_row(const tn_cpu_stretcher *s, const float *row, float *line, char *workspace) {
    const tn_tensor *x = s->x;
    if (s->plan.first_lanes) {
        const tn_cpu_block dense = {workspace + s->row_offset, s->channels, 1};
        s->kernels->copy(&dense, &(tn_cpu_block){(void *)row, x->strides[3], x->strides[1]},
                         x->dims[3], s->channels, sizeof(float));
        row = dense.data;
    }
    if (s->plan.count > 0) s->kernels->stretch(&s->plan, row, line);
    else
        for (int64_t c = 0; c < s->channels; c++)
            stretch_channel(s, row + c * x->strides[1], line + c);
}
