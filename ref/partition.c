#include "ref/partition.h"

static int tile_count(const mm_recipe *recipe)
{
    return recipe->tiles[MM_LHS] * recipe->tiles[MM_RHS];
}

static int tile_step(const mm_recipe *recipe, int input)
{
    return recipe->size[input] * recipe->partitions[input];
}

void mm_ref_partition_open(ref_partition *partition, const ref_tile *tile)
{
    const mm_recipe *recipe = tile->recipe;
    partition->tile = tile;
    partition->lhs = mm_ref_tile_allocate_lhs(tile);
    partition->rhs = mm_ref_allocate(tile->context, recipe->tiles[MM_RHS], sizeof(ref_fragment));
    for (int j = 0; partition->rhs && j < recipe->tiles[MM_RHS]; j++)
        partition->rhs[j] = mm_ref_tile_allocate_rhs(tile);
    partition->tiles = mm_ref_allocate(tile->context, tile_count(recipe), sizeof(ref_fragment));
    for (int nth = 0; partition->tiles && nth < tile_count(recipe); nth++)
        partition->tiles[nth] = mm_ref_tile_allocate_acc(tile);
}

ref_place mm_ref_partition_corner(const mm_recipe *recipe, int index)
{
    return (ref_place){index / recipe->partitions[MM_RHS] * recipe->size[MM_LHS],
                       index % recipe->partitions[MM_RHS] * recipe->size[MM_RHS]};
}

void mm_ref_partition_clear(ref_partition *partition)
{
    for (int nth = 0; nth < tile_count(partition->tile->recipe); nth++)
        mm_ref_tile_fill_acc(partition->tile, partition->tiles[nth], (mm_value){0, 0});
}

void mm_ref_partition_execute(ref_partition *partition, const ref_slab slabs[2], ref_place corner,
                              int k)
{
    mm_ref_partition_execute_apart(partition, slabs, corner, k, k);
}

void mm_ref_partition_execute_apart(ref_partition *partition, const ref_slab slabs[2],
                                    ref_place corner, int lhs_k, int rhs_k)
{
    const ref_tile *tile = partition->tile;
    const mm_recipe *recipe = tile->recipe;
    int across = recipe->tiles[MM_RHS];
    for (int j = 0; j < across; j++)
        mm_ref_tile_load_rhs(tile, partition->rhs[j], &slabs[MM_RHS],
                             corner.col + j * tile_step(recipe, MM_RHS), rhs_k);
    for (int i = 0; i < recipe->tiles[MM_LHS]; i++) {
        mm_ref_tile_load_lhs(tile, partition->lhs, &slabs[MM_LHS],
                             corner.row + i * tile_step(recipe, MM_LHS), lhs_k);
        for (int j = 0; j < across; j++)
            mm_ref_tile_execute(tile, partition->tiles[i * across + j], partition->lhs,
                                partition->rhs[j]);
    }
}

int mm_ref_partition_runs(const ref_partition *partition)
{
    return tile_count(partition->tile->recipe) * partition->tile->runs;
}

mm_value mm_ref_partition_get(const ref_partition *partition, int lane, int nth, int i)
{
    const ref_tile *tile = partition->tile;
    return mm_ref_tile_get(tile, partition->tiles[nth / tile->runs], lane, nth % tile->runs, i);
}

ref_place mm_ref_partition_distance(const ref_partition *partition, int nth)
{
    const ref_tile *tile = partition->tile;
    const mm_recipe *recipe = tile->recipe;
    int index = nth / tile->runs;
    ref_place within = mm_ref_tile_position(tile, 0, nth % tile->runs);
    return (ref_place){index / recipe->tiles[MM_RHS] * tile_step(recipe, MM_LHS) + within.row,
                       index % recipe->tiles[MM_RHS] * tile_step(recipe, MM_RHS) + within.col};
}
