#include "lib/kernel/features/block_reads.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/tensor.h"

/* Of a surface, as in cl/global/surface.cl. */
enum { BASE_BYTES = 64, PITCH_BYTES = 16, LEAST_WIDTH = 64, MOST_EXTENT = 1 << 24 };

bool mm_block_reads_accept(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    const mm_input_recipe *side = &recipe->inputs[setup->input];
    if (!(mm_instructions[recipe->mma].units & 1 << MM_UNITS_XE16))
        return mm_refuse(setup->why, "global=block_reads needs Intel's DPAS for sub-groups of 16");
    if (!recipe->emulated && !setup->device->has_block_reads)
        return mm_refuse(setup->why, "global=block_reads needs cl_intel_subgroup_2d_block_io");
    if (recipe->depth != 2 * recipe->tile_k)
        return mm_refuse(setup->why, "global=block_reads needs depth=%d", 2 * recipe->tile_k);
    if (recipe->stage != MM_STAGE_REGISTERS || recipe->copy != MM_COPY_PLAIN ||
        side->layout != MM_LAYOUT_BRICKS)
        return mm_refuse(setup->why,
                         "global=block_reads needs stage=registers, copy=plain and layout=bricks");
    if (side->args != MM_ARGS_TENSOR || recipe->extras.scale_types[setup->input] ||
        recipe->extras.user.reads[setup->input])
        return mm_refuse(setup->why, "global=block_reads cannot widen, scale or change an input");
    return true;
}

/* A copy in the workspace is aligned far enough. */
static bool is_surface(const mm_problem *problem, int input, bool may_copy)
{
    mm_view view = mm_input_view(problem, input);
    int64_t rows = input == MM_LHS ? problem->m : problem->n, bytes = mm_type_bytes(view.type);
    bool k_major = mm_input_is_k_major(problem, input);
    int64_t width = (k_major ? problem->k : rows) * bytes, height = k_major ? rows : problem->k;
    int64_t pitch = (k_major ? view.row_stride : view.col_stride) * bytes;
    if (width < LEAST_WIDTH || mm_max(width, height) > MOST_EXTENT)
        return false;
    if (!mm_input_has_vectors(problem, input, (int)(PITCH_BYTES / bytes)))
        return may_copy;
    return mm_is_aligned(&view, 1, (int)(BASE_BYTES / bytes)) && pitch >= width &&
           pitch <= MOST_EXTENT && pitch % PITCH_BYTES == 0;
}

bool mm_block_reads_suit(const mm_problem *problem, const mm_choices *choices)
{
    mm_problem oriented = choices->swap == MM_YES ? mm_transposed_problem(problem) : *problem;
    bool may_copy = choices->align >= MM_YES;
    return mm_input_is_k_major(&oriented, MM_LHS) && is_surface(&oriented, MM_LHS, may_copy) &&
           is_surface(&oriented, MM_RHS, may_copy);
}
