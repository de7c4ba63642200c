/* The rates of Hopper's presets were measured on an H200. The others are scaled from those by the
 * makers' peak figures, and matter only beside one another. */
#include "lib/blueprint/presets.h"

enum {
    F16 = 1 << MM_F16,
    BF16 = 1 << MM_BF16,
    F32 = 1 << MM_F32,
    F64 = 1 << MM_F64,
    C64 = 1 << MM_C64,
    C128 = 1 << MM_C128,
    HALF = F16 | BF16,
    ALL = HALF | F32 | F64 | C64 | C128
};

static bool cpu(const mm_device *device)
{
    return device->is_cpu;
}

static bool gpu(const mm_device *device)
{
    return !device->is_cpu;
}

static bool sm_75(const mm_device *device)
{
    return device->sm >= 75 && device->sm < 80;
}

static bool from_sm_80(const mm_device *device)
{
    return device->sm >= 80;
}

static bool mma_sync(const mm_device *device)
{
    return from_sm_80(device) && !device->has_sm90a;
}

/* Where matrix units serve every shape of a type, the unit tile would only add programs. */
static bool without_half_units(const mm_device *device)
{
    return gpu(device) && !from_sm_80(device);
}

static bool before_sm_90(const mm_device *device)
{
    return gpu(device) && !(device->fast_f64 && device->sm >= 90);
}

static bool without_f64_units(const mm_device *device)
{
    return gpu(device) && !(device->fast_f64 && device->sm >= 80);
}

static bool sm_80_f64(const mm_device *device)
{
    return device->fast_f64 && device->sm >= 80 && device->sm < 90;
}

static bool sm_90(const mm_device *device)
{
    return device->fast_f64 && device->sm >= 90;
}

static bool sm_90a(const mm_device *device)
{
    return device->has_sm90a;
}

/* Hopper, where its own instructions cannot be had. */
static bool sm_90_only(const mm_device *device)
{
    return sm_90(device) && !device->has_sm90a;
}

#define UNIT .tile = MM_TILE_UNIT
#define MMA(name) .tile = MM_TILE_ACCELERATED, .mma = MM_MMA_##name
#define DMMA MMA(NVIDIA_F64)
#define WGMMA(cols, by) .tile = MM_TILE_WARP_GROUP, .size = {64, cols}, .writer = MM_WRITER_##by

#define LOAD(lhs, rhs) .loader = {MM_LOADER_##lhs, MM_LOADER_##rhs}
#define LAY(lhs, rhs) .layout = {MM_LAYOUT_##lhs, MM_LAYOUT_##rhs}
#define PRODUCER(count) .global = MM_GLOBAL_PRODUCER, .slabs = (count), .batch = MM_BATCH_CYCLIC
#define MAPPED(count) PRODUCER(count), LOAD(TENSOR_MAP, TENSOR_MAP), LAY(SWIZZLED, SWIZZLED)
#define HALF_MAPPED(count) PRODUCER(count), LOAD(TENSOR_MAP, ASYNC), LAY(SWIZZLED, PADDED)
#define RING(count, lhs, rhs) \
    .global = MM_GLOBAL_RING, .slabs = (count), LOAD(ASYNC, ASYNC), LAY(lhs, rhs)
#define DOUBLE .global = MM_GLOBAL_DOUBLE, LOAD(REGISTERS, REGISTERS), LAY(PADDED, PADDED)
#define SIMPLE .global = MM_GLOBAL_SIMPLE, LOAD(REGISTERS, REGISTERS), LAY(PADDED, PADDED)
/* For batches of small products: one sub-group, which outlives its jobs. */
#define TINY                                                                                       \
    .global = MM_GLOBAL_SIMPLE, LOAD(ASYNC, ASYNC), LAY(PADDED, PADDED), .batch = MM_BATCH_CYCLIC, \
    .order = MM_ORDER_NATURAL
#define SWEEP .global = MM_GLOBAL_SWEEP, BY_ROWS
/* For presets that win where the output is most of the traffic, which likes long rows. */
#define BY_ROWS .order = MM_ORDER_TRANSPOSED

/* One program serves aligned inputs and others. */
#define NARROW .width = 1

#define SHAPE(tiles_m, tiles_n, partitions_m, partitions_n, slab_depth, sharing) \
    .tiles = {tiles_m, tiles_n}, .partitions = {partitions_m, partitions_n},     \
    .depth = (slab_depth), .residents = (sharing)

#define WIDE(full, alone) {full, alone}, false, false
#define THIN(full, alone) {full, alone}, true, false
#define BATCHED(full, alone) {full, alone}, false, true
#define LAST_RESORT WIDE(0, 0)

/* clang-format off */
#define HALF_PRESETS(TYPE)                                                                         \
    {TYPE, sm_90_only, {MMA(NVIDIA_##TYPE), RING(3, SWIZZLED, SWIZZLED), SHAPE(4, 8, 2, 4, 64, 1)}, WIDE(1300, 1300)}, \
    {TYPE, mma_sync, {MMA(NVIDIA_##TYPE), RING(2, PADDED, PADDED), SHAPE(4, 4, 2, 4, 32, 2)}, WIDE(900, 600)}, \
    {TYPE, mma_sync, {MMA(NVIDIA_##TYPE), RING(4, PADDED, PADDED), SHAPE(1, 2, 2, 2, 64, 4)}, WIDE(400, 200)}, \
    {TYPE, from_sm_80, {MMA(NVIDIA_##TYPE), DOUBLE, SHAPE(1, 2, 2, 2, 64, 4), NARROW}, WIDE(330, 120)}, \
    {TYPE, from_sm_80, {MMA(NVIDIA_##TYPE), DOUBLE, SHAPE(1, 1, 4, 1, 64, 6), NARROW}, THIN(200, 50)}

const mm_preset mm_presets[] = {
    {ALL, cpu, {UNIT, SWEEP, LOAD(PACK, PACK), LAY(PADDED, PANELS)}, LAST_RESORT},

    {HALF, sm_90a, {WGMMA(256, BULK), MAPPED(3), SHAPE(1, 1, 2, 1, 64, 1)}, WIDE(2900, 2900)},
    {HALF, sm_90a, {WGMMA(192, BULK), MAPPED(4), SHAPE(1, 1, 2, 1, 64, 1)}, WIDE(2840, 2840)},
    {HALF, sm_90a, {WGMMA(128, BULK), MAPPED(5), SHAPE(1, 1, 2, 1, 64, 1)}, WIDE(2750, 2750)},
    {HALF, sm_90a, {WGMMA(128, BULK), MAPPED(8), SHAPE(1, 1, 1, 1, 64, 1)}, WIDE(1900, 1900)},
    {HALF, sm_90a, {WGMMA(32, DIRECT), MAPPED(4), SHAPE(1, 1, 1, 1, 256, 1)}, THIN(980, 980)},
    {HALF, sm_90a, {WGMMA(8, DIRECT), MAPPED(6), SHAPE(1, 1, 1, 1, 256, 1)}, THIN(290, 290)},
    HALF_PRESETS(F16),
    HALF_PRESETS(BF16),
    {F16, sm_75, {MMA(NVIDIA_F16_SM75), DOUBLE, SHAPE(4, 4, 2, 4, 32, 1)}, WIDE(450, 450)},

    {F64, sm_90a, {MMA(NVIDIA_F64_DEEP), MAPPED(3), SHAPE(2, 8, 4, 2, 32, 1)}, WIDE(235, 235)},
    {F64, sm_90a, {DMMA, MAPPED(4), SHAPE(2, 4, 4, 2, 32, 1)}, WIDE(231, 231)},
    {F64, sm_90a, {DMMA, MAPPED(4), SHAPE(3, 2, 2, 4, 32, 1)}, WIDE(222, 222)},
    {F64, sm_90a, {DMMA, MAPPED(6), SHAPE(1, 2, 2, 2, 32, 2)}, WIDE(155, 105)},
    {F64, sm_90a, {DMMA, HALF_MAPPED(5), SHAPE(1, 1, 4, 1, 32, 2)}, THIN(80, 50)},
    {F64, sm_90, {DMMA, RING(3, SWIZZLED, SWIZZLED), SHAPE(2, 4, 2, 2, 16, 4), BY_ROWS}, WIDE(180, 140)},
    {F64, sm_90, {DMMA, RING(3, SWIZZLED, SWIZZLED), SHAPE(1, 2, 2, 2, 32, 4), NARROW}, WIDE(150, 85)},

    {F32, sm_90a, {DMMA, MAPPED(4), SHAPE(2, 4, 4, 2, 64, 1)}, WIDE(240, 240)},
    {F32, sm_90a, {DMMA, MAPPED(4), SHAPE(3, 2, 2, 4, 64, 1)}, WIDE(230, 230)},
    {F32, sm_90a, {DMMA, HALF_MAPPED(5), SHAPE(1, 2, 4, 1, 64, 2)}, THIN(155, 125)},
    {F32, sm_90a, {DMMA, HALF_MAPPED(5), SHAPE(1, 1, 4, 1, 64, 2)}, THIN(110, 80)},
    {F32, sm_90, {DMMA, RING(3, SWIZZLED, SWIZZLED), SHAPE(2, 4, 2, 2, 32, 4), BY_ROWS}, WIDE(218, 160)},
    {F32, sm_90, {DMMA, RING(4, SWIZZLED, SWIZZLED), SHAPE(1, 2, 2, 2, 32, 4), NARROW}, WIDE(185, 85)},

    {F32 | F64, sm_90, {DMMA, TINY, SHAPE(1, 1, 1, 1, 16, 24), NARROW}, BATCHED(50, 3)},

    {C128, sm_90a, {DMMA, MAPPED(8), SHAPE(2, 4, 4, 2, 8, 1)}, WIDE(58, 58)},
    {C128, sm_90a, {DMMA, MAPPED(4), SHAPE(2, 2, 2, 2, 16, 2)}, WIDE(53, 44)},
    {C64, sm_90a, {DMMA, MAPPED(6), SHAPE(2, 4, 4, 2, 16, 1)}, WIDE(60, 60)},
    {C64 | C128, sm_90, {DMMA, RING(3, SWIZZLED, SWIZZLED), SHAPE(1, 2, 2, 2, 16, 4), BY_ROWS}, WIDE(42, 22)},
    {C64 | C128, sm_90, {DMMA, RING(3, SWIZZLED, PADDED), SHAPE(1, 1, 4, 1, 16, 4), NARROW}, THIN(30, 18)},

    {F64, sm_80_f64, {MMA(NVIDIA_F64_SM80), RING(2, SWIZZLED, SWIZZLED), SHAPE(4, 4, 2, 2, 16, 3)}, WIDE(130, 80)},
    {F64, sm_80_f64, {MMA(NVIDIA_F64_SM80), RING(3, SWIZZLED, SWIZZLED), SHAPE(2, 2, 4, 1, 16, 4), NARROW}, THIN(90, 40)},
    {C128, sm_80_f64, {MMA(NVIDIA_F64_SM80), RING(3, SWIZZLED, SWIZZLED), SHAPE(4, 2, 2, 2, 8, 3)}, WIDE(32, 20)},
    {C128, sm_80_f64, {MMA(NVIDIA_F64_SM80), RING(3, SWIZZLED, SWIZZLED), SHAPE(2, 1, 4, 1, 8, 4)}, THIN(20, 9)},

    {HALF, without_half_units, {UNIT, DOUBLE, SHAPE(2, 2, 16, 16, 8, 2)}, WIDE(150, 110)},
    {HALF, without_half_units, {UNIT, DOUBLE, SHAPE(1, 2, 16, 8, 8, 4), NARROW}, WIDE(105, 45)},
    {HALF, without_half_units, {UNIT, DOUBLE, SHAPE(1, 1, 16, 4, 16, 8), NARROW}, THIN(70, 14)},
    {F32, before_sm_90, {UNIT, DOUBLE, SHAPE(2, 2, 16, 16, 8, 2)}, WIDE(150, 110)},
    {F32, before_sm_90, {UNIT, DOUBLE, SHAPE(1, 2, 16, 8, 8, 4), NARROW}, WIDE(105, 45)},
    {F32, before_sm_90, {UNIT, DOUBLE, SHAPE(1, 1, 16, 4, 16, 8), NARROW}, THIN(70, 14)},
    {F64, without_f64_units, {UNIT, DOUBLE, SHAPE(4, 2, 16, 16, 8, 2)}, WIDE(28, 22)},
    {F64, without_f64_units, {UNIT, DOUBLE, SHAPE(2, 2, 16, 4, 8, 8), NARROW}, THIN(18, 5)},
    {C64, before_sm_90, {UNIT, DOUBLE, SHAPE(4, 2, 16, 16, 8, 2)}, WIDE(28, 22)},
    {C64, before_sm_90, {UNIT, DOUBLE, SHAPE(2, 2, 16, 4, 8, 8), NARROW}, THIN(18, 5)},
    {C128, without_f64_units, {UNIT, DOUBLE, SHAPE(4, 4, 16, 16, 8, 2)}, WIDE(14, 11)},
    {C128, without_f64_units, {UNIT, DOUBLE, SHAPE(4, 2, 16, 4, 8, 8), NARROW}, THIN(9, 3)},
    {ALL, gpu, {UNIT, DOUBLE, SHAPE(2, 2, 8, 8, 8, 8)}, LAST_RESORT},
    {ALL, gpu, {UNIT, SIMPLE, SHAPE(2, 2, 4, 4, 8, 8)}, LAST_RESORT},
    {ALL, gpu, {UNIT, SIMPLE, SHAPE(1, 1, 1, 1, 8, 8)}, LAST_RESORT},
    {0, NULL, {0}, LAST_RESORT},
};
/* clang-format on */
