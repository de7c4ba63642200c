/* The process's copying threads: one core fills pinned memory far slower than the bus empties it.
 * They start with the first work that is shared, and end with the last release. A child of fork has
 * none, and never gets here. */
#ifndef MM_HOST_POOL_H
#define MM_HOST_POOL_H

#include <stdint.h>

void mm_pool_retain(void);
void mm_pool_release(void);

/* Calls `work` for each piece below `count`, in any order, and returns when all are done. The
 * caller takes part, and does it all if the threads are busy, not retained or cannot start. */
void mm_pool_share(void (*work)(const void *job, int64_t piece), const void *job, int64_t count);

#endif
