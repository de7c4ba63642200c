/* A tiled product in which filling, uploading, computing, downloading and emptying overlap. */
#ifndef MM_HOST_PIPELINE_H
#define MM_HOST_PIPELINE_H

#include "lib/host/tiling.h"

/* The caller holds the host's lock, with the lanes open and the tiling's slots reserved. It learns
 * how far C has been written, failure or not: `blocks` whole, and `cols` of the next. */
typedef struct {
    int64_t blocks, cols;
} mm_progress;

clmm_status mm_pipeline_run(mm_progress *written, clmm_handle handle, const mm_host_call *call,
                            const mm_tiling *tiling);

#endif
