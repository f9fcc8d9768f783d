#include "server/protocol/elements.h"

#include <inttypes.h>
#include <math.h>

#include "cli/shape.h"
#include "server/protocol/datatype.h"
#include "server/protocol/number.h"
#include "server/status.h"

enum { PIECE = 256 };

typedef struct reader {
    const char *at, *end;
    const cli_tensor *tensor;
    size_t element_size, count;
} reader;

static bool accept(reader *self, char token) {
    while (self->at < self->end && (unsigned char)*self->at <= ' ') self->at++;
    const bool is_there = self->at < self->end && *self->at == token;
    self->at += is_there;
    return is_there;
}

static tn_status fail_on_shape(const tn_shape *shape) {
    return SRV_INVALID("its data must be %" PRId64 " elements, flat or nested as %s",
                       tn_shape_elements(shape), cli_show_shape(shape).text);
}

static tn_status read_element(reader *self) {
    const cli_tensor *tensor = self->tensor;
    if (accept(self, '[') || accept(self, ']')) return fail_on_shape(&tensor->shape);
    char *element = (char *)tensor->data + self->count * self->element_size;
    if (!(self->at = srv_read_element(self->at, self->end, tensor->dtype, element)))
        return SRV_INVALID("element %zu of its data is not a valid %s", self->count,
                           srv_datatype_name(tensor->dtype));
    self->count++;
    return TN_OK;
}

static tn_status read_array(reader *self, const int64_t *lengths, int32_t rank) {
    if (!accept(self, '[')) return fail_on_shape(&self->tensor->shape);
    for (int64_t i = 0; i < lengths[0]; i++) {
        if (i > 0 && !accept(self, ',')) return fail_on_shape(&self->tensor->shape);
        CLI_TRY(rank > 1 ? read_array(self, lengths + 1, rank - 1) : read_element(self));
    }
    return accept(self, ']') ? TN_OK : fail_on_shape(&self->tensor->shape);
}

tn_status srv_read_elements(const char *text, const char *end, tn_dtype dtype,
                            const tn_shape *shape, cli_tensor *out) {
    const int64_t count = tn_shape_elements(shape);
    if (count > (end - text) / 2) return fail_on_shape(shape);
    CLI_TRY(cli_tensor_create(dtype, shape, out));
    reader self = {text, end, out, tn_dtype_size(dtype), 0}, probe = self;
    int depth = 0;
    while (depth < 2 && accept(&probe, '[')) depth++;
    if (depth == 2 && shape->rank > 1) return read_array(&self, shape->dims, shape->rank);
    return read_array(&self, &count, 1);
}

// Elements are written from their widest type, a piece at a time.
typedef union piece {
    double reals[PIECE];
    int64_t integers[PIECE];
    uint64_t naturals[PIECE];
} piece;

static tn_dtype widest(tn_dtype dtype) {
    return cli_is_float(dtype) ? TN_FLOAT64 : dtype == TN_UINT64 ? TN_UINT64 : TN_INT64;
}

static void write_element(srv_buffer *buffer, tn_dtype dtype, const piece *values, size_t place) {
    const double real = values->reals[place];
    if (dtype == TN_BOOL) srv_append_text(buffer, values->integers[place] ? "true" : "false");
    else if (dtype == TN_UINT64) srv_append_format(buffer, "%" PRIu64, values->naturals[place]);
    else if (!cli_is_float(dtype)) srv_append_integer(buffer, values->integers[place]);
    else if (isnan(real)) srv_append_text(buffer, "NaN");
    else if (isinf(real)) srv_append_text(buffer, real > 0 ? "Infinity" : "-Infinity");
    else if (real == 0) srv_append_text(buffer, signbit(real) ? "-0.0" : "0.0");
    else srv_append_format(buffer, "%.*g", dtype == TN_FLOAT64 ? 17 : 9, real);
}

void srv_write_elements(srv_buffer *buffer, const tn_host_tensor *tensor) {
    const size_t count = cli_tensor_elements(tensor), size = tn_dtype_size(tensor->dtype);
    piece values;
    srv_append_text(buffer, "[");
    for (size_t i = 0; i < count; i++) {
        if (i % PIECE == 0)
            tn_convert(&values, widest(tensor->dtype), (const char *)tensor->data + i * size,
                       tensor->dtype, count - i < PIECE ? count - i : PIECE);
        if (i > 0) srv_append_text(buffer, ",");
        write_element(buffer, tensor->dtype, &values, i % PIECE);
    }
    srv_append_text(buffer, "]");
}
