/* Batches that lists give. */
#include "tools/check/plans/catalog.h"

#define BETA .alpha = {2, 0}, .beta = {-3, 0}
#define LIST(...) .features = {{&listed_hooks, &(const list_form){__VA_ARGS__}}}

/* `blocks` of C, and a few of A and B. */
#define BLOCKS(of, blocks, a_order, b_order, c_order, is_packed)                          \
    .a = {.type = (of), .batch = {7}, .order = (a_order), .packed = (is_packed), SPACED}, \
    .b = {.batch = {5}, .order = (b_order), .packed = (is_packed), SPACED},               \
    .c = {.batch = {blocks}, .order = (c_order), .packed = (is_packed), SPACED}
#define SPACED .spacing = SPACING_ODD
#define COLUMNS(of, blocks) BLOCKS(of, blocks, "0cr", "0cr", "0cr", true)
#define ROWS(of, blocks) BLOCKS(of, blocks, "0rc", "0rc", "0rc", true)

#define SKIPPING .is_spoiled = true, .skips_bad = true
#define MIXED .has_sizes = true, .has_leads = true
#define GPU_STYLE(global) "tile=unit partitions=2x4 tiles=1x1 depth=8 global=" global

/* clang-format off */
static const scenario scenarios[] = {
    {"block-sparse", REACH_QUICK, 23, 23, 23, COLUMNS(MM_F64, 9), BETA,
     LIST(.count = 40, .bits = 32, .base = 1)},
    {"numbers of blocks, adjacent", REACH_QUICK, 23, 23, 23, COLUMNS(MM_F64, 9),
     LIST(.count = 30, .home = LIST_ON_DEVICE, .by_blocks = true, .adjacent = true)},
    {"mixed sizes", REACH_QUICK, 23, 19, 40, COLUMNS(MM_F64, 60), BETA, LIST(.count = 150, MIXED)},
    {"mixed sizes with gaps", REACH_QUICK, 23, 19, 9, BLOCKS(MM_F64, 20, "0cr", "0cr", "0cr", false),
     LIST(.count = 50, .home = LIST_ON_BOTH, .bits = 32, .has_sizes = true)},
    {"bad entries", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 70), BETA,
     LIST(.count = 900, .home = LIST_ON_DEVICE, MIXED, SKIPPING)},
    {"bad entries, reported", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 70), .refusal = "an earlier call",
     LIST(.count = 90, .home = LIST_ON_BOTH, MIXED, .is_spoiled = true)},
    {"bad entries, adjacent", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 70), BETA,
     LIST(.count = 500, .home = LIST_ON_DEVICE, .bits = 32, .base = 1, MIXED, .adjacent = true,
          SKIPPING)},
    {"bad entries on the host", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 7), .refusal = "entry ",
     LIST(.count = 90, .is_spoiled = true)},
    {"long chains", REACH_QUICK, 23, 2, 2, COLUMNS(MM_F64, 3), BETA,
     LIST(.count = 4000, .home = LIST_ON_DEVICE)},
    {"passes", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 90), BETA, .workspace_limit = 4096,
     LIST(.count = 300, MIXED)},
    {"passes, adjacent", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 11), .workspace_limit = 4096,
     LIST(.count = 300, .home = LIST_ON_DEVICE, .adjacent = true, SKIPPING)},
    {"passes in windows", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 90), BETA, .workspace_limit = 1024,
     LIST(.count = 120, .home = LIST_ON_DEVICE, MIXED)},
    {"one buffer is SVM", REACH_QUICK, 23, 5, 3, .a = {.type = MM_F64, .batch = {3}, .order = "0cr"},
     .b = {.batch = {2}, .order = "0cr"}, .c = {.batch = {4}, .order = "0cr", .in_svm = true}, BETA,
     LIST(.count = 9)},
    {"empty", REACH_QUICK, 23, 5, 3, COLUMNS(MM_F64, 2), BETA, LIST(.count = 0)},
    {"many blocks, double-buffered", REACH_QUICK, 37, 70, 21, ROWS(MM_F32, 12), BETA,
     .variants = GPU_STYLE("double_buffered"), LIST(.count = 30, MIXED)},
    {"few tasks", REACH_QUICK, 37, 70, 9, ROWS(MM_F32, 12), BETA, .workspace_limit = 1024,
     .variants = GPU_STYLE("double_buffered"), LIST(.count = 30, .home = LIST_ON_DEVICE)},
    {"splits", REACH_QUICK, 4, 4, 4, ROWS(MM_F32, 2), .variants = "splits=2",
     .refusal = "splits=1", LIST(.count = 1)},
    {"a writer of rows", REACH_QUICK, 4, 4, 4, ROWS(MM_F32, 2), .variants = "writer=rows",
     .refusal = "cannot take writer=rows", LIST(.count = 1)},
    {"no unit stride", REACH_QUICK, 4, 4, 4, .a = {.type = MM_F32, .spacing = SPACING_GENERAL},
     .refusal = "one must be 1", LIST(.count = 1)},

    {"simple", REACH_WIDE, 19, 40, 21, BLOCKS(MM_F32, 12, "0cr", "0rc", "0rc", true), BETA,
     .variants = GPU_STYLE("simple"), LIST(.count = 30, MIXED)},
    {"ring", REACH_WIDE, 19, 40, 21, BLOCKS(MM_F32, 12, "0rc", "0cr", "0cr", true), BETA,
     .variants = GPU_STYLE("ring slabs=4 loader=async width=1 swap=no"), LIST(.count = 30, MIXED)},
    {"emulated", REACH_WIDE, 23, 23, 23, COLUMNS(MM_F64, 4), BETA,
     .variants = "mma=nvidia_m16n8k8_f64 emulate=yes global=ring slabs=2 loader=async "
                 "layout=padded tiles=1x2 partitions=1x1 depth=16",
     LIST(.count = 12, MIXED)},
    {"large members", REACH_WIDE, 150, 600, 300, .a = {.type = MM_F32, .batch = {2}},
     .b = {.batch = {2}}, .c = {.batch = {5}}, BETA, LIST(.count = 6, .has_sizes = true)},
    {"tiny", REACH_WIDE, 3, 3, 40, ROWS(MM_F32, 300), BETA, LIST(.count = 1000, .has_sizes = true)},
    {"f16", REACH_WIDE, 33, 70, 41, ROWS(MM_F16, 12), BETA, LIST(.count = 30, MIXED)},
    {"bf16", REACH_WIDE, 33, 20, 41, BLOCKS(MM_BF16, 12, "0cr", "0rc", "0cr", true),
     LIST(.count = 30, .home = LIST_ON_DEVICE, MIXED)},
    {"i8", REACH_WIDE, 33, 20, 70, COLUMNS(MM_I8, 12), BETA, LIST(.count = 30, MIXED)},
    {"e4m3", REACH_WIDE, 33, 20, 70, ROWS(MM_E4M3, 12), BETA, LIST(.count = 20, MIXED)},
    {"c64", REACH_WIDE, 33, 20, 17, ROWS(MM_C64, 12), .alpha = {1, 2}, .beta = {2, -1},
     .workspace_limit = 2048, LIST(.count = 40, MIXED)},
    {"c128, conjugate", REACH_WIDE, 13, 20, 17,
     .a = {.type = MM_C128, .batch = {3}, .conjugate = true}, .b = {.batch = {4}, .order = "0cr"},
     .c = {.batch = {9}, .order = "0cr"}, .beta = {0, 1}, LIST(.count = 30, .has_sizes = true)},
    {"i8 by f16", REACH_WIDE, 33, 20, 41, .a = {.type = MM_I8, .batch = {3}},
     .b = {.type = MM_F16, .batch = {4}}, .c = {.type = MM_F32, .batch = {9}}, BETA,
     LIST(.count = 20, .has_sizes = true)},

    {"thousands of chains", REACH_UNITS, 23, 23, 23, COLUMNS(MM_F64, 600), BETA,
     LIST(.count = 1500, .home = LIST_ON_DEVICE, .bits = 32)},
    {"up to 128", REACH_UNITS, 128, 128, 128, COLUMNS(MM_F64, 40), BETA, LIST(.count = 60, MIXED)},
    {"f32 up to 128", REACH_UNITS, 128, 128, 128, BLOCKS(MM_F32, 40, "0rc", "0cr", "0rc", true),
     LIST(.count = 60, MIXED)},
};
/* clang-format on */

const scenario_group list_scenarios = {"lists", scenarios, MM_COUNT(scenarios)};
