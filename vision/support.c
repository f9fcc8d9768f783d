#include "support.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void tnv_set_message(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    (void)tn_set_last_error(TN_OK, text);
}

tn_status tnv_grow(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    if (wanted <= *capacity && *capacity > 0) return TN_OK;
    if (wanted > SIZE_MAX / 2 / item_size) return tnv_out_of_memory();
    const size_t roomy = wanted + wanted / 2 + 1;
    void *block = NULL;
    memcpy((void *)&block, items, sizeof block);
    block = realloc(block, roomy * item_size);
    if (!block) return tnv_out_of_memory();
    memcpy(items, (const void *)&block, sizeof block);
    *capacity = roomy;
    return TN_OK;
}

static uint32_t size_of_struct(const void *sized) {
    uint32_t size = 0;
    memcpy(&size, sized, sizeof size);
    return size;
}

static tn_status shared_size(const void *sized, const char *type_name, size_t *size) {
    const uint32_t theirs = size_of_struct(sized);
    if (theirs < sizeof theirs)
        return tnv_fail(TN_INVALID_ARGUMENT, "set struct_size to sizeof(%s)", type_name);
    if (theirs < *size) *size = theirs;
    return TN_OK;
}

tn_status tnv_read_struct(void *to, size_t size, const void *from, const char *type_name) {
    memset(to, 0, size);
    TNV_TRY(shared_size(from, type_name, &size));
    memcpy(to, from, size);
    return TN_OK;
}

tn_status tnv_write_struct(void *to, const void *from, size_t size, const char *type_name) {
    TNV_TRY(shared_size(to, type_name, &size));
    const size_t skipped = sizeof(uint32_t);
    memcpy((char *)to + skipped, (const char *)from + skipped, size - skipped);
    return TN_OK;
}

const void *tnv_struct_at(const void *array, size_t index) {
    return (const char *)array + index * size_of_struct(array);
}

tnv_shape_text tnv_format_shape(const tn_shape *shape) {
    tnv_shape_text result = {""};
    for (int32_t i = 0; i < shape->rank; i++) {
        const size_t used = strlen(result.text), room = sizeof result.text - used;
        const char *joint = i > 0 ? "x" : "";
        if (shape->dims[i] < 0) (void)snprintf(result.text + used, room, "%s?", joint);
        else (void)snprintf(result.text + used, room, "%s%" PRId64, joint, shape->dims[i]);
    }
    return result;
}

static bool comes_later(const tnv_rank *a, const tnv_rank *b) {
    return a->score != b->score ? a->score < b->score : a->tie > b->tie;
}

static void sift_down(tnv_rank *heap, size_t parent, size_t count) {
    const tnv_rank moving = heap[parent];
    for (size_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && comes_later(&heap[child + 1], &heap[child])) child++;
        if (!comes_later(&heap[child], &moving)) break;
        heap[parent] = heap[child];
        parent = child;
    }
    heap[parent] = moving;
}

void tnv_sort_ranks(tnv_rank *ranks, size_t count) {
    for (size_t i = count / 2; i-- > 0;) sift_down(ranks, i, count);
    for (size_t end = count; end-- > 1;) {
        const tnv_rank last = ranks[0];
        ranks[0] = ranks[end];
        ranks[end] = last;
        sift_down(ranks, 0, end);
    }
}
