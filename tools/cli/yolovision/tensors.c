// Inputs from files of floats or bytes, and from patterns.
#include <string.h>
#include <strings.h>

#include "memory.h"
#include "shape.h"
#include "yolovision/run.h"

static tn_status refuse_count(const yolo_input *input, double found) {
    return cli_fail(TN_INVALID_ARGUMENT, "'%s' holds %.15g values, but the input '%s' (%s) has %zu",
                    input->origin, found, input->name, cli_show_shape(&input->shape).text,
                    cli_tensor_elements(&input->tensor));
}

static tn_status read_text(const yolo_input *input, const cli_bytes *file, float *values,
                           size_t count) {
    static const char separators[] = ",; \t\r\n\"";
    const char *text = file->data + cli_mark_size(file->data, file->size);
    size_t found = 0;
    for (; (text += strspn(text, separators)) < file->data + file->size; found++) {
        char *end;
        const float value = strtof(text, &end);
        if (end == text || (*end && !strchr(separators, *end)))
            return cli_fail(TN_INVALID_ARGUMENT,
                            "value %zu of '%s' is not a number; a file of raw "
                            "floats must be named .bin or .raw",
                            found, input->origin);
        if (found < count) values[found] = value;
        text = end;
    }
    return found == count ? TN_OK : refuse_count(input, (double)found);
}

static tn_status read_values(const yolo_input *input, const cli_bytes *file, float *values,
                             size_t count) {
    if (input->source == YOLO_BYTES) {
        if (file->size != count) return refuse_count(input, (double)file->size);
        for (size_t i = 0; i < count; i++) values[i] = (float)(uint8_t)file->data[i] / 255;
        return TN_OK;
    }
    const char *extension = strrchr(input->origin, '.');
    if (!extension || (strcasecmp(extension, ".bin") != 0 && strcasecmp(extension, ".raw") != 0))
        return read_text(input, file, values, count);
    if (file->size != count * sizeof *values)
        return refuse_count(input, (double)file->size / sizeof *values);
    memcpy(values, file->data, file->size);
    return TN_OK;
}

tn_status yolo_fill_tensor(yolo_input *input) {
    CLI_TRY(cli_tensor_create(TN_FLOAT32, &input->shape, &input->tensor));
    float *values = (float *)input->tensor.data;
    const size_t count = cli_tensor_elements(&input->tensor);
    if (input->source == YOLO_PATTERN) {
        const int32_t pattern = cli_find_choice("zeros|ones", input->origin);
        for (size_t i = 0; i < count; i++)
            values[i] = pattern >= 0 ? (float)pattern : (float)(i % 255) / 255;
        return TN_OK;
    }
    cli_bytes file;
    CLI_TRY(cli_read_file(input->origin, &file));
    const tn_status status = read_values(input, &file, values, count);
    free(file.data);
    return status;
}
