/* Copies a block between the host's memory and a buffer. */
#ifndef MM_HOST_TRANSFER_H
#define MM_HOST_TRANSFER_H

#include "lib/host/lines.h"

typedef struct {
    mm_direction direction;
    mm_type type;
    int64_t rows, cols;
    char *host;
    int64_t host_ld;
    cl_mem buffer;
    int64_t offset, ld;
} mm_transfer;

/* For clmm_upload and clmm_download. It checks the handle and the block, and returns when the copy
 * is complete. */
clmm_status mm_transfer_run(clmm_handle handle, mm_transfer t);

/* Such a transfer runs alone, so a few chunks of one ring serve both directions. Pinning each takes
 * milliseconds of a program's start. */
enum { MM_TRANSFER_CHUNKS = 3 };

/* Copies through the pinned chunks, and waits. The caller holds the host's lock. Lines that fit a
 * chunk arrive whole and in their order, and are added to `arrived` unless that is NULL. */
clmm_status mm_transfer_in_chunks(mm_host *host, mm_direction direction, mm_lines lines,
                                  mm_buffer_lines place, int64_t *arrived);

#endif
