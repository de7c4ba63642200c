/* The life of a set of programs. Their use is in program.h. */
#ifndef MM_PROGRAM_CACHE_H
#define MM_PROGRAM_CACHE_H

#include "lib/program/program.h"

/* NULL without memory. The caller keeps the context and the device's name alive. */
mm_programs *mm_programs_create(cl_context context, cl_device_id device, const char *device_name);

/* Kernels in flight still complete. */
void mm_programs_destroy(mm_programs *programs);

#endif
