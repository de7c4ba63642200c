/* Builds a kernel on public fragments, as a user would. */
#ifndef TOOLS_FRAGMENTS_BUILD_H
#define TOOLS_FRAGMENTS_BUILD_H

#include <clmm.h>

/* `options` follow the library's own. The caller releases the kernel, which holds its program. */
clmm_status fragments_build(cl_kernel *kernel, clmm_handle handle, clmm_fragments fragments,
                            const char *source, const char *name, const char *options);

/* The size of work-group that the kernel requires, or 0. */
size_t fragments_work_items(cl_kernel kernel, clmm_handle handle);

#endif
