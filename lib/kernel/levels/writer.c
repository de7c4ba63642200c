/* The writers, which are a stage's epilogue. */
#include "lib/base/arithmetic.h"
#include "lib/kernel/blueprint.h"
#include "lib/kernel/features/small.h"

/* A whole tile of doubles would not fit in local memory beside the slabs, and any output that is
 * wider than the inputs may not. */
static void bulk_complete(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    int cols = recipe->size[MM_RHS];
    recipe->chunk = blueprint->choices.chunk;
    if (recipe->chunk)
        return;
    recipe->chunk = blueprint->problem.out.type == MM_F64 && cols % 32 == 0 ? cols / 4 : cols;
    while (recipe->chunk >= 64 && recipe->chunk % 16 == 0 &&
           mm_recipe_local_bytes(recipe) + mm_recipe_slab_alignment(recipe) > device->local_bytes)
        recipe->chunk /= 2;
}

static bool bulk_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    if (recipe->tile != MM_TILE_WARP_GROUP)
        return mm_refuse(setup->why, "writer=bulk needs tile=warp_group");
    int grain = mm_type_bytes(recipe->output_type) == 1 ? 16 : 8;
    if (recipe->chunk % grain || recipe->size[MM_RHS] % recipe->chunk)
        return mm_refuse(setup->why,
                         "a chunk is a multiple of %d that divides the tile's %d, not %d", grain,
                         recipe->size[MM_RHS], recipe->chunk);
    return true;
}

/* Rows longer than two cache lines gain nothing for their local memory. */
static void rows_complete(mm_blueprint *blueprint, const mm_device *device)
{
    (void)device;
    mm_recipe *recipe = &blueprint->recipe;
    int cols = mm_recipe_rows(recipe, MM_RHS);
    recipe->chunk = blueprint->choices.chunk;
    mm_default_to(&recipe->chunk, mm_min(cols & -cols, 256 / mm_type_bytes(recipe->output_type)));
}

static bool rows_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    if (recipe->tile != MM_TILE_ACCELERATED || recipe->emulated || setup->device->sm < 70 ||
        recipe->size[MM_LHS] != 16 || recipe->stage != MM_STAGE_REGISTERS)
        return mm_refuse(setup->why,
                         "writer=rows needs stage=registers and NVIDIA's mma.sync of 16 rows");
    if (mm_recipe_has_extras(recipe) || mm_type_is_complex(recipe->output_type))
        return mm_refuse(setup->why, "writer=rows needs a plain product of real numbers");
    if (recipe->partitions[MM_RHS] != 1)
        return mm_refuse(setup->why, "writer=rows needs partitions=Nx1, not %dx%d",
                         recipe->partitions[MM_LHS], recipe->partitions[MM_RHS]);
    int cols = mm_recipe_rows(recipe, MM_RHS), most = 512 / mm_type_bytes(recipe->output_type);
    if (recipe->chunk < 8 || most % recipe->chunk || cols % recipe->chunk)
        return mm_refuse(setup->why,
                         "a chunk is a power of two from 8 to %d that divides the block's %d, "
                         "not %d",
                         most, cols, recipe->chunk);
    return true;
}

static void chunks_define(mm_text *text, const mm_recipe *recipe)
{
    mm_text_define(text, NULL, "CHUNK_COLS", recipe->chunk);
}

/* Each warp has a chunk of 16 padded rows. */
static int64_t chunks_arena_bytes(const mm_recipe *recipe)
{
    int64_t rows = mm_recipe_owner_items(recipe) / 2;
    int bytes = mm_type_bytes(recipe->output_type);
    return recipe->chunk ? rows * (recipe->chunk + (bytes == 1 ? 16 : 8)) * bytes : 0;
}

static int64_t staged_arena_bytes(const mm_recipe *recipe)
{
    const mm_small_recipe *small = &recipe->small;
    int64_t pitch = mm_round_up(small->rows[MM_RHS], small->out_packed ? 1 : recipe->run);
    int64_t sums = pitch * recipe->teams * small->rows[MM_LHS];
    /* A serial stage writes whole tiles. */
    if (mm_stages[recipe->stage].is_serial)
        sums += pitch * (mm_recipe_rows(recipe, MM_LHS) - small->rows[MM_LHS]) + recipe->run;
    return mm_round_up(sums, recipe->run) * mm_type_bytes(recipe->acc_type);
}

static bool direct_accepts(const mm_setup *setup)
{
    if (setup->recipe->on_cpu)
        return mm_refuse(setup->why, "writer=direct takes a CPU's compiler too long; use by_tile");
    return true;
}

static bool by_tile_accepts(const mm_setup *setup)
{
    return setup->recipe->on_cpu || mm_refuse(setup->why, "writer=by_tile needs a CPU");
}

const mm_variant mm_writers[MM_WRITER_END] = {
    [MM_WRITER_BULK] = {.name = "bulk",
                        .files = {"writer/chunk.cl", "writer/bulk.cl", "writer/chunks.cl"},
                        .complete = bulk_complete,
                        .accepts = bulk_accepts,
                        .define = chunks_define,
                        .arena_bytes = chunks_arena_bytes,
                        .is_async = true,
                        .stages_rows = true},
    [MM_WRITER_ROWS] = {.name = "rows",
                        .files = {"writer/chunk.cl", "writer/rows.cl", "writer/chunks.cl"},
                        .complete = rows_complete,
                        .accepts = rows_accepts,
                        .define = chunks_define,
                        .arena_bytes = chunks_arena_bytes,
                        .stages_rows = true},
    [MM_WRITER_DIRECT] = {.name = "direct",
                          .files = {"writer/direct.cl", "writer/groups.cl"},
                          .accepts = direct_accepts,
                          .takes_triangle = true},
    [MM_WRITER_BY_TILE] = {.name = "by_tile",
                           .files = {"writer/by_tile.cl", "writer/groups.cl"},
                           .accepts = by_tile_accepts,
                           .takes_triangle = true},
    [MM_WRITER_STAGED] = {.name = "staged",
                          .files = {"writer/staged.cl"},
                          .accepts = mm_small_accepts,
                          .arena_bytes = staged_arena_bytes},
};
