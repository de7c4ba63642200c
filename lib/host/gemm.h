/* GEMM on host arrays: what the public calls and the drop-in BLAS share. */
#ifndef MM_HOST_GEMM_H
#define MM_HOST_GEMM_H

#include <clmm.h>

typedef struct mm_host_call mm_host_call;

/* C = alpha op(A) op(B) + beta C, column-major. */
struct mm_host_call {
    clmm_type type; /* f32, f64, c64 or c128 */
    clmm_transpose trans_a, trans_b;
    int64_t m, n, k;
    const void *alpha, *beta; /* one element each */
    const void *a, *b;
    void *c;
    int64_t lda, ldb, ldc;
    /* Optional: computes `rest` by other means. It is called on the calling thread. */
    void (*rescue)(const mm_host_call *rest, void *data);
    void *rescue_data;
};

/* Returns when C is ready. After any failure but a bad argument, `rescue` has been called once for
 * each block of C that was not yet written, as a smaller GEMM on the caller's untouched data; so C
 * is right all the same, and no part of it is updated twice. */
clmm_status mm_host_gemm(clmm_handle handle, const mm_host_call *call);

#endif
