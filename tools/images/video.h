// Video through the ffmpeg and ffprobe programs, which are started with no shell and may open only
// local files. Without them, a call fails with TN_UNAVAILABLE.
#ifndef TENON_IMAGES_VIDEO_H
#define TENON_IMAGES_VIDEO_H

#include <sys/types.h>

#include "images/image.h"

// All zero is a closed one.
typedef struct img_video {
    pid_t process;
    FILE *pipe, *log;
} img_video;

tn_status img_video_open(img_video *video, const char *path);

// The next frame, upright. `*has_frame` is false after the last.
tn_status img_video_read(img_video *video, int64_t pixel_limit, img_image *frame, bool *has_frame);

// The container that a file name's extension stands for, or null.
const char *img_video_container(const char *path);

// A video at the frame rate of the one at `model_path`. The caller must ignore SIGPIPE.
tn_status img_video_create(img_video *video, const char *path, const char *container,
                           const char *model_path);
void img_video_write(img_video *video, const img_image *frame);

// Waits for the program, and fails with its complaint if it had one.
tn_status img_video_close(img_video *video);

#endif
