#include "lib/kernel/kernels.h"

#include "lib/kernel/params.h"
#include "lib/kernel/source/leaf.h"
#include "lib/kernel/source/ozaki.h"

#define OZAKI(step)                                                                    \
    {                                                                                  \
        "Ozaki " step, {"ozaki/" step ".cl"}, 3, sizeof(ozaki_t), mm_ozaki_add_prelude \
    }

#define LEAF(name, ...)                                                        \
    {                                                                          \
        name, {__VA_ARGS__}, LEAF_BUFFERS, sizeof(leaf_t), mm_leaf_add_prelude \
    }

#define PANEL(name, ...)                                                        \
    {                                                                           \
        name, {__VA_ARGS__}, LEAF_BUFFERS, sizeof(leaf_t), mm_panel_add_prelude \
    }

static void add_shift_prelude(mm_text *text, const mm_recipe *recipe)
{
    mm_text_define(text, NULL, "ON_CPU", recipe->on_cpu);
}

const mm_kernel mm_kernels[MM_STEP_END] = {
    [MM_STEP_PRODUCT] = {.name = "product", .files = {"step/product.cl"}},
    [MM_STEP_ALIGN] = {.name = "aligned copy", .files = {"step/align.cl"}},
    [MM_STEP_FINISH] = {.name = "sum of splits", .files = {"step/finish.cl"}},
    [MM_STEP_TRANSPOSE] = {.name = "transposing copy", .files = {"step/transpose.cl"}},
    [MM_STEP_SPLIT_F32] = {.name = "split copy", .files = {"step/split_f32.cl"}},
    [MM_STEP_LIST] = {.name = "table of a list",
                      .files = {"list/entry.cl", "list/table.cl", "list/arguments.cl",
                                "list/chains.cl", "step/list.cl"},
                      .own_buffers = 2 + FIELDS,
                      .own_bytes = sizeof(list_step_t)},
    [MM_STEP_SHIFT] = {.name = "aligned copies",
                       .files = {"mma/base.cl", "base/macros.cl", "base/params.cl", "base/shift.cl",
                                 "step/shift_arguments.cl", "step/shift.cl"},
                       .own_buffers = 3,
                       .own_bytes = sizeof(shift_step_t),
                       .add_prelude = add_shift_prelude},
    [MM_STEP_OZAKI_SURVEY] = OZAKI("survey"),
    [MM_STEP_OZAKI_CERTIFY] = OZAKI("certify"),
    [MM_STEP_OZAKI_SETTLE] = OZAKI("settle"),
    [MM_STEP_OZAKI_CONVERT] = OZAKI("convert"),
    [MM_STEP_OZAKI_REBUILD] = OZAKI("rebuild"),
    [MM_STEP_COMBINE] = LEAF("sum of matrices", "routine/combine.cl"),
    [MM_STEP_ADJOIN] = LEAF("copies side by side", "routine/adjoin.cl"),
    [MM_STEP_NORM] = LEAF("norm", "routine/norm.cl"),
    [MM_STEP_INSPECT] = LEAF("search of a diagonal", "routine/inspect.cl"),
    [MM_STEP_SOLVE] = LEAF("substitution", "routine/bands.cl", "routine/solve.cl"),
    [MM_STEP_SOLVE_SERIAL] = LEAF("serial substitution", "routine/solve_serial.cl"),
    [MM_STEP_CHOLESKY] = LEAF("Cholesky leaf", "routine/bands.cl", "routine/cholesky.cl"),
    [MM_STEP_CHOLESKY_SERIAL] = LEAF("serial Cholesky leaf", "routine/cholesky_serial.cl"),
    [MM_STEP_LU] = PANEL("LU panel", "routine/lu.cl"),
    [MM_STEP_LU_SHARED] = PANEL("shared LU panel", "routine/meeting.cl", "routine/lu_shared.cl"),
    [MM_STEP_SWAP] =
        LEAF("exchange of rows", "list/entry.cl", "routine/pivots.cl", "routine/swap.cl"),
    [MM_STEP_SWAP_SERIAL] = LEAF("serial exchange of rows", "list/entry.cl", "routine/pivots.cl",
                                 "routine/swap_serial.cl"),
};
