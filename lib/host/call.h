/* The parts of a call on host arrays. */
#ifndef MM_HOST_CALL_H
#define MM_HOST_CALL_H

#include "lib/host/gemm.h"
#include "lib/host/lines.h"
#include "lib/problem/gemm.h"

typedef struct {
    int64_t first, count;
} mm_range;

/* The product that gives these rows and columns of C, over this much of k. The ranges are cut to
 * what there is. */
mm_host_call mm_call_part(const mm_host_call *call, mm_range rows, mm_range cols, mm_range depth);
mm_host_call mm_call_columns(const mm_host_call *call, int64_t first, int64_t count);

/* A matrix as it is stored. */
mm_lines mm_call_lines(const mm_host_call *call, mm_matrix matrix);

typedef struct {
    union {
        float floats[2];
        double doubles[2];
    } alpha, beta;
} mm_host_scalars;

/* Points the call at copies of its alpha and beta, since the caller's may be elements of C. */
void mm_call_hold_scalars(mm_host_call *call, mm_host_scalars *copies);

mm_value mm_call_beta(const mm_host_call *call);
bool mm_call_has_beta(const mm_host_call *call);

/* 0 or 1, as a scalar of the call's type. */
const void *mm_call_scalar(const mm_host_call *call, bool is_one);

mm_gemm mm_call_gemm(const mm_host_call *call);

/* Enqueues the call on buffers that stand for its arrays, and flushes. */
clmm_status mm_call_enqueue(clmm_handle handle, const mm_host_call *call,
                            const mm_buffer_lines places[MM_MATRICES],
                            const cl_event after[MM_MATRICES], cl_event *done);

/* Hands it to its `rescue`, if it has one and is not empty. */
void mm_call_rescue(const mm_host_call *call);

#endif
