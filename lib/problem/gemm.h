/* Reduces the arguments of a GEMM call to a problem. Nothing here calls OpenCL. */
#ifndef MM_PROBLEM_GEMM_H
#define MM_PROBLEM_GEMM_H

#include "lib/problem/problem.h"
#include <clmm.h>

typedef struct {
    clmm_transpose transpose;
    int64_t offset, ld, stride;
} mm_gemm_matrix;

typedef struct {
    mm_type type;
    clmm_layout layout;
    int64_t m, n, k, batch;
    const void *alpha, *beta; /* of the type of the sums */
    mm_gemm_matrix a, b, c;   /* C is never transposed */
} mm_gemm;

/* The problem still has to be bound to its buffers. */
clmm_status mm_problem_from_gemm(mm_problem *problem, const mm_gemm *gemm);

#endif
