/* The disk cache: bytes under a key, one file each, shared by any number of processes. Whatever
 * goes wrong with it, an entry is only absent, so nothing here is a failure. */
#ifndef MM_PROGRAM_DISK_H
#define MM_PROGRAM_DISK_H

#include <stdbool.h>
#include <stddef.h>

/* Past this, the entries that were used longest ago go. */
enum { MM_DISK_BYTES = 256 << 20 };

typedef struct {
    char *data; /* the holder frees it */
    size_t size;
} mm_bytes;

/* Sets `value` only if it returns true. */
bool mm_disk_read(mm_bytes *value, const char *key);

/* Lets a caller skip the work of making a value. */
bool mm_disk_is_writable(void);

void mm_disk_write(const char *key, mm_bytes value);

#endif
