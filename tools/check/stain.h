/* Local memory keeps what the last kernel left there, which is mostly zeros or small numbers. A
 * stain fills it with NaN, so that reading a slot that was never filled spoils the result. */
#ifndef TOOLS_CHECK_STAIN_H
#define TOOLS_CHECK_STAIN_H

#include <clmm.h>

/* The caller releases the kernel. */
clmm_status stain_create(cl_kernel *stain, clmm_handle handle);

/* Only enqueues. */
clmm_status stain_apply(cl_kernel stain, clmm_handle handle);

#endif
