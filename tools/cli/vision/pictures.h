// Where --visualization puts each image's or video's overlay, and writing it there.
#ifndef TENON_CLI_VISION_PICTURES_H
#define TENON_CLI_VISION_PICTURES_H

#include "files.h"
#include "images/video.h"
#include "vision/pipeline.h"

// In the order of --visualization-format's words.
typedef enum cli_picture_format { CLI_JPEG, CLI_PNG, CLI_SVG } cli_picture_format;

typedef struct cli_pictures {
    const char *path; // null if nothing is drawn
    bool is_folder;
    cli_picture_format format;
    img_image background; // empty unless it replaces the one image

    const cli_source *filming; // the video whose overlay is being written
    cli_output film;
    img_video encoder;
} cli_pictures;

// Checks the path against the sources, and loads the background if there is one. Call
// cli_pictures_end in either case.
tn_status cli_pictures_begin(cli_pictures *pictures, const cli_sources *sources, const char *path,
                             cli_picture_format format, const char *background);

// Thread-safe. Draws on the shot's image, and writes the file unless it is a video's frame.
tn_status cli_pictures_draw(const cli_pictures *pictures, cli_shot *shot);

// Takes the shots in order, and writes the frames.
tn_status cli_pictures_deliver(cli_pictures *pictures, const cli_shot *shot);

// Publishes the last video if `status` is TN_OK. Returns the outcome.
tn_status cli_pictures_end(cli_pictures *pictures, tn_status status);

#endif
