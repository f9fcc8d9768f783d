#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

#include "images/module/module.h"

static const char header[6] = "Exif\0";

static int read_orientation(const uint8_t *exif, size_t size) {
    ExifData *data = exif_data_new_from_data(exif, (unsigned)size);
    if (!data) return 0;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    uint32_t value = 0;
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        value = exif_get_short(entry->data, order);
    if (entry && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
        value = exif_get_long(entry->data, order);
    exif_data_unref(data);
    return value <= 8 ? (int)value : 0;
}

int img_exif_orientation(const uint8_t *exif, size_t size) {
    if (size > UINT16_MAX) size = UINT16_MAX; // all that libexif looks at
    if (size >= sizeof header && memcmp(exif, header, sizeof header) == 0)
        return read_orientation(exif, size);
    uint8_t *headed = malloc(sizeof header + size);
    if (!headed) return 0;
    memcpy(headed, header, sizeof header);
    memcpy(headed + sizeof header, exif, size);
    const int orientation = read_orientation(headed, sizeof header + size);
    free(headed);
    return orientation;
}
