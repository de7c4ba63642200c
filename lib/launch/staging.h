/* Pinned host memory from which a handle's lists are written to the device while the caller goes
 * on. Whoever holds the handle's scratch holds this too. */
#ifndef MM_LAUNCH_STAGING_H
#define MM_LAUNCH_STAGING_H

#include <clmm.h>

typedef struct {
    cl_mem buffer;
    void *data; /* the buffer, mapped */
    int64_t bytes;
    cl_event write; /* the last that reads it, or NULL; the slot owns it */
} mm_slot;

enum { MM_MOST_SLOTS = 32, MM_MOST_STAGING_BYTES = 32 << 20 };

/* Zero is empty. */
typedef struct {
    cl_command_queue queue;       /* the handle's */
    cl_command_queue own_queue;   /* maps buffers without waiting for the work in that one */
    mm_slot slots[MM_MOST_SLOTS]; /* the one that was taken longest ago is first */
    int count;
} mm_staging;

/* A slot of at least `bytes` that no write is reading, or NULL if that would take more memory than
 * staging may have. It is valid until the next call. */
clmm_status mm_staging_take(mm_staging *staging, cl_command_queue queue, int64_t bytes,
                            mm_slot **slot);

/* Writes in flight still complete. The handle's queue must still be alive. */
void mm_staging_clear(mm_staging *staging);

#endif
