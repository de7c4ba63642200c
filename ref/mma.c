#include "ref/mma.h"

static int columns(const mm_instruction *instruction, int matrix)
{
    return matrix == CLMM_MATRIX_A ? instruction->k : instruction->n;
}

int mm_ref_mma_elements(const mm_instruction *instruction, int matrix)
{
    int rows = matrix == CLMM_MATRIX_B ? instruction->k : instruction->m;
    return rows * columns(instruction, matrix);
}

int mm_ref_mma_elements_per_lane(const mm_instruction *instruction, int matrix)
{
    int copies = matrix == CLMM_MATRIX_C ? 1 : instruction->copies;
    return mm_ref_mma_elements(instruction, matrix) * copies / instruction->lanes;
}

void mm_ref_mma_open(ref_mma *mma, ref_context *context, const mm_instruction *instruction)
{
    mma->instruction = instruction;
    for (int matrix = CLMM_MATRIX_A; matrix <= CLMM_MATRIX_C; matrix++) {
        int count = mm_ref_mma_elements(instruction, matrix);
        int per_lane = mm_ref_mma_elements_per_lane(instruction, matrix);
        clmm_position *positions = mm_ref_allocate(context, count, sizeof *positions);
        for (int i = 0; positions && i < count; i++)
            positions[i] = mm_instruction_position(instruction, matrix, i / per_lane, i % per_lane);
        mma->positions[matrix] = positions;
        mma->matrices[matrix] = mm_ref_allocate(context, count, sizeof(double));
    }
}

static double *gather(const ref_mma *mma, int matrix, const double *registers)
{
    int count = mm_ref_mma_elements(mma->instruction, matrix);
    int cols = columns(mma->instruction, matrix);
    const clmm_position *at = mma->positions[matrix];
    for (int i = 0; i < count; i++)
        mma->matrices[matrix][at[i].row * cols + at[i].col] = registers[i];
    return mma->matrices[matrix];
}

void mm_ref_mma_execute_in_place(const ref_mma *mma, double *c, const double *a, const double *b,
                                 double sign)
{
    int m = mma->instruction->m, n = mma->instruction->n, depth = mma->instruction->k;
    bool single = mma->instruction->acc == MM_F32;
    const double *all_a = gather(mma, CLMM_MATRIX_A, a), *all_b = gather(mma, CLMM_MATRIX_B, b);
    double *all_c = gather(mma, CLMM_MATRIX_C, c);
    for (int k = 0; k < depth; k++)
        for (int row = 0; row < m; row++) {
            double factor = sign * all_a[row * depth + k], *sums = &all_c[row * n];
            for (int col = 0; col < n; col++)
                sums[col] = ref_round(single, sums[col] + factor * all_b[k * n + col]);
        }
    const clmm_position *at = mma->positions[CLMM_MATRIX_C];
    for (int i = 0; i < m * n; i++)
        c[i] = all_c[at[i].row * n + at[i].col];
}

uint32_t mm_ref_mma_load_matrix(const uint16_t *const *lines, bool transposed, int lane, int block)
{
    uint32_t word = 0;
    for (int half = 0; half < 2; half++) {
        int row = lane / 4, col = lane % 4 * 2 + half;
        uint32_t value = transposed ? lines[8 * block + col][row] : lines[8 * block + row][col];
        word |= value << 16 * half;
    }
    return word;
}
