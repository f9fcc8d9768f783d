#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/hash.h"

// The layout of docs/plan-format.md.
typedef struct envelope {
    char magic[8];
    uint32_t version, section_count;
    uint64_t size, checksum;
    struct section {
        uint64_t offset, size, checksum;
    } sections[];
} envelope;

void *tn_fuzz_reseal(const uint8_t *bytes, size_t size) {
    envelope *file = malloc(size + !size);
    if (!file) abort();
    memcpy(file, bytes, size);
    if (size < sizeof *file) return file;
    const size_t table_size = file->section_count * sizeof(struct section);
    if (table_size > size - sizeof *file) return file;

    for (struct section *s = file->sections; s < file->sections + file->section_count; s++)
        if (s->offset <= size && s->size <= size - s->offset)
            s->checksum = tn_hash(0, bytes + s->offset, s->size);
    file->checksum =
        tn_hash(tn_hash(0, file, offsetof(envelope, checksum)), file->sections, table_size);
    return file;
}

const char *tn_fuzz_file(const uint8_t *bytes, size_t size) {
    static char path[32];
    static int descriptor = -1;
    if (descriptor < 0) descriptor = memfd_create("fuzz", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes, size, 0) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    return path;
}

char *tn_fuzz_text(const uint8_t *bytes, size_t size) {
    char *text = strndup((const char *)bytes, size);
    if (!text) abort();
    return text;
}

uint64_t tn_fuzz_digest(uint64_t digest, const tn_host_tensor *tensor) {
    const tn_shape *shape = &tensor->shape;
    digest = tn_hash(digest, shape->dims, (size_t)shape->rank * sizeof *shape->dims);
    return tn_hash(digest, tensor->data,
                   (size_t)tn_shape_elements(shape) * tn_dtype_size(tensor->dtype));
}
