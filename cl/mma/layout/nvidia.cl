/* Where the values of NVIDIA's mma.sync lie. This file is both C and OpenCL C.
 *
 * Four neighbouring lanes share a row of A or C, or a column of B. A lane holds `run` adjacent
 * values at a time: a register's worth of A and B, and two of C. Its runs go down a 16-row
 * instruction before they go along it. */

#ifndef CLMM_MMA_LAYOUT_NVIDIA
#define CLMM_MMA_LAYOUT_NVIDIA

CLMM_INLINE clmm_position clmm_nvidia_position(int matrix, int lane, int nth, int m, int lanes,
                                               int run)
{
    (void)lanes;
    int halves = matrix == CLMM_MATRIX_B ? 1 : m / 8;
    int line = lane / 4 + nth / run % halves * 8;
    int along = (nth / run / halves * 4 + lane % 4) * run + nth % run;
    clmm_position position = {matrix == CLMM_MATRIX_B ? along : line,
                              matrix == CLMM_MATRIX_B ? line : along};
    return position;
}

#endif
