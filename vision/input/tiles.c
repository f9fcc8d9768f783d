#include "input/tiles.h"

static int32_t tile_side(const tnv_options *options, int32_t size) {
    return options->tile > 0 ? tnv_min(options->tile, size) : size;
}

static int32_t tiles_along(const tnv_options *options, int32_t size) {
    const int32_t side = tile_side(options, size);
    const int32_t step = tnv_max(side - (int32_t)((float)side * options->overlap), 1);
    return 1 + (size - side + step - 1) / step;
}

// The tiles are spread evenly, so the last ends at the edge and none overlaps by less than asked.
static int32_t tile_start(const tnv_options *options, int32_t size, int32_t index) {
    if (index == 0) return 0;
    const int64_t travel = size - tile_side(options, size);
    return (int32_t)(travel * index / (tiles_along(options, size) - 1));
}

static int32_t own_start(const tnv_options *options, int32_t size, int32_t index) {
    if (index == 0) return 0;
    const int32_t previous_end = tile_start(options, size, index - 1) + tile_side(options, size);
    return (previous_end + tile_start(options, size, index)) / 2;
}

size_t tnv_tile_count(const tnv_options *options, tn_region region) {
    return (size_t)tiles_along(options, region.width) * (size_t)tiles_along(options, region.height);
}

tnv_tile tnv_tile_at(const tnv_options *options, tn_region region, size_t index) {
    const size_t columns = (size_t)tiles_along(options, region.width);
    const int32_t column = (int32_t)(index % columns), row = (int32_t)(index / columns);
    return (tnv_tile){{region.x + tile_start(options, region.width, column),
                       region.y + tile_start(options, region.height, row),
                       tile_side(options, region.width), tile_side(options, region.height)},
                      region.x + own_start(options, region.width, column),
                      region.y + own_start(options, region.height, row)};
}
