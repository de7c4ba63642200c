/* One work-item's outer product. */
#include "ref/tile.h"

static void load(const ref_tile *tile, ref_fragment fragment, const ref_slab *slab, int input,
                 int row, int k)
{
    for (int i = 0; i < tile->recipe->size[input]; i++)
        ref_fragment_take(tile, fragment, i, slab, input, (ref_place){row + i, k});
}

static void add_outer_product(const ref_tile *tile, double *sums, const double *column,
                              const double *row, double sign)
{
    int rows = tile->recipe->size[MM_LHS], cols = tile->recipe->size[MM_RHS];
    bool single = tile->single;
    for (int i = 0; i < rows; i++, sums += cols) {
        double factor = sign * column[i];
        for (int j = 0; j < cols; j++)
            sums[j] = ref_round(single, sums[j] + factor * row[j]);
    }
}

static ref_place position(const ref_tile *tile, int lane, int nth)
{
    (void)lane;
    int index = nth * tile->recipe->run, cols = tile->recipe->size[MM_RHS];
    return (ref_place){index / cols, index % cols};
}

const ref_tile_variant mm_ref_tile_unit = {load, add_outer_product, position};
