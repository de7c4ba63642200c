/* One f32 product under each precision, with its error against f64 (docs/precision.md). */
#include <clmm.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 1536 };

static float a[N][N], b[N][N], c[N][N];

static void require(int holds, const char *otherwise)
{
    if (!holds) {
        fprintf(stderr, "precision: %s\n", otherwise);
        exit(EXIT_FAILURE);
    }
}

static clmm_operand upload(clmm_handle handle, void *data)
{
    cl_context context = NULL;
    clGetCommandQueueInfo(clmm_get_queue(handle), CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof a, data, NULL);
    require(buffer != NULL, "the device has no room for an operand");
    return (clmm_operand){.size = sizeof(clmm_operand), .buffer = buffer};
}

/* Fills c, and prints the first of the plan's choices: the precision that it takes. */
static void multiply(clmm_handle handle, const clmm_operand on[3], clmm_precision precision)
{
    const int64_t shape[] = {N, N};
    clmm_tensor square = {.size = sizeof square, .type = CLMM_F32, .rank = 2, .shape = shape};
    clmm_product product = {
        .size = sizeof product, .a = &square, .b = &square, .c = &square, .precision = precision};
    clmm_plan plan = NULL;
    clmm_status status = clmm_plan_create(handle, &product, &plan);
    require(status == CLMM_SUCCESS, clmm_last_error());
    printf("%.40s...", clmm_plan_describe(plan));

    clmm_run run = {.size = sizeof run, .a = &on[0], .b = &on[1], .c = &on[2]};
    status = clmm_plan_run(handle, plan, &run);
    require(status == CLMM_SUCCESS, clmm_last_error());
    cl_int code = clEnqueueReadBuffer(clmm_get_queue(handle), on[2].buffer, CL_TRUE, 0, sizeof c, c,
                                      0, NULL, NULL);
    require(code == CL_SUCCESS, "cannot read the result");
    clmm_plan_destroy(plan);
}

/* The root mean square along the diagonal, as a share of |A||B|. */
static double error_of_result(void)
{
    double squares = 0;
    for (int i = 0; i < N; i++) {
        double sum = 0, size = 0;
        for (int k = 0; k < N; k++) {
            sum += (double)a[i][k] * b[k][i];
            size += fabs((double)a[i][k] * b[k][i]);
        }
        squares += pow((c[i][i] - sum) / size, 2);
    }
    return sqrt(squares / N);
}

int main(void)
{
    static const struct {
        clmm_precision precision;
        const char *name;
        double most_error;
    } ways[] = {{CLMM_PRECISION_SPLIT, "split", 0x1p-23}, {CLMM_PRECISION_TF32, "tf32", 0x1p-12}};
    for (int i = 0; i < N * N; i++) {
        a[i / N][i % N] = (float)sin((double)i * i);
        b[i / N][i % N] = (float)cos(3.0 * i * i);
    }
    clmm_handle handle = NULL;
    clmm_status status = clmm_create(&handle);
    require(status == CLMM_SUCCESS, clmm_last_error());
    const clmm_operand on[] = {upload(handle, a), upload(handle, b), upload(handle, c)};
    for (int i = 0; i < 2; i++) {
        printf("%-5s permitted: ", ways[i].name);
        multiply(handle, on, ways[i].precision);
        double error = error_of_result();
        printf(" error %.1e\n", error);
        require(error <= ways[i].most_error, "the error is too large");
    }
    for (int i = 0; i < 3; i++)
        clReleaseMemObject(on[i].buffer);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
