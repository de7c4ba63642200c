/* From choices to a blueprint: fills in what they leave open, and derives the rest. */
#include "lib/base/arithmetic.h"
#include "lib/blueprint/blueprint.h"
#include "lib/blueprint/cpu.h"
#include "lib/blueprint/features/fusion.h"
#include "lib/blueprint/features/parts.h"
#include "lib/blueprint/features/precision.h"
#include "lib/blueprint/features/quantized.h"
#include "lib/blueprint/features/small.h"
#include "lib/blueprint/features/views.h"
#include "lib/blueprint/levels/fragments.h"
#include "lib/blueprint/mma.h"
#include "lib/blueprint/passes/panels.h"
#include "lib/blueprint/tensor.h"

enum { GPU_VECTOR_BYTES = 16 };

static void default_to(int *choice, int value)
{
    if (!*choice)
        *choice = value;
}

/* ---- Orientation ---- */

/* Tiles hold runs along the output's rows, so by default that is how the output is made to run. */
static void orient(mm_blueprint *blueprint, const mm_problem *problem)
{
    default_to(&blueprint->choices.swap,
               mm_runs_along_rows(&problem->out, problem->m) ? MM_NO : MM_YES);
    blueprint->problem =
        blueprint->choices.swap == MM_YES ? mm_transposed_problem(problem) : *problem;
}

/* ---- Types and the tile ---- */

static int vector_bytes(const mm_blueprint *blueprint, const mm_device *device)
{
    bool whole_registers =
        blueprint->choices.global == MM_GLOBAL_SWEEP || blueprint->choices.stage == MM_STAGE_SERIAL;
    return whole_registers ? mm_cpu_vector_bytes(device) : GPU_VECTOR_BYTES;
}

static void make_unit_tile(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    recipe->stage_type = recipe->acc_type = (int)mm_problem_sum_type(&blueprint->problem);
    recipe->tile_k = 1;
    recipe->run = vector_bytes(blueprint, device) / mm_type_bytes(recipe->acc_type);
    choices->mma = choices->emulate = 0;
    if (choices->global == MM_GLOBAL_SWEEP)
        mm_cpu_fill_sizes(blueprint, device);
    default_to(&choices->size[MM_LHS], recipe->run);
    default_to(&choices->size[MM_RHS], recipe->run);
}

static void make_accelerated_tile(mm_blueprint *blueprint)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    const mm_instruction *instruction = &mm_instructions[choices->mma];
    mm_type complex_acc = instruction->acc == MM_F64 ? MM_C128 : MM_C64;
    recipe->stage_type = recipe->input_type;
    recipe->acc_type =
        (int)(mm_type_is_complex(recipe->input_type) ? complex_acc : instruction->acc);
    /* The tile turns integer sums into floats as they leave it. */
    if (recipe->acc_type == MM_I32)
        recipe->acc_type = (int)mm_problem_sum_type(&blueprint->problem);
    recipe->mma = choices->mma;
    recipe->emulated = choices->emulate == MM_YES;
    recipe->tile_k = instruction->k;
    recipe->run = mm_fragments_run(recipe);
    default_to(&choices->size[MM_LHS], instruction->m);
    default_to(&choices->size[MM_RHS], instruction->n);
}

static void make_warp_group_tile(mm_blueprint *blueprint)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    recipe->stage_type = recipe->input_type;
    recipe->acc_type = (int)mm_problem_sum_type(&blueprint->problem);
    recipe->tile_k = 32 / mm_type_bytes(recipe->input_type);
    recipe->run = 2;
    choices->mma = choices->emulate = 0;
    bool is_fp8 = recipe->input_type == MM_E4M3 || recipe->input_type == MM_E5M2;
    default_to(&choices->stage, is_fp8 ? MM_STAGE_PROMOTED : MM_STAGE_BACKGROUND);
    default_to(&choices->size[MM_LHS], 64);
    default_to(&choices->size[MM_RHS], 64);
}

/* ---- The inputs ---- */

static void make_direction(mm_input_recipe *side, const mm_problem *problem, int input)
{
    mm_tensor tensor = mm_input_tensor(problem, input);
    side->k_major = mm_input_is_k_major(problem, input);
    side->dense = (side->k_major ? tensor.col_stride : tensor.row_stride) == 1;
    side->conjugate = tensor.conjugate;
}

static void make_slab(mm_input_recipe *side, const mm_recipe *recipe, int input, bool needs_k_major)
{
    /* The unit tile reads vectors across the rows, except for a CPU's broadcasts of lhs. */
    bool sweeps = recipe->global == MM_GLOBAL_SWEEP || recipe->stage == MM_STAGE_SERIAL;
    bool any_direction = recipe->tile != MM_TILE_UNIT || (sweeps && input == MM_LHS);
    side->slab_k_major = side->k_major && any_direction && side->layout != MM_LAYOUT_PANELS;
    side->slab_k_major |= needs_k_major || side->layout == MM_LAYOUT_BRICKS;
    if (side->layout != MM_LAYOUT_PADDED)
        return;
    int bytes = mm_type_bytes(recipe->stage_type);
    if (sweeps)
        side->padding = side->slab_k_major ? 64 / bytes : 0;
    else
        side->padding = (int)mm_max(GPU_VECTOR_BYTES / bytes, recipe->mma ? 4 : 1);
}

/* The inputs have wide vectors or narrow ones together, which keeps the programs few. */
static void make_inputs(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    int width = vector_bytes(blueprint, device) / mm_type_bytes(recipe->stage_type);
    /* A sweep's blocks start anywhere, and only a CPU takes vectors from anywhere. */
    if (recipe->global == MM_GLOBAL_SWEEP && !recipe->on_cpu)
        width = 1;
    while (choices->width && width > choices->width)
        width /= 2;
    bool aligned = true, needs_k_major = mm_choices_need_k_major(choices, recipe->input_type);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_input_recipe *side = &recipe->inputs[input];
        make_direction(side, &blueprint->problem, input);
        /* No step copies half a byte; the loader turns such an input. */
        bool by_bytes = mm_recipe_stored_type(recipe, input) != MM_E2M1;
        bool must_turn = (needs_k_major && !side->k_major && by_bytes) || recipe->splits_f32;
        bool as_it_is = mm_input_has_vectors(&blueprint->problem, input, width) && !must_turn;
        blueprint->aligns[input] =
            !as_it_is && by_bytes && choices->align == MM_YES && blueprint->problem.k;
        side->dense |= blueprint->aligns[input];
        side->k_major |= blueprint->aligns[input] && must_turn;
        aligned &= as_it_is || blueprint->aligns[input];
    }
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_input_recipe *side = &recipe->inputs[input];
        bool mapped = choices->loader[input] == MM_LOADER_TENSOR_MAP;
        side->args = mapped ? MM_ARGS_TENSOR_MAP : MM_ARGS_TENSOR;
        if (recipe->extras.code_types[input])
            side->args = MM_ARGS_WIDENED;
        side->loader = choices->loader[input];
        side->layout = choices->layout[input];
        side->width = aligned || (recipe->on_cpu && side->dense) ? width : 1;
        side->width = mm_quantized_width(blueprint, input, side->width);
        while (side->layout == MM_LAYOUT_PANELS && !side->k_major &&
               recipe->size[input] % side->width)
            side->width /= 2;
        make_slab(side, recipe, input, needs_k_major);
        while (mm_stack_is_short(recipe, input))
            side->width /= 2;
    }
}

/* ---- The whole ---- */

/* A whole tile of doubles would not fit in local memory beside the slabs. */
static int usual_chunk(const mm_blueprint *blueprint)
{
    int cols = blueprint->choices.size[MM_RHS];
    return blueprint->problem.out.type == MM_F64 && cols % 32 == 0 ? cols / 4 : cols;
}

static void make_levels(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    bool copies = choices->loader[MM_LHS] == MM_LOADER_ASYNC ||
                  choices->loader[MM_RHS] == MM_LOADER_ASYNC ||
                  choices->global == MM_GLOBAL_PRODUCER;
    static const int slabs[MM_GLOBAL_END] = {
        [MM_GLOBAL_SIMPLE] = 1, [MM_GLOBAL_PREFETCHED] = 1, [MM_GLOBAL_DOUBLE] = 2,
        [MM_GLOBAL_RING] = 3,   [MM_GLOBAL_SWEEP] = 1,      [MM_GLOBAL_PRODUCER] = 3};
    default_to(&choices->slabs, slabs[choices->global]);
    default_to(&choices->copy, copies && device->sm >= 80 ? MM_COPY_CP_ASYNC : MM_COPY_PLAIN);
    default_to(&choices->stage, MM_STAGE_REGISTERS);
    default_to(&choices->writer, device->is_cpu ? MM_WRITER_BY_TILE : MM_WRITER_DIRECT);
    default_to(&choices->batch, MM_BATCH_ONE_TO_ONE);
    default_to(&choices->order, MM_ORDER_SWIZZLED);
    default_to(&choices->depth, 16);
    default_to(&choices->residents, 1);
    default_to(&choices->align, MM_NO);
    if (choices->writer == MM_WRITER_BULK)
        default_to(&choices->chunk, usual_chunk(blueprint));
    else
        choices->chunk = 0;
    recipe->chunk = choices->chunk;
    /* Only a producer's program depends on how many share a compute unit. */
    recipe->residents = choices->global == MM_GLOBAL_PRODUCER ? choices->residents : 1;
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
        default_to(&choices->tiles[input], 1);
        default_to(&choices->partitions[input], 1);
        recipe->size[input] = choices->size[input];
        recipe->tiles[input] = choices->tiles[input];
        recipe->partitions[input] = choices->partitions[input];
    }
}

/* Splits are whole slabs, so there may be fewer than were asked for. */
static void make_splits(mm_blueprint *blueprint)
{
    int64_t k = mm_max(mm_kernel_k(blueprint), 1), asked = mm_max(blueprint->choices.splits, 1);
    blueprint->split_depth = mm_round_up(mm_ceil_div(k, asked), blueprint->recipe.depth);
    blueprint->splits = (int)mm_ceil_div(k, blueprint->split_depth);
    blueprint->choices.splits = blueprint->splits;
}

/* An output wider than the inputs may not fit beside the slabs all at once. */
static void fit_chunk(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    while (recipe->chunk >= 64 && recipe->chunk % 16 == 0 &&
           mm_recipe_local_bytes(recipe) + mm_recipe_slab_alignment(recipe) > device->local_bytes)
        recipe->chunk /= 2;
    blueprint->choices.chunk = recipe->chunk;
}

static bool make_block(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    const mm_recipe *recipe = &blueprint->recipe;
    blueprint->residents = (int64_t)device->compute_units * blueprint->choices.residents;
    if (recipe->global == MM_GLOBAL_SWEEP)
        return mm_cpu_choose_block(blueprint, device, why);
    if (blueprint->choices.block[MM_LHS])
        return mm_refuse(why, "only global=sweep has a block other than its stage");
    blueprint->block[MM_LHS] = mm_recipe_rows(recipe, MM_LHS);
    blueprint->block[MM_RHS] = mm_recipe_rows(recipe, MM_RHS);
    return true;
}

bool mm_blueprint_make(mm_blueprint *blueprint, const mm_problem *problem, const mm_device *device,
                       const mm_choices *choices, char *why)
{
    *blueprint = (mm_blueprint){.choices = *choices};
    mm_recipe *recipe = &blueprint->recipe;
    recipe->output_type = (int)problem->out.type;
    recipe->on_cpu = device->is_cpu;
    /* Intel's matrix units need the smallest sub-group, which also has the most registers a lane.
     */
    if (choices->emulate != MM_YES || choices->tile == MM_TILE_UNIT)
        recipe->sub_group = device->units == MM_UNITS_XE8    ? 8
                            : device->units == MM_UNITS_XE16 ? 16
                                                             : 0;
    orient(blueprint, problem);
    mm_quantized_fill(blueprint, device);
    if (!mm_precision_make(blueprint, why))
        return false;
    /* The splits' sums are kept in the scalars' type. */
    if (choices->splits > 1)
        recipe->output_type = (int)mm_problem_sum_type(problem);
    if (choices->tile == MM_TILE_UNIT)
        make_unit_tile(blueprint, device);
    else if (choices->tile == MM_TILE_WARP_GROUP)
        make_warp_group_tile(blueprint);
    else
        make_accelerated_tile(blueprint);
    make_levels(blueprint, device);
    mm_parts_complete(blueprint);
    make_splits(blueprint);
    mm_fusion_fill(blueprint);
    if (blueprint->splits == 1)
        recipe->output_type = (int)problem->out.type;
    make_inputs(blueprint, device);
    mm_views_complete(blueprint);
    if (recipe->global == MM_GLOBAL_SMALL)
        mm_small_complete(blueprint);
    else
        blueprint->choices.teams = 0;
    if (!mm_fusion_complete(blueprint, why))
        return false;
    if (recipe->stage == MM_STAGE_OUTPUT && problem->out.write_only && blueprint->splits == 1)
        return mm_refuse(why, "stage=output cannot keep sums in a write-only buffer");
    if (!choices->chunk)
        fit_chunk(blueprint, device);
    if (recipe->stage == MM_STAGE_LOCAL)
        recipe->strips = mm_cpu_strips(recipe, device);
    return mm_quantized_accepts(recipe, why) && mm_variants_accept(recipe, device, why) &&
           make_block(blueprint, device, why) && mm_panels_fit(blueprint, device, why);
}
