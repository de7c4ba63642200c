/* A complex tile in one real instruction, of half its rows and half its k:
 *
 *   | re |    | a.re  -a.im | | b.re |
 *   | im | += | a.im   a.re | | b.im |
 *
 * That is the same four products as the accelerated tile's. But a loaded element's components go
 * to neighbouring registers, where splitting them takes more moves than the sub-group has time for.
 * Each lane must hold the same places in both halves of the rows and of k. */

typedef mma_a lhs_fragment;
typedef mma_b rhs_fragment;
typedef mma_c acc_fragment;

/* The element behind a lane's nth value, whose row and k are `place` for lane 0. */
INLINE stage_t folded_element(int matrix, slab_pointer slab, uint row, uint2 more, uint2 place,
                              team_t team)
{
    uint2 within = (uint2)(matrix == CLMM_MATRIX_A ? place.x % TILE_M : place.x, place.y % TILE_K);
    return *fragment_value(matrix, slab, row, more + within, team.id % MMA_LANES);
}

/* On the bits, because a subtraction would take a turn of the units that multiply. */
INLINE mma_input flip_sign(stage_real value, bool flips)
{
    union {
        mma_input number;
        uint words[sizeof(mma_input) / 4];
    } bits = {value};
    bits.words[sizeof(mma_input) / 4 - 1] ^= flips ? 1u << 31 | (uint)get_group_id(1) : 0;
    return bits.number;
}

INLINE void tile_load_lhs(lhs_fragment *lhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    UNROLL
    for (int nth = 0; nth < mma_a_per_lane; nth++) {
        uint2 place = fragment_place(CLMM_MATRIX_A, 0, nth);
        stage_t a = folded_element(CLMM_MATRIX_A, slab, row, (uint2)(more_rows, k), place, team);
        bool lower = place.x >= TILE_M, right = place.y >= TILE_K;
        lhs->at[nth] = lower == right ? a.x : flip_sign(a.y, right != LHS_CONJUGATE);
    }
}

INLINE void tile_load_rhs(rhs_fragment *rhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    UNROLL
    for (int nth = 0; nth < mma_b_per_lane; nth++) {
        uint2 place = fragment_place(CLMM_MATRIX_B, 0, nth);
        stage_t b = folded_element(CLMM_MATRIX_B, slab, row, (uint2)(more_rows, k), place, team);
        rhs->at[nth] = place.y >= TILE_K ? flip_sign(b.y, RHS_CONJUGATE) : b.x;
    }
}

INLINE void tile_execute(acc_fragment *acc, const lhs_fragment *lhs, const rhs_fragment *rhs,
                         team_t team)
{
    mma_execute_in_place(acc, lhs, rhs, team.id % MMA_LANES, team.scratch);
}

INLINE uint2 tile_position(uint lane, int nth)
{
    clmm_position at = mma_position_of_nth(CLMM_MATRIX_C, lane, nth * TILE_RUN);
    return (uint2)(at.row, at.col);
}

/* A lane's real parts are the first half of its sums. */
INLINE int folded_index(int nth, int real)
{
    return real % 2 * mma_c_per_lane / 2 + nth * TILE_RUN + real / 2;
}

INLINE run_t tile_get(const acc_fragment *acc, int nth)
{
    run_reals run;
    UNROLL
    for (int i = 0; i < RUN_REALS; i++)
        run.at[i] = acc->at[folded_index(nth, i)];
    return run.all;
}

INLINE void tile_set(acc_fragment *acc, int nth, run_t value)
{
    run_reals run = {value};
    UNROLL
    for (int i = 0; i < RUN_REALS; i++)
        acc->at[folded_index(nth, i)] = run.at[i];
}
