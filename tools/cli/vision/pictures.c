#include "vision/pictures.h"

#include <signal.h>
#include <string.h>
#include <strings.h>

#include "images/overlay.h"
#include "memory.h"

static const char *const extensions[] = {
    [CLI_JPEG] = ".jpg", [CLI_PNG] = ".png", [CLI_SVG] = ".svg"};

static char *path_for(const cli_pictures *pictures, const cli_source *source) {
    if (!pictures->is_folder) return cli_format("%s", pictures->path);
    return cli_format("%s/%s%s", pictures->path, source->name,
                      source->is_video ? ".mp4" : extensions[pictures->format]);
}

static bool find_format(const char *path, cli_picture_format *format) {
    const char *extension = strrchr(cli_base_name(path), '.');
    if (!extension) return false;
    if (strcasecmp(extension, ".jpeg") == 0) extension = extensions[CLI_JPEG];
    for (size_t i = 0; i < CLI_COUNT(extensions); i++) {
        if (strcasecmp(extension, extensions[i]) != 0) continue;
        *format = (cli_picture_format)i;
        return true;
    }
    return false;
}

static tn_status settle_path(cli_pictures *pictures, const cli_sources *sources) {
    const char *path = pictures->path;
    pictures->is_folder = cli_is_folder(path) || !strchr(cli_base_name(path), '.');
    if (pictures->is_folder) return TN_OK;
    const bool is_picture = find_format(path, &pictures->format);
    const bool is_video = img_video_container(path) != NULL;
    if (sources->count > 1) {
        pictures->is_folder = !is_picture && !is_video;
        if (pictures->is_folder) return TN_OK;
        return cli_fail(TN_INVALID_ARGUMENT,
                        "with %zu inputs --visualization takes a folder, not '%s'", sources->count,
                        path);
    }
    if (sources->video_count ? is_video : is_picture) return TN_OK;
    return cli_fail(TN_INVALID_ARGUMENT, "--visualization takes a folder or a %s file, not '%s'",
                    sources->video_count ? ".mp4, .mov, .mkv, .webm or .avi" : ".png, .jpg or .svg",
                    path);
}

tn_status cli_pictures_begin(cli_pictures *pictures, const cli_sources *sources, const char *path,
                             cli_picture_format format, const char *background) {
    *pictures = (cli_pictures){.path = path, .format = format};
    if (!path) return TN_OK;
    CLI_TRY(settle_path(pictures, sources));
    for (const cli_source *source = sources->items; source < sources->items + sources->count;
         source++) {
        char *target = path_for(pictures, source);
        const tn_status status = cli_check_output_path(target);
        free(target);
        CLI_TRY(status);
    }
    if (sources->video_count > 0) signal(SIGPIPE, SIG_IGN); // if ffmpeg stops, its log says why
    return background ? cli_load_image(background, IMG_DEFAULT_PIXEL_LIMIT, &pictures->background)
                      : TN_OK;
}

static tn_status write_picture(FILE *stream, cli_picture_format format, img_image *photo,
                               const tn_vision_results *results) {
    CLI_CALL(img_overlay(photo, results, format == CLI_SVG ? stream : NULL));
    if (format == CLI_SVG) return TN_OK;
    return cli_library((format == CLI_PNG ? img_write_png : img_write_jpeg)(stream, photo));
}

tn_status cli_pictures_draw(const cli_pictures *pictures, cli_shot *shot) {
    if (!pictures->path) return TN_OK;
    if (shot->source->is_video) return cli_library(img_overlay(&shot->image, shot->results, NULL));
    img_image photo = pictures->background.pixels ? pictures->background : shot->image;
    if (photo.width != shot->image.width || photo.height != shot->image.height)
        return cli_fail(TN_INVALID_ARGUMENT,
                        "--visualization-background is %dx%d, but the image is %dx%d", photo.width,
                        photo.height, shot->image.width, shot->image.height);
    char *path = path_for(pictures, shot->source);
    cli_output output;
    const tn_status status = cli_output_begin(&output, path);
    free(path);
    CLI_TRY(status);
    return cli_output_end(&output,
                          write_picture(output.stream, pictures->format, &photo, shot->results));
}

static tn_status end_film(cli_pictures *pictures, tn_status status) {
    const tn_status closed = img_video_close(&pictures->encoder);
    status = cli_output_end(&pictures->film, status == TN_OK ? cli_library(closed) : status);
    pictures->film = (cli_output){0};
    pictures->filming = NULL;
    return status;
}

// ffmpeg fills the temporary file, which is published as any other.
static tn_status begin_film(cli_pictures *pictures, const cli_source *source) {
    char *path = path_for(pictures, source);
    const char *container = img_video_container(path);
    cli_output film;
    const tn_status status = cli_output_begin(&film, path);
    free(path);
    CLI_TRY(status);
    pictures->film = film;
    pictures->filming = source;
    const char *target = NULL;
    CLI_TRY(cli_output_share(&pictures->film, &target));
    return cli_library(img_video_create(&pictures->encoder, target, container, source->path));
}

tn_status cli_pictures_deliver(cli_pictures *pictures, const cli_shot *shot) {
    if (pictures->filming && pictures->filming != shot->source) CLI_TRY(end_film(pictures, TN_OK));
    if (!pictures->path || !shot->source->is_video || shot->problem) return TN_OK;
    if (!pictures->filming) CLI_TRY(begin_film(pictures, shot->source));
    img_video_write(&pictures->encoder, &shot->image);
    return ferror(pictures->encoder.pipe)
               ? end_film(pictures, cli_library(img_video_close(&pictures->encoder)))
               : TN_OK;
}

tn_status cli_pictures_end(cli_pictures *pictures, tn_status status) {
    img_release(&pictures->background);
    return end_film(pictures, status);
}
