// The images and videos that the operands name.
#ifndef TENON_CLI_VISION_SOURCES_H
#define TENON_CLI_VISION_SOURCES_H

#include "command.h"
#include "images/image.h"

typedef struct cli_source {
    char *path;
    char *name; // for the files made from it: its stem, lengthened if another's is the same
    bool is_video;
} cli_source;

typedef struct cli_sources {
    cli_source *items;
    size_t count, video_count;
    size_t skipped; // what the folders hold besides
    bool has_folder;
} cli_sources;

// A folder gives its images and videos in the order of their names, but not its subfolders. Release
// `sources` in either case.
tn_status cli_list_sources(cli_list operands, cli_sources *sources);
void cli_sources_release(cli_sources *sources);

// Whether the outputs of one image go straight to the paths given, and not to files under them.
static inline bool cli_is_single(const cli_sources *sources) {
    return sources->count == 1 && !sources->has_folder;
}

// A failure's message names the file.
tn_status cli_load_image(const char *path, int64_t pixel_limit, img_image *image);

const char *cli_base_name(const char *path);

#endif
