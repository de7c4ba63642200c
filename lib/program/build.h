/* Compiles OpenCL C. */
#ifndef MM_PROGRAM_BUILD_H
#define MM_PROGRAM_BUILD_H

#include "lib/program/program.h"

/* Sets the program and its kernel, or nothing. A failure calls the source `what`. */
clmm_status mm_program_build(mm_program *built, cl_context context, cl_device_id device,
                             const mm_recipe *recipe, const char *source, const char *what);

#endif
