/* The names that all matrix instructions share. This file is both C and OpenCL C. */

#ifndef CLMM_MMA_MATRIX
#define CLMM_MMA_MATRIX

/* D = A B + C, where A is m x k, B is k x n, and C and D are m x n. */
enum { CLMM_MATRIX_A, CLMM_MATRIX_B, CLMM_MATRIX_C };

enum { CLMM_ALONG_ROW, CLMM_ALONG_COLUMN };

typedef struct {
    int row, col;
} clmm_position;

#endif
