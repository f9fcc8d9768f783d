// A program that needs no C library, in C and C++ alike. It exits with the step that went wrong.
#include <tenon/tenon.h>
#include <tenon/vision.h>

#ifdef __cplusplus
extern "C" {
#endif
__declspec(dllimport) void ExitProcess(unsigned code);
void start(void);
#ifdef __cplusplus
}
#endif

static unsigned first_wrong_step(void) {
    static tn_tensor_info input;
    input.struct_size = sizeof input;
    tn_engine *engine = NULL;
    if (tn_engine_open("mod\xC3\xA8le.onnx", NULL, NULL, &engine) != TN_OK) return 1;
    if (tn_engine_input(engine, 0, &input) != TN_OK) return 2;
    if (input.dtype != TN_FLOAT32 || input.shape.rank != 1 || input.shape.dims[0] != 2) return 3;

    // The model takes no images. One DLL says so through the other's message.
    tn_vision *vision = NULL;
    if (tn_vision_create(engine, NULL, 0, &vision) == TN_OK || !*tn_last_error()) return 4;
    tn_engine_destroy(engine);
    return 0;
}

void start(void) {
    ExitProcess(first_wrong_step());
}
