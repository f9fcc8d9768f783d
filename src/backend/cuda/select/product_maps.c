#include "backend/cuda/select/product_maps.h"

#include "ir/build.h"

// The limits of a map of windows.
enum { CORNER_LIMIT = 127, STRIDE_LIMIT = 8 };

// The one stride at which a coordinate runs through a value: 0 if it repeats, and null if its axes
// do not merge.
static tn_dim merged_stride(tn_graph *graph, const tn_value *value, const tn_cuda_space *space,
                            int coordinate) {
    tn_dim stride = NULL, next = NULL;
    for (int i = space->counts[coordinate] - 1; i >= 0; i--) {
        const int axis = space->axes[coordinate][i];
        const tn_dim length = space->shape.dims[axis];
        if (tn_dim_is(length, 1)) continue;
        const tn_dim own = tn_broadcast_stride(value, axis, length);
        if (stride && own != next) return NULL;
        if (!stride) stride = own;
        next = tn_dim_mul(own, length);
    }
    return stride ? stride : tn_dim_in(graph, 0);
}

// Maps a matrix whose lines run along `inner`. An operand that is not batched has one batch.
static bool map_matrix(const tn_product *product, const tn_value *value, const tn_cuda_space *space,
                       int inner, tn_cuda_tensor_map *map) {
    tn_graph *graph = product->offers->graph;
    const int outer = inner == TN_COLUMN ? TN_ROW : TN_COLUMN;
    const tn_dim pitch = merged_stride(graph, value, space, outer);
    const tn_dim batch_pitch = merged_stride(graph, value, space, TN_BATCH);
    if (!pitch || !batch_pitch || pitch->low < 1 || batch_pitch->low < 0) return false;
    const bool batched = !tn_dim_is(batch_pitch, 0);
    *map = (tn_cuda_tensor_map){
        .dtype = product->operand,
        .rank = 3,
        .dims = {tn_cuda_length(graph, space, inner), tn_cuda_length(graph, space, outer),
                 batched ? product->batches : tn_dim_in(graph, 1)},
        .strides = {tn_dim_in(graph, 1), pitch, batched ? batch_pitch : pitch},
        .box = {1, 1, 1}};
    return !batched || batch_pitch->low > 0;
}

static bool has_mappable_input(const tn_product *product) {
    return !product->input->constant && tn_product_has_whole_chunks(product);
}

bool tn_map_images(const tn_product *product, tn_cuda_tensor_map *map) {
    tn_graph *graph = product->offers->graph;
    if (!has_mappable_input(product) || product->axes != 2 || product->transposed ||
        !product->packed || !tn_dim_is(product->batches, 1) || !tn_is_channels_last(product->input))
        return false;

    const tn_dim *dims = product->input->type.dims, pitch = tn_pixel_pitch(product->input);

    // An image with no pixels has no map, which matters if padding still gives it outputs.
    for (int i = 0; i < 2; i++) {
        const tn_window *window = tn_product_window(product);
        const tn_dim padding = tn_dim_add(product->node->params[i], product->node->params[2 + i]);
        if (dims[2 + i]->low == 0 && padding->high > (window->size[i] - 1) * window->dilation[i])
            return false;
    }
    const tn_dim row_pitch = tn_dim_mul(pitch, dims[3]);
    const tn_dim image_pitch =
        tn_dim_is(dims[0], 1) ? tn_dim_mul(row_pitch, dims[2]) : product->input->place.strides[0];
    *map = (tn_cuda_tensor_map){.dtype = product->operand,
                                .rank = 4,
                                .dims = {dims[1], dims[3], dims[2], dims[0]},
                                .strides = {tn_dim_in(graph, 1), pitch, row_pitch, image_pitch}};
    return tn_dim_is_multiple(pitch, tn_product_chunk(product)) && pitch->low > 0 &&
           image_pitch->low >= 0 && !tn_dim_is(image_pitch, 0);
}

static bool map_windows(const tn_product *product, tn_cuda_tensor_map *map) {
    const tn_node *node = product->node;
    const tn_window *window = tn_product_window(product);
    bool fits = tn_map_images(product, map);
    for (int i = 0; i < 2 && fits; i++) {
        const tn_dim before = node->params[i], after = node->params[2 + i];
        const int64_t reach = (window->size[i] - 1) * window->dilation[i];
        fits = tn_dim_is_constant(before) && tn_dim_is_constant(after) && before->low >= 0 &&
               after->low >= 0 && before->low + after->low + reach <= CORNER_LIMIT &&
               window->stride[i] <= STRIDE_LIMIT && tn_product_fills_axis(product, i);
        map->lower_corner[1 - i] = (int)-before->low;
        map->upper_corner[1 - i] = (int)(after->low - reach);
        map->steps[2 - i] = (int)window->stride[i];
    }
    return fits;
}

bool tn_map_input(const tn_product *product, tn_cuda_tensor_map *map) {
    if (product->axes > 0) return map_windows(product, map);
    return has_mappable_input(product) &&
           map_matrix(product, product->input, &product->input_space, TN_COLUMN, map);
}

bool tn_maps_by_columns(const tn_product *product) {
    return !product->packed && !tn_product_second_has_whole_chunks(product, false);
}

bool tn_map_second(const tn_product *product, tn_cuda_tensor_map *map) {
    const bool by_columns = tn_maps_by_columns(product);
    return !product->second->constant && tn_product_second_has_whole_chunks(product, by_columns) &&
           map_matrix(product, product->second, &product->second_space,
                      by_columns ? TN_COLUMN : TN_ROW, map);
}
