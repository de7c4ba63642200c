/* Views, batch axes and broadcasting. */
#include "tools/check/plans/catalog.h"

#define BETA .alpha = {2, 0}, .beta = {-1, 0}

/* Each input is shared along the axis that the other walks. */
#define CROSSED(of, rows, cols)                                                      \
    .a = {.type = (of), .batch = {rows, 1}}, .b = {.batch = {cols}, .order = "0cr"}, \
    .c = {.batch = {rows, cols}}

/* Attention's scores: tokens lie outside heads, and a group of heads shares its keys. */
#define HEADS(of, groups)                                           \
    .a = {.type = (of), .batch = {2, groups, 2}, .order = "0r12c"}, \
    .b = {.batch = {2, groups, 1}, .order = "0c12r"}, .c = {.batch = {2, groups, 2}}

/* Every tensor is folded, and an input needs a copy before any vector can read it. */
#define RAGGED(of)                                                   \
    .a = {.type = (of), .batch = {3, 1, 2}, .spacing = SPACING_ODD}, \
    .b = {.batch = {5, 2}, .order = "10rc", .spacing = SPACING_ODD}, \
    .c = {.batch = {3, 5, 2}, .order = "2c01r"}

#define GPU_STYLE "tile=unit global=double_buffered partitions=2x4 "

/* clang-format off */
static const scenario scenarios[] = {
    {"heads", REACH_QUICK, 19, 21, 17, .a = {.type = MM_F32, .batch = {3}, .order = "r0c"},
     .b = {.order = "cr"}, .c = {.batch = {3}, .order = "r0c"}, BETA},
    {"axes that merge", REACH_QUICK, 19, 21, 17,
     .a = {.type = MM_F32, .batch = {2, 1, 3}, .packed = true}, .b = {.order = "cr"},
     .c = {.batch = {1, 2, 1, 3}, .packed = true}, BETA},
    {"2 against 3", REACH_QUICK, 4, 4, 4, .a = {.type = MM_F32, .batch = {5, 2}},
     .c = {.batch = {1, 5, 3}}, .refusal = "a has 2 along its axis 1, but c has 3 along its axis 2"},
    {"an output that repeats", REACH_QUICK, 4, 4, 4, .a = {.type = MM_F32},
     .c = {.batch = {2, 3, 2}, .order = "02rc"}, .refusal = "elements of C overlap"},
    {"rank 8", REACH_QUICK, 7, 18, 5,
     .a = {.type = MM_F32, .batch = {2, 1, 3, 2, 1, 2}, .order = "5r3012c4"},
     .b = {.batch = {2, 3, 1, 3, 2}, .order = "40c1r"},
     .c = {.batch = {2, 2, 3, 2, 3, 2}, .order = "135r024c"}, BETA},
    {"copies, splits and passes", REACH_QUICK, 21, 13, 70, RAGGED(MM_F32), BETA,
     .variants = "align=yes splits=2 depth=16", .workspace_limit = 50000},
    {"copies of lines that straddle", REACH_QUICK, 40, 24, 72, .a = {.type = MM_F16}, BETA,
     .variants = "align=both"},
    {"crossed", REACH_WIDE, 33, 17, 20, CROSSED(MM_C128, 2, 3), .alpha = {1, -2}, .beta = {0, 1}},
    {"thin, across its output", REACH_WIDE, 24, 301, 290, .a = {.type = MM_F64, .order = "cr"},
     .b = {.order = "rc"}, .c = {.order = "cr"}, BETA},
    {"k = 0", REACH_WIDE, 33, 17, 0, CROSSED(MM_F64, 2, 3), BETA},
    {"grouped heads", REACH_WIDE, 40, 40, 32, HEADS(MM_F16, 3)},
    {"passes over rows", REACH_WIDE, 150, 70, 70, RAGGED(MM_F32), BETA,
     .variants = "align=yes splits=2 depth=16", .workspace_limit = 60000},
    {"natural, one to one", REACH_WIDE, 19, 40, 20, HEADS(MM_F32, 2), BETA,
     .variants = GPU_STYLE "order=natural batch=one_to_one"},
    {"transposed, one to many", REACH_WIDE, 19, 40, 20, HEADS(MM_F32, 2), BETA,
     .variants = GPU_STYLE "order=transposed batch=one_to_many swap=yes"},
    {"swizzled, cyclic", REACH_WIDE, 19, 40, 20, RAGGED(MM_I8), BETA,
     .variants = GPU_STYLE "order=swizzled batch=cyclic"},
    {"small", REACH_WIDE, 4, 6, 5, CROSSED(MM_F64, 11, 7), BETA, .variants = "global=small"},
    {"small and packed", REACH_WIDE, 4, 4, 4,
     .a = {.type = MM_F32, .batch = {13, 1}, .packed = true}, .b = {.batch = {5}, .packed = true},
     .c = {.batch = {13, 5}, .packed = true}, BETA, .variants = "global=small"},
    {"SVM", REACH_QUICK, 19, 21, 17, .a = {.type = MM_F32, .in_svm = true}, .b = {.order = "cr"},
     .c = {.in_svm = true}, BETA},
    {"SVM everywhere", REACH_WIDE, 19, 21, 70,
     .a = {.type = MM_F32, .spacing = SPACING_ODD, .in_svm = true}, .b = {.in_svm = true},
     .c = {.in_svm = true}, .d = {.type = MM_F32, .order = "cr", .in_svm = true}, BETA,
     .variants = "align=yes splits=2 depth=16"},
    {"a variant that cannot", REACH_QUICK, 19, 40, 20, RAGGED(MM_F32),
     .variants = GPU_STYLE "loader=tensor_map", .refusal = "loader=tensor_map needs"},

    {"many heads of f16", REACH_UNITS, 520, 392, 128, HEADS(MM_F16, 8), BETA},
    {"many heads of f64", REACH_UNITS, 264, 392, 72, HEADS(MM_F64, 8), BETA},
    {"many crossed of i8", REACH_UNITS, 272, 400, 272, CROSSED(MM_I8, 6, 7), BETA},
    {"many small", REACH_UNITS, 13, 13, 13, CROSSED(MM_F64, 70, 50), BETA},
    {"many ragged", REACH_UNITS, 301, 203, 259, RAGGED(MM_BF16), BETA},
    {"ring", REACH_UNITS, 140, 150, 200, HEADS(MM_F16, 3), BETA,
     .variants = "tile=accelerated global=ring loader=async"},
    {"TMA", REACH_HOPPER, 140, 280, 200, HEADS(MM_BF16, 9), BETA, .variants = "tile=warp_group"},
    {"TMA, crossed and split", REACH_HOPPER, 140, 150, 400, CROSSED(MM_F32, 3, 4), BETA,
     .variants = "global=producer loader=tensor_map splits=3"},
    {"TMA of SVM", REACH_HOPPER, 140, 280, 200, .a = {.type = MM_F16, .in_svm = true},
     .b = {.in_svm = true}, .c = {.in_svm = true}, BETA, .variants = "tile=warp_group"},
    {"TMA in passes", REACH_HOPPER, 140, 280, 600, HEADS(MM_F16, 5), BETA,
     .variants = "tile=warp_group splits=2", .workspace_limit = 2000000},
    {"TMA of transposed copies in passes", REACH_HOPPER, 141, 150, 300, RAGGED(MM_E4M3), BETA,
     .variants = "tile=warp_group align=yes", .workspace_limit = 1000000},
};
/* clang-format on */

const scenario_group tensor_scenarios = {"tensors", scenarios, MM_COUNT(scenarios)};
