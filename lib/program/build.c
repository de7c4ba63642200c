#include "lib/program/build.h"
#include "lib/base/error.h"
#include "lib/program/retarget.h"
#include "lib/program/source.h"
#include <stdlib.h>
#include <string.h>

/* Text that the caller frees, or NULL. */
static char *compiler_messages(cl_program program, cl_device_id device)
{
    size_t size;
    if (clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *messages = calloc(size + 1, 1);
    if (messages)
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, messages, NULL);
    return messages;
}

static clmm_status compile(cl_program program, cl_device_id device, const char *what)
{
    cl_int error = clBuildProgram(program, 1, &device, MM_BUILD_OPTIONS, NULL, NULL);
    if (error == CL_SUCCESS)
        return CLMM_SUCCESS;
    if (error == CL_OUT_OF_HOST_MEMORY)
        return mm_fail_opencl("clBuildProgram", error);

    char *messages = compiler_messages(program, device);
    clmm_status status =
        mm_fail_build(what, messages && *messages ? messages : "the compiler said nothing", error);
    free(messages);
    return status;
}

static clmm_status create_kernel(cl_kernel *kernel, cl_program program)
{
    cl_int error;
    *kernel = clCreateKernel(program, MM_KERNEL_NAME, &error);
    return error == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clCreateKernel", error);
}

/* Replaces a built program by its twin for sm_90a. */
static clmm_status retarget(cl_program *program, cl_context context, cl_device_id device,
                            const mm_recipe *recipe, const char *what)
{
    size_t size = 0;
    cl_int error = clGetProgramInfo(*program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    char *ptx = calloc(size + 1, 1);
    if (!ptx)
        return mm_fail_memory("a program's binary");
    if (error == CL_SUCCESS)
        error = clGetProgramInfo(*program, CL_PROGRAM_BINARIES, sizeof ptx, (void *)&ptx, NULL);
    char *patched = error == CL_SUCCESS ? mm_retarget(ptx, recipe->residents) : NULL;
    free(ptx);
    if (!patched)
        return mm_fail(CLMM_BUILD_FAILED, "the driver gave no PTX for sm_90 of %s", what);
    size = strlen(patched) + 1;
    cl_program twin = clCreateProgramWithBinary(context, 1, &device, &size,
                                                (const unsigned char **)&patched, NULL, &error);
    free(patched);
    if (error != CL_SUCCESS)
        return mm_fail_opencl("clCreateProgramWithBinary", error);
    clReleaseProgram(*program);
    *program = twin;
    return compile(twin, device, what);
}

clmm_status mm_program_build(mm_program *built, cl_context context, cl_device_id device,
                             const mm_recipe *recipe, const char *source, const char *what)
{
    cl_int error;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error);
    if (error != CL_SUCCESS)
        return mm_fail_opencl("clCreateProgramWithSource", error);

    cl_kernel kernel = NULL;
    clmm_status status = compile(program, device, what);
    if (status == CLMM_SUCCESS && mm_recipe_needs_sm90a(recipe))
        status = retarget(&program, context, device, recipe, what);
    if (status == CLMM_SUCCESS)
        status = create_kernel(&kernel, program);
    if (status != CLMM_SUCCESS) {
        clReleaseProgram(program);
        return status;
    }
    built->program = program;
    built->kernel = kernel;
    return CLMM_SUCCESS;
}
