/* Hopper's wgmma. Its inputs stay in the slab and belong to no lane, so a fragment is a copy by
 * rows. Each of the four sub-groups holds 16 rows of sums. */
#include "ref/tile.h"

static ref_place position(const ref_tile *tile, int lane, int nth)
{
    (void)tile;
    int sub_group = lane / 32, quad = lane % 32 / 4;
    return (ref_place){16 * sub_group + 8 * (nth % 2) + quad, 8 * (nth / 2) + 2 * (lane % 4)};
}

static void load(const ref_tile *tile, ref_fragment fragment, const ref_slab *slab, int input,
                 int row, int k)
{
    int depth = tile->recipe->tile_k;
    for (int i = 0; i < tile->recipe->size[input]; i++)
        for (int step = 0; step < depth; step++)
            ref_fragment_take(tile, fragment, i * depth + step, slab, input,
                              (ref_place){row + i, k + step});
}

/* The instruction does not say how it rounds between its terms. Here it does not. */
static void execute(const ref_tile *tile, ref_fragment acc, ref_fragment lhs, ref_fragment rhs)
{
    int depth = tile->recipe->tile_k;
    double *sums = acc.re;
    for (int lane = 0; lane < tile->lanes; lane++)
        for (int nth = 0; nth < tile->runs; nth++, sums += 2) {
            ref_place at = position(tile, lane, nth);
            double left = sums[0], right = sums[1];
            for (int k = 0; k < depth; k++) {
                left += lhs.re[at.row * depth + k] * rhs.re[at.col * depth + k];
                right += lhs.re[at.row * depth + k] * rhs.re[(at.col + 1) * depth + k];
            }
            sums[0] = ref_round(tile->single, left);
            sums[1] = ref_round(tile->single, right);
        }
}

const ref_tile_variant ref_tile_warp_group = {load, execute, position};
