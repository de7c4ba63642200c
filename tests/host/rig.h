/* Handles that take each route on any device, and samples run through the calls on host arrays. */
#ifndef TESTS_HOST_RIG_H
#define TESTS_HOST_RIG_H

#include "lib/host/state.h"
#include "tests/support/call.h"

typedef enum { ROUTE_USUAL, ROUTE_STAGED, ROUTE_LIMITED, ROUTE_REF, ROUTES } route;

/* A staged one has chunks and blocks so small that small products fill the pipeline. The limited
 * one has the least memory too, and an out-of-order queue. */
clmm_handle handle_for(route way);

/* Asserts nothing, so any thread may use it. */
clmm_status host_run(clmm_handle handle, const gemm_call *call, sample *s);

void host_verify(clmm_handle handle, const gemm_call *call, filling fill);

/* f64, with gaps between the columns, alpha = 2 and this beta. */
gemm_call padded_call(int64_t m, int64_t n, int64_t k, double beta);

#endif
