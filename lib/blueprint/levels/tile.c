/* The tile level. */
#include "lib/blueprint/mma.h"
#include "lib/blueprint/variants.h"

enum { MOST_UNIT_RUNS = 64 };

static bool unit_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    int runs = recipe->size[MM_LHS] * recipe->size[MM_RHS] / recipe->run;
    if (recipe->size[MM_RHS] % recipe->run)
        return mm_refuse(setup->why, "the unit tile needs rows of whole vectors of %d, not %d",
                         recipe->run, recipe->size[MM_RHS]);
    if (runs > MOST_UNIT_RUNS)
        return mm_refuse(setup->why, "the unit tile holds at most %d vectors, not %d",
                         MOST_UNIT_RUNS, runs);
    return true;
}

static bool accelerated_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    const mm_instruction *instruction = &mm_instructions[recipe->mma];
    if (!recipe->emulated && !mm_instruction_is_native(instruction, setup->device))
        return mm_refuse(setup->why, "the device lacks %s; emulate=yes runs it anywhere",
                         instruction->name);
    if (!mm_instruction_takes(instruction, recipe->input_type))
        return mm_refuse(setup->why, "%s does not multiply %s", instruction->name,
                         mm_type_name(recipe->input_type));
    if (recipe->size[MM_LHS] != instruction->m || recipe->size[MM_RHS] != instruction->n)
        return mm_refuse(setup->why, "%s has size=%dx%d", instruction->name, instruction->m,
                         instruction->n);
    if (recipe->depth % instruction->k)
        return mm_refuse(setup->why, "%s needs a depth that is a multiple of %d, not %d",
                         instruction->name, instruction->k, recipe->depth);
    return true;
}

const mm_variant mm_tiles[MM_TILE_END] = {
    [MM_TILE_UNIT] = {.name = "unit",
                      .files = {"tile/unit.cl"},
                      .accepts = unit_accepts,
                      .widths = 1 + 2 + 4 + 8 + 16,
                      .needs_accelerator = false,
                      .occupies = MM_OCCUPIES_WORK_ITEM},
    [MM_TILE_ACCELERATED] = {.name = "accelerated",
                             .files = {"tile/accelerated.cl"},
                             .accepts = accelerated_accepts,
                             .widths = 1 + 2 + 4 + 8,
                             .needs_accelerator = true,
                             .occupies = MM_OCCUPIES_SUB_GROUP},
};
