/* Public structs begin with their own size, so that programs and libraries of different versions
 * can tell which members the other knows. */
#ifndef MM_BASE_SIZED_H
#define MM_BASE_SIZED_H

#include <clmm.h>

/* Checks that `given` holds the `known` bytes that this version reads, and that any members of a
 * later version are left at their default. */
clmm_status mm_check_sized(const char *name, const void *given, size_t known);

/* The same for a struct that may grow: its first release ended after `first` bytes. `copy` gets
 * `known` bytes, with zeros for the members that the caller's version lacks. */
clmm_status mm_read_sized(void *copy, const char *name, const void *given, size_t first,
                          size_t known);

#define MM_END_OF(type, member) (offsetof(type, member) + sizeof(((type *)0)->member))

#endif
