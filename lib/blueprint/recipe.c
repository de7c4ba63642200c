#include "lib/blueprint/recipe.h"

#include "lib/base/arithmetic.h"
#include "lib/blueprint/mma.h"

int mm_recipe_lanes(const mm_recipe *recipe)
{
    return recipe->mma ? mm_instructions[recipe->mma].lanes : 1;
}

static int partition_count(const mm_recipe *recipe)
{
    return recipe->partitions[MM_LHS] * recipe->partitions[MM_RHS];
}

int mm_recipe_work_items(const mm_recipe *recipe)
{
    if (recipe->global == MM_GLOBAL_SWEEP)
        return 1;
    return partition_count(recipe) * mm_recipe_lanes(recipe);
}

int mm_recipe_loader_items(const mm_recipe *recipe)
{
    return mm_recipe_work_items(recipe);
}

int mm_recipe_rows(const mm_recipe *recipe, int input)
{
    return recipe->size[input] * recipe->tiles[input] * recipe->partitions[input];
}

int mm_recipe_slab_length(const mm_recipe *recipe, int input)
{
    const mm_input_recipe *side = &recipe->inputs[input];
    int rows = mm_recipe_rows(recipe, input);
    return rows * recipe->depth + (side->slab_k_major ? rows : recipe->depth) * side->padding;
}

int mm_recipe_slab_alignment(const mm_recipe *recipe)
{
    return recipe->global == MM_GLOBAL_SWEEP ? 64 : 128;
}

int mm_recipe_owner_scratch_bytes(const mm_recipe *recipe)
{
    return recipe->emulated ? mm_instruction_scratch_bytes(&mm_instructions[recipe->mma]) : 0;
}

int64_t mm_recipe_strip_scratch_bytes(const mm_recipe *recipe)
{
    if (!recipe->strips)
        return 0;
    return (int64_t)mm_recipe_rows(recipe, MM_LHS) * mm_recipe_rows(recipe, MM_RHS) *
           mm_type_bytes(recipe->acc_type);
}

int64_t mm_recipe_scratch_bytes(const mm_recipe *recipe)
{
    int64_t owners = (int64_t)partition_count(recipe) * mm_recipe_owner_scratch_bytes(recipe);
    /* An array cannot be empty. */
    return mm_max(1, owners + recipe->strips * mm_recipe_strip_scratch_bytes(recipe));
}

int64_t mm_recipe_local_bytes(const mm_recipe *recipe)
{
    int64_t alignment = mm_recipe_slab_alignment(recipe), bytes = mm_type_bytes(recipe->stage_type);
    int64_t slab = mm_round_up(mm_recipe_slab_length(recipe, MM_LHS) * bytes, alignment) +
                   mm_round_up(mm_recipe_slab_length(recipe, MM_RHS) * bytes, alignment);
    return recipe->slabs * slab + mm_round_up(mm_recipe_scratch_bytes(recipe), alignment);
}

bool mm_recipe_spreads_k(const mm_recipe *recipe)
{
    return recipe->mma && mm_instructions[recipe->mma].input_run == 1 && recipe->depth % 16 == 0 &&
           (recipe->inputs[MM_LHS].layout == MM_LAYOUT_SWIZZLED ||
            recipe->inputs[MM_RHS].layout == MM_LAYOUT_SWIZZLED);
}
