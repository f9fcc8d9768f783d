#include "vision/sources.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "files.h"
#include "memory.h"

const char *cli_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

tn_status cli_load_image(const char *path, int64_t pixel_limit, img_image *image) {
    cli_bytes file;
    CLI_TRY(cli_read_file(path, &file));
    const tn_status status = img_decode(file.data, file.size, pixel_limit, image);
    free(file.data);
    return status == TN_OK ? TN_OK : cli_fail(status, "'%s': %s", path, tn_last_error());
}

static bool is_plain_file(const char *path) {
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

// A pipe is not read here, since that would use up its beginning.
static img_kind identify(const char *path) {
    FILE *file = is_plain_file(path) ? fopen(path, "rbe") : NULL;
    if (!file) return IMG_UNKNOWN;
    char head[IMG_SIGNATURE_SIZE];
    const size_t size = fread(head, 1, sizeof head, file);
    fclose(file);
    return img_identify(head, size);
}

// Such a file in a folder is a bad picture to report, and not something else to pass over.
static bool has_picture_extension(const char *path) {
    static const char *const extensions[] = {".jpg",  ".jpeg", ".png", ".webp", ".bmp",  ".dib",
                                             ".ppm",  ".pgm",  ".pnm", ".tif",  ".tiff", ".heic",
                                             ".avif", ".mp4",  ".mov", ".mkv",  ".webm", ".avi"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < CLI_COUNT(extensions); i++)
        if (strcasecmp(extension, extensions[i]) == 0) return true;
    return false;
}

// Takes `path`.
static void add(cli_sources *sources, char *path, img_kind kind) {
    const char *name = cli_base_name(path), *dot = strrchr(name, '.');
    const int stem =
        (int)(dot && dot > name + strspn(name, ".") ? (size_t)(dot - name) : strlen(name));
    cli_protect_input(path);
    sources->items = cli_grow(sources->items, sources->count, sizeof *sources->items);
    sources->items[sources->count++] =
        (cli_source){path, cli_format("%.*s", stem, name), kind == IMG_VIDEO};
    sources->video_count += kind == IMG_VIDEO;
}

static int by_path(const void *first, const void *second) {
    return strcmp(((const cli_source *)first)->path, ((const cli_source *)second)->path);
}

static tn_status add_folder(cli_sources *sources, const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return cli_fail(TN_IO_ERROR, "cannot list '%s': %s", folder, strerror(errno));
    const size_t start = sources->count;
    const char *joint = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] == '.') continue;
        char *path = cli_format("%s%s%s", folder, joint, entry->d_name);
        const img_kind kind = identify(path);
        const bool is_bad_picture =
            has_picture_extension(path) && (is_plain_file(path) || !cli_file_exists(path));
        if (kind != IMG_UNKNOWN || is_bad_picture) {
            add(sources, path, kind);
        } else {
            sources->skipped++;
            free(path);
        }
    }
    closedir(listing);
    sources->has_folder = true;
    if (sources->count == start)
        return cli_fail(TN_INVALID_ARGUMENT, "the folder '%s' holds no images or videos", folder);
    qsort(sources->items + start, sources->count - start, sizeof *sources->items, by_path);
    return TN_OK;
}

// Case is ignored, as some file systems ignore it.
static int by_name(const void *first, const void *second) {
    return strcasecmp((*(cli_source *const *)first)->name, (*(cli_source *const *)second)->name);
}

// Renames each source that shares its name, and says whether any did.
static bool rename_twins(cli_sources *sources, cli_source **sorted, bool numbers_them) {
    bool found = false;
    qsort(sorted, sources->count, sizeof *sorted, by_name);
    for (size_t start = 0, end = 1; start < sources->count; start = end++) {
        while (end < sources->count && by_name(&sorted[start], &sorted[end]) == 0) end++;
        for (size_t i = start; i < end && end - start > 1; i++) {
            char *old = sorted[i]->name;
            sorted[i]->name = numbers_them
                                  ? cli_format("%s-%td", old, sorted[i] - sources->items + 1)
                                  : cli_format("%s", cli_base_name(sorted[i]->path));
            free(old);
            found = true;
        }
    }
    return found;
}

static void make_names_unique(cli_sources *sources) {
    cli_source **sorted = cli_allocate(sources->count, sizeof *sorted);
    for (size_t i = 0; i < sources->count; i++) sorted[i] = &sources->items[i];
    for (bool numbers_them = false; rename_twins(sources, sorted, numbers_them);)
        numbers_them = true;
    free(sorted);
}

tn_status cli_list_sources(cli_list operands, cli_sources *sources) {
    *sources = (cli_sources){0};
    for (size_t i = 0; i < operands.count; i++) {
        const char *path = operands.items[i];
        if (cli_is_folder(path)) CLI_TRY(add_folder(sources, path));
        else add(sources, cli_format("%s", path), identify(path));
    }
    if (cli_is_single(sources) && !cli_file_exists(operands.items[0]))
        return cli_fail(TN_IO_ERROR, "there is no image, video or folder '%s'", operands.items[0]);
    make_names_unique(sources);
    return TN_OK;
}

void cli_sources_release(cli_sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->items[i].path);
        free(sources->items[i].name);
    }
    free(sources->items);
}
