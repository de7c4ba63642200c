#include "lib/launch/staging.h"

#include "lib/base/error.h"

#include <stdbool.h>
#include <string.h>

enum { LEAST_BYTES = 64 << 10 };

static void release_slot(cl_command_queue queue, mm_slot slot)
{
    if (slot.data)
        clEnqueueUnmapMemObject(queue, slot.buffer, slot.data, slot.write != NULL,
                                slot.write ? &slot.write : NULL, NULL);
    if (slot.write)
        clReleaseEvent(slot.write);
    clReleaseMemObject(slot.buffer);
}

void mm_staging_clear(mm_staging *staging)
{
    for (int i = 0; i < staging->count; i++)
        release_slot(staging->queue, staging->slots[i]);
    if (staging->own_queue)
        clReleaseCommandQueue(staging->own_queue);
    *staging = (mm_staging){0};
}

/* Forgets a write that has ended, well or badly. */
static bool is_idle(mm_slot *slot)
{
    cl_int state = CL_QUEUED;
    if (!slot->write)
        return true;
    clGetEventInfo(slot->write, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    if (state > CL_COMPLETE)
        return false;
    clReleaseEvent(slot->write);
    slot->write = NULL;
    return true;
}

static mm_slot remove_oldest(mm_staging *staging)
{
    mm_slot oldest = staging->slots[0];
    staging->count--;
    memmove(staging->slots, staging->slots + 1, (size_t)staging->count * sizeof oldest);
    return oldest;
}

static clmm_status find_context(mm_staging *staging, cl_context *context)
{
    cl_device_id device;
    cl_int code = clGetCommandQueueInfo(staging->queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                        (void *)context, NULL);
    if (code == CL_SUCCESS)
        code = clGetCommandQueueInfo(staging->queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                     (void *)&device, NULL);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clGetCommandQueueInfo", code);
    if (!staging->own_queue)
        staging->own_queue = clCreateCommandQueue(*context, device, 0, &code);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clCreateCommandQueue", code);
}

static clmm_status create_slot(mm_slot *slot, mm_staging *staging, int64_t bytes)
{
    cl_context context;
    MM_TRY(find_context(staging, &context));
    cl_int code;
    *slot = (mm_slot){.bytes = bytes};
    slot->buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, (size_t)bytes, NULL, &code);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clCreateBuffer", code);
    slot->data =
        clEnqueueMapBuffer(staging->own_queue, slot->buffer, CL_TRUE,
                           CL_MAP_WRITE_INVALIDATE_REGION, 0, (size_t)bytes, 0, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        return CLMM_SUCCESS;
    clReleaseMemObject(slot->buffer);
    return mm_fail_opencl("clEnqueueMapBuffer", code);
}

static bool has_room(const mm_staging *staging, int64_t bytes)
{
    for (int i = 0; i < staging->count; i++)
        bytes += staging->slots[i].bytes;
    return staging->count < MM_MOST_SLOTS && bytes <= MM_MOST_STAGING_BYTES;
}

clmm_status mm_staging_take(mm_staging *staging, cl_command_queue queue, int64_t bytes,
                            mm_slot **slot)
{
    *slot = NULL;
    if (bytes > MM_MOST_STAGING_BYTES)
        return CLMM_SUCCESS;
    staging->queue = queue;
    mm_slot found = {0};
    while (!found.buffer && staging->count > 0 && is_idle(staging->slots)) {
        mm_slot oldest = remove_oldest(staging);
        if (oldest.bytes >= bytes)
            found = oldest;
        else
            release_slot(staging->own_queue, oldest);
    }
    if (!found.buffer) {
        /* A driver need not start on the writes before it is told to. */
        clFlush(queue);
        int64_t size = LEAST_BYTES;
        while (size < bytes)
            size *= 2;
        if (!has_room(staging, size))
            return CLMM_SUCCESS;
        MM_TRY(create_slot(&found, staging, size));
    }
    *slot = &staging->slots[staging->count++];
    **slot = found;
    return CLMM_SUCCESS;
}
