// Turns structs into bytes and back with one description: each call writes the field that it is
// given, or reads into it. The bytes depend on values alone, never on padding or the compiler.
//
// A failure is remembered, and reads after it give zeros, so a description checks once, at its end.
#ifndef TN_ENGINE_CODEC_H
#define TN_ENGINE_CODEC_H

#include "base/arena.h"
#include "base/buffer.h"

typedef struct tn_codec {
    tn_buffer *out;  // set when writing
    tn_arena *arena; // set when reading; it owns the arrays that are read
    const uint8_t *next, *end;
    tn_status status;
} tn_codec;

tn_codec tn_codec_writer(tn_buffer *out);

// Texts and bytes that are read point into `bytes`.
tn_codec tn_codec_reader(const void *bytes, size_t size, tn_arena *arena);

static inline bool tn_codec_reading(const tn_codec *codec) {
    return codec->out == NULL;
}

// The outcome so far.
tn_status tn_codec_status(const tn_codec *codec);

// Marks what is being read as ill formed unless `condition` holds. Returns whether all is well.
bool tn_codec_check(tn_codec *codec, bool condition);

// Returns the value that was read, or the one given.
int64_t tn_code_integer(tn_codec *codec, int64_t value);

// Any integer, enum or bool field. Writing stores nothing, so the field may be shared.
#define TN_CODE(codec, field)                                                                      \
    (tn_codec_reading(codec) ? (void)((field) = (__typeof__(field))tn_code_integer(codec, 0))      \
                             : (void)tn_code_integer(codec, (int64_t)(field)))

// A text may be null; a name may not, and reads as "" after a failure.
void tn_code_text(tn_codec *codec, const char **text);
void tn_code_name(tn_codec *codec, const char **name);
void tn_code_bytes(tn_codec *codec, const void **bytes, size_t *size);

// What is read is a copy in the arena: aligned, and followed by a zero byte.
void tn_code_aligned_bytes(tn_codec *codec, const void **bytes, size_t *size);

void tn_code_shape(tn_codec *codec, tn_shape *shape);

// Codes an array's length; when reading, allocates it zeroed. The caller then codes each item, and
// must spend at least a byte on each. `items` is the address of the array's pointer.
size_t tn_code_array(tn_codec *codec, void *items, size_t count, size_t item_size);

// Runs the statement that follows for each index `i` of the array.
#define TN_CODE_EACH(codec, i, items, count)                                                       \
    for (size_t i = 0, i##_end = TN_CODE_LENGTH(codec, items, count); (i) < i##_end; (i)++)
#define TN_CODE_LENGTH(codec, items, count)                                                        \
    (tn_codec_reading(codec)                                                                       \
         ? (size_t)((count) = (__typeof__(count))tn_code_array(codec, (void *)&(items), 0,         \
                                                               sizeof(__typeof__(*(items)))))      \
         : tn_code_array(codec, NULL, (size_t)(count), 0))

#endif
