// Covers a region with square tiles that overlap.
#ifndef TNV_INPUT_TILES_H
#define TNV_INPUT_TILES_H

#include "recipe/options.h"

typedef struct tnv_tile {
    tn_region region;
    int32_t own_x, own_y; // from here on it is nearer than the tiles to its left and above
} tnv_tile;

// Without the "tile" option, the region is the only tile.
size_t tnv_tile_count(const tnv_options *options, tn_region region);

// Tiles run row by row.
tnv_tile tnv_tile_at(const tnv_options *options, tn_region region, size_t index);

#endif
