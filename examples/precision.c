/* One f32 product under each precision, with its error against f64 (docs/guarantees.md). */
#include "support.h"
#include <math.h>

enum { N = 1536 };

static float a[N][N], b[N][N], c[N][N];

/* Fills c, and prints the first of the plan's choices: the precision that it takes. */
static void multiply(clmm_handle handle, const clmm_operand on[3], clmm_precision precision)
{
    const int64_t shape[] = {N, N};
    clmm_tensor square = {.size = sizeof square, .type = CLMM_F32, .rank = 2, .shape = shape};
    clmm_product product = {
        .size = sizeof product, .a = &square, .b = &square, .c = &square, .precision = precision};
    clmm_plan plan = NULL;
    check(clmm_plan_create(handle, &product, &plan));
    printf("%.40s...", clmm_plan_describe(plan));

    clmm_run run = {.size = sizeof run, .a = &on[0], .b = &on[1], .c = &on[2]};
    check(clmm_plan_run(handle, plan, &run));
    download(handle, c, on[2].buffer, sizeof c);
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
    check(clmm_create(&handle));
    const clmm_operand on[] = {upload_operand(handle, a, sizeof a),
                               upload_operand(handle, b, sizeof b),
                               upload_operand(handle, c, sizeof c)};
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
