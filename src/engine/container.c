#include "engine/container.h"

#include <inttypes.h>
#include <string.h>

#include "base/checked.h"
#include "base/hash.h"
#include "base/memory.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "plans are little-endian");
_Static_assert((int)TN_SECTION_ALIGNMENT == TN_TENSOR_ALIGNMENT, "aligned buffers pad sections");

typedef struct file_header {
    char magic[TN_MAGIC_SIZE];
    uint32_t version, section_count;
    uint64_t size;     // of the whole file
    uint64_t checksum; // of the fields above, then of the section table
} file_header;
_Static_assert(sizeof(file_header) == TN_CONTAINER_HEADER_SIZE, "the format is frozen");

typedef struct table_entry {
    uint64_t offset, size, checksum;
} table_entry;

static size_t entry_offset(size_t index) {
    return sizeof(file_header) + index * sizeof(table_entry);
}

static uint64_t header_checksum(const char *file, size_t section_count) {
    return tn_hash(tn_hash(0, file, offsetof(file_header, checksum)), file + entry_offset(0),
                   section_count * sizeof(table_entry));
}

static void note_section(tn_aligned_buffer *file, size_t index, size_t offset) {
    const size_t size = file->size - offset;
    const table_entry entry = {offset, size, tn_hash(0, file->data + offset, size)};
    memcpy(file->data + entry_offset(index), &entry, sizeof entry);
}

tn_status tn_container_finish(const tn_container_format *format, tn_aligned_buffer *file,
                              const tn_section_source *others, size_t other_count) {
    size_t total = file->size;
    for (size_t i = 0; i < other_count; i++)
        total = TN_ROUND_UP(total, TN_SECTION_ALIGNMENT) + others[i].size;
    TN_TRY(tn_aligned_buffer_resize(file, total));
    memset(file->data, 0, TN_SECTION_ALIGNMENT);
    note_section(file, 0, TN_SECTION_ALIGNMENT);
    for (size_t i = 0; i < other_count; i++) {
        const tn_section_source *section = &others[i];
        size_t offset = 0;
        TN_TRY(tn_aligned_buffer_extend(file, section->size, &offset));
        if (section->fill) TN_TRY(section->fill(section->data, file->data + offset, section->size));
        else if (section->size) memcpy(file->data + offset, section->data, section->size);
        note_section(file, 1 + i, offset);
    }
    file_header header = {
        .version = format->version, .section_count = (uint32_t)(1 + other_count), .size = total};
    memcpy(header.magic, format->magic, TN_MAGIC_SIZE);
    memcpy(file->data, &header, sizeof header);
    header.checksum = header_checksum(file->data, header.section_count);
    memcpy(file->data, &header, sizeof header);
    return TN_OK;
}

void tn_container_sections(const void *bytes, tn_section *sections, size_t section_count) {
    for (size_t i = 0; i < section_count; i++) {
        table_entry entry;
        memcpy(&entry, (const char *)bytes + entry_offset(i), sizeof entry);
        sections[i] = (tn_section){(const char *)bytes + entry.offset, entry.size};
    }
}

bool tn_container_has_magic(const tn_container_format *format, const void *bytes, size_t size) {
    return size >= TN_MAGIC_SIZE && memcmp(bytes, format->magic, TN_MAGIC_SIZE) == 0;
}

static tn_status read_header(const tn_container_format *format, const void *bytes, size_t size,
                             file_header *header) {
    if (!tn_container_has_magic(format, bytes, size))
        return tn_fail(TN_INVALID_MODEL, "not a Tenon %s", format->name);
    if (size < sizeof *header)
        return tn_fail(TN_INVALID_MODEL, "the %s is truncated inside its header", format->name);
    memcpy(header, bytes, sizeof *header);
    if (header->version != format->version)
        return tn_fail(TN_UNSUPPORTED,
                       "the %s has format %u, and this Tenon reads format %u: build it again, or "
                       "update Tenon",
                       format->name, header->version, format->version);
    if (header->size < entry_offset(header->section_count))
        return tn_fail(TN_INVALID_MODEL, "the %s is damaged: its header is wrong", format->name);
    return TN_OK;
}

tn_status tn_container_size(const tn_container_format *format, const void *bytes, size_t size,
                            size_t *whole_size) {
    file_header header;
    TN_TRY(read_header(format, bytes, size, &header));
    *whole_size = header.size;
    return TN_OK;
}

tn_status tn_container_unpack(const tn_container_format *format, const void *bytes, size_t size,
                              tn_section *sections, size_t section_count) {
    const char *file = bytes;
    file_header header;
    TN_TRY(read_header(format, file, size, &header));
    if (size < header.size)
        return tn_fail(TN_INVALID_MODEL, "the %s is truncated: it has %zu of its %" PRIu64 " bytes",
                       format->name, size, header.size);
    if (header.checksum != header_checksum(file, header.section_count))
        return tn_fail(TN_INVALID_MODEL, "the %s is damaged: its header fails its checksum",
                       format->name);

    memset(sections, 0, section_count * sizeof *sections);
    for (size_t i = 0; i < TN_MIN(section_count, header.section_count); i++) {
        table_entry entry;
        memcpy(&entry, file + entry_offset(i), sizeof entry);
        const bool placed = entry.offset % TN_SECTION_ALIGNMENT == 0 &&
                            entry.offset <= header.size && entry.size <= header.size - entry.offset;
        if (!placed || entry.checksum != tn_hash(0, file + entry.offset, entry.size))
            return tn_fail(TN_INVALID_MODEL, "the %s is damaged: section %zu fails its checksum",
                           format->name, i);
        sections[i] = (tn_section){file + entry.offset, entry.size};
    }
    return TN_OK;
}
