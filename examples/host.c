/* Three ways to square a matrix without a call of OpenCL: from ordinary arrays, from pinned ones,
 * and again and again on the device. The matrix is one step of a random walk round a ring. */
#include "support.h"
#include <math.h>
#include <string.h>

enum { N = 256, SQUARINGS = 5 };

static const size_t bytes = sizeof(double) * N * N;

static void square(clmm_handle handle, double *result, const double *matrix)
{
    check(clmm_dgemm_host(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, N, N, N, 1, matrix,
                          N, matrix, N, 0, result, N));
}

/* Squares it SQUARINGS times, and fetches only the diagonal. */
static void iterate(clmm_handle handle, double *diagonal, const double *matrix)
{
    cl_mem powers[2];
    check(clmm_allocate(handle, bytes, &powers[0]));
    check(clmm_allocate(handle, bytes, &powers[1]));
    check(clmm_upload(handle, CLMM_F64, N, N, matrix, N, powers[0], 0, N));
    for (int i = 0; i < SQUARINGS; i++)
        check(clmm_dgemm(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, N, N, N, 1,
                         powers[i % 2], 0, N, powers[i % 2], 0, N, 0, powers[1 - i % 2], 0, N, 0,
                         NULL, NULL));
    check(clmm_download(handle, CLMM_F64, 1, N, powers[SQUARINGS % 2], 0, N + 1, diagonal, 1));
    check(clmm_free(powers[0]));
    check(clmm_free(powers[1]));
}

/* The walker is back at its start if half of its steps went each way. */
static void report(const char *way, int steps, double chance)
{
    double expected = 1;
    for (int i = 2; i <= steps; i += 2)
        expected *= (i - 1.0) / i;
    require(fabs(chance - expected) < 1e-12, "the result is wrong");
    printf("%s: after %d steps it is back with a chance of %.6f\n", way, steps, chance);
}

int main(void)
{
    clmm_handle handle;
    check(clmm_create(&handle));
    static double step[N * N], two_steps[N * N], diagonal[N];
    for (int i = 0; i < N; i++)
        step[(i + 1) % N + i * N] = step[i + (i + 1) % N * N] = 0.5;
    square(handle, two_steps, step);
    report("ordinary arrays", 2, two_steps[0]);

    void *in, *out;
    check(clmm_allocate_pinned(handle, bytes, &in));
    check(clmm_allocate_pinned(handle, bytes, &out));
    square(handle, out, memcpy(in, two_steps, bytes));
    report("pinned arrays", 4, *(double *)out);
    check(clmm_free_pinned(in));
    check(clmm_free_pinned(out));

    if (clmm_get_queue(handle)) { /* "ref" has no device */
        iterate(handle, diagonal, step);
        report("on the device", 1 << SQUARINGS, diagonal[N - 1]);
    }
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
