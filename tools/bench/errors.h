/* clmm bench --errors: a table of the error of each precision. */
#ifndef TOOLS_BENCH_ERRORS_H
#define TOOLS_BENCH_ERRORS_H

#include <clmm.h>

/* `variants` are forced on TF32 and on split f32. It fails if an error is beyond its bound. */
clmm_status bench_errors(clmm_handle handle, const char *variants);

#endif
