/* One matrix instruction of a sub-group. Complex elements are split as they are loaded, and take
 * four instructions. The slab's type is widened if the instruction's is wider. */

typedef struct {
    mma_a part[COMPONENTS];
} lhs_fragment;

typedef struct {
    mma_b part[COMPONENTS];
} rhs_fragment;

typedef struct {
    mma_c part[COMPONENTS];
} acc_fragment;

#define IMAGINARY (COMPONENTS - 1)

/* The slab's row and k of a lane's nth value of A or B. */
INLINE uint2 fragment_place(int matrix, uint lane, int nth)
{
    clmm_position at = mma_position_of_nth(matrix, lane, nth);
    return matrix == CLMM_MATRIX_A ? (uint2)(at.row, at.col) : (uint2)(at.col, at.row);
}

INLINE slab_pointer fragment_at(int matrix, slab_pointer slab, uint2 place, uint2 more)
{
    return matrix == CLMM_MATRIX_A ? lhs_at(slab, place.x, place.y, more.x, more.y)
                                   : rhs_at(slab, place.x, place.y, more.x, more.y);
}

/* The address of a lane's value. A layout is the sum of a lane's part and a value's part, and the
 * latter is a constant that the caller has added to `more`.
 *
 * Four lanes that read k = 0, 1, 2, 3 of a swizzled slab meet in its banks. They read
 * 0, 5, 10 and 15, modulo K_SPREAD, instead, which are apart in either direction. */
INLINE slab_pointer fragment_value(int matrix, slab_pointer slab, uint row, uint2 more, uint lane)
{
    uint2 place = fragment_place(matrix, lane, 0) + (uint2)(row, 0);
    place.y = (place.y + more.y % K_SPREAD) ^ place.y * 4 % K_SPREAD;
    more.y -= more.y % K_SPREAD;
    return fragment_at(matrix, slab, place, more);
}

#if MMA_LOADS_MATRICES

/* Each word of a fragment is an 8 x 8 block, and eight lanes name its lines. */
INLINE void fragment_load_words(uint *words, int matrix, bool k_major, slab_pointer slab, uint row,
                                uint2 more, team_t team)
{
    uint lane = team.id % MMA_LANES;
    int count = mma_vectors_per_lane(matrix);
    uint2 block = fragment_place(matrix, 0, lane / 8 % count * MMA_INPUT_RUN);
    uint2 place = block + (k_major ? (uint2)(row + lane % 8, 0) : (uint2)(row, lane % 8));
    mma_load_matrix(words, count, fragment_at(matrix, slab, place, more), !k_major, lane,
                    team.scratch);
}

#define FRAGMENT_LOAD(fragment, matrix, SIDE, slab, row, more, team)                             \
    fragment_load_words((fragment)->part[0].words, matrix, SIDE##_SLAB_K_MAJOR, slab, row, more, \
                        team)

#else

/* Components that are loaded together lie in neighbouring registers, but an instruction needs each
 * kind side by side. NVIDIA's assembler repeats plain moves before every instruction; this makes it
 * move a value once, by adding a zero that it cannot see. It also negates for free. */
INLINE mma_input split_off(stage_real component, bool negates)
{
    union {
        stage_real number;
        uint words[sizeof(stage_real) / 4];
    } bits = {component};
    uint zero = sizeof(stage_real) == sizeof(mma_input) ? get_group_id(1) : 0;
    UNROLL
    for (int i = 0; i < sizeof(stage_real) / 4; i++)
        bits.words[i] ^= zero | (negates && i == sizeof(stage_real) / 4 - 1 ? 1u << 31 : 0);
    return bits.number;
}

INLINE void fragment_load_values(mma_input *real, mma_input *imaginary, int matrix, bool conjugate,
                                 slab_pointer slab, uint row, uint2 more, team_t team)
{
    UNROLL
    for (int nth = 0; nth < mma_elements_per_lane(matrix); nth++) {
        uint2 at = more + fragment_place(matrix, 0, nth);
        stage_t value = *fragment_value(matrix, slab, row, at, team.id % MMA_LANES);
        real[nth] = IMAGINARY ? split_off(COMPONENT(value, 0), false) : COMPONENT(value, 0);
        if (IMAGINARY)
            imaginary[nth] = split_off(COMPONENT(value, 1), conjugate);
    }
}

#define FRAGMENT_LOAD(fragment, matrix, SIDE, slab, row, more, team)                     \
    fragment_load_values((fragment)->part[0].at, (fragment)->part[IMAGINARY].at, matrix, \
                         SIDE##_CONJUGATE, slab, row, more, team)

#endif

INLINE void tile_load_lhs(lhs_fragment *lhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    FRAGMENT_LOAD(lhs, CLMM_MATRIX_A, LHS, slab, row, ((uint2)(more_rows, k)), team);
}

INLINE void tile_load_rhs(rhs_fragment *rhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    FRAGMENT_LOAD(rhs, CLMM_MATRIX_B, RHS, slab, row, ((uint2)(more_rows, k)), team);
}

INLINE void tile_execute(acc_fragment *acc, const lhs_fragment *lhs, const rhs_fragment *rhs,
                         team_t team)
{
    /* Component i of lhs times component j of rhs adds to component i ^ j; i i is -1. */
    UNROLL_TILES
    for (int pair = 0; pair < COMPONENTS * COMPONENTS; pair++) {
        int i = pair / COMPONENTS, j = pair % COMPONENTS;
        const mma_b *b = &rhs->part[j];
        mma_b negated;
        if (i && j) {
            UNROLL
            for (int nth = 0; nth < mma_b_per_lane; nth++)
                negated.at[nth] = -b->at[nth];
            b = &negated;
        }
        mma_execute_in_place(&acc->part[i ^ j], &lhs->part[i], b, team.id % MMA_LANES,
                             team.scratch);
    }
}

INLINE uint2 tile_position(uint lane, int nth)
{
    clmm_position at = mma_position_of_nth(CLMM_MATRIX_C, lane, nth * TILE_RUN);
    return (uint2)(at.row, at.col);
}

INLINE run_t tile_get(const acc_fragment *acc, int nth)
{
    run_reals run;
    UNROLL
    for (int i = 0; i < RUN_REALS; i++)
        run.at[i] = acc->part[i % COMPONENTS].at[nth * TILE_RUN + i / COMPONENTS];
    return run.all;
}

INLINE void tile_set(acc_fragment *acc, int nth, run_t value)
{
    run_reals run = {value};
    UNROLL
    for (int i = 0; i < RUN_REALS; i++)
        acc->part[i % COMPONENTS].at[nth * TILE_RUN + i / COMPONENTS] = run.at[i];
}
