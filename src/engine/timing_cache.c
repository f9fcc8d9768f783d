#include "engine/timing_cache.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/host.h"
#include "engine/codec.h"
#include "engine/container.h"
#include "engine/pending.h"

static const tn_container_format cache_format = {"TENONTIM", 1, "timing cache"};

// A file on disk that has grown past this is started afresh.
enum { MAX_DISK_CACHE_SIZE = 16 << 20 };

static void code_entries(tn_codec *codec, tn_timing **entries, size_t *count) {
    TN_CODE_EACH (codec, i, *entries, *count) {
        tn_code_name(codec, &(*entries)[i].problem);
        tn_code_name(codec, &(*entries)[i].winner);
    }
}

static tn_status add_entries(tn_timings *timings, const tn_timing *entries, size_t count) {
    for (size_t i = 0; i < count; i++)
        TN_TRY(tn_timings_add(timings, entries[i].problem, entries[i].winner));
    return TN_OK;
}

static tn_status read_timings(tn_timings *timings, const void *bytes, size_t size) {
    tn_section section;
    TN_TRY(tn_container_unpack(&cache_format, bytes, size, &section, 1));
    tn_arena arena = {0};
    tn_codec codec = tn_codec_reader(section.data, section.size, &arena);
    tn_timing *entries = NULL;
    size_t count = 0;
    code_entries(&codec, &entries, &count);
    tn_status status = tn_annotate(tn_codec_status(&codec), "the timing cache");
    if (status == TN_OK) status = add_entries(timings, entries, count);
    tn_arena_release(&arena);
    return status;
}

// Gives the file at the start of its block, so that tn_free takes it.
static tn_status wrap(const tn_buffer *contents, void **bytes, size_t *size) {
    tn_aligned_buffer file = {0};
    size_t start = 0;
    TN_TRY(tn_aligned_buffer_extend(&file, TN_SECTION_ALIGNMENT + contents->size, &start));
    memcpy(file.data + TN_SECTION_ALIGNMENT, contents->data, contents->size);
    const tn_status status = tn_container_finish(&cache_format, &file, NULL, 0);
    if (status == TN_OK) *bytes = memmove(file.block, file.data, *size = file.size);
    else tn_free(file.block);
    return status;
}

static tn_status write_timings(tn_timings *timings, void **bytes, size_t *size) {
    tn_timing *entries = NULL;
    size_t count = 0;
    TN_TRY(tn_timings_list(timings, &entries, &count));
    tn_buffer buffer = {0};
    tn_codec codec = tn_codec_writer(&buffer);
    code_entries(&codec, &entries, &count);
    tn_status status = tn_codec_status(&codec);
    if (status == TN_OK) status = wrap(&buffer, bytes, size);
    tn_buffer_release(&buffer);
    tn_free(entries);
    return status;
}

tn_status tn_timing_cache_create(const void *bytes, size_t size, tn_timing_cache **out) {
    TN_REQUIRE_OUT(out);
    if (size) TN_REQUIRE(bytes);
    tn_timing_cache *cache = tn_zalloc(sizeof *cache);
    if (!cache) return tn_out_of_memory("a timing cache");
    cache->timings.mutex = (tn_mutex)TN_MUTEX_INIT;
    const tn_status status = size ? read_timings(&cache->timings, bytes, size) : TN_OK;
    if (status == TN_OK) *out = cache;
    else tn_timing_cache_destroy(cache);
    return status;
}

void tn_timing_cache_destroy(tn_timing_cache *cache) {
    if (!cache || !tn_holds_drop(&cache->holds)) return;
    tn_timings_release(&cache->timings);
    tn_free(cache);
}

size_t tn_timing_cache_count(const tn_timing_cache *cache) {
    if (!cache) return 0;
    tn_mutex *mutex = (tn_mutex *)&cache->timings.mutex;
    tn_mutex_lock(mutex);
    const size_t count = cache->timings.entries.count;
    tn_mutex_unlock(mutex);
    return count;
}

tn_status tn_timing_cache_serialize(const tn_timing_cache *cache, void **bytes, size_t *size) {
    TN_REQUIRE_OUT(bytes);
    TN_REQUIRE(cache);
    TN_REQUIRE(size);
    return write_timings((tn_timings *)&cache->timings, bytes, size);
}

void tn_bytes_free(void *bytes) {
    tn_free(bytes);
}

tn_status tn_timing_cache_combine(tn_timing_cache *cache, const tn_timing_cache *other) {
    TN_REQUIRE(cache);
    TN_REQUIRE(other);
    tn_timing *entries = NULL;
    size_t count = 0;
    TN_TRY(tn_timings_list((tn_timings *)&other->timings, &entries, &count));
    const tn_status status = add_entries(&cache->timings, entries, count);
    tn_free(entries);
    return status;
}

static void find_folder(const tn_build_options *options, tn_buffer *path) {
    const char *named =
        options->cache_folder ? options->cache_folder : tn_variable("TENON_CACHE_DIR");
    if (named) {
        tn_buffer_printf(path, "%s", named);
        return;
    }
    tn_user_cache_folder(path);
    if (path->size) tn_buffer_printf(path, "/tenon");
}

static void load_timings(tn_disk_cache *cache) {
    tn_mapping file = {0};
    if (tn_file_map(cache->timings_path, &file) != TN_OK) return;
    if (file.size <= MAX_DISK_CACHE_SIZE) read_timings(&cache->timings, file.data, file.size);
    tn_file_unmap(&file);
}

tn_status tn_disk_cache_open(tn_disk_cache *cache, const tn_build_options *options,
                             bool with_timings) {
    *cache = (tn_disk_cache){.timings.mutex = TN_MUTEX_INIT};
    if (options->flags & TN_BUILD_NO_CACHE) return TN_OK;
    tn_buffer folder = {0}, path = {0};
    find_folder(options, &folder);
    if (folder.size && with_timings) tn_buffer_printf(&path, "%s/timings", folder.data);
    if (folder.failed || path.failed || folder.size == 0) {
        const bool failed = folder.failed || path.failed;
        tn_buffer_release(&folder);
        tn_buffer_release(&path);
        return failed ? tn_out_of_memory("the cache folder's name") : TN_OK;
    }
    cache->folder = folder.data;
    cache->timings_path = path.data;
    if (cache->timings_path) load_timings(cache);
    cache->loaded_count = cache->timings.entries.count;
    return TN_OK;
}

static void save_timings(tn_disk_cache *cache, const tn_log *log) {
    tn_pending pending; // the build's own failure, if any
    tn_pending_save(&pending);
    load_timings(cache); // another process may have added some
    void *bytes = NULL;
    size_t size = 0;
    if (write_timings(&cache->timings, &bytes, &size) != TN_OK ||
        tn_folder_create(cache->folder) != TN_OK ||
        tn_file_save(cache->timings_path, bytes, size) != TN_OK)
        tn_logf(log, TN_SEVERITY_INFO, "timings were not cached: %s", tn_last_error());
    tn_free(bytes);
    tn_pending_restore(&pending);
}

void tn_disk_cache_close(tn_disk_cache *cache, const tn_log *log) {
    if (cache->timings_path && cache->timings.entries.count > cache->loaded_count)
        save_timings(cache, log);
    tn_timings_release(&cache->timings);
    tn_free(cache->folder);
    tn_free(cache->timings_path);
}
