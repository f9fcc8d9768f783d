#include "images/video.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/wait.h>
#include <unistd.h>

#include "images/codec.h"

// The program's end of the pipe becomes `its_descriptor`: 0 if it reads, 1 if it writes.
static int spawn(img_video *video, const char *const *words, int its_end, int its_descriptor) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&actions, its_end, its_descriptor);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(video->log), STDERR_FILENO);
    if (!error)
        error =
            posix_spawnp(&video->process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static tn_status start(img_video *video, const char *const *words, int its_descriptor) {
    int ends[2];
    *video = (img_video){.log = tmpfile()};
    int error = video->log && pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (video->log && !error) {
        video->pipe = fdopen(ends[1 - its_descriptor], its_descriptor == STDIN_FILENO ? "w" : "r");
        error = video->pipe ? spawn(video, words, ends[its_descriptor], its_descriptor) : ENOMEM;
        close(ends[its_descriptor]);
        if (!video->pipe) close(ends[1 - its_descriptor]);
    }
    if (!error) return TN_OK;
    video->process = 0;
    img_video_close(video);
    if (error == ENOENT)
        return img_fail(TN_UNAVAILABLE, "video needs the %s program: install the ffmpeg package",
                        words[0]);
    return img_fail(TN_UNAVAILABLE, "cannot start %s: %s", words[0], strerror(error));
}

tn_status img_video_close(img_video *video) {
    int ending = 0;
    char complaint[512] = "";
    if (video->pipe) fclose(video->pipe);
    while (video->process && waitpid(video->process, &ending, 0) < 0 && errno == EINTR) {
    }
    if (video->log) {
        rewind(video->log);
        if (fgets(complaint, sizeof complaint, video->log))
            complaint[strcspn(complaint, "\n")] = '\0';
        fclose(video->log);
    }
    *video = (img_video){0};
    if (ending == 0 && !*complaint) return TN_OK;
    const char *source_end = complaint[0] == '[' ? strstr(complaint, "] ") : NULL;
    if (source_end) return img_fail(TN_IO_ERROR, "ffmpeg: %s", source_end + 2);
    return img_fail(TN_IO_ERROR, "ffmpeg: %s", *complaint ? complaint : "it stopped early");
}

// With this prefix no name is taken for an option or an address.
typedef struct file_url {
    char text[4200];
} file_url;

static file_url url_of(const char *path) {
    file_url url;
    snprintf(url.text, sizeof url.text, "file:%s", path);
    return url;
}

tn_status img_video_open(img_video *video, const char *path) {
    const file_url url = url_of(path);
    // clang-format off
    const char *const words[] = {
        "ffmpeg", "-nostdin", "-v", "error", "-protocol_whitelist", "file", "-i", url.text,
        "-map", "0:v:0", "-vsync", "passthrough", "-vf", "setpts=N/TB", // each frame, once
        "-f", "image2pipe", "-c:v", "ppm", "-pix_fmt", "rgb24", "pipe:1", NULL};
    // clang-format on
    return start(video, words, STDOUT_FILENO);
}

// ffmpeg writes each frame as the lines "P6", "WIDTH HEIGHT" and "255", then its pixels.
tn_status img_video_read(img_video *video, int64_t pixel_limit, img_image *frame, bool *has_frame) {
    char lines[3][32];
    *has_frame = false;
    for (int i = 0; i < 3; i++)
        if (!fgets(lines[i], sizeof lines[i], video->pipe)) return TN_OK;
    char *rest;
    const long width = strtol(lines[1], &rest, 10);
    IMG_TRY(img_reserve(frame, width, strtol(rest, NULL, 10), pixel_limit));
    const size_t rows = (size_t)frame->height;
    *has_frame = fread(frame->pixels, 3 * (size_t)frame->width, rows, video->pipe) == rows;
    return TN_OK;
}

const char *img_video_container(const char *path) {
    static const char *const containers[][2] = {
        {".mp4", "mp4"}, {".mov", "mov"}, {".mkv", "matroska"}, {".webm", "webm"}, {".avi", "avi"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof containers / sizeof *containers; i++)
        if (strcasecmp(extension, containers[i][0]) == 0) return containers[i][1];
    return NULL;
}

// Leaves `rate` as it is if the video states none.
static tn_status probe_rate(const char *path, char *rate, size_t size) {
    const file_url url = url_of(path);
    // clang-format off
    const char *const words[] = {
        "ffprobe", "-v", "quiet", "-protocol_whitelist", "file", "-select_streams", "v:0",
        "-show_entries", "stream=avg_frame_rate", "-of", "default=nw=1:nk=1", url.text, NULL};
    // clang-format on
    img_video probe;
    IMG_TRY(start(&probe, words, STDOUT_FILENO));
    char line[64];
    while (fgets(line, sizeof line, probe.pipe))
        if (line[0] >= '1' && line[0] <= '9')
            snprintf(rate, size, "%.*s", (int)strspn(line, "0123456789/"), line);
    return img_video_close(&probe);
}

tn_status img_video_create(img_video *video, const char *path, const char *container,
                           const char *model_path) {
    char rate[64] = "25";
    IMG_TRY(probe_rate(model_path, rate, sizeof rate));
    const file_url url = url_of(path);
    // Players want 4:2:0, which needs even sides.
    // clang-format off
    const char *const words[] = {
        "ffmpeg", "-v", "error", "-f", "image2pipe", "-c:v", "ppm", "-framerate", rate,
        "-i", "pipe:0", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p",
        "-f", container, "-y", url.text, NULL};
    // clang-format on
    return start(video, words, STDIN_FILENO);
}

void img_video_write(img_video *video, const img_image *frame) {
    fprintf(video->pipe, "P6\n%d %d\n255\n", frame->width, frame->height);
    fwrite(frame->pixels, 3 * (size_t)frame->width, (size_t)frame->height, video->pipe);
}
