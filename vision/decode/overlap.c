#include "decode/overlap.h"

#include <math.h>

static float shared_length(const float *first, const float *second) {
    const float low = first[0] > second[0] ? first[0] : second[0];
    const float high = first[2] < second[2] ? first[2] : second[2];
    return high > low ? high - low : 0;
}

static float area(const float *box) {
    return (box[2] - box[0]) * (box[3] - box[1]);
}

static float shared_area(const float *first, const float *second) {
    return shared_length(first, second) * shared_length(first + 1, second + 1);
}

float tnv_share_inside(const float *part, const float *whole) {
    return area(part) > 0 ? shared_area(part, whole) / area(part) : 0;
}

float tnv_iou(const float *first, const float *second) {
    const float shared = shared_area(first, second);
    const float either = area(first) + area(second) - shared;
    return either > 0 ? shared / either : 0;
}

void tnv_box_edges(const tnv_box *box, float *edges) {
    edges[0] = box->x - box->width / 2;
    edges[1] = box->y - box->height / 2;
    edges[2] = box->x + box->width / 2;
    edges[3] = box->y + box->height / 2;
}

void tnv_set_covariance(tnv_box *box) {
    const float along = box->width * box->width / 12, across = box->height * box->height / 12;
    const float cosine = cosf(box->angle), sine = sinf(box->angle);
    box->a = along * cosine * cosine + across * sine * sine;
    box->b = along * sine * sine + across * cosine * cosine;
    box->c = (along - across) * cosine * sine;
    box->determinant = fmaxf(box->a * box->b - box->c * box->c, 0);
}

float tnv_probabilistic_iou(const tnv_box *first, const tnv_box *second) {
    const float epsilon = 1e-7F;
    const float a = first->a + second->a, b = first->b + second->b, c = first->c + second->c;
    const float x = first->x - second->x, y = first->y - second->y, determinant = a * b - c * c;
    const float apart = (a * y * y + b * x * x - 2 * c * x * y) / (4 * (determinant + epsilon));
    const float spread = 4 * sqrtf(first->determinant * second->determinant) + epsilon;
    const float distance = apart + logf(determinant / spread + epsilon) / 2;
    if (isnan(distance)) return 0; // rounding made a determinant of two slivers negative
    return 1 - sqrtf(1 - expf(-fminf(fmaxf(distance, epsilon), 100)) + epsilon);
}
