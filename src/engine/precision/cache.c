// TensorRT's calibration cache: a heading, then a line "name: bits of a float, in hex" for each
// tensor.
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "engine/precision/calibration.h"

// It is written as one more tensor, so the file keeps its format.
static const char fingerprint_name[] = "(Tenon model fingerprint)";

// Ends the line at `*text` with a zero, less any space at its end, and moves on to the next.
static char *take_line(char **text) {
    char *line = *text;
    size_t length = strcspn(line, "\r\n");
    *text = line + length + (line[length] == '\r');
    *text += **text == '\n';
    while (length && isspace((unsigned char)line[length - 1])) length--;
    line[length] = '\0';
    return line;
}

static tn_status read_entry(tn_calibration *calibration, char *line) {
    char *colon = strrchr(line, ':');
    const char *digits = colon ? colon + 1 + strspn(colon + 1, " \t") : "";
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!colon || length == 0 || length > 8 || digits[length])
        return tn_fail(TN_INVALID_MODEL, "it is not a name, a colon and a scale in hexadecimal");
    *colon = '\0';
    const uint32_t bits = (uint32_t)strtoul(digits, NULL, 16);
    if (strcmp(line, fingerprint_name) == 0) {
        calibration->fingerprint = bits;
        return TN_OK;
    }
    float scale;
    memcpy(&scale, &bits, sizeof scale);
    if (!(scale >= 0))
        return tn_fail(TN_INVALID_MODEL, "the scale of '%s' is negative or not a number", line);
    return TN_LIST_PUSH(&calibration->ranges, (tn_tensor_range){line, scale, scale * INT8_MAX});
}

static tn_status read_cache(tn_calibration *calibration, const void *bytes, size_t size) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    char *text = tn_arena_copy(&calibration->strings, size ? bytes : "", size);
    if (!text) return tn_out_of_memory("a calibration");
    const bool is_text = strlen(text) == size;
    if (strncmp(text, byte_order_mark, 3) == 0) text += 3;
    calibration->heading = take_line(&text);
    if (!is_text || strncmp(calibration->heading, "TRT-", 4) != 0)
        return tn_fail(TN_INVALID_MODEL, "a calibration cache is text that starts with 'TRT-'");
    for (size_t number = 2; *text; number++) {
        char *line = take_line(&text);
        if (*line) TN_TRY(tn_annotate(read_entry(calibration, line), "line %zu", number));
    }
    if (calibration->ranges.count) return TN_OK;
    return tn_fail(TN_INVALID_MODEL, "the calibration cache holds no scales");
}

tn_status tn_calibration_create(const void *bytes, size_t size, tn_calibration **out) {
    TN_REQUIRE_OUT(out);
    if (size) TN_REQUIRE(bytes);
    tn_calibration *calibration = tn_zalloc(sizeof *calibration);
    if (!calibration) return tn_out_of_memory("a calibration");
    const tn_status status = read_cache(calibration, bytes, size);
    if (status == TN_OK) *out = calibration;
    else tn_calibration_destroy(calibration);
    return status;
}

void tn_calibration_destroy(tn_calibration *calibration) {
    if (!calibration) return;
    tn_free(calibration->ranges.items);
    tn_arena_release(&calibration->strings);
    tn_free(calibration);
}

tn_status tn_calibration_serialize(const tn_calibration *calibration, void **bytes, size_t *size) {
    TN_REQUIRE_OUT(bytes);
    TN_REQUIRE(calibration);
    TN_REQUIRE(size);
    tn_buffer text = {0};
    tn_buffer_printf(&text, "%s\n", calibration->heading);
    for (size_t i = 0; i < calibration->ranges.count; i++) {
        const tn_tensor_range *range = &calibration->ranges.items[i];
        uint32_t bits;
        memcpy(&bits, &range->scale, sizeof bits);
        if (!strpbrk(range->name, "\r\n")) // the format cannot hold such a name
            tn_buffer_printf(&text, "%s: %08" PRIx32 "\n", range->name, bits);
    }
    if (calibration->fingerprint)
        tn_buffer_printf(&text, "%s: %08" PRIx32 "\n", fingerprint_name, calibration->fingerprint);
    const tn_status status = tn_buffer_status(&text);
    if (status != TN_OK) tn_buffer_release(&text);
    *bytes = text.data;
    *size = text.size;
    return status;
}
