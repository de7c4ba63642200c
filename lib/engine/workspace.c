#include "lib/engine/workspace.h"

#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/kernel/shares.h"

#include <stdlib.h>

enum { LEAST_BYTES = 1 << 20 };

clmm_status mm_workspace_create(mm_workspace **workspace, cl_context context,
                                cl_command_queue queue)
{
    cl_command_queue_properties properties = 0;
    cl_int code =
        clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clGetCommandQueueInfo", code);
    mm_workspace *made = calloc(1, sizeof *made);
    if (!made || pthread_mutex_init(&made->lock, NULL) != 0) {
        free(made);
        return mm_fail_memory("a handle");
    }
    made->context = context;
    made->out_of_order = properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    *workspace = made;
    return CLMM_SUCCESS;
}

/* OpenCL keeps the buffer until the work on it is done. */
static void give_up_buffer(mm_workspace *workspace)
{
    if (workspace->buffer)
        clReleaseMemObject(workspace->buffer);
    workspace->buffer = NULL;
    workspace->bytes = 0;
}

void mm_workspace_abandon(mm_workspace *workspace)
{
    mm_workspace_note_use(workspace, NULL);
    give_up_buffer(workspace);
    if (workspace->counters)
        clReleaseMemObject(workspace->counters);
    workspace->counters = NULL;
}

void mm_workspace_destroy(mm_workspace *workspace)
{
    if (!workspace)
        return;
    mm_workspace_abandon(workspace);
    if (workspace->faults)
        clReleaseMemObject(workspace->faults);
    mm_staging_clear(&workspace->staging);
    pthread_mutex_destroy(&workspace->lock);
    mm_tape_free(workspace->tape);
    free(workspace);
}

void mm_workspace_set_limit(mm_workspace *workspace, int64_t limit)
{
    pthread_mutex_lock(&workspace->lock);
    workspace->limit = limit;
    workspace->scarce_jobs = 0;
    if (workspace->bytes > (limit ? limit : MM_WORKSPACE_BYTES))
        give_up_buffer(workspace);
    pthread_mutex_unlock(&workspace->lock);
}

/* A use fails with the event that it waited for, and would fail every later use in turn. Those
 * before it may still be running, so the buffer goes too. */
static void forget_failed_use(mm_workspace *workspace)
{
    cl_int state = CL_COMPLETE;
    if (workspace->last_use)
        clGetEventInfo(workspace->last_use, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
                       NULL);
    if (state < 0)
        mm_workspace_abandon(workspace);
}

/* Growing by a factor bounds how many old buffers can be in flight. */
static clmm_status renew(mm_workspace *workspace, int64_t bytes, int64_t most)
{
    give_up_buffer(workspace);
    int64_t size = LEAST_BYTES;
    while (size < bytes)
        size += size < MM_WORKSPACE_BYTES ? size : size / 8;
    size = mm_min(size, most);
    cl_int code = CL_SUCCESS;
    cl_mem buffer =
        clCreateBuffer(workspace->context, CL_MEM_READ_WRITE, (size_t)size, NULL, &code);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clCreateBuffer", code);
    workspace->buffer = buffer;
    workspace->bytes = size;
    return CLMM_SUCCESS;
}

clmm_status mm_workspace_hold(mm_workspace *workspace, int64_t bytes, int64_t most)
{
    pthread_mutex_lock(&workspace->lock);
    forget_failed_use(workspace);
    bool fits =
        bytes <= workspace->bytes && (!workspace->limit || workspace->bytes <= workspace->limit);
    clmm_status status = fits ? CLMM_SUCCESS : renew(workspace, bytes, most);
    if (status != CLMM_SUCCESS)
        pthread_mutex_unlock(&workspace->lock);
    return status;
}

clmm_status mm_workspace_counters(cl_mem *counters, mm_workspace *workspace)
{
    if (!workspace->counters) {
        cl_uint *zeros = calloc(MM_COUNTERS, sizeof *zeros);
        if (!zeros)
            return mm_fail_memory("the counters of split-K");
        cl_int code;
        workspace->counters =
            clCreateBuffer(workspace->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                           MM_COUNTERS * sizeof *zeros, zeros, &code);
        free(zeros);
        if (code != CL_SUCCESS)
            return mm_fail_opencl("clCreateBuffer", code);
    }
    *counters = workspace->counters;
    return CLMM_SUCCESS;
}

int64_t mm_workspace_ceiling(mm_workspace *workspace, int64_t most)
{
    if (workspace->scarce_jobs <= 0)
        return most;
    workspace->scarce_jobs--;
    return mm_min(most, workspace->ceiling);
}

void mm_workspace_note_shortage(mm_workspace *workspace, int64_t ceiling)
{
    enum { JOBS_UNTIL_NEXT_TRY = 100 };
    pthread_mutex_lock(&workspace->lock);
    give_up_buffer(workspace);
    workspace->ceiling = ceiling;
    workspace->scarce_jobs = JOBS_UNTIL_NEXT_TRY;
    pthread_mutex_unlock(&workspace->lock);
}

void mm_workspace_let_go(mm_workspace *workspace)
{
    pthread_mutex_unlock(&workspace->lock);
}

void mm_workspace_note_use(mm_workspace *workspace, cl_event event)
{
    if (workspace->last_use)
        clReleaseEvent(workspace->last_use);
    workspace->last_use = event;
}
