/* A program that calls both clmm and OpenCL. It is C and C++. */
#include <clmm.h>
#include <stdio.h>
#include <stdlib.h>

static void require(int holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "FAILED: %s. %s\n", what, clmm_last_error());
        exit(EXIT_FAILURE);
    }
}

static cl_mem buffer_of(cl_command_queue queue, double *values, size_t bytes)
{
    cl_context context = NULL;
    clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values, NULL);
    require(buffer != NULL, "clCreateBuffer");
    return buffer;
}

int main(void)
{
    require(clmm_version() == CLMM_VERSION, "the library has the header's version");
    clmm_handle handle;
    require(clmm_create(&handle) == CLMM_SUCCESS, "clmm_create");
    cl_command_queue queue = clmm_get_queue(handle);

    double x[] = {1, 3, 2, 4};
    cl_mem a = buffer_of(queue, x, sizeof x), c = buffer_of(queue, x, sizeof x);
    require(clmm_dgemm(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, 2, 2, 2, 1, a, 0, 2, a,
                       0, 2, 0, c, 0, 2, 0, NULL, NULL) == CLMM_SUCCESS,
            "clmm_dgemm");
    clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof x, x, 0, NULL, NULL);
    require(x[0] == 7 && x[1] == 15 && x[2] == 10 && x[3] == 22, "the square is right");

    clReleaseMemObject(a);
    clReleaseMemObject(c);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
