/* The life of a set of programs. Their use is in program.h. */
#ifndef MM_PROGRAM_CACHE_H
#define MM_PROGRAM_CACHE_H

#include "lib/program/program.h"

/* NULL without memory. The caller keeps what the site refers to alive. */
mm_programs *mm_programs_create(mm_site site);

/* Kernels in flight still complete. */
void mm_programs_destroy(mm_programs *programs);

#endif
