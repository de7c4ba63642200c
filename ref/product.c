/* The launch: every work-group in turn. */
#include "ref/batch.h"
#include "ref/global.h"

static bool has_twins(const mm_recipe *recipe)
{
    return ref_batch_has_twin(recipe) && ref_layout_has_twin(recipe) && ref_tile_has_twin(recipe) &&
           ref_stage_has_twin(recipe);
}

ref_status ref_product(const mm_blueprint *blueprint, const void *lhs, const void *rhs, void *out)
{
    if (!has_twins(&blueprint->recipe))
        return REF_NO_TWIN;
    ref_context context = {0};
    ref_args args;
    ref_stage stage;
    ref_slab slabs[2];
    ref_args_open(&args, &context, blueprint, lhs, rhs, out);
    ref_stage_open(&stage, &args);
    for (int input = MM_LHS; input <= MM_RHS; input++)
        ref_slab_open(&slabs[input], &context, &blueprint->recipe, input);
    for (int64_t group = 0; group < args.step.groups && context.status == REF_SUCCESS; group++)
        ref_global_run(&args, &stage, slabs, group);
    if (context.status == REF_SUCCESS)
        ref_out_audit(&args, ref_stage_writes(blueprint));
    ref_release(&context);
    return context.status;
}

const char *ref_status_text(ref_status status)
{
    static const char *const texts[] = {
        [REF_SUCCESS] = "success",
        [REF_NO_MEMORY] = "there is not enough memory",
        [REF_NO_TWIN] = "a variant has no twin in plain C",
        [REF_OUTSIDE_TENSOR] = "a job reaches outside a tensor or its buffer",
        [REF_OUTSIDE_SLAB] = "an index leaves its part of local memory",
        [REF_SLOT_SHARED] = "two elements of a slab share a slot",
        [REF_SLOT_EMPTY] = "a tile reads a slot that was not filled",
        [REF_OUTPUT_MISCOUNTED] = "an element of the output is written too often or too seldom",
    };
    return texts[status];
}
