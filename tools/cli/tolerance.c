#include "tolerance.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "shape.h"

// The position of a flat index, as "0, 2, 1".
static cli_shape_text show_position(const tn_shape *shape, size_t index) {
    int64_t position[TN_MAX_RANK];
    for (int32_t axis = shape->rank - 1; axis >= 0; axis--) {
        position[axis] = (int64_t)index % shape->dims[axis];
        index /= (size_t)shape->dims[axis];
    }
    cli_shape_text shown = {""};
    for (int axis = 0, length = 0; axis < shape->rank; axis++)
        length += snprintf(shown.text + length, 24, "%s%" PRId64, axis ? ", " : "", position[axis]);
    return shown;
}

static tn_status compare_integers(cli_tensor *got, cli_tensor *wanted) {
    const bool is_unsigned = got->dtype == TN_UINT64;
    CLI_TRY(cli_tensor_convert(got, is_unsigned ? TN_UINT64 : TN_INT64));
    CLI_TRY(cli_tensor_convert(wanted, got->dtype));
    const int64_t *a = got->data, *b = wanted->data;
    const size_t count = cli_tensor_elements(got);
    size_t wrong = 0, first = 0;
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i] && wrong++ == 0) first = i;
    if (wrong == 0) return TN_OK;
    char values[64];
    snprintf(values, sizeof values,
             is_unsigned ? "%" PRIu64 ", not %" PRIu64 : "%" PRId64 ", not %" PRId64, a[first],
             b[first]);
    return cli_fail(CLI_CHECK_FAILED, "%zu of %zu values differ; [%s] is %s", wrong, count,
                    show_position(&got->shape, first).text, values);
}

// 0 for equal infinities and for two NaNs; infinite for any other pair that holds one.
static double distance(double a, double b) {
    if (a == b || (isnan(a) && isnan(b))) return 0;
    return isfinite(a) && isfinite(b) ? fabs(a - b) : (double)INFINITY;
}

static tn_status compare_each(const cli_tensor *got, const double *b, double relative,
                              double absolute) {
    const double *a = got->data;
    const size_t count = cli_tensor_elements(got);
    size_t wrong = 0, worst = 0;
    for (size_t i = 0; i < count; i++) {
        const double error = distance(a[i], b[i]);
        if (error == 0 || (isfinite(error) && error <= absolute + relative * fabs(b[i]))) continue;
        if (wrong++ == 0 || error > distance(a[worst], b[worst])) worst = i;
    }
    if (wrong == 0) return TN_OK;
    return cli_fail(CLI_CHECK_FAILED,
                    "%zu of %zu values are past rtol %g, atol %g; [%s] is %.9g, not %.9g", wrong,
                    count, relative, absolute, show_position(&got->shape, worst).text, a[worst],
                    b[worst]);
}

static double float_at(const cli_tensor *tensor, size_t index) {
    if (tensor->dtype == TN_FLOAT64) return ((const double *)tensor->data)[index];
    return (double)((const float *)tensor->data)[index];
}

double cli_relative_l2(const cli_tensor *got, const cli_tensor *wanted) {
    double error = 0, norm = 0;
    for (size_t i = 0, count = cli_tensor_elements(got); i < count; i++) {
        const double exact = float_at(wanted, i), gap = distance(float_at(got, i), exact);
        error += gap * gap;
        if (isfinite(exact)) norm += exact * exact;
    }
    return error == 0 ? 0 : sqrt(error / norm);
}

static tn_status compare_norms(const cli_tensor *got, const cli_tensor *wanted, double limit) {
    const double error = cli_relative_l2(got, wanted);
    if (error <= limit) return TN_OK;
    return cli_fail(CLI_CHECK_FAILED, "the relative L2 error is %.3g, past %g", error, limit);
}

// A few units in the last place of a 16-bit float; 0 for the wider ones.
static double coarseness(tn_dtype dtype) {
    return dtype == TN_BFLOAT16 ? 3.2e-2 : dtype == TN_FLOAT16 ? 4e-3 : 0;
}

static tn_status compare_floats(cli_tensor *got, cli_tensor *wanted,
                                const cli_tolerance *tolerance) {
    const double coarse = fmax(fmax(coarseness(got->dtype), coarseness(wanted->dtype)),
                               coarseness(tolerance->computed_in));
    CLI_TRY(cli_tensor_convert(got, TN_FLOAT64));
    CLI_TRY(cli_tensor_convert(wanted, TN_FLOAT64));
    if (tolerance->l2 > 0) return compare_norms(got, wanted, tolerance->l2);
    return compare_each(got, wanted->data,
                        tolerance->relative >= 0 ? tolerance->relative : fmax(coarse, 1e-4),
                        tolerance->absolute >= 0 ? tolerance->absolute : fmax(coarse, 1e-5));
}

tn_status cli_compare(cli_tensor *got, cli_tensor *wanted, const cli_tolerance *tolerance) {
    const bool floats = cli_is_float(got->dtype) && cli_is_float(wanted->dtype);
    if (got->dtype != wanted->dtype && !(floats && tolerance->any_float_type))
        return cli_fail(CLI_CHECK_FAILED, "the type is %s, not %s", tn_dtype_name(got->dtype),
                        tn_dtype_name(wanted->dtype));
    if (!cli_same_shape(&got->shape, &wanted->shape))
        return cli_fail(CLI_CHECK_FAILED, "the shape is %s, not %s",
                        cli_show_shape(&got->shape).text, cli_show_shape(&wanted->shape).text);
    return floats ? compare_floats(got, wanted, tolerance) : compare_integers(got, wanted);
}
