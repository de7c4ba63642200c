/* The life of a set of programs. Their use is in program.h. */
#ifndef MM_PROGRAM_CACHE_H
#define MM_PROGRAM_CACHE_H

#include "lib/program/program.h"

/* NULL without memory. The caller keeps what the site refers to alive. */
mm_programs *mm_programs_create(mm_site site);

/* Kernels in flight still complete. */
void mm_programs_destroy(mm_programs *programs);

/* Releases the programs with this text of a user's, which no thread can ask for any more. */
void mm_programs_forget(mm_programs *programs, int text);

enum { MM_BUCKET_BITS = 7, MM_BUCKETS = 1 << MM_BUCKET_BITS };

/* A recipe's place in a hash table of MM_BUCKETS. */
uint32_t mm_recipe_bucket(const mm_recipe *recipe);

#endif
