// Puts constant weights in the order in which a kernel reads them.
#include <string.h>

#include "backend/cuda/select/product.h"
#include "base/checked.h"

enum { FRAGMENT_BYTES = 32 * TN_CHUNK_BYTES }; // a chunk for each lane

typedef struct packing_job {
    tn_packing packing;
    const tn_tensor *weights;
    int axes;
    int64_t batches, columns, channels, taps;
    int64_t batch_stride, column_stride, channel_stride;
} packing_job;

static int64_t tap_offset(const packing_job *job, int64_t tap) {
    int64_t offset = 0;
    for (int axis = job->axes + 1; axis >= 2; axis--) {
        offset += tap % job->weights->dims[axis] * job->weights->strides[axis];
        tap /= job->weights->dims[axis];
    }
    return offset;
}

static int64_t tap_position(const packing_job *job, int64_t tap, int64_t line) {
    if (job->packing.depth_order == TN_DEPTH_FLAT) return tap * job->channels;
    if (job->packing.depth_order == TN_DEPTH_TAPS_FIRST) return tap * line;
    const int64_t across = job->weights->dims[3];
    return (tap / across * TN_ROUND_UP(across, 2) + tap % across) * TN_CUDA_STEM_CHANNELS;
}

// Where a column starts in its step. Tensor cores give a lane two columns of each tile, and these
// are chosen so that a lane's columns join into runs.
static int64_t column_offset(const tn_packing *packing, int64_t column) {
    const int64_t size = (int64_t)tn_dtype_size(packing->dtype), line = packing->line_bytes / size;
    const int lanes = packing->order == TN_PACK_FRAGMENTS ? 8 : 4, run = packing->run;
    const int64_t lane = column / run % lanes, own = column / (lanes * run) * run + column % run;
    if (packing->order == TN_PACK_PANELS)
        return column / line * line * packing->line_bytes + column % line * size;
    if (packing->order == TN_PACK_LINES)
        return (own / 2 * 8 + lane * 2 + own % 2) * packing->line_bytes;
    return own / 2 * 2 * FRAGMENT_BYTES + lane * 4 * TN_CHUNK_BYTES + own % 2 * 4;
}

// Where the weight that lies `byte` bytes into a step goes, given its column's offset.
static int64_t place(const tn_packing *packing, int64_t column, int64_t byte, int64_t line) {
    if (packing->order == TN_PACK_FRAGMENTS) {
        const int64_t word = byte >> 2 & 3;
        return column + (word >> 1) * FRAGMENT_BYTES + (word & 1) * 8 + (byte & ~12);
    }
    if (packing->order == TN_PACK_PANELS) return column + byte * line;
    const int64_t plain = column + byte;
    return plain ^ (plain >> 3 & (packing->line_bytes - TN_CHUNK_BYTES));
}

// Nearly all weights take one of the short ways.
static void convert(void *to, tn_dtype to_type, const void *from, tn_dtype from_type) {
    if (from_type == TN_FLOAT32 && to_type == TN_FLOAT32) {
        memcpy(to, from, sizeof(float));
    } else if (from_type == TN_FLOAT32 && to_type == TN_FLOAT16) {
        float value;
        memcpy(&value, from, sizeof value);
        *(uint16_t *)to = tn_float_to_float16(value);
    } else {
        tn_scalar_store(to, to_type, tn_scalar_load(from, from_type));
    }
}

static void pack_column(const packing_job *job, const char *from, int64_t column, char *strip) {
    const tn_packing *packing = &job->packing;
    const int64_t size = (int64_t)tn_dtype_size(packing->dtype), line = packing->line_bytes / size;
    const int64_t from_size = (int64_t)tn_dtype_size(job->weights->dtype);
    const int64_t start = column_offset(packing, column);

    for (int64_t tap = 0; tap < job->taps; tap++) {
        const char *weight = from + tap_offset(job, tap) * from_size;
        const int64_t first = tap_position(job, tap, line);
        int64_t step = first / line, position = first % line;
        for (int64_t channel = 0; channel < job->channels; channel++) {
            const int64_t byte = place(packing, start, position * size, line);
            convert(strip + step * packing->strip * packing->line_bytes + byte, packing->dtype,
                    weight + channel * job->channel_stride * from_size, job->weights->dtype);
            if (++position == line)
                position = 0, step += packing->depth_order == TN_DEPTH_TAPS_FIRST ? job->taps : 1;
        }
    }
}

static int64_t strip_size(const tn_packing *packing) {
    return packing->steps * packing->strip * packing->line_bytes;
}

static void run_job(const packing_job *job, char *data) {
    const tn_packing *packing = &job->packing;
    const int64_t strips = TN_CEIL_DIV(job->columns, packing->strip);
    const int64_t from_size = (int64_t)tn_dtype_size(job->weights->dtype);
    for (int64_t batch = 0; batch < job->batches; batch++)
        for (int64_t column = 0; column < job->columns; column++) {
            const int64_t from = batch * job->batch_stride + column * job->column_stride;
            const int64_t strip = batch * strips + column / packing->strip;
            pack_column(job, (const char *)job->weights->data + from * from_size,
                        column % packing->strip, data + strip * strip_size(packing));
        }
}

// The context is a product's job and then its addend's, which may be empty.
static void pack(const void *context, void *data) {
    const packing_job *jobs = context;
    run_job(&jobs[0], data);
    if (!jobs[1].weights) return;
    const tn_packing *packing = &jobs[1].packing;
    const int64_t bytes = jobs[1].channels * (int64_t)tn_dtype_size(packing->dtype);
    const int64_t first_step = packing->steps - TN_CEIL_DIV(bytes, packing->line_bytes);
    run_job(&jobs[1], (char *)data + first_step * packing->strip * packing->line_bytes);
}

static packing_job job_of(const tn_product *product, const tn_packing *packing) {
    const tn_tensor *weights = product->second->constant;
    packing_job job = {.packing = *packing,
                       .weights = weights,
                       .axes = product->axes,
                       .batches = product->batches->typical,
                       .columns = product->columns->typical,
                       .channels = product->channels->typical,
                       .taps = product->taps};
    if (product->axes == 0) {
        job.channel_stride = weights->strides[product->second_space.axes[TN_ROW][0]];
        job.column_stride = weights->strides[product->second_space.axes[TN_COLUMN][0]];
    } else {
        job.channel_stride = weights->strides[!product->transposed];
        job.column_stride = weights->strides[product->transposed];
        job.batch_stride = weights->strides[0] * (weights->dims[0] / job.batches);
    }
    return job;
}

void tn_product_pack(const tn_product *product, const tn_packing *packing,
                     tn_cuda_candidate *candidate, tn_cuda_kernel *kernel) {
    packing_job jobs[2] = {job_of(product, packing)};
    if (product->addend) jobs[1] = job_of(product->addend, packing);
    const int64_t strips = jobs[0].batches * TN_CEIL_DIV(jobs[0].columns, packing->strip);
    const size_t size = (size_t)(strips * strip_size(packing));
    tn_cuda_define_type(kernel, "Weight", packing->dtype);
    tn_cuda_define(kernel, "PACKED_RUN", packing->run);
    tn_cuda_pointer(kernel, "weights", tn_cuda_weights(candidate, size, pack, jobs, sizeof jobs),
                    packing->dtype);
}
