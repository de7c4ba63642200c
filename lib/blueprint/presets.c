#include "lib/blueprint/presets.h"

enum {
    F16 = 1 << MM_F16,
    BF16 = 1 << MM_BF16,
    F32 = 1 << MM_F32,
    F64 = 1 << MM_F64,
    C64 = 1 << MM_C64,
    C128 = 1 << MM_C128,
    ALL = F16 | BF16 | F32 | F64 | C64 | C128
};

static bool cpu(const mm_device *device)
{
    return device->is_cpu;
}

static bool gpu(const mm_device *device)
{
    return !device->is_cpu;
}

static bool f64_units(const mm_device *device)
{
    return device->fast_f64;
}

static bool hopper(const mm_device *device)
{
    return device->has_sm90a;
}

#define WGMMA(cols) .tile = MM_TILE_WARP_GROUP, .size = {64, cols}
#define PRODUCER(count, by) \
    .global = MM_GLOBAL_PRODUCER, .slabs = (count), LOAD(by, SWIZZLED), .batch = MM_BATCH_CYCLIC
#define UNIT .tile = MM_TILE_UNIT
#define MMA(name) .tile = MM_TILE_ACCELERATED, .mma = MM_MMA_##name
#define LOAD(by, as) \
    .loader = {MM_LOADER_##by, MM_LOADER_##by}, .layout = {MM_LAYOUT_##as, MM_LAYOUT_##as}
#define RING(count, as) .global = MM_GLOBAL_RING, .slabs = (count), LOAD(ASYNC, as)
#define DOUBLE(as) .global = MM_GLOBAL_DOUBLE, LOAD(REGISTERS, as)
#define SIMPLE(as) .global = MM_GLOBAL_SIMPLE, LOAD(REGISTERS, as)
#define SHAPE(tiles_m, tiles_n, partitions_m, partitions_n, slab_depth) \
    .tiles = {tiles_m, tiles_n}, .partitions = {partitions_m, partitions_n}, .depth = (slab_depth)

const mm_preset mm_presets[] = {
    {ALL,
     cpu,
     {UNIT, .global = MM_GLOBAL_SWEEP, .loader = {MM_LOADER_PACK, MM_LOADER_PACK},
      .layout = {MM_LAYOUT_PADDED, MM_LAYOUT_PANELS}, .order = MM_ORDER_TRANSPOSED}},

    {F16 | BF16,
     hopper,
     {WGMMA(256), PRODUCER(3, TENSOR_MAP), SHAPE(1, 1, 2, 1, 64), .writer = MM_WRITER_BULK,
      .align = MM_YES}},
    {F64, hopper, {MMA(NVIDIA_F64), PRODUCER(6, TENSOR_MAP), SHAPE(4, 4, 2, 4, 16)}},
    {F32 | C64 | C128, hopper, {MMA(NVIDIA_F64), PRODUCER(6, TENSOR_MAP), SHAPE(4, 4, 2, 4, 32)}},
    {C128 | C64,
     hopper,
     {.tile = MM_TILE_FOLDED,
      .mma = MM_MMA_NVIDIA_F64,
      PRODUCER(4, TENSOR_MAP),
      SHAPE(4, 4, 2, 4, 16)}},
    {F64 | F32 | C64, f64_units, {MMA(NVIDIA_F64), RING(4, SWIZZLED), SHAPE(4, 4, 2, 4, 16)}},
    {F64, f64_units, {MMA(NVIDIA_F64_SM80), RING(2, SWIZZLED), SHAPE(4, 4, 2, 2, 16)}},
    {C128, f64_units, {MMA(NVIDIA_F64), RING(4, SWIZZLED), SHAPE(2, 4, 4, 2, 16)}},

    {F16, gpu, {MMA(NVIDIA_F16), RING(3, SWIZZLED), SHAPE(4, 8, 2, 4, 64)}},
    {F16, gpu, {MMA(NVIDIA_F16), RING(2, PADDED), SHAPE(4, 4, 2, 4, 32)}},
    {F16, gpu, {MMA(NVIDIA_F16), DOUBLE(PADDED), SHAPE(4, 4, 2, 4, 32)}},
    {F16, gpu, {MMA(NVIDIA_F16_SM75), DOUBLE(PADDED), SHAPE(4, 4, 2, 4, 32)}},
    {BF16, gpu, {MMA(NVIDIA_BF16), RING(3, SWIZZLED), SHAPE(4, 8, 2, 4, 64)}},
    {BF16, gpu, {MMA(NVIDIA_BF16), RING(2, PADDED), SHAPE(4, 4, 2, 4, 32)}},
    {BF16, gpu, {MMA(NVIDIA_BF16), DOUBLE(PADDED), SHAPE(4, 4, 2, 4, 32)}},

    {F16 | BF16 | F32, gpu, {UNIT, DOUBLE(PADDED), SHAPE(2, 2, 16, 16, 16)}},
    {F16 | BF16 | F32, gpu, {UNIT, DOUBLE(PADDED), SHAPE(2, 2, 16, 16, 8)}},
    {F64 | C64, gpu, {UNIT, DOUBLE(PADDED), SHAPE(4, 2, 16, 16, 8)}},
    {C128, gpu, {UNIT, DOUBLE(PADDED), SHAPE(4, 4, 16, 16, 8)}},
    {ALL, gpu, {UNIT, DOUBLE(PADDED), SHAPE(2, 2, 8, 8, 8)}},
    {ALL, gpu, {UNIT, SIMPLE(PADDED), SHAPE(2, 2, 4, 4, 8)}},
    {ALL, gpu, {UNIT, SIMPLE(PADDED), SHAPE(1, 1, 1, 1, 8)}},
    {0, NULL, {0}},
};
