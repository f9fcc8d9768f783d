// The GPU's share of the work. The build puts the headers of portable/ in front of this file.
// A thread takes one pixel or row; the grid's y is the image of the batch.

static __device__ int32_t thread_item() {
    return int32_t(blockIdx.x * blockDim.x + threadIdx.x);
}

extern "C" __global__ void tnv_resize_kernel(tnv_resize resize) {
    const int32_t pixel = thread_item(), width = resize.target.width;
    if (pixel < width * resize.target.height)
        tnv_resize_pixel(&resize, pixel % width, pixel / width);
}

// candidates: (images, row_count), of which each image's first counts[image] get filled, in any
// order. The counts must be zero.
extern "C" __global__ void tnv_filter_kernel(tnv_filter filter, void *candidates, int32_t *counts) {
    const int32_t row = thread_item(), image = int32_t(blockIdx.y);
    tnv_candidate found = {};
    if (row >= filter.row_count || !tnv_filter_row(&filter, image, row, &found)) return;
    const int64_t position = int64_t(image) * filter.row_count + atomicAdd(&counts[image], 1);
    tnv_store_candidate(&filter, image, &found, candidates, position);
}

// cells: (images, height, width).
extern "C" __global__ void tnv_argmax_kernel(tnv_map map, int32_t *cells) {
    const int32_t pixel = thread_item(), image = int32_t(blockIdx.y),
                  count = map.width * map.height;
    if (pixel < count) cells[int64_t(image) * count + pixel] = tnv_pixel_class(&map, image, pixel);
}
