#include "npy.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "files.h"
#include "memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "files are written as memory is");

static const char magic[6] = {'\x93', 'N', 'U', 'M', 'P', 'Y'};

static const struct {
    char code[3];
    tn_dtype dtype;
} types[] = {
    {"b1", TN_BOOL},  {"u1", TN_UINT8},   {"i1", TN_INT8},    {"u2", TN_UINT16},
    {"i2", TN_INT16}, {"u4", TN_UINT32},  {"i4", TN_INT32},   {"u8", TN_UINT64},
    {"i8", TN_INT64}, {"f2", TN_FLOAT16}, {"f4", TN_FLOAT32}, {"f8", TN_FLOAT64},
};

typedef struct header {
    tn_host_tensor tensor;
    bool big_endian, column_major;
} header;

static tn_status damaged(const char *why) {
    return cli_fail(TN_INVALID_ARGUMENT, "%s", why);
}

static const char *skip(const char *text, const char *characters) {
    return text + strspn(text, characters);
}

// The header is a Python dictionary. Gives the text of a key's value, or "" if it has none.
static const char *find_value(const char *dictionary, const char *key) {
    const char *found = strstr(dictionary, key);
    return found ? skip(skip(found + strlen(key), "'\""), ": ") : "";
}

static tn_status parse_type(const char *text, header *out) {
    const char *code = skip(text, "'\"<>=|");
    const int length = (int)strcspn(code, "'\"");
    out->big_endian = *text && text[1] == '>';
    for (size_t i = 0; i < CLI_COUNT(types); i++)
        if (length == 2 && memcmp(code, types[i].code, 2) == 0) out->tensor.dtype = types[i].dtype;
    if (out->tensor.dtype != TN_DTYPE_NONE) return TN_OK;
    return cli_fail(TN_UNSUPPORTED, "its type '%.*s' is not a bool, an integer or a float",
                    length < 16 ? length : 16, code);
}

static tn_status parse_shape(const char *text, tn_shape *shape) {
    if (*text != '(') return damaged("its header has no shape");
    for (text = skip(text + 1, " "); *text != ')';) {
        if (!isdigit((unsigned char)*text)) return damaged("its shape is ill-formed");
        if (shape->rank == TN_MAX_RANK)
            return cli_fail(TN_LIMIT_EXCEEDED, "it is past the limit of rank %d", TN_MAX_RANK);
        char *end;
        shape->dims[shape->rank++] = strtoll(text, &end, 10);
        text = skip(end, "L, "); // Python 2 wrote long integers with an L
    }
    return TN_OK;
}

static tn_status parse_dictionary(const char *text, header *out) {
    out->column_major = *find_value(text, "fortran_order") == 'T';
    CLI_TRY(parse_shape(find_value(text, "shape"), &out->tensor.shape));
    return parse_type(find_value(text, "descr"), out);
}

static tn_status parse_header(cli_bytes file, header *out) {
    const unsigned char *bytes = (const unsigned char *)file.data;
    if (file.size >= 2 && memcmp(bytes, "PK", 2) == 0)
        return damaged("it is an archive (.npz); save each array with numpy.save");
    if (file.size < 12 || memcmp(bytes, magic, sizeof magic) != 0)
        return damaged("it is not a NumPy .npy file");
    if (bytes[6] < 1 || bytes[6] > 3)
        return cli_fail(TN_UNSUPPORTED, "its .npy version, %d, is unknown", bytes[6]);
    const size_t start = bytes[6] == 1 ? 10 : 12;
    uint32_t length = 0;
    memcpy(&length, bytes + 8, start - 8);
    if (length > file.size - start) return damaged("it is cut short");
    char *dictionary = cli_format("%.*s", (int)(length % INT32_MAX), file.data + start);
    const tn_status status = parse_dictionary(dictionary, out);
    free(dictionary);
    CLI_TRY(status);
    const int64_t count = tn_shape_elements(&out->tensor.shape);
    const size_t room = (file.size - start - length) / tn_dtype_size(out->tensor.dtype);
    out->tensor.data = bytes + start + length;
    return count >= 0 && (size_t)count <= room ? TN_OK : damaged("it is cut short");
}

static void swap_bytes(cli_tensor *tensor) {
    const size_t size = tn_dtype_size(tensor->dtype);
    char *element = (char *)tensor->data;
    for (const char *end = element + cli_tensor_bytes(tensor); element < end; element += size)
        for (size_t low = 0, high = size - 1; low < high; low++, high--) {
            const char byte = element[low];
            element[low] = element[high];
            element[high] = byte;
        }
}

static tn_status decode(cli_bytes file, cli_tensor *out) {
    header parsed = {0};
    CLI_TRY(parse_header(file, &parsed));
    CLI_TRY(cli_tensor_copy(&parsed.tensor, out));
    if (parsed.big_endian) swap_bytes(out);
    if (!parsed.column_major) return TN_OK;
    size_t strides[TN_MAX_RANK] = {1};
    for (int32_t i = 1; i < out->shape.rank; i++)
        strides[i] = strides[i - 1] * (size_t)out->shape.dims[i - 1];
    return cli_tensor_gather(out, strides);
}

tn_status cli_npy_load(const char *path, cli_tensor *out) {
    *out = (cli_tensor){0};
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const tn_status status = decode(file, out);
    free(file.data);
    if (status == TN_OK) return TN_OK;
    cli_tensor_release(out);
    return cli_fail(status, "cannot read '%s': %s", path, cli_error());
}

static void write_header(FILE *stream, const char *code, const tn_shape *shape) {
    enum { START = 10, ALIGNMENT = 64 };
    char text[320];
    int length =
        snprintf(text, sizeof text, "{'descr': '<%s', 'fortran_order': False, 'shape': (", code);
    for (int32_t i = 0; i < shape->rank; i++)
        length += snprintf(text + length, 24, "%" PRId64 ", ", shape->dims[i]);
    length += snprintf(text + length, 3, ")}");
    const int padded = (START + length) / ALIGNMENT * ALIGNMENT + ALIGNMENT - START;
    fwrite(magic, 1, sizeof magic, stream);
    fprintf(stream, "\1%c%c%c%-*s\n", 0, padded & 0xff, padded >> 8, padded - 1, text);
}

tn_status cli_npy_save(const char *path, const tn_host_tensor *tensor) {
    for (size_t i = 0; i < CLI_COUNT(types); i++) {
        if (types[i].dtype != tensor->dtype) continue;
        cli_output output;
        CLI_TRY(cli_output_begin(&output, path));
        write_header(output.stream, types[i].code, &tensor->shape);
        if (tensor->data) fwrite(tensor->data, 1, cli_tensor_bytes(tensor), output.stream);
        return cli_output_end(&output, TN_OK);
    }
    return cli_fail(TN_UNSUPPORTED, "a .npy file cannot hold %s", tn_dtype_name(tensor->dtype));
}
