#include "backend/cuda/cache.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"

#define SUFFIX ".kernel"
#define SIZE_LIMIT (UINT64_C(1) << 30)

// A file is this, the binary, and the PTX.
typedef struct preamble {
    uint64_t checksum; // of all that follows it, seeded with the key
    uint64_t binary_size;
} preamble;

static uint64_t checksum_of(uint64_t key, const char *file, size_t size) {
    return tn_hash(key, file + sizeof(uint64_t), size - sizeof(uint64_t));
}

static tn_buffer path_of(const char *folder, uint64_t key) {
    tn_buffer path = {0};
    tn_buffer_printf(&path, "%s/%016" PRIx64 SUFFIX, folder, key);
    return path;
}

static bool unpack(tn_mapping file, uint64_t key, tn_buffer *binary, tn_buffer *ptx) {
    preamble head;
    if (file.size < sizeof head) return false;
    memcpy(&head, file.data, sizeof head);
    const char *body = (const char *)file.data + sizeof head;
    const size_t size = file.size - sizeof head;
    if (head.checksum != checksum_of(key, file.data, file.size) || head.binary_size > size)
        return false;
    tn_buffer_append(binary, body, head.binary_size);
    tn_buffer_append(ptx, body + head.binary_size, size - head.binary_size);
    if (!binary->failed && !ptx->failed) return true;
    tn_buffer_release(binary);
    tn_buffer_release(ptx);
    return false;
}

bool tn_cuda_cache_find(const char *folder, uint64_t key, tn_buffer *binary, tn_buffer *ptx) {
    if (!folder) return false;
    tn_buffer path = path_of(folder, key);
    tn_mapping file = {0};
    const bool found =
        !path.failed && tn_file_map(path.data, &file) == TN_OK && unpack(file, key, binary, ptx);
    if (found) tn_file_touch(path.data);
    tn_file_unmap(&file);
    tn_buffer_release(&path);
    return found;
}

void tn_cuda_cache_add(const char *folder, uint64_t key, const tn_buffer *binary,
                       const tn_buffer *ptx) {
    if (!folder || tn_folder_create(folder) != TN_OK) return;
    tn_buffer path = path_of(folder, key), file = {0};
    tn_buffer_append(&file, &(preamble){.binary_size = binary->size}, sizeof(preamble));
    tn_buffer_append(&file, binary->data, binary->size);
    tn_buffer_append(&file, ptx->data, ptx->size);
    if (!path.failed && !file.failed) {
        const uint64_t checksum = checksum_of(key, file.data, file.size);
        memcpy(file.data, &checksum, sizeof checksum);
        (void)tn_file_save(path.data, file.data, file.size);
    }
    tn_buffer_release(&file);
    tn_buffer_release(&path);
}

void tn_cuda_cache_trim(const char *folder) {
    if (!folder) return;
    tn_folder_trim(folder, SUFFIX, SIZE_LIMIT);
    // Killed processes may have left temporary files. The newest may be in use.
    tn_folder_trim(folder, ".tmp", SIZE_LIMIT / 64);
}
