// The envelope of a plan or a timing cache: a header, then aligned sections with checksums.
// docs/plan-format.md gives the layout.
#ifndef TN_ENGINE_CONTAINER_H
#define TN_ENGINE_CONTAINER_H

#include "base/aligned_buffer.h"

enum { TN_MAGIC_SIZE = 8, TN_SECTION_ALIGNMENT = 256 };

typedef struct tn_container_format {
    char magic[TN_MAGIC_SIZE];
    uint32_t version;
    const char *name; // for messages
} tn_container_format;

typedef struct tn_section {
    const void *data;
    size_t size;
} tn_section;

// A section to store: `size` bytes at `data`; or, which saves a copy, those that `fill` makes of
// it.
typedef struct tn_section_source {
    const void *data;
    size_t size;
    tn_status (*fill)(const void *data, char *bytes, size_t size);
} tn_section_source;

// Completes a file in place. `file` holds TN_SECTION_ALIGNMENT bytes of room for the header, and
// then the first section; the others are added. A section's kind is its index.
tn_status tn_container_finish(const tn_container_format *format, tn_aligned_buffer *file,
                              const tn_section_source *others, size_t other_count);

// Checks the header and every checksum, and points `sections` into `bytes`. Kinds that the file
// lacks are empty; kinds from `section_count` on, which a later release added, are skipped.
tn_status tn_container_unpack(const tn_container_format *format, const void *bytes, size_t size,
                              tn_section *sections, size_t section_count);

// The same with no check, for a file that this process has just finished.
void tn_container_sections(const void *bytes, tn_section *sections, size_t section_count);

bool tn_container_has_magic(const tn_container_format *format, const void *bytes, size_t size);

// The first TN_CONTAINER_HEADER_SIZE bytes tell the size of the whole.
enum { TN_CONTAINER_HEADER_SIZE = 32 };
tn_status tn_container_size(const tn_container_format *format, const void *bytes, size_t size,
                            size_t *whole_size);

#endif
