// The device basics: pinned and device memory, a stream, events, and a kernel of your own, compiled
// at run time. Without a GPU the same calls run on the CPU device, and a loop stands for the
// kernel.
//
//   cc vector_add.c $(pkg-config --cflags --libs tenon) && ./a.out
#include <stdio.h>
#include <stdlib.h>

#include <tenon/tenon.h>

enum { COUNT = 1 << 20, BYTES = COUNT * sizeof(float), BLOCK = 256 };

static const char source[] =
    "extern \"C\" __global__ void add(float *sum, const float *addend, int count) {\n"
    "    const int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    "    if (i < count) sum[i] += addend[i];\n"
    "}\n";

static void check(tn_status status) {
    if (status == TN_OK) return;
    printf("Error=%s\nPassed=False\n", tn_last_error());
    exit(1);
}

static float *allocate(tn_device *device, tn_memory_kind kind) {
    void *memory;
    check(tn_device_allocate(device, kind, BYTES, &memory));
    return memory;
}

static void add(tn_device *device, const tn_kernel *kernel, float *sum, const float *addend,
                tn_stream *stream) {
    int count = COUNT;
    const tn_launch_shape shape = {
        .struct_size = sizeof shape, .grid = {(COUNT + BLOCK - 1) / BLOCK}, .block = {BLOCK}};
    if (kernel) {
        check(tn_kernel_launch(kernel, &shape, (void *[]){&sum, &addend, &count}, stream));
    } else {
        check(tn_device_synchronize(device, stream));
        for (int i = 0; i < count; i++) sum[i] += addend[i];
    }
}

int main(void) {
    tn_environment machine = {.struct_size = sizeof machine};
    check(tn_environment_probe(&machine));
    const bool on_gpu = machine.cuda_device_count > 0 && machine.nvrtc_version > 0;
    tn_device *device;
    tn_kernel *kernel = NULL;
    check(tn_device_open(on_gpu ? TN_BACKEND_CUDA : TN_BACKEND_CPU, 0, &device));
    if (on_gpu) check(tn_kernel_create(device, source, "add", &kernel));

    float *a = allocate(device, TN_MEMORY_PINNED), *b = allocate(device, TN_MEMORY_PINNED);
    float *sum = allocate(device, TN_MEMORY_DEVICE), *addend = allocate(device, TN_MEMORY_DEVICE);
    for (int i = 0; i < COUNT; i++) a[i] = (float)i, b[i] = (float)(2 * i);

    tn_stream *stream;
    tn_event *start, *end;
    check(tn_stream_create(device, &stream));
    check(tn_event_create(device, &start));
    check(tn_event_create(device, &end));
    check(tn_event_record(start, stream));
    check(tn_device_copy(device, sum, a, BYTES, stream));
    check(tn_device_copy(device, addend, b, BYTES, stream));
    add(device, kernel, sum, addend, stream);
    check(tn_device_copy(device, a, sum, BYTES, stream));
    check(tn_event_record(end, stream));

    float milliseconds;
    check(tn_event_elapsed(start, end, &milliseconds)); // waits for both
    int wrong = 0;
    for (int i = 0; i < COUNT; i++) wrong += a[i] != (float)(3 * i);
    printf("Device=%s Ms=%g Wrong=%d\n", on_gpu ? "cuda" : "cpu", (double)milliseconds, wrong);

    tn_event_destroy(start);
    tn_event_destroy(end);
    tn_stream_destroy(stream);
    tn_kernel_destroy(kernel);
    tn_device_free(device, TN_MEMORY_PINNED, a);
    tn_device_free(device, TN_MEMORY_PINNED, b);
    tn_device_free(device, TN_MEMORY_DEVICE, sum);
    tn_device_free(device, TN_MEMORY_DEVICE, addend);
    tn_device_destroy(device);
    printf("Passed=%s\n", wrong ? "False" : "True");
    return wrong > 0;
}
