// Deploys YOLOv5 on a camera: reads BGR frames from standard input and prints what each one shows.
// Any other detector that describes itself in its metadata works too.
//
//   cc yolov5.c $(pkg-config --cflags --libs tenon_vision)
//   ffmpeg -v error -i /dev/video0 -s 1280x720 -f rawvideo -pix_fmt bgr24 - |
//       ./a.out yolov5n.onnx 1280 720
#include <stdio.h>
#include <stdlib.h>

#include <tenon/vision.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static void check(tn_status status) {
    if (status == TN_OK) return;
    fprintf(stderr, "%s\n", tn_last_error());
    exit(1);
}

int main(int argc, char **argv) {
    const long width = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    const long height = argc == 4 ? strtol(argv[3], NULL, 10) : 0;
    if (width < 1 || width > 16384 || height < 1 || height > 16384) {
        fprintf(stderr, "usage: %s MODEL WIDTH HEIGHT < FRAMES\n", argv[0]);
        return 2;
    }
    tn_engine *engine;
    tn_vision *detector;
    tn_vision_results *results;
    const tn_vision_option options[] = {{"task", "det"}, {"confidence", "0.4"}};
    check(tn_engine_open(argv[1], NULL, NULL, &engine));
    check(tn_vision_create(engine, options, 2, &detector));
    check(tn_vision_results_create(&results));

    const size_t size = 3 * (size_t)width * (size_t)height;
    void *pixels = malloc(size);
    check(pixels ? TN_OK : tn_set_last_error(TN_OUT_OF_MEMORY, "out of memory"));
    const tn_frame frame = {.struct_size = sizeof frame,
                            .format = TN_PIXEL_BGR,
                            .pixels = pixels,
                            .width = (int32_t)width,
                            .height = (int32_t)height};

#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY); // or the byte 0x1A would end the input
#endif
    for (long number = 0; fread(pixels, size, 1, stdin) == 1; number++) {
        check(tn_vision_run(detector, &frame, 1, &results));
        const tn_vision_item *item;
        for (size_t i = 0; (item = tn_vision_results_item(results, i)); i++)
            printf("frame %ld: %s %.2f from %.0f,%.0f to %.0f,%.0f\n", number, item->label,
                   item->score, item->box[0], item->box[1], item->box[2], item->box[3]);
        fflush(stdout);
    }

    free(pixels);
    tn_vision_results_destroy(results);
    tn_vision_destroy(detector);
    tn_engine_destroy(engine);
    return 0;
}
