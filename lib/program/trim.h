/* Bounds the disk cache. */
#ifndef MM_PROGRAM_TRIM_H
#define MM_PROGRAM_TRIM_H

#include <stdint.h>

/* An entry's name is so many hexadecimal digits and this suffix. A draft's name goes on. */
#define MM_ENTRY_DIGITS 16
#define MM_ENTRY_SUFFIX ".clmm"

/* Removes the oldest entries and drafts until the rest fit. Other files are left alone. */
void mm_trim(const char *folder, int64_t most_bytes);

#endif
