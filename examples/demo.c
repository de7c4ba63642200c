/* Multiplies two matrices on the best device, checks the result and prints the speed. */
#include "support.h"
#include <time.h>

enum { N = 2048, RUNS = 5 };

static float a[N][N], b[N][N], c[N][N];

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Compares C x with A (B x), which tests every entry for the price of three passes. The entries
 * are small whole numbers, so the two must agree exactly. */
static int product_is_right(void)
{
    static double bx[N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            bx[i] += b[i][j] * (j + 1.0);
    for (int i = 0; i < N; i++) {
        double difference = 0;
        for (int j = 0; j < N; j++)
            difference += c[i][j] * (j + 1.0) - a[i][j] * bx[j];
        if (difference != 0)
            return 0;
    }
    return 1;
}

int main(void)
{
    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    cl_command_queue queue = clmm_get_queue(handle);
    cl_device_id device = NULL;
    char name[256] = "";
    clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL);
    printf("device: %s\n", name);

    /* A plan describes the product and compiles its kernel; clmm_sgemm would need none. */
    const int64_t shape[] = {N, N};
    clmm_tensor matrix = {.size = sizeof matrix, .type = CLMM_F32, .rank = 2, .shape = shape};
    clmm_product product = {.size = sizeof product, .a = &matrix, .b = &matrix, .c = &matrix};
    clmm_plan plan = NULL;
    check(clmm_plan_create(handle, &product, &plan));
    printf("kernel: %s\n", clmm_plan_describe(plan));

    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++) {
            a[i][j] = (float)((3 * i + j) % 7 - 3);
            b[i][j] = (float)((i + 5 * j) % 11 - 5);
        }
    }
    clmm_operand on_a = upload_operand(handle, a, sizeof a);
    clmm_operand on_b = upload_operand(handle, b, sizeof b);
    clmm_operand on_c = upload_operand(handle, c, sizeof c);
    clmm_run run = {.size = sizeof run, .a = &on_a, .b = &on_b, .c = &on_c};
    check(clmm_plan_run(handle, plan, &run));
    download(handle, c, on_c.buffer, sizeof c);
    require(product_is_right(), "the result is wrong");
    printf("result: correct, %d x %d x %d in f32\n", N, N, N);

    double start = now();
    for (int i = 0; i < RUNS; i++)
        check(clmm_plan_run(handle, plan, &run));
    clFinish(queue);
    printf("speed:  %.1f GFLOP/s\n", 2e-9 * N * N * N * RUNS / (now() - start));

    clReleaseMemObject(on_a.buffer);
    clReleaseMemObject(on_b.buffer);
    clReleaseMemObject(on_c.buffer);
    clmm_plan_destroy(plan);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
