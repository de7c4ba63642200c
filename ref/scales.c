#include "ref/scales.h"

#include "lib/blueprint/features/quantized.h"

double mm_ref_scale(const ref_args *args, int input, const ref_job *job, int row, int64_t block)
{
    const mm_step *step = &args->step;
    const view_t *view = &step->extras.scales_views[input];
    if (row >= job->rows[input] || block * step->extras.scale_blocks[input] >= job->k_end)
        return 0;
    int64_t index =
        view->offset +
        mm_ref_member_place(args, FOLD_LHS_SCALES + input, job->member) * view->batch_stride +
        (job->corner[input] + row) * view->row_stride + block * view->col_stride;
    if (index >= view->buffer_length) {
        mm_ref_fail(args->context, REF_OUTSIDE_TENSOR);
        return 0;
    }
    const void *scales = args->extras->sides[SIDE_LHS_SCALES + input];
    return mm_load(step->recipe.extras.scale_types[input], scales, index).re;
}

mm_value mm_ref_scaled(const ref_args *args, int input, const ref_job *job, int row, int64_t k,
                       mm_value value)
{
    if (!mm_recipe_scales_reads(&args->step.recipe, input) || k >= job->k_end)
        return value;
    int64_t block = k / args->step.extras.scale_blocks[input];
    return (mm_value){(float)(value.re * mm_ref_scale(args, input, job, row, block)), 0};
}

mm_value mm_ref_out_scaled(const ref_args *args, const ref_job *job, ref_place at, mm_value sum)
{
    const mm_recipe *recipe = &args->step.recipe;
    bool by_lhs = mm_recipe_scales_sums(recipe, MM_LHS);
    bool by_rhs = mm_recipe_scales_sums(recipe, MM_RHS), single = ref_sums_are_single(recipe);
    if (!by_lhs && !by_rhs)
        return sum;
    float scale = (float)((by_lhs ? mm_ref_scale(args, MM_LHS, job, at.row, 0) : 1) *
                          (by_rhs ? mm_ref_scale(args, MM_RHS, job, at.col, 0) : 1));
    return (mm_value){ref_round(single, ref_round(single, sum.re) * scale), 0};
}
