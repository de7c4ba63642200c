/* A spectral-element code's derivative: one small operator times every element's values
 * (docs/interface.md). The values are a polynomial, so the derivative is known. */
#include "support.h"
#include <math.h>

enum { POINTS = 8, LINES = 64, ELEMENTS = 5000, EACH = POINTS * LINES };

static double derivative[POINTS * POINTS], values[ELEMENTS * EACH], slopes[ELEMENTS * EACH];

static double point(int i)
{
    return cos(acos(-1) * i / (POINTS - 1));
}

/* Chebyshev's differentiation matrix, column-major. Each row sums to zero. */
static void fill_derivative(void)
{
    for (int i = 0; i < POINTS; i++)
        for (int j = 0; j < POINTS; j++) {
            if (i == j)
                continue;
            double weights = (i % (POINTS - 1) ? 1.0 : 2.0) / (j % (POINTS - 1) ? 1 : 2);
            derivative[i + j * POINTS] = ((i + j) % 2 ? -weights : weights) / (point(i) - point(j));
            derivative[i + i * POINTS] -= derivative[i + j * POINTS];
        }
}

static double factor(int index)
{
    return index / POINTS % 97 + 1;
}

int main(void)
{
    fill_derivative();
    for (int i = 0; i < ELEMENTS * EACH; i++)
        values[i] = factor(i) * pow(point(i % POINTS), 3);

    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    cl_mem a = upload(handle, derivative, sizeof derivative);
    cl_mem b = upload(handle, values, sizeof values), c = upload(handle, slopes, sizeof slopes);
    /* A's stride is 0: all the elements share it. */
    check(clmm_dgemm_strided_batched(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, POINTS,
                                     LINES, POINTS, 1, a, 0, POINTS, 0, b, 0, POINTS, EACH, 0, c, 0,
                                     POINTS, EACH, ELEMENTS, 0, NULL, NULL));
    download(handle, slopes, c, sizeof slopes);

    for (int i = 0; i < ELEMENTS * EACH; i++)
        require(fabs(slopes[i] - 3 * factor(i) * pow(point(i % POINTS), 2)) < 1e-10,
                "the result is wrong");
    printf("%d elements have the right derivative\n", ELEMENTS);
    clReleaseMemObject(a);
    clReleaseMemObject(b);
    clReleaseMemObject(c);
    clmm_destroy(handle);
    return 0;
}
