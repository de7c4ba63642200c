/* The mma level is one matrix instruction of one sub-group. Its files are included once per
 * instruction, with mma(name) and MMA(NAME) adding a prefix, and need nothing of the other levels.
 *
 * This file is the register layout, which is plain arithmetic. An instruction's file adds
 *   mma(execute_in_place)  c += a b
 *   mma(load_matrix)       where MMA(LOADS_MATRICES)
 * Those are collective: the whole sub-group calls them together, with its lane numbers and its
 * MMA(SCRATCH_BYTES) of local memory. When the instruction is emulated, the whole work-group must
 * reach them, or the results are wrong. */

typedef STORAGE(MMA(INPUT_FORMAT)) mma(input);
typedef STORAGE(MMA(ACC_FORMAT)) mma(sum);

enum {
    mma(a_per_lane) = MMA(M) * MMA(K) / MMA(LANES),
    mma(b_per_lane) = MMA(K) * MMA(N) / MMA(LANES),
    mma(c_per_lane) = MMA(M) * MMA(N) / MMA(LANES)
};

/* One lane's share of each matrix. `words` are the same values as 32-bit registers. */
typedef union {
    mma(input) at[mma(a_per_lane)];
    uint words[mma(a_per_lane) * sizeof(mma(input)) / 4];
} mma(a);

typedef union {
    mma(input) at[mma(b_per_lane)];
    uint words[mma(b_per_lane) * sizeof(mma(input)) / 4];
} mma(b);

typedef struct {
    mma(sum) at[mma(c_per_lane)];
} mma(c);

INLINE int mma(elements)(int matrix)
{
    int rows = matrix == CLMM_MATRIX_B ? MMA(K) : MMA(M);
    return rows * (matrix == CLMM_MATRIX_A ? MMA(K) : MMA(N));
}

INLINE int mma(elements_per_lane)(int matrix)
{
    return mma(elements)(matrix) / MMA(LANES);
}

/* A lane's values come in vectors that are adjacent in the matrix. */
INLINE int mma(vector_size)(int matrix)
{
    return matrix == CLMM_MATRIX_C ? MMA(ACC_RUN) : MMA(INPUT_RUN);
}

INLINE int mma(vectors_per_lane)(int matrix)
{
    return mma(elements_per_lane)(matrix) / mma(vector_size)(matrix);
}

INLINE int mma(vector_layout)(int matrix)
{
    return matrix == CLMM_MATRIX_B ? CLMM_ALONG_COLUMN : CLMM_ALONG_ROW;
}

INLINE clmm_position mma(position_of_nth)(int matrix, uint lane, int nth)
{
    return MMA(LAYOUT)(matrix, lane, nth, MMA(M), mma(vector_size)(matrix));
}
