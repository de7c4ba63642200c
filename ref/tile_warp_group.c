/* Hopper's wgmma. Its inputs stay in the slab and belong to no lane, so a fragment is a copy by
 * rows. Each of the four sub-groups holds 16 rows of sums. */
#include "ref/tile.h"

static ref_place position(const ref_tile *tile, int lane, int nth)
{
    (void)tile;
    int sub_group = lane / 32, quad = lane % 32 / 4;
    return (ref_place){16 * sub_group + 8 * (nth % 2) + quad, 8 * (nth / 2) + 2 * (lane % 4)};
}

/* Of an f32, the instruction sees only the bits of a tf32. */
static double truncated(double value)
{
    union {
        float number;
        uint32_t bits;
    } f32 = {(float)value};
    f32.bits &= 0xFFFFE000;
    return f32.number;
}

static void load(const ref_tile *tile, ref_fragment fragment, const ref_slab *slab, int input,
                 int row, int k)
{
    int depth = tile->recipe->tile_k;
    for (int i = 0; i < tile->recipe->size[input]; i++)
        for (int step = 0, index = i * depth; step < depth; step++, index++) {
            ref_fragment_take(tile, fragment, index, slab, input, (ref_place){row + i, k + step});
            if (tile->recipe->stage_type == MM_F32)
                fragment.re[index] = truncated(fragment.re[index]);
        }
}

/* The instruction does not say how it rounds between its terms. Here it does not. */
static void multiply(const ref_tile *tile, double *sums, const double *lhs, const double *rhs,
                     double sign)
{
    int depth = tile->recipe->tile_k;
    for (int lane = 0; lane < tile->lanes; lane++)
        for (int nth = 0; nth < tile->runs; nth++, sums += 2) {
            ref_place at = position(tile, lane, nth);
            double left = sums[0], right = sums[1];
            for (int k = 0; k < depth; k++) {
                left += sign * lhs[at.row * depth + k] * rhs[at.col * depth + k];
                right += sign * lhs[at.row * depth + k] * rhs[(at.col + 1) * depth + k];
            }
            sums[0] = ref_round(tile->single, left);
            sums[1] = ref_round(tile->single, right);
        }
}

const ref_tile_variant mm_ref_tile_warp_group = {load, multiply, position};
