// Turns a tile's sums into outputs. Where the depth was split, it first adds the parts, always in
// the same order, so that every run gives the same bits.
#pragma once
#include "product_tile.cuh"

#include "ptx_cluster.cuh"

// Runs the epilogue on a thread's `Sums`: a type with the members of MatrixSums.
// Loads are issued in groups and ahead of their use, as a store holds up later loads.
template <class Sums> class Writer {
    static constexpr int WIDTH = least(Sums::RUN, COLUMN_UNIT), PIECES = Sums::RUN / WIDTH;
    static constexpr int COUNT = Sums::SPOTS * PIECES;
    static constexpr int HELD_COLUMNS =
        (COUNT * WIDTH > 64 ? 16 : 32) / (Epilogue<1>::COLUMN_INPUTS > 2 ? 2 : 1);
    static constexpr int COLUMN_GROUP = Sums::SHARING * ceil_div(HELD_COLUMNS, WIDTH);
    static constexpr int REST_GROUP = (Epilogue<1>::REST_BYTES > 1 ? 64 : 128) / WIDTH;
    static constexpr int STORE_GROUP = least(COLUMN_GROUP, 32 / WIDTH);
    static constexpr bool PRELOADS_COLUMNS = COUNT <= COLUMN_GROUP;
    static constexpr bool PRELOADS_REST = COUNT <= REST_GROUP;

    using Outputs = Pack<typename Epilogue<WIDTH>::Output, WIDTH>;

    const Arguments &args;
    const Tile tile;
    Epilogue<WIDTH> epilogues[COUNT];

    __device__ Index row(int i) const {
        Index row;
        find_output(args, tile, Sums::row(i / PIECES), row);
        return row;
    }
    __device__ Index column(int i) const {
        return tile.column + Sums::column(i / PIECES) + i % PIECES * WIDTH;
    }
    __device__ Index loaded_column(int i) const {
        return column_to_load<WIDTH>(args, tile, column(i) - tile.column);
    }
    __device__ void load_columns(int first) {
#pragma unroll
        for (int i = first; i < least(first + COLUMN_GROUP, COUNT); i++)
            epilogues[i].load_columns(args, loaded_column(i));
    }
    __device__ void load_rest(int first) {
#pragma unroll
        for (int i = first; i < least(first + REST_GROUP, COUNT); i++)
            epilogues[i].load_rest(args, tile.batch, row(i), loaded_column(i));
    }
    __device__ void store_if_inside(int i, const Outputs &outputs) const {
        if (Index row; Sums::has(i / PIECES) &&
                       find_output(args, tile, Sums::row(i / PIECES), row) &&
                       (args.columns % TILE_COLUMNS == 0 || column(i) < args.columns))
            store<typename Epilogue<WIDTH>::Target, WIDTH>(
                args, tile.batch, row, output_column(args, tile.batch, column(i)), outputs);
    }

  public:
    // May precede await_inputs.
    __device__ Writer(const Arguments &args, const Tile &tile) : args(args), tile(tile) {
        if constexpr (PRELOADS_COLUMNS) load_columns(0);
    }

    __device__ void fetch() {
        if constexpr (PRELOADS_REST) load_rest(0);
    }

    // A group's results are all worked out before its first store, whose test would end their
    // overlap.
    __device__ void write(Sums &sums) {
        Outputs outputs[COUNT];
#pragma unroll
        for (int i = 0; i < COUNT; i++) {
            if (!PRELOADS_REST && i % REST_GROUP == 0) load_rest(i);
            if (!PRELOADS_COLUMNS && i % COLUMN_GROUP == 0) load_columns(i);
            Sum results[WIDTH];
#pragma unroll
            for (int e = 0; e < WIDTH; e++)
                results[e] = sums.at(i / PIECES, i % PIECES * WIDTH + e);
#if ADDEND_APART
#pragma unroll
            for (int e = 0; e < WIDTH; e++)
                epilogues[i].addend[e] = sums.addend.at(i / PIECES, i % PIECES * WIDTH + e);
#endif
            outputs[i] = epilogues[i].apply(args, tile.batch, row(i), loaded_column(i), results);
            settle_pack(outputs[i]);
            if ((i + 1) % STORE_GROUP != 0 && i + 1 != COUNT) continue;
#pragma unroll
            for (int j = i / STORE_GROUP * STORE_GROUP; j <= i; j++) store_if_inside(j, outputs[j]);
        }
    }
};

// Four adjacent sums: the unit in which parts are added.
struct alignas(16) Quad {
    Sum items[4];

    __device__ void operator+=(const Quad &other) {
#pragma unroll
        for (int e = 0; e < 4; e++) items[e] += other.items[e];
    }
};

constexpr int ROW_QUADS = TILE_COLUMNS / 4, TILE_QUADS = TILE_ROWS * ROW_QUADS;
constexpr int OWNED_QUADS = TILE_QUADS / CLUSTER;

// A thread's share of the finished sums that its block owns.
struct OwnedSums {
    static constexpr int RUN = 4, SHARING = 1, SPOTS = ceil_div(OWNED_QUADS, WORKERS);
    static_assert(TILE_QUADS % CLUSTER == 0, "the blocks own equal shares");

    Quad quads[SPOTS];

    __device__ static bool has(int spot) {
        return (spot + 1) * WORKERS <= OWNED_QUADS || spot * WORKERS + threadIdx.x < OWNED_QUADS;
    }
    __device__ static unsigned in_block(int spot) {
        return has(spot) ? spot * WORKERS + threadIdx.x : 0;
    }
    __device__ static unsigned in_tile(int spot) {
        return cluster_rank() * OWNED_QUADS + in_block(spot);
    }
    __device__ static int row(int spot) {
        return in_tile(spot) / ROW_QUADS;
    }
    __device__ static int column(int spot) {
        return in_tile(spot) % ROW_QUADS * 4;
    }
    __device__ Sum &at(int spot, int e) {
        return quads[spot].items[e];
    }
};

// The slices of a block meet in the start of its shared memory. The blocks of a cluster then send
// each other the totals, to an inbox at INBOX_OFFSET.
template <class Sums> class SplitWriter : public Writer<OwnedSums> {
    using Slices = Quad[SLICES][TILE_ROWS][ROW_QUADS + 1]; // the extra one spreads the banks
    struct Inbox {
        Quad quads[CLUSTER][OWNED_QUADS];
        Barrier filled;
    };

    __device__ static Slices &slices() {
        return *shared_memory<Slices>();
    }
    __device__ static Inbox &inbox() {
        return *(Inbox *)(shared_memory() + INBOX_OFFSET);
    }

    __device__ static void share(Sums &sums) {
        constexpr int WIDTH = least(Sums::RUN, 4);
#pragma unroll
        for (int i = 0; i < Sums::SPOTS * Sums::RUN; i += WIDTH) {
            const int spot = i / Sums::RUN;
            Pack<Sum, WIDTH> pack;
#pragma unroll
            for (int e = 0; e < WIDTH; e++) pack[e] = sums.at(spot, i % Sums::RUN + e);
            Sum *row = (Sum *)slices()[slice()][Sums::row(spot)];
            copy_vector<sizeof pack>(row + Sums::column(spot) + i % Sums::RUN, &pack);
        }
    }

    __device__ static Quad add_slices(unsigned quad) {
        Quad total = slices()[0][quad / ROW_QUADS][quad % ROW_QUADS];
#pragma unroll
        for (int i = 1; i < SLICES; i++) total += slices()[i][quad / ROW_QUADS][quad % ROW_QUADS];
        return total;
    }

    __device__ static void send_totals() {
#pragma unroll
        for (int first = 0; first < TILE_QUADS; first += WORKERS) {
            const unsigned quad = first + threadIdx.x;
            if (TILE_QUADS % WORKERS != 0 && quad >= TILE_QUADS) break;
            const Quad total = add_slices(quad);
            send_to_block(quad / OWNED_QUADS, &inbox().quads[cluster_rank()][quad % OWNED_QUADS],
                          (const uint4 &)total, &inbox().filled);
        }
    }

    __device__ static Quad add_blocks(unsigned quad) {
        Quad total = inbox().quads[0][quad];
#pragma unroll
        for (int i = 1; i < CLUSTER; i++) total += inbox().quads[i][quad];
        return total;
    }

  public:
    using Writer<OwnedSums>::Writer;

    // Every thread of the block calls this once, before any sums are written.
    __device__ static void open() {
        if constexpr (CLUSTER > 1) {
            if (threadIdx.x == 0) {
                inbox().filled.start(1);
                publish_barriers();
            }
            sync_cluster();
        }
    }

    // The start of shared memory must be free by now.
    __device__ void write(Sums &sums) {
        share(sums);
        sync_first<WORKERS>();
        if constexpr (CLUSTER > 1) {
            if (threadIdx.x == 0) inbox().filled.arrive_expecting(sizeof inbox().quads);
            send_totals();
            inbox().filled.wait(0);
        }
        OwnedSums owned;
#pragma unroll
        for (int spot = 0; spot < OwnedSums::SPOTS; spot++) {
            const unsigned quad = OwnedSums::in_block(spot);
            owned.quads[spot] = CLUSTER > 1 ? add_blocks(quad) : add_slices(quad);
        }
        Writer<OwnedSums>::write(owned);
    }
};

template <class Sums, bool SPLIT = (PARTS > 1)> struct Output : SplitWriter<Sums> {
    using SplitWriter<Sums>::SplitWriter;
};
template <class Sums> struct Output<Sums, false> : Writer<Sums> {
    using Writer<Sums>::Writer;
    __device__ static void open() {}
};
