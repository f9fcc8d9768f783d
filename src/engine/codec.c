#include "engine/codec.h"

#include <string.h>

tn_codec tn_codec_writer(tn_buffer *out) {
    return (tn_codec){.out = out};
}

tn_codec tn_codec_reader(const void *bytes, size_t size, tn_arena *arena) {
    const uint8_t *start = size ? bytes : (const uint8_t *)"";
    return (tn_codec){.arena = arena, .next = start, .end = start + size};
}

tn_status tn_codec_status(const tn_codec *codec) {
    if (codec->status == TN_OUT_OF_MEMORY) return tn_out_of_memory("reading a plan or a cache");
    if (codec->status != TN_OK) return tn_fail(codec->status, "its contents are ill formed");
    return codec->out ? tn_buffer_status(codec->out) : TN_OK;
}

bool tn_codec_check(tn_codec *codec, bool condition) {
    if (!condition && codec->status == TN_OK) codec->status = TN_INVALID_MODEL;
    return codec->status == TN_OK;
}

// Seven bits a byte, lowest first; the top bit says that more follow.
static void write_varint(tn_codec *codec, uint64_t bits) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; bits >= 0x80; bits >>= 7) bytes[size++] = (uint8_t)(bits | 0x80);
    bytes[size++] = (uint8_t)bits;
    tn_buffer_append(codec->out, bytes, size);
}

static uint64_t read_varint(tn_codec *codec) {
    uint64_t bits = 0;
    for (int shift = 0; tn_codec_check(codec, shift < 64 && codec->next < codec->end); shift += 7) {
        const uint8_t byte = *codec->next++;
        bits |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) return bits;
    }
    return 0;
}

// The sign goes to the lowest bit, so that small negative numbers are short too.
int64_t tn_code_integer(tn_codec *codec, int64_t value) {
    if (tn_codec_reading(codec)) {
        const uint64_t bits = read_varint(codec);
        return (int64_t)((bits >> 1) ^ (0 - (bits & 1)));
    }
    write_varint(codec, ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0));
    return value;
}

// A length can be no more than the bytes that are left, which bounds what a bad one allocates.
static size_t read_length(tn_codec *codec) {
    const uint64_t length = read_varint(codec);
    return tn_codec_check(codec, length <= (size_t)(codec->end - codec->next)) ? (size_t)length : 0;
}

void tn_code_bytes(tn_codec *codec, const void **bytes, size_t *size) {
    if (tn_codec_reading(codec)) {
        *size = read_length(codec);
        *bytes = *size ? codec->next : NULL;
        codec->next += *size;
    } else {
        write_varint(codec, *size);
        if (*size) tn_buffer_append(codec->out, *bytes, *size);
    }
}

void tn_code_aligned_bytes(tn_codec *codec, const void **bytes, size_t *size) {
    tn_code_bytes(codec, bytes, size);
    if (!tn_codec_reading(codec) || *size == 0) return;
    *bytes = tn_arena_copy(codec->arena, *bytes, *size);
    if (*bytes) return;
    *size = 0;
    codec->status = TN_OUT_OF_MEMORY;
}

void tn_code_text(tn_codec *codec, const char **text) {
    const void *bytes = *text;
    size_t size = !tn_codec_reading(codec) && *text ? strlen(*text) + 1 : 0;
    tn_code_bytes(codec, &bytes, &size);
    if (!tn_codec_reading(codec)) return;
    const char *read = bytes;
    *text = tn_codec_check(codec, !read || read[size - 1] == '\0') ? read : NULL;
}

void tn_code_name(tn_codec *codec, const char **name) {
    tn_code_text(codec, name);
    if (!tn_codec_check(codec, *name != NULL)) *name = "";
}

void tn_code_shape(tn_codec *codec, tn_shape *shape) {
    TN_CODE(codec, shape->rank);
    if (!tn_codec_check(codec, shape->rank >= -1 && shape->rank <= TN_MAX_RANK)) return;
    for (int32_t i = 0; i < shape->rank; i++) TN_CODE(codec, shape->dims[i]);
}

size_t tn_code_array(tn_codec *codec, void *items, size_t count, size_t item_size) {
    if (!tn_codec_reading(codec)) {
        write_varint(codec, count);
        return count;
    }
    count = read_length(codec);
    void *array = tn_arena_array(codec->arena, count, item_size);
    memcpy(items, (const void *)&array, sizeof array);
    if (!array && codec->status == TN_OK) codec->status = TN_OUT_OF_MEMORY;
    return array ? count : 0;
}
