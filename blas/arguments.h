/* Reads and checks a BLAS's arguments. Inline, because the smallest product pays for it too. */
#ifndef MM_BLAS_ARGUMENTS_H
#define MM_BLAS_ARGUMENTS_H

#include "blas/request.h"

/* 0 for a letter that means nothing. */
static inline int mm_blas_transpose(char letter)
{
    if (letter == 'N' || letter == 'n')
        return CLMM_NO_TRANS;
    if (letter == 'T' || letter == 't')
        return CLMM_TRANS;
    return letter == 'C' || letter == 'c' ? CLMM_CONJ_TRANS : 0;
}

/* Whether `ld` suits an op(X) of this shape. The BLAS wants at least 1 even of an empty matrix. */
static inline bool mm_blas_ld_fits(int64_t ld, int layout, int trans, int64_t rows, int64_t cols)
{
    return ld >= 1 && ld >= ((layout == CLMM_COL_MAJOR) == (trans == CLMM_NO_TRANS) ? rows : cols);
}

static inline int mm_blas_first_bad(int layout, int trans_a, int trans_b, int64_t m, int64_t n,
                                    int64_t k, int64_t lda, int64_t ldb, int64_t ldc)
{
    if (layout != CLMM_COL_MAJOR && layout != CLMM_ROW_MAJOR)
        return 1;
    if (trans_a < CLMM_NO_TRANS || trans_a > CLMM_CONJ_TRANS)
        return 2;
    if (trans_b < CLMM_NO_TRANS || trans_b > CLMM_CONJ_TRANS)
        return 3;
    if (m < 0 || n < 0 || k < 0)
        return m < 0 ? 4 : n < 0 ? 5 : 6;
    if (!mm_blas_ld_fits(lda, layout, trans_a, m, k))
        return 9;
    if (!mm_blas_ld_fits(ldb, layout, trans_b, k, n))
        return 11;
    return mm_blas_ld_fits(ldc, layout, CLMM_NO_TRANS, m, n) ? 0 : 14;
}

/* A row-major product is the column-major one of the transposes, with the inputs exchanged. */
static inline void mm_blas_read(mm_blas_request *request, clmm_type type, int layout, int trans_a,
                                int trans_b, int64_t m, int64_t n, int64_t k, const void *alpha,
                                const void *a, int64_t lda, const void *b, int64_t ldb,
                                const void *beta, void *c, int64_t ldc)
{
    bool swap = layout == CLMM_ROW_MAJOR;
    request->bad_argument = mm_blas_first_bad(layout, trans_a, trans_b, m, n, k, lda, ldb, ldc);
    request->outermost = false;
    request->started = 0;
    request->call = (mm_host_call){
        .type = type,
        .trans_a = (clmm_transpose)(swap ? trans_b : trans_a),
        .trans_b = (clmm_transpose)(swap ? trans_a : trans_b),
        .m = swap ? n : m,
        .n = swap ? m : n,
        .k = k,
        .alpha = alpha,
        .beta = beta,
        .a = swap ? b : a,
        .b = swap ? a : b,
        .c = c,
        .lda = swap ? ldb : lda,
        .ldb = swap ? lda : ldb,
        .ldc = ldc,
    };
}

#endif
