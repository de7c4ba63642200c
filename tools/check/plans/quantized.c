/* Mixed and 4-bit inputs, and scales. */
#include "tools/check/plans/catalog.h"

/* clang-format off */
#define TYPES(a_type, b_type, c_type) \
    .a = {.type = MM_##a_type}, .b = {.type = MM_##b_type, .order = "cr"}, .c = {.type = MM_##c_type}
#define TRANSPOSED(a_type, b_type, c_type) \
    .a = {.type = MM_##a_type, .order = "cr"}, .b = {.type = MM_##b_type}, .c = {.type = MM_##c_type}
#define ROWS(format) {.form = {.type = MM_##format}}
#define BLOCKS(format, size) {.form = {.type = MM_##format}, .block = (size)}
#define SCALARS .alpha = {2, 0}, .beta = {-0.5, 0}

#define EVERY_CODE(name, reach, a_type, b_type, forced) \
    {"every " name, REACH_##reach, 256, 3, 64, TYPES(a_type, b_type, F32), .variants = (forced), \
     .features = {SCALING(.every_code = true)}}

#define EMULATED(instruction) \
    "mma=" instruction " emulate=yes global=prefetched tiles=1x1 partitions=2x1 depth=64"
#define WGMMA "tile=warp_group"
#define TINY .features = {SCALING(.a = EXTREME(F32, 0, -90, 40), .b = EXTREME(UE8M0, 0, -90, 40))}

static const scenario scenarios[] = {
    {"weights with scales by row", REACH_QUICK, 70, 3, 300, TYPES(I8, F16, F16), SCALARS,
     .features = {SCALING(.a = ROWS(F32))}},
    {"odd 4-bit blocks", REACH_QUICK, 37, 45, 150, SCALARS,
     .a = {.type = MM_E2M1, .spacing = SPACING_ODD}, .b = {.type = MM_E4M3}, .c = {.type = MM_F32},
     .features = {SCALING(.a = BLOCKS(UE8M0, 32), .b = BLOCKS(F16, 7))}},
    {"blocks that end at each place of a vector", REACH_QUICK, 37, 45, 330, SCALARS,
     .a = {.type = MM_E2M1, .spacing = SPACING_ODD}, .b = {.type = MM_E4M3}, .c = {.type = MM_F32},
     .features = {SCALING(.a = BLOCKS(UE8M0, 17), .b = BLOCKS(F16, 19))}},
    {"every scale", REACH_QUICK, 256, 3, 64, TYPES(E4M3, E5M2, F32),
     .features = {SCALING(.a = ROWS(UE8M0), .every_code = true)}},
    {"extreme scales, both tiny", REACH_QUICK, 9, 8, 70, TYPES(BF16, BF16, F32), TINY},
    {"extreme scales, both huge", REACH_QUICK, 9, 8, 70, TYPES(BF16, BF16, F32),
     .features = {SCALING(.a = EXTREME(F32, 0, 90, -40), .b = EXTREME(UE8M0, 0, 90, -40))}},
    {"extreme scales, a tiny alpha and splits", REACH_QUICK, 9, 8, 300, TYPES(BF16, BF16, F32),
     .alpha = {0x1p-100, 0}, .variants = "splits=2",
     .features = {SCALING(.a = EXTREME(F32, 0, 120, 40), .b = EXTREME(UE8M0, 0, 0, 40))}},
    {"extreme scales and a huge alpha", REACH_QUICK, 9, 8, 70, TYPES(BF16, BF16, F32),
     .alpha = {0x1p100, 0},
     .features = {SCALING(.a = EXTREME(F32, 0, -120, -40), .b = EXTREME(UE8M0, 0, 0, -40))}},
    {"extreme scales, of blocks and of rows", REACH_QUICK, 9, 8, 70, TYPES(BF16, BF16, F32),
     .features = {SCALING(.a = EXTREME(F32, 32, 100, 0), .b = EXTREME(UE8M0, 0, -60, 60))}},
    {"integers with a float output", REACH_QUICK, 4, 4, 4, TYPES(I8, I8, I32),
     .features = {SCALING(.a = ROWS(F32))}, .refusal = "for scaled, mixed or 4-bit inputs"},
    {"two wide types", REACH_QUICK, 4, 4, 4, TYPES(F16, BF16, F32), .refusal = "unless one is"},
    {"scales of f64", REACH_QUICK, 4, 4, 4, TYPES(I8, F16, F32),
     .features = {SCALING(.b = ROWS(F64))}, .refusal = "must be f32, f16 or ue8m0"},

    EVERY_CODE("i8", WIDE, I8, BF16, NULL),
    EVERY_CODE("e4m3", WIDE, E4M3, F16, NULL),
    EVERY_CODE("e5m2", WIDE, E5M2, F32, NULL),
    EVERY_CODE("e2m1", QUICK, E2M1, F16, NULL),
    EVERY_CODE("i8 by words", WIDE, I8, F16, EMULATED("nvidia_m16n8k16_f16")),
    EVERY_CODE("e4m3 by words", WIDE, E4M3, BF16, EMULATED("nvidia_m16n8k16_bf16")),
    EVERY_CODE("e5m2 by words", WIDE, E5M2, F16, EMULATED("nvidia_m16n8k16_f16")),
    EVERY_CODE("e2m1 by words", WIDE, E2M1, BF16, EMULATED("nvidia_m16n8k16_bf16")),
    EVERY_CODE("e2m1 by words, to e4m3", WIDE, E2M1, E4M3, EMULATED("nvidia_m16n8k32_e4m3")),
    EVERY_CODE("i8 to f16", UNITS, I8, F16, NULL),
    EVERY_CODE("e4m3 to bf16", UNITS, E4M3, BF16, NULL),
    EVERY_CODE("e5m2 to f16", UNITS, E5M2, F16, NULL),
    EVERY_CODE("e5m2 to bf16", UNITS, E5M2, BF16, NULL),
    EVERY_CODE("e2m1 to bf16", UNITS, E2M1, BF16, NULL),
    EVERY_CODE("e2m1 to e4m3", UNITS, E2M1, E4M3, NULL),
    EVERY_CODE("e2m1 to e5m2", UNITS, E2M1, E5M2, NULL),

    {"i8 sums, scaled and split", REACH_WIDE, 40, 21, 200, TYPES(I8, I8, BF16), SCALARS,
     .variants = EMULATED("nvidia_m16n8k32_i8") " splits=2",
     .features = {SCALING(.a = ROWS(F16), .b = ROWS(F32))}},
    {"codes in the slab", REACH_WIDE, 40, 5, 150, TYPES(I8, F16, F32), SCALARS,
     .variants = EMULATED("nvidia_m16n8k16_f16"), .features = {SCALING(.a = ROWS(F32))}},
    {"4-bit codes in the slab", REACH_QUICK, 40, 5, 151, TYPES(E2M1, BF16, F32),
     .variants = EMULATED("nvidia_m16n8k16_bf16"), .features = {SCALING(.a = ROWS(F32))}},
    {"4-bit pieces", REACH_WIDE, 5, 40, 151, TYPES(F16, E2M1, F32),
     .variants = EMULATED("nvidia_m16n8k16_f16") " partitions=1x2 depth=128 swap=no",
     .features = {SCALING(.b = ROWS(F32))}},
    {"transposed into bricks", REACH_WIDE, 40, 35, 70, TRANSPOSED(E2M1, I8, F32),
     .variants = "mma=mfma_16x16x16_f16 emulate=yes global=double_buffered layout=bricks "
                 "tiles=1x1 partitions=2x1 depth=32",
     .features = {SCALING(.a = {.form = {.type = MM_F32}, .shared = true})}},
    {"scales for each k of a plain input", REACH_QUICK, 33, 47, 90, TRANSPOSED(F16, E2M1, F32), SCALARS,
     .variants = "tile=unit global=double_buffered tiles=1x1 partitions=4x4 splits=3",
     .features = {SCALING(.a = BLOCKS(F32, 1), .b = BLOCKS(UE8M0, 16))}},
    {"any strides, and scales of rank 4", REACH_WIDE, 19, 23, 41, SCALARS,
     .a = {.type = MM_E2M1, .batch = {2, 3}, .spacing = SPACING_GENERAL},
     .b = {.type = MM_I8, .batch = {3}}, .c = {.type = MM_F32, .batch = {2, 3}, .order = "01cr"},
     .features = {SCALING(.a = {.form = {.type = MM_F16, .batch = {2, 1}}, .block = 8},
                        .b = {.form = {.type = MM_F32, .batch = {1, 3}}})}},
    {"copied codes in passes", REACH_WIDE, 300, 40, 200, SCALARS,
     .a = {.type = MM_I8, .spacing = SPACING_ODD}, .b = {.type = MM_F32}, .c = {.type = MM_F32},
     .variants = "tile=unit global=simple align=yes tiles=1x1 partitions=4x4",
     .workspace_limit = 32 << 10, .features = {SCALING(.a = ROWS(F32), .b = ROWS(F16))}},
    {"a k that would overflow i32", REACH_UNITS, 5, 3, 140000, TYPES(I8, I8, F32),
     .features = {SCALING(.a = {.form = {.type = MM_UE8M0}, .shared = true}, .least_codes = true)}},

    {"extreme scales on wgmma", REACH_HOPPER, 700, 600, 300, TYPES(BF16, BF16, F32),
     .variants = WGMMA, TINY},

    {"streamed i8", REACH_UNITS, 9000, 1, 1100, TYPES(I8, F16, F16), SCALARS,
     .features = {SCALING(.a = ROWS(F32))}},
    {"streamed e2m1, as B", REACH_UNITS, 24, 9000, 1101, TYPES(BF16, E2M1, F32),
     .features = {SCALING(.b = ROWS(UE8M0))}},
    {"streamed along the rows", REACH_UNITS, 9001, 5, 1100, TRANSPOSED(E2M1, F16, F32), SCALARS,
     .features = {SCALING(.a = ROWS(F16))}},
    {"streamed blocks", REACH_UNITS, 9000, 2, 1100, TYPES(E2M1, BF16, BF16),
     .features = {SCALING(.a = BLOCKS(UE8M0, 32))}},
    {"scales beside sums in f64", REACH_QUICK, 37, 21, 40, TYPES(I8, F32, F32), SCALARS,
     .variants = EMULATED("nvidia_m16n8k8_f64"), .features = {SCALING(.a = ROWS(F32))}},
    {"i8 by f32", REACH_UNITS, 700, 600, 300, TYPES(I8, F32, F32), SCALARS,
     .features = {SCALING(.a = ROWS(F32))}},
    {"i8 on wgmma", REACH_HOPPER, 2100, 2200, 300, TYPES(I8, I8, BF16), SCALARS, .variants = WGMMA,
     .features = {SCALING(.a = ROWS(F32), .b = ROWS(F32))}},
    {"e4m3 on wgmma", REACH_HOPPER, 700, 600, 300, TRANSPOSED(E4M3, E4M3, F16), .variants = WGMMA,
     .features = {SCALING(.a = ROWS(F16), .b = {.form = {.type = MM_F32}, .shared = true})}},
    {"producers widen A", REACH_HOPPER, 2100, 2200, 700, TYPES(I8, F16, F16), SCALARS,
     .variants = WGMMA, .features = {SCALING(.a = ROWS(F32))}},
    {"producers widen B", REACH_HOPPER, 2100, 2200, 701, TRANSPOSED(BF16, E2M1, F32), .variants = WGMMA,
     .features = {SCALING(.b = ROWS(UE8M0))}},
    {"producers widen both", REACH_HOPPER, 700, 600, 700, TYPES(E4M3, E5M2, F32),
     .variants = WGMMA " splits=2"},
    {"producers transpose e2m1", REACH_HOPPER, 700, 600, 700, TRANSPOSED(E2M1, E4M3, F32), .variants = WGMMA,
     .features = {SCALING(.a = ROWS(F32))}},
};
/* clang-format on */

const scenario_group quantized_scenarios = {"quantized", scenarios, MM_COUNT(scenarios)};
