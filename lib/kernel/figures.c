#include "lib/kernel/figures.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/mma.h"

#include <inttypes.h>
#include <string.h>

int mm_recipe_lanes(const mm_recipe *recipe)
{
    int lanes = recipe->mma ? mm_instructions[recipe->mma].lanes : mm_tiles[recipe->tile].lanes;
    return lanes ? lanes : 1;
}

int mm_recipe_owner_items(const mm_recipe *recipe)
{
    int partitions = recipe->partitions[MM_LHS] * recipe->partitions[MM_RHS];
    return partitions * (int)mm_max(recipe->teams, 1) * mm_recipe_lanes(recipe);
}

int mm_recipe_work_items(const mm_recipe *recipe)
{
    if (recipe->step != MM_STEP_PRODUCT)
        return recipe->partitions[MM_RHS];
    if (mm_globals[recipe->global].is_serial || mm_stages[recipe->stage].is_serial)
        return 1;
    return mm_recipe_owner_items(recipe) + mm_globals[recipe->global].producers;
}

int mm_recipe_loader_items(const mm_recipe *recipe)
{
    int producers = mm_globals[recipe->global].producers;
    return producers ? producers : mm_recipe_work_items(recipe);
}

int mm_recipe_rows(const mm_recipe *recipe, int input)
{
    return recipe->size[input] * recipe->tiles[input] * recipe->partitions[input];
}

int mm_recipe_slab_length(const mm_recipe *recipe, int input)
{
    const mm_input_recipe *side = &recipe->inputs[input];
    if (mm_layouts[side->layout].slab_length)
        return mm_layouts[side->layout].slab_length(recipe, input);
    int rows = mm_recipe_rows(recipe, input);
    return rows * recipe->depth + (side->slab_k_major ? rows : recipe->depth) * side->padding;
}

int mm_recipe_slab_copies(const mm_recipe *recipe, int input)
{
    return mm_globals[recipe->global].has_bundles && !recipe->small.shared[input] ? recipe->teams
                                                                                  : 1;
}

int mm_recipe_slab_alignment(const mm_recipe *recipe)
{
    int alignment = mm_globals[recipe->global].slab_alignment;
    return alignment ? alignment : 128;
}

static int64_t arena_bytes_of(const mm_variant *variant, const mm_recipe *recipe)
{
    return variant->arena_bytes ? variant->arena_bytes(recipe) : 0;
}

/* An array cannot be empty. */
int64_t mm_recipe_arena_bytes(const mm_recipe *recipe)
{
    return mm_max(1, arena_bytes_of(&mm_globals[recipe->global], recipe) +
                         arena_bytes_of(&mm_tiles[recipe->tile], recipe) +
                         arena_bytes_of(&mm_writers[recipe->writer], recipe) +
                         arena_bytes_of(&mm_stages[recipe->stage], recipe));
}

int64_t mm_recipe_local_bytes(const mm_recipe *recipe)
{
    int64_t alignment = mm_recipe_slab_alignment(recipe), bytes = mm_type_bytes(recipe->stage_type);
    int64_t slab = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        int64_t length = mm_recipe_slab_length(recipe, input);
        slab += mm_round_up(bytes * length * mm_recipe_slab_copies(recipe, input), alignment);
    }
    return recipe->slabs * slab + mm_round_up(mm_recipe_arena_bytes(recipe), alignment);
}

bool mm_recipe_needs_sm90a(const mm_recipe *recipe)
{
    return mm_globals[recipe->global].needs_sm90a;
}

bool mm_recipe_has_extras(const mm_recipe *recipe)
{
    static const mm_extras_recipe none;
    return mm_batches[recipe->batch].needs_extras ||
           memcmp(&recipe->extras, &none, sizeof none) != 0;
}

bool mm_recipe_has_maps(const mm_recipe *recipe)
{
    return recipe->inputs[MM_LHS].args == MM_ARGS_TENSOR_MAP ||
           recipe->inputs[MM_RHS].args == MM_ARGS_TENSOR_MAP;
}

/* A compute unit has 65536 registers, and gives them out by eights. */
static int registers_at_start(const mm_recipe *recipe)
{
    return 65536 / mm_recipe_work_items(recipe) / recipe->residents / 8 * 8;
}

int mm_recipe_most_registers(const mm_recipe *recipe)
{
    return recipe->step == MM_STEP_SOLVE && recipe->residents ? registers_at_start(recipe) : 0;
}

static int registers_left(const mm_recipe *recipe, int producer_registers)
{
    int all = registers_at_start(recipe) * mm_recipe_work_items(recipe);
    return (all - MM_PRODUCERS * producer_registers) / mm_recipe_owner_items(recipe) / 8 * 8;
}

/* A consumer needs registers for its sums, half as many again for fragments, and some for
 * addresses. */
static int registers_wanted(const mm_recipe *recipe)
{
    int64_t sums = (int64_t)mm_recipe_rows(recipe, MM_LHS) * mm_recipe_rows(recipe, MM_RHS) *
                   mm_type_bytes(recipe->acc_type) / 4 * mm_max(recipe->teams, 1) /
                   mm_recipe_owner_items(recipe);
    const mm_variant *stage = &mm_stages[recipe->stage];
    if (stage->is_async && recipe->promotion)
        return (int)sums + recipe->size[MM_RHS] / 2 + (arena_bytes_of(stage, recipe) ? 72 : 40);
    /* wgmma has no fragments in registers, and producers that widen need what that saves. */
    if (stage->is_async && recipe->extras.widener)
        return (int)(sums + sums / 4 + 48);
    return (int)(sums + sums / 2 + (recipe->triangle && mm_recipe_has_maps(recipe) ? 40 : 32));
}

/* Producers keep 72 registers, or all of theirs if they widen or call a user's function, but no
 * more than the consumers can spare. */
int mm_recipe_producer_registers(const mm_recipe *recipe)
{
    bool computes = recipe->extras.widener || mm_fusion_reads(&recipe->extras.user);
    int registers = computes ? registers_at_start(recipe) : 72;
    int64_t all = (int64_t)registers_at_start(recipe) * mm_recipe_work_items(recipe);
    int64_t spare = all - mm_round_up(registers_wanted(recipe), 8) * mm_recipe_owner_items(recipe);
    return (int)mm_min(registers, mm_max(32, spare / MM_PRODUCERS / 8 * 8));
}

int mm_recipe_consumer_registers(const mm_recipe *recipe)
{
    int left = registers_left(recipe, mm_recipe_producer_registers(recipe));
    int at_start = registers_at_start(recipe);
    return registers_wanted(recipe) > at_start - 48 && left > at_start && left <= 256 ? left : 0;
}

/* ---- Accepting ---- */

static bool takes_slabs(const mm_variant *global, const mm_setup *setup)
{
    int slabs = setup->recipe->slabs, least = global->least_slabs, most = global->most_slabs;
    if (least < most && slabs > most)
        return mm_refuse(setup->why, "global=%s takes at most %d slabs, not %d", global->name, most,
                         slabs);
    if (slabs < least || slabs > most)
        return mm_refuse(setup->why, "global=%s needs %s%d slabs, not %d", global->name,
                         least < most ? "at least " : "", least, slabs);
    return true;
}

static bool accepts(const mm_variant *variant, const mm_setup *setup)
{
    int width = setup->recipe->inputs[setup->input].width;
    if (variant->widths && !(variant->widths & width))
        return mm_refuse(setup->why, "%s takes no vectors of %d elements", variant->name, width);
    return (!variant->accepts || variant->accepts(setup)) &&
           (!variant->most_slabs || takes_slabs(variant, setup));
}

static bool fits(const mm_recipe *recipe, const mm_device *device, char *why)
{
    if (mm_type_real(recipe->acc_type) == MM_F64 && !device->has_f64)
        return mm_refuse(why, "sums of type %s need f64, which the device lacks",
                         mm_type_name(recipe->acc_type));
    if (mm_recipe_work_items(recipe) > device->max_work_items)
        return mm_refuse(why, "needs %d work-items, device has %d", mm_recipe_work_items(recipe),
                         device->max_work_items);
    /* NVIDIA's driver takes up to one alignment more. */
    int64_t bytes =
        mm_recipe_local_bytes(recipe) + (device->sm ? mm_recipe_slab_alignment(recipe) : 0);
    if (bytes > device->local_bytes)
        return mm_refuse(why, "needs %" PRId64 " bytes of local memory, device has %" PRId64, bytes,
                         device->local_bytes);
    /* NVIDIA's driver keeps 1 KiB for each work-group. The limit allows for only the first. */
    if ((bytes + 1024) * recipe->residents > device->local_bytes + 1024)
        return mm_refuse(
            why, "%d work-groups of %" PRId64 " bytes of local memory do not fit in %" PRId64,
            recipe->residents, bytes, device->local_bytes);
    return true;
}

bool mm_variants_accept(const mm_recipe *recipe, const mm_device *device, char *why)
{
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        const mm_input_recipe *side = &recipe->inputs[input];
        const mm_variant *variants[] = {
            &mm_tiles[recipe->tile],     &mm_stages[recipe->stage],  &mm_globals[recipe->global],
            &mm_layouts[side->layout],   &mm_loaders[side->loader],  &mm_copies[recipe->copy],
            &mm_writers[recipe->writer], &mm_batches[recipe->batch], &mm_orders[recipe->order],
            &mm_args[side->args],
        };
        mm_setup setup = {recipe, device, input, why};
        for (int i = 0; i < MM_COUNT(variants); i++)
            if (!accepts(variants[i], &setup))
                return false;
    }
    return fits(recipe, device, why);
}
