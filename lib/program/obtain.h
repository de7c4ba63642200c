/* From a recipe to a program: out of the disk cache, or else from source and into that cache. */
#ifndef MM_PROGRAM_OBTAIN_H
#define MM_PROGRAM_OBTAIN_H

#include "lib/program/program.h"

/* Sets the program and its kernel, or nothing. Its first launch will have `groups` work-groups. */
clmm_status mm_program_obtain(mm_program *program, const mm_site *site, const mm_recipe *recipe);

/* The disk cache's key for something of this `kind` about a program: all that decides its machine
 * code. The caller frees it. NULL without memory. */
char *mm_program_key(const char *kind, const mm_device *device, const mm_recipe *recipe);

#endif
