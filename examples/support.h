/* What the examples share. Any failure ends the program with a message. */
#ifndef EXAMPLES_SUPPORT_H
#define EXAMPLES_SUPPORT_H

#include <clmm.h>
#include <stdio.h>
#include <stdlib.h>

static inline void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "%s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static inline void check(clmm_status status)
{
    require(status == CLMM_SUCCESS, clmm_last_error());
}

/* A new buffer of the handle's context, with a copy of `data`. */
static inline cl_mem upload(clmm_handle handle, const void *data, size_t bytes)
{
    cl_context context = NULL;
    clGetCommandQueueInfo(clmm_get_queue(handle), CL_QUEUE_CONTEXT, sizeof(cl_context),
                          (void *)&context, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, (void *)data, NULL);
    require(buffer != NULL, "the device has no room for an operand");
    return buffer;
}

static inline clmm_operand upload_operand(clmm_handle handle, const void *data, size_t bytes)
{
    return (clmm_operand){.size = sizeof(clmm_operand), .buffer = upload(handle, data, bytes)};
}

/* Waits for the handle's queue. */
static inline void download(clmm_handle handle, void *data, cl_mem buffer, size_t bytes)
{
    cl_int code =
        clEnqueueReadBuffer(clmm_get_queue(handle), buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL);
    require(code == CL_SUCCESS, "cannot read the result");
}

#endif
