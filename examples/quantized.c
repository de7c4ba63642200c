/* Weights quantized on the host, in two formats, times a vector of floats
 * (docs/plans.md). */
#include "support.h"
#include <math.h>

enum { M = 300, K = 200 };

static float weights[M][K], restored[M][K], x[K], y[M];

/* Room for either format. */
static unsigned char codes[M][K];
static float scales[M][K];

static clmm_tensor matrix(clmm_type type, const int64_t shape[2])
{
    return (clmm_tensor){.size = sizeof(clmm_tensor), .type = type, .rank = 2, .shape = shape};
}

/* y = A x, where A is `codes` and `scales`. */
static void multiply(clmm_handle handle, const clmm_tensor *a)
{
    const int64_t x_shape[] = {K, 1}, y_shape[] = {M, 1};
    clmm_tensor b = matrix(CLMM_F32, x_shape), c = matrix(CLMM_F32, y_shape);
    clmm_product product = {.size = sizeof product, .a = a, .b = &b, .c = &c};
    clmm_plan plan = NULL;
    check(clmm_plan_create(handle, &product, &plan));

    clmm_operand on[] = {upload_operand(handle, codes, sizeof codes),
                         upload_operand(handle, x, sizeof x), upload_operand(handle, y, sizeof y),
                         upload_operand(handle, scales, sizeof scales)};
    on[0].scales = &on[3];
    clmm_run run = {.size = sizeof run, .a = &on[0], .b = &on[1], .c = &on[2]};
    check(clmm_plan_run(handle, plan, &run));
    download(handle, y, on[2].buffer, sizeof y);
    for (int i = 0; i < 4; i++)
        clReleaseMemObject(on[i].buffer);
    clmm_plan_destroy(plan);
}

static double dot(const float *row)
{
    double sum = 0;
    for (int k = 0; k < K; k++)
        sum += (double)row[k] * x[k];
    return sum;
}

static void try_format(clmm_handle handle, const char *name, clmm_type type, clmm_type scale_type,
                       int64_t block)
{
    const int64_t shape[] = {M, K}, scales_shape[] = {M, block ? (K + block - 1) / block : 1};
    clmm_tensor a = matrix(type, shape), a_scales = matrix(scale_type, scales_shape);
    a.scales = &a_scales;
    a.scale_block = block;
    check(clmm_quantize(&a, codes, scales, weights[0]));
    multiply(handle, &a);

    /* The product is that of the restored weights. All the loss is in quantizing. */
    check(clmm_dequantize(&a, restored[0], codes, scales));
    double lost = 0, all = 0;
    for (int row = 0; row < M; row++) {
        require(fabs(y[row] - dot(restored[row])) < 1e-3, "the result is wrong");
        lost += pow(y[row] - dot(weights[row]), 2);
        all += pow(dot(weights[row]), 2);
    }
    printf("%s: correct, and %.1f%% from the product of floats\n", name, 100 * sqrt(lost / all));
}

int main(void)
{
    for (int k = 0; k < K; k++) {
        x[k] = cosf((float)(k * k));
        for (int row = 0; row < M; row++)
            weights[row][k] = sinf((float)((row + 1) * k));
    }
    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    try_format(handle, "i8 by row", CLMM_I8, CLMM_F32, 0);
    try_format(handle, "MXFP4", CLMM_E2M1, CLMM_UE8M0, 32);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
