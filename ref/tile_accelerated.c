/* One matrix instruction of a sub-group, or four for complex elements. */
#include "ref/tile.h"

static int matrix_of(int input)
{
    return input == MM_LHS ? CLMM_MATRIX_A : CLMM_MATRIX_B;
}

/* The spread order permutes each period of k, alike for both inputs: k = 4 s + l, which lane l
 * of four holds, stands for k = 4 (s ^ l) + l. */
static int spread(int k, int period)
{
    return k ^ k % 4 * 4 % period;
}

static ref_place register_place(const ref_tile *tile, int input, int k, int index)
{
    clmm_position at = tile->mma.positions[matrix_of(input)][index];
    ref_place place =
        input == MM_LHS ? (ref_place){at.row, k + at.col} : (ref_place){at.col, k + at.row};
    place.col = spread(place.col, tile->k_spread);
    return place;
}

ref_place ref_fragment_place(const ref_tile *tile, int input, int k, int lane, int nth)
{
    int per_lane = ref_mma_elements_per_lane(tile->mma.instruction, matrix_of(input));
    return register_place(tile, input, k, lane * per_lane + nth);
}

static void load(const ref_tile *tile, ref_fragment fragment, const ref_slab *slab, int input,
                 int row, int k)
{
    int count = ref_mma_elements(tile->mma.instruction, matrix_of(input));
    for (int index = 0; index < count; index++) {
        ref_place at = register_place(tile, input, k, index);
        ref_fragment_take(tile, fragment, index, slab, input, (ref_place){row + at.row, at.col});
    }
}

static void execute(const ref_tile *tile, ref_fragment acc, ref_fragment lhs, ref_fragment rhs)
{
    ref_mma_execute_in_place(&tile->mma, acc.re, lhs.re, rhs.re, 1);
    if (!tile->is_complex)
        return;
    ref_mma_execute_in_place(&tile->mma, acc.im, lhs.re, rhs.im, 1);
    ref_mma_execute_in_place(&tile->mma, acc.im, lhs.im, rhs.re, 1);
    ref_mma_execute_in_place(&tile->mma, acc.re, lhs.im, rhs.im, -1);
}

static ref_place position(const ref_tile *tile, int lane, int nth)
{
    int index = (lane * tile->runs + nth) * tile->recipe->run;
    clmm_position at = tile->mma.positions[CLMM_MATRIX_C][index];
    return (ref_place){at.row, at.col};
}

const ref_tile_variant ref_tile_accelerated = {load, execute, position};
