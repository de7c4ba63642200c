/* One call by a BLAS's name, on its way through the library. */
#ifndef MM_BLAS_REQUEST_H
#define MM_BLAS_REQUEST_H

#include "lib/host/gemm.h"
#include <stdbool.h>

enum { MM_BLAS_TYPES = 4 };

typedef struct {
    mm_host_call call;
    int bad_argument; /* the first, by its place in CBLAS's list, from 1; 0 if all are valid */
    /* While the host's BLAS has the call: */
    bool outermost;
    double started; /* 0 unless the call is timed */
} mm_blas_request;

/* In the order s, d, c, z. */
static inline int mm_blas_type_index(clmm_type type)
{
    return (int)type - CLMM_F32;
}

static inline char mm_blas_type_letter(clmm_type type)
{
    return "sdcz"[mm_blas_type_index(type)];
}

static inline bool mm_blas_is_complex(clmm_type type)
{
    return type == CLMM_C64 || type == CLMM_C128;
}

static inline bool mm_blas_is_double(clmm_type type)
{
    return type == CLMM_F64 || type == CLMM_C128;
}

static inline double mm_blas_volume(const mm_host_call *call)
{
    return (double)call->m * (double)call->n * (double)call->k;
}

/* Real multiplications and additions. */
static inline double mm_blas_operations(const mm_host_call *call)
{
    return (mm_blas_is_complex(call->type) ? 8 : 2) * mm_blas_volume(call);
}

#endif
