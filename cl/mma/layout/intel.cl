/* Where the values of Intel's DPAS lie. This file is both C and OpenCL C.
 *
 * A lane has one whole column of B and of C, and `run` values of every row of A. */

#ifndef CLMM_MMA_LAYOUT_INTEL
#define CLMM_MMA_LAYOUT_INTEL

CLMM_INLINE clmm_position clmm_intel_position(int matrix, int lane, int nth, int m, int lanes,
                                              int run)
{
    (void)m;
    (void)lanes;
    clmm_position position = {matrix == CLMM_MATRIX_A ? nth / run : nth,
                              matrix == CLMM_MATRIX_A ? lane * run + nth % run : lane};
    return position;
}

#endif
