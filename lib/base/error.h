/* This thread's last failure. */
#ifndef MM_BASE_ERROR_H
#define MM_BASE_ERROR_H

#include <clmm.h>

/* Records the sentence and returns `status`. */
clmm_status mm_fail(clmm_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Records that the OpenCL function `call` gave `code`, and returns the status that suits it. */
clmm_status mm_fail_opencl(const char *call, cl_int code);

#endif
