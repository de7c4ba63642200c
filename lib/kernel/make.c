/* From choices to a blueprint: fills in what they leave open, and derives the rest. What only one
 * variant needs is left to its row. */
#include "lib/base/arithmetic.h"
#include "lib/kernel/blueprint.h"
#include "lib/kernel/features/fusion.h"
#include "lib/kernel/features/precision.h"
#include "lib/kernel/features/quantized.h"
#include "lib/kernel/features/views.h"
#include "lib/kernel/levels/args.h"
#include "lib/kernel/params.h"
#include "lib/kernel/tensor.h"
#include "lib/kernel/triangle.h"

/* Tiles hold runs along the output's rows, so by default that is how the output is made to run. */
static void orient(mm_blueprint *blueprint, const mm_problem *problem)
{
    mm_default_to(&blueprint->choices.swap,
                  mm_runs_along_rows(&problem->out, problem->m) ? MM_NO : MM_YES);
    blueprint->problem =
        blueprint->choices.swap == MM_YES ? mm_transposed_problem(problem) : *problem;
}

/* Intel's matrix units need the smallest sub-group, which also has the most registers a lane. */
static int sub_group_for(const mm_choices *choices, const mm_device *device)
{
    if (choices->emulate == MM_YES && mm_tiles[choices->tile].needs_accelerator)
        return 0;
    return device->units == MM_UNITS_XE8 ? 8 : device->units == MM_UNITS_XE16 ? 16 : 0;
}

/* An Intel core has room for 1024 work-items with 128 registers, or for half as many with 256. A
 * partition of a tile or two has no use for more. */
static bool wants_large_registers(const mm_recipe *recipe, const mm_choices *choices)
{
    return recipe->sub_group && recipe->mma && recipe->tiles[MM_LHS] * recipe->tiles[MM_RHS] > 2 &&
           mm_recipe_work_items(recipe) * choices->residents <= 512;
}

/* What is multiplied, and by which tile. */
static bool make_tile(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    blueprint->recipe.on_cpu = device->is_cpu;
    blueprint->recipe.sub_group = sub_group_for(&blueprint->choices, device);
    mm_quantized_fill(blueprint, device);
    if (!mm_precision_make(blueprint, why))
        return false;
    mm_tiles[blueprint->choices.tile].complete(blueprint, device);
    return true;
}

static void fill_defaults(mm_choices *choices, const mm_device *device)
{
    bool copies = choices->loader[MM_LHS] == MM_LOADER_ASYNC ||
                  choices->loader[MM_RHS] == MM_LOADER_ASYNC ||
                  mm_globals[choices->global].producers;
    mm_default_to(&choices->slabs, mm_globals[choices->global].usual_slabs);
    mm_default_to(&choices->copy, copies && device->sm >= 80 ? MM_COPY_CP_ASYNC : MM_COPY_PLAIN);
    mm_default_to(&choices->stage, MM_STAGE_REGISTERS);
    mm_default_to(&choices->writer, device->is_cpu ? MM_WRITER_BY_TILE : MM_WRITER_DIRECT);
    mm_default_to(&choices->batch, MM_BATCH_ONE_TO_ONE);
    mm_default_to(&choices->order, MM_ORDER_SWIZZLED);
    mm_default_to(&choices->depth, 16);
    mm_default_to(&choices->residents, 1);
    mm_default_to(&choices->align, MM_NO);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_default_to(&choices->tiles[input], 1);
        mm_default_to(&choices->partitions[input], 1);
    }
}

static void make_levels(mm_recipe *recipe, const mm_choices *choices)
{
    /* Only a producer's program depends on how many share a compute unit. */
    recipe->residents = mm_globals[choices->global].producers ? choices->residents : 1;
    recipe->batch = choices->batch;
    recipe->order = choices->order;
    recipe->global = choices->global;
    recipe->copy = choices->copy;
    recipe->stage = choices->stage;
    recipe->writer = choices->writer;
    recipe->tile = choices->tile;
    recipe->depth = choices->depth;
    recipe->slabs = choices->slabs;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        recipe->size[input] = choices->size[input];
        recipe->tiles[input] = choices->tiles[input];
        recipe->partitions[input] = choices->partitions[input];
    }
}

/* Splits are whole slabs, so there may be fewer than were asked for. Their sums are kept in the
 * scalars' type. */
static void make_splits(mm_blueprint *blueprint, const mm_device *device)
{
    const mm_problem *problem = &blueprint->problem;
    int64_t k = mm_max(problem->k, 1),
            asked = problem->gate.moduli ? 1 : mm_max(blueprint->choices.splits, 1);
    int64_t depth = mm_round_up(mm_ceil_div(k, asked), blueprint->recipe.depth);
    bool joins = mm_batches[blueprint->recipe.batch].joins;
    blueprint->choices.splits = (int)mm_ceil_div(k, depth);
    blueprint->splits = joins ? 1 : blueprint->choices.splits;
    blueprint->split_depth = joins ? mm_round_up(k, blueprint->recipe.depth) : depth;
    if (!joins || blueprint->choices.splits > 1 || blueprint->choices.stream_k != MM_YES)
        blueprint->choices.stream_k = joins ? MM_NO : 0;
    blueprint->recipe.has_ptx = joins && device->sm >= 70;
    blueprint->recipe.output_type =
        (int)(blueprint->splits > 1 ? mm_problem_sum_type(problem) : problem->out.type);
}

/* How the operands are read and written. */
static bool make_operands(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    mm_fusion_fill(blueprint);
    mm_args_make_inputs(blueprint, device);
    mm_views_complete(blueprint);
    if (!mm_fusion_complete(blueprint, why))
        return false;
    if (mm_stages[blueprint->recipe.stage].sums_in_output && blueprint->problem.out.write_only &&
        blueprint->splits == 1)
        return mm_refuse(why, "stage=output cannot keep sums in a write-only buffer");
    return true;
}

/* Afterwards the choices keep no figure that their variants did not take. */
static void complete_variants(mm_blueprint *blueprint, const mm_device *device)
{
    const mm_recipe *recipe = &blueprint->recipe;
    const mm_variant *variants[] = {&mm_globals[recipe->global], &mm_stages[recipe->stage],
                                    &mm_writers[recipe->writer]};
    for (int i = 0; i < MM_COUNT(variants); i++)
        if (variants[i]->complete)
            variants[i]->complete(blueprint, device);
    blueprint->choices.teams = recipe->teams;
    blueprint->choices.chunk = recipe->chunk;
}

static bool make_block(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    const mm_recipe *recipe = &blueprint->recipe;
    blueprint->residents = (int64_t)device->compute_units * blueprint->choices.residents;
    if (mm_globals[recipe->global].choose_block)
        return mm_globals[recipe->global].choose_block(blueprint, device, why);
    if (blueprint->choices.block[MM_LHS])
        return mm_refuse(why, "only global=sweep has a block other than its stage");
    blueprint->block[MM_LHS] = mm_recipe_rows(recipe, MM_LHS);
    blueprint->block[MM_RHS] = mm_recipe_rows(recipe, MM_RHS);
    return true;
}

static bool fits_gate(const mm_blueprint *blueprint, char *why)
{
    const int *block = blueprint->block;
    if (!blueprint->problem.gate.bits ||
        (GATE_SIDE % block[MM_LHS] == 0 && GATE_SIDE % block[MM_RHS] == 0))
        return true;
    return mm_refuse(why, "a block of %dx%d does not divide the Ozaki scheme's, of %d",
                     block[MM_LHS], block[MM_RHS], GATE_SIDE);
}

/* TMA's coordinates have 32 bits, and its strides 40. */
static bool maps_reach(const mm_blueprint *blueprint, char *why)
{
    const mm_problem *problem = &blueprint->problem;
    int64_t longest = mm_max(mm_max(problem->m, problem->n), problem->k), widest = 0;
    for (const mm_view *input = problem->operands; input <= problem->operands + MM_RHS; input++)
        widest = mm_max(mm_max(widest, input->batch_stride),
                        mm_max(input->row_stride, input->col_stride));
    if (!mm_recipe_has_maps(&blueprint->recipe) ||
        (problem->k > 0 && longest < 1 << 29 && widest < (int64_t)1 << 35))
        return true;
    return mm_refuse(why, "a tensor map needs extents from 1 to 2^29 and strides below 2^35");
}

bool mm_blueprint_derive(mm_blueprint *blueprint, const mm_problem *problem,
                         const mm_device *device, const mm_choices *choices, char *why)
{
    mm_recipe *recipe = &blueprint->recipe;
    *blueprint = (mm_blueprint){.choices = *choices};
    orient(blueprint, problem);
    if (!make_tile(blueprint, device, why))
        return false;
    fill_defaults(&blueprint->choices, device);
    make_levels(recipe, &blueprint->choices);
    recipe->triangle = problem->out.triangle != MM_FULL;
    make_splits(blueprint, device);
    if (!make_operands(blueprint, device, why))
        return false;
    complete_variants(blueprint, device);
    recipe->large_registers = wants_large_registers(recipe, &blueprint->choices);
    return mm_quantized_accepts(recipe, why) && mm_variants_accept(recipe, device, why) &&
           mm_triangle_accepts(recipe, why) && make_block(blueprint, device, why) &&
           fits_gate(blueprint, why) && maps_reach(blueprint, why);
}
