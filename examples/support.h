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

/* The text lasts until the next call. */
static inline const char *read_source(const char *path)
{
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    require(file != NULL, "cannot open the kernel's file");
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

/* Builds two texts as one program for the handle's device. */
static inline cl_kernel build_kernel(clmm_handle handle, const char *sources[2],
                                     const char *options, const char *name)
{
    static char messages[1 << 16];
    cl_command_queue queue = clmm_get_queue(handle);
    cl_context context = NULL;
    cl_device_id device = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&context, NULL);
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&device, NULL);
    cl_program program = clCreateProgramWithSource(context, 2, sources, NULL, NULL);
    cl_int code = clBuildProgram(program, 1, &device, options, NULL, NULL);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof messages, messages, NULL);
    require(code == CL_SUCCESS, messages);
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clReleaseProgram(program);
    return kernel;
}

#endif
