/* usage: timer dgemm|dgetrf N CALLS
 * An ordinary user of a BLAS and LAPACK, which knows nothing of clmm. It checks its result, and
 * prints the seconds of its first call, the median of the later ones, and their sum. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *, size_t, size_t);
void dgetrf_(const int *, const int *, double *, const int *, int *, int *);
void dgetrs_(const char *, const int *, const int *, const double *, const int *, const int *,
             double *, const int *, int *, size_t);

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static double *random_numbers(size_t count)
{
    static unsigned long long state = 1;
    double *numbers = allocate(count, sizeof *numbers);
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        numbers[i] = (double)(state >> 11) * 0x1p-53 - 0.5;
    }
    return numbers;
}

static double *times_vector(const double *matrix, const double *x, size_t n)
{
    double *y = allocate(n, sizeof *y);
    for (size_t col = 0; col < n; col++)
        for (size_t row = 0; row < n; row++)
            y[row] += matrix[row + col * n] * x[col];
    return y;
}

static int agree(const double *x, const double *y, int n, double tolerance)
{
    for (int i = 0; i < n; i++)
        if (!(fabs(x[i] - y[i]) <= tolerance))
            return 0;
    return 1;
}

/* C x must be A (B x). */
static int time_dgemm(double *times, int calls, int n, const double *a, const double *b, double *c)
{
    const double one = 1, zero = 0;
    for (int i = 0; i < calls; i++) {
        double start = seconds();
        dgemm_("N", "N", &n, &n, &n, &one, a, &n, b, &n, &zero, c, &n, 1, 1);
        times[i] = seconds() - start;
    }
    double *x = random_numbers(n), *bx = times_vector(b, x, n);
    double *abx = times_vector(a, bx, n), *cx = times_vector(c, x, n);
    int right = agree(abx, cx, n, 1e-13 * n);
    free(x), free(bx), free(abx), free(cx);
    return right;
}

/* Solving for A x must give x. */
static int time_dgetrf(double *times, int calls, int n, const double *a, const double *x,
                       double *lu)
{
    int *pivots = allocate(n, sizeof *pivots), info = 0, one = 1;
    for (int i = 0; i < calls; i++) {
        memcpy(lu, a, sizeof *a * n * n);
        double start = seconds();
        dgetrf_(&n, &n, lu, &n, pivots, &info);
        times[i] = seconds() - start;
    }
    double *y = times_vector(a, x, n);
    dgetrs_("N", &n, &one, lu, &n, pivots, y, &n, &info, 1);
    int right = info == 0 && agree(x, y, n, 1e-7);
    free(pivots), free(y);
    return right;
}

static int compare(const void *x, const void *y)
{
    return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

int main(int argc, char **argv)
{
    long n = argc == 4 ? strtol(argv[2], NULL, 10) : 0;
    long calls = argc == 4 ? strtol(argv[3], NULL, 10) : 0;
    if (n < 1 || n > 100000 || calls < 1 || calls > 100000000 ||
        (strcmp(argv[1], "dgemm") != 0 && strcmp(argv[1], "dgetrf") != 0)) {
        fputs("usage: timer dgemm|dgetrf N CALLS\n", stderr);
        return EXIT_FAILURE;
    }
    double *a = random_numbers(n * n), *b = random_numbers(n * n), *c = random_numbers(n * n);
    double *times = allocate(calls, sizeof *times), sum = 0;
    int right = (strcmp(argv[1], "dgemm") ? time_dgetrf : time_dgemm)(times, calls, n, a, b, c);
    for (long i = 0; i < calls; i++)
        sum += times[i];
    qsort(times + 1, calls - 1, sizeof *times, compare);
    if (right)
        printf("%.4g %.4g %.4g\n", times[0], times[calls / 2], sum);
    else
        fputs("the result is wrong\n", stderr);
    free(a), free(b), free(c), free(times);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
