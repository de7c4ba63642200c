/* The host's BLAS: the one that the program would have called without us. */
#ifndef MM_BLAS_HOST_H
#define MM_BLAS_HOST_H

#include "blas/request.h"
#include <stdatomic.h>

typedef void (*mm_blas_function)(void);

typedef void (*mm_blas_fortran_gemm)(const char *trans_a, const char *trans_b, const void *m,
                                     const void *n, const void *k, const void *alpha, const void *a,
                                     const void *lda, const void *b, const void *ldb,
                                     const void *beta, void *c, const void *ldc,
                                     size_t trans_a_length, size_t trans_b_length);

/* One of our exported names, and what the host has for it. */
typedef struct {
    const char *text, *fortran; /* as in "cblas_dgemm" and "dgemm_" */
    clmm_type type;
    bool wide; /* its integers have 64 bits */
    bool is_c;

    /* A lock here could deadlock with the dynamic loader's. Threads that race each search, and
     * store answers of which any will do. */
    atomic_bool searched;
    _Atomic(mm_blas_function) same;    /* the same name with the same integers, or NULL */
    _Atomic(mm_blas_function) gemm[2]; /* Fortran's, with narrow and with wide integers, or NULL */
} mm_blas_name;

void mm_blas_find_host(mm_blas_name *name);

static inline bool mm_blas_has_host(const mm_blas_name *name)
{
    return name->same || name->gemm[0] || name->gemm[1];
}

/* Gives a valid call to the host in the integers that it takes. False if there is no host, or if
 * its integers are too narrow. */
bool mm_blas_host_gemm(const mm_blas_name *name, const mm_host_call *call);

#endif
