/* What follows from a recipe and its variants' rows, and whether a device can run it. */
#ifndef MM_KERNEL_FIGURES_H
#define MM_KERNEL_FIGURES_H

#include "lib/kernel/variants.h"

int mm_recipe_lanes(const mm_recipe *recipe);       /* work-items that own a partition */
int mm_recipe_owner_items(const mm_recipe *recipe); /* those of all partitions */
int mm_recipe_work_items(const mm_recipe *recipe);
int mm_recipe_loader_items(const mm_recipe *recipe);
int mm_recipe_rows(const mm_recipe *recipe, int input); /* in a slab */
int mm_recipe_slab_length(const mm_recipe *recipe, int input);
int mm_recipe_slab_copies(const mm_recipe *recipe, int input); /* one for each team */
int mm_recipe_slab_alignment(const mm_recipe *recipe);
int64_t mm_recipe_arena_bytes(const mm_recipe *recipe); /* local memory beside the slabs */
int64_t mm_recipe_local_bytes(const mm_recipe *recipe);
/* Whether the program has instructions of sm_90a, which need its PTX retargeted. */
bool mm_recipe_needs_sm90a(const mm_recipe *recipe);
bool mm_recipe_has_extras(const mm_recipe *recipe);
bool mm_recipe_has_maps(const mm_recipe *recipe);
/* The registers of each role under warp specialization. The consumers' are 0 where all have enough
 * without setmaxnreg. */
int mm_recipe_producer_registers(const mm_recipe *recipe);
int mm_recipe_consumer_registers(const mm_recipe *recipe);

/* The limit that NVIDIA's compiler is given, so that the residents fit a compute unit; or 0.
 * Products have none, because their spills would cost more than one more resident gains. */
int mm_recipe_most_registers(const mm_recipe *recipe);

/* Whether the device has room for the recipe, and each of its variants accepts it. */
bool mm_variants_accept(const mm_recipe *recipe, const mm_device *device, char *why);

#endif
