/* A handle's device memory for copies, splits' sums and tensor maps. One call at a time holds it,
 * and its uses run in the order in which they were enqueued. */
#ifndef MM_ENGINE_WORKSPACE_H
#define MM_ENGINE_WORKSPACE_H

#include "lib/engine/staging.h"
#include "lib/schedule/tape.h"
#include <clmm.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    cl_context context;
    bool out_of_order;       /* so that order takes events */
    _Atomic int64_t limit;   /* as mm_device has it */
    _Atomic int64_t ceiling; /* after a shortage, for so many more jobs */
    atomic_int scarce_jobs;
    mm_tape *_Atomic tape; /* of the last routine; a call takes it away while it uses it */
    pthread_mutex_t lock;  /* of what follows */
    cl_mem buffer;         /* NULL until it is first needed */
    int64_t bytes;
    cl_mem counters;   /* of batch=joined; NULL until they are first needed */
    cl_event last_use; /* NULL on a queue that keeps its own order */
    mm_staging staging;
    cl_mem faults; /* as faults.h has it */
    atomic_bool awaits_faults;
} mm_workspace;

clmm_status mm_workspace_create(mm_workspace **workspace, cl_context context,
                                cl_command_queue queue);
void mm_workspace_destroy(mm_workspace *workspace);

/* Gives up a buffer that is larger than the new limit. */
void mm_workspace_set_limit(mm_workspace *workspace, int64_t limit);

/* Holds the workspace, grown to at least `bytes`, but not past `most`. It is not held on failure.
 */
clmm_status mm_workspace_hold(mm_workspace *workspace, int64_t bytes, int64_t most);
void mm_workspace_let_go(mm_workspace *workspace);

/* For whoever holds the workspace. */
clmm_status mm_workspace_counters(cl_mem *counters, mm_workspace *workspace);

/* For a job that can make do with less: the bytes that it should keep within, of the `most` that it
 * may have. They are fewer for a while after a shortage, because a failed allocation takes long. */
int64_t mm_workspace_ceiling(mm_workspace *workspace, int64_t most);
void mm_workspace_note_shortage(mm_workspace *workspace, int64_t ceiling);

/* Takes over `event` as the last use. */
void mm_workspace_note_use(mm_workspace *workspace, cl_event event);

/* Leaves the buffer to the work in flight, so that the next use need wait for nothing. */
void mm_workspace_abandon(mm_workspace *workspace);

#endif
