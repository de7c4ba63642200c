/* The words that the lists of presets are written in. */
#ifndef MM_CHOOSE_PRESETS_WORDS_H
#define MM_CHOOSE_PRESETS_WORDS_H

#include "lib/base/arithmetic.h"
#include "lib/choose/presets.h"
#include "lib/kernel/mma.h"

enum {
    F16 = 1 << MM_F16,
    BF16 = 1 << MM_BF16,
    F32 = 1 << MM_F32,
    F64 = 1 << MM_F64,
    C64 = 1 << MM_C64,
    C128 = 1 << MM_C128,
    I8 = 1 << MM_I8,
    E4M3 = 1 << MM_E4M3,
    E5M2 = 1 << MM_E5M2,
    FP8 = E4M3 | E5M2,
    HALF = F16 | BF16,
    CODES = MM_PRESET_FOR_CODES,
    ALL = HALF | F32 | F64 | C64 | C128 | I8 | FP8
};

#define UNIT .tile = MM_TILE_UNIT
#define MMA(name) .tile = MM_TILE_ACCELERATED, .mma = MM_MMA_##name

#define LOAD(lhs, rhs) .loader = {MM_LOADER_##lhs, MM_LOADER_##rhs}
#define LAY(lhs, rhs) .layout = {MM_LAYOUT_##lhs, MM_LAYOUT_##rhs}
#define RING(count, lhs, rhs) \
    .global = MM_GLOBAL_RING, .slabs = (count), LOAD(ASYNC, ASYNC), LAY(lhs, rhs)
#define DOUBLE .global = MM_GLOBAL_DOUBLE, LOAD(REGISTERS, REGISTERS), LAY(PADDED, PADDED)
#define PREFETCHED(both) .global = MM_GLOBAL_PREFETCHED, LOAD(REGISTERS, REGISTERS), LAY(both, both)
#define DOUBLE_BRICKS .global = MM_GLOBAL_DOUBLE, LOAD(REGISTERS, REGISTERS), LAY(BRICKS, BRICKS)
#define SIMPLE .global = MM_GLOBAL_SIMPLE, LOAD(REGISTERS, REGISTERS), LAY(PADDED, PADDED)
/* For batches of small products: one sub-group, which outlives its jobs. */
#define TINY                                                                                       \
    .global = MM_GLOBAL_SIMPLE, LOAD(ASYNC, ASYNC), LAY(PADDED, PADDED), .batch = MM_BATCH_CYCLIC, \
    .order = MM_ORDER_NATURAL
#define SWEEP .global = MM_GLOBAL_SWEEP, BY_ROWS
/* For presets that win where the output is most of the traffic, which likes long rows. */
#define BY_ROWS .order = MM_ORDER_TRANSPOSED

/* NVIDIA's. */
#define DMMA MMA(NVIDIA_F64)
#define WGMMA(cols, by) .tile = MM_TILE_WARP_GROUP, .size = {64, cols}, .writer = MM_WRITER_##by
#define BLOCK_SCALED .stage = MM_STAGE_PROMOTED
#define WRITES_ROWS .writer = MM_WRITER_ROWS
#define CHUNK(cols) .chunk = (cols)
#define PRODUCER(count) .global = MM_GLOBAL_PRODUCER, .slabs = (count)
#define TMA(count) PRODUCER(count), LOAD(TENSOR_MAP, TENSOR_MAP), LAY(SWIZZLED, SWIZZLED)
#define CYCLIC .batch = MM_BATCH_CYCLIC
#define JOINED .batch = MM_BATCH_JOINED
#define PING_PONG .teams = 2
#define LHS_BY_TMA(count) PRODUCER(count), LOAD(TENSOR_MAP, ASYNC), LAY(SWIZZLED, PADDED)
#define HMMA .tile = MM_TILE_ACCELERATED /* with the instruction of the row's type */
#define CP_ASYNC(count) PRODUCER(count), LOAD(ASYNC, ASYNC), LAY(SWIZZLED, SWIZZLED)
#define SHIFTED(variant) .global = MM_GLOBAL_##variant, LOAD(SHIFTED, SHIFTED), LAY(PADDED, PADDED)

/* One program serves aligned inputs and others. */
#define NARROW .width = 1

#define SHAPE(tiles_m, tiles_n, partitions_m, partitions_n, slab_depth, occupancy) \
    .tiles = {tiles_m, tiles_n}, .partitions = {partitions_m, partitions_n},       \
    .depth = (slab_depth), .residents = (occupancy)

#define WIDE(full, alone) {full, alone}, false, false, NULL
#define THIN(full, alone) {full, alone}, true, false, NULL
#define BATCHED(full, alone) {full, alone}, false, true, NULL
#define LAST_RESORT WIDE(0, 0)

#endif
