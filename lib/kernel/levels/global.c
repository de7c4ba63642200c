/* The global level, with its loaders and copies. */
#include "lib/base/arithmetic.h"
#include "lib/kernel/features/block_reads.h"
#include "lib/kernel/features/quantized.h"
#include "lib/kernel/features/small.h"
#include "lib/kernel/levels/dots.h"
#include "lib/kernel/levels/sweep.h"
#include "lib/kernel/variants.h"

static bool prefetched_accepts(const mm_setup *setup)
{
    int loader = setup->recipe->inputs[setup->input].loader;
    if (loader != MM_LOADER_REGISTERS && loader != MM_LOADER_SHIFTED)
        return mm_refuse(setup->why, "global=prefetched needs loader=registers or shifted");
    return true;
}

static bool producers_have_registers(const mm_setup *setup)
{
    enum { FOR_THE_REST = 36, MOST = 255 };
    const mm_recipe *recipe = setup->recipe;
    int held = mm_recipe_held_registers(recipe);
    int has = mm_recipe_consumer_registers(recipe)
                  ? mm_recipe_producer_registers(recipe)
                  : 65536 / mm_recipe_work_items(recipe) / recipe->residents;
    if (held && held + FOR_THE_REST > (has < MOST ? has : MOST))
        return mm_refuse(setup->why, "a producer cannot hold its share of a slab in %d registers",
                         has);
    return true;
}

static void producer_complete(mm_blueprint *blueprint, const mm_device *device)
{
    (void)device;
    blueprint->recipe.teams = (int)mm_max(blueprint->choices.teams, 1);
}

static bool producer_takes_teams(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    if (recipe->teams > 2)
        return mm_refuse(setup->why, "global=producer has 1 or 2 teams, not %d", recipe->teams);
    if (recipe->teams == 2 && recipe->stage != MM_STAGE_BACKGROUND &&
        recipe->stage != MM_STAGE_REGISTERS)
        return mm_refuse(setup->why, "teams=2 needs stage=background or registers, not %s",
                         mm_stages[recipe->stage].name);
    return true;
}

static bool producer_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    int items = mm_recipe_work_items(recipe);
    if (!setup->device->has_sm90a)
        return mm_refuse(setup->why, "global=producer needs the instructions of sm_90a");
    if (!mm_loaders[recipe->inputs[setup->input].loader].producer_file ||
        recipe->copy != MM_COPY_CP_ASYNC)
        return mm_refuse(setup->why,
                         "global=producer needs copy=cp_async, and any loader but pack");
    if (!mm_tiles[recipe->tile].needs_accelerator)
        return mm_refuse(setup->why, "global=producer needs a tile on the matrix units");
    if (recipe->emulated)
        return mm_refuse(setup->why, "consumers cannot emulate: the producers miss the barriers");
    if (!producer_takes_teams(setup))
        return false;
    if (items % 128 || items > 768 / recipe->residents)
        return mm_refuse(setup->why,
                         "global=producer needs work-items by 128s and at most 768 on a compute "
                         "unit, not %d times %d",
                         recipe->residents, items);
    return producers_have_registers(setup);
}

static int64_t producer_arena_bytes(const mm_recipe *recipe)
{
    (void)recipe;
    return MM_CONTROL_BYTES;
}

static void producer_define(mm_text *text, const mm_recipe *recipe)
{
    mm_text_define(text, NULL, "LOADER_ITEMS", MM_PRODUCERS);
    mm_text_define(text, NULL, "PRODUCER_REGISTERS", mm_recipe_producer_registers(recipe));
    mm_text_define(text, NULL, "CONSUMER_REGISTERS", mm_recipe_consumer_registers(recipe));
    mm_text_define(text, NULL, "RESIDENTS", recipe->residents);
    mm_text_define(text, NULL, "CONTROL_BYTES", MM_CONTROL_BYTES);
}

static void small_define(mm_text *text, const mm_recipe *recipe)
{
    mm_text_define(text, "LHS", "EXACT_ROWS", recipe->small.rows[MM_LHS]);
    mm_text_define(text, "RHS", "EXACT_ROWS", recipe->small.rows[MM_RHS]);
    mm_text_define(text, NULL, "EXACT_K", recipe->small.k);
    mm_text_define(text, NULL, "OUT_PACKED", recipe->small.out_packed);
}

#define SLABS(least, usual, most) \
    .least_slabs = (least), .usual_slabs = (usual), .most_slabs = (most)

const mm_variant mm_globals[MM_GLOBAL_END] = {
    [MM_GLOBAL_PRODUCER] = {.name = "producer",
                            .files = {"global/producer.cl"},
                            .complete = producer_complete,
                            .accepts = producer_accepts,
                            .define = producer_define,
                            .arena_bytes = producer_arena_bytes,
                            SLABS(2, 3, 15), /* the mbarriers of no more fit in MM_CONTROL_BYTES */
                            /* TMA and wgmma take the swizzle from the address. */
                            .slab_alignment = 1024,
                            .producers = MM_PRODUCERS,
                            .needs_sm90a = true},
    [MM_GLOBAL_SIMPLE] = {.name = "simple",
                          .files = {"global/slabs.cl", "global/simple.cl"},
                          SLABS(1, 1, 1),
                          .sums_chains = true},
    [MM_GLOBAL_PREFETCHED] = {.name = "prefetched",
                              .files = {"global/slabs.cl", "global/prefetched.cl"},
                              .accepts = prefetched_accepts,
                              SLABS(1, 1, 1)},
    [MM_GLOBAL_DOUBLE] = {.name = "double_buffered",
                          .files = {"global/slabs.cl", "global/double_buffered.cl"},
                          SLABS(2, 2, 2),
                          .sums_chains = true},
    [MM_GLOBAL_RING] = {.name = "ring",
                        .files = {"global/slabs.cl", "global/ring.cl"},
                        SLABS(2, 3, INT32_MAX),
                        .sums_chains = true},
    [MM_GLOBAL_SWEEP] = {.name = "sweep",
                         .files = {"global/slabs.cl", "global/strips.cl", "global/sweep.cl"},
                         .is_serial = true,
                         SLABS(1, 1, 1),
                         .slab_alignment = 64,
                         .choose_block = mm_sweep_choose_block,
                         .sums_chains = true},
    [MM_GLOBAL_BLOCK_READS] = {.name = "block_reads",
                               .files = {"global/surface.cl", "global/block_reads.cl"},
                               .accepts = mm_block_reads_accept,
                               SLABS(1, 1, 1)},
    [MM_GLOBAL_SMALL] = {.name = "small",
                         .files = {"global/small.cl"},
                         .complete = mm_small_complete,
                         .accepts = mm_small_accepts,
                         .define = small_define,
                         .has_bundles = true},
};

/* Elements in a line of the slab, in the input's own direction. */
static int line_length(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    return recipe->inputs[setup->input].k_major ? recipe->depth
                                                : mm_recipe_rows(recipe, setup->input);
}

static bool has_whole_vectors(const mm_setup *setup)
{
    int width = setup->recipe->inputs[setup->input].width;
    if (line_length(setup) % width)
        return mm_refuse(setup->why, "vectors of %d do not divide a slab's lines of %d", width,
                         line_length(setup));
    return true;
}

static bool cyclic_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    int vectors = line_length(setup) / recipe->inputs[setup->input].width;
    int team = mm_recipe_loader_items(recipe);
    if (recipe->global == MM_GLOBAL_SWEEP)
        return mm_refuse(setup->why, "global=sweep needs loader=pack");
    if (!has_whole_vectors(setup))
        return false;
    if (team % vectors && vectors % team)
        return mm_refuse(setup->why, "%d work-items cannot share lines of %d vectors evenly", team,
                         vectors);
    return true;
}

static bool async_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    const mm_input_recipe *side = &recipe->inputs[setup->input];
    int bytes = side->width * mm_type_bytes(recipe->input_type);
    if (recipe->stage_type != recipe->input_type)
        return mm_refuse(setup->why, "loader=async cannot widen %s to %s",
                         mm_type_name(recipe->input_type), mm_type_name(recipe->stage_type));
    if (side->k_major != side->slab_k_major && side->width > 1)
        return mm_refuse(setup->why,
                         "loader=async cannot transpose vectors; this tile needs width=1");
    if (bytes < 4 || bytes > 16)
        return mm_refuse(setup->why, "loader=async moves 4 to 16 bytes at a time, not %d", bytes);
    return cyclic_accepts(setup);
}

static bool shifted_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    const mm_input_recipe *side = &recipe->inputs[setup->input];
    int bytes = mm_type_bytes(recipe->input_type);
    if (!mm_device_may_shift(setup->device))
        return mm_refuse(setup->why, "loader=shifted needs an NVIDIA GPU or a CPU");
    if (recipe->stage_type != recipe->input_type || side->k_major != side->slab_k_major)
        return mm_refuse(setup->why, "loader=shifted can neither widen nor transpose an input");
    if (!side->dense || bytes > 2 || side->width * bytes != 16)
        return mm_refuse(setup->why,
                         "loader=shifted needs 16-byte vectors of dense 8-bit or 16-bit inputs");
    return cyclic_accepts(setup);
}

static bool pack_accepts(const mm_setup *setup)
{
    if (setup->recipe->global != MM_GLOBAL_SWEEP)
        return mm_refuse(setup->why, "loader=pack needs global=sweep");
    return has_whole_vectors(setup);
}

/* An input that is transposed in whole squares of vectors gets the type of their lines. */
static void pack_define(mm_text *text, const mm_recipe *recipe, int input)
{
    const mm_input_recipe *side = &recipe->inputs[input];
    int bytes = mm_type_bytes(recipe->stage_type);
    if (side->k_major && !side->slab_k_major && side->width > 1 && bytes <= 8 &&
        recipe->size[input] % side->width == 0)
        mm_text_add(text, "#define %s_SQUARES 1\n#define %s_SQUARE_LINE %s%d\n",
                    mm_input_prefix(input), mm_input_prefix(input), bytes == 4 ? "uint" : "ulong",
                    side->width);
}

static bool tensor_map_accepts(const mm_setup *setup)
{
    const mm_recipe *recipe = setup->recipe;
    const mm_input_recipe *side = &recipe->inputs[setup->input];
    int lines = side->k_major ? mm_recipe_rows(recipe, setup->input) : recipe->depth;
    if (recipe->global != MM_GLOBAL_PRODUCER || side->layout != MM_LAYOUT_SWIZZLED)
        return mm_refuse(setup->why, "loader=tensor_map needs global=producer and layout=swizzled");
    if (recipe->stage_type != recipe->input_type || side->k_major != side->slab_k_major)
        return mm_refuse(setup->why, "loader=tensor_map can neither widen nor transpose an input");
    if (!side->dense || side->width * mm_type_bytes(recipe->input_type) != 16)
        return mm_refuse(setup->why, "loader=tensor_map needs dense inputs aligned to 16 bytes");
    if (lines > 256)
        return mm_refuse(setup->why, "loader=tensor_map copies at most 256 lines, not %d", lines);
    return true;
}

const mm_variant mm_loaders[MM_LOADER_END] = {
    [MM_LOADER_TENSOR_MAP] = {.name = "tensor_map",
                              .accepts = tensor_map_accepts,
                              .producer_file = "loader/tensor_map.cl",
                              .needs_map = true},
    [MM_LOADER_REGISTERS] = {.name = "registers",
                             .files = {"loader/registers.cl"},
                             .accepts = cyclic_accepts,
                             .producer_file = "loader/registers_send.cl",
                             .converts = true},
    [MM_LOADER_ASYNC] = {.name = "async",
                         .files = {"loader/async.cl"},
                         .accepts = async_accepts,
                         .widths = 1 + 2 + 4 + 8 + 16,
                         .producer_file = "loader/async_send.cl"},
    [MM_LOADER_SHIFTED] = {.name = "shifted",
                           .files = {"base/shift.cl", "loader/shifted.cl"},
                           .accepts = shifted_accepts,
                           .shifts = true},
    [MM_LOADER_PACK] = {.name = "pack",
                        .files = {"loader/pack.cl", "loader/prefetch.cl"},
                        .accepts = pack_accepts,
                        .define_input = pack_define,
                        .converts = true},
    [MM_LOADER_INTERLEAVE] = {.name = "interleave",
                              .files = {"loader/interleave.cl", "loader/prefetch.cl"},
                              .accepts = mm_dots_accept},
    [MM_LOADER_EXACT] = {.name = "exact",
                         .files = {"loader/exact.cl"},
                         .accepts = mm_small_accepts},
    [MM_LOADER_LINES] = {.name = "lines",
                         .files = {"loader/lines.cl"},
                         .accepts = mm_small_accepts},
};

static bool cp_async_accepts(const mm_setup *setup)
{
    if (setup->device->sm < 80)
        return mm_refuse(setup->why, "copy=cp_async needs an NVIDIA GPU from sm_80 on");
    return true;
}

const mm_variant mm_copies[MM_COPY_END] = {
    [MM_COPY_PLAIN] = {.name = "plain", .files = {"copy/plain.cl"}},
    [MM_COPY_CP_ASYNC] = {.name = "cp_async",
                          .files = {"copy/cp_async.cl"},
                          .accepts = cp_async_accepts},
};
