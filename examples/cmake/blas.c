/* A program that knows only the BLAS. */
#include <stdio.h>
#include <stdlib.h>

void dgemm_(const char *trans_a, const char *trans_b, const int *m, const int *n, const int *k,
            const double *alpha, const double *a, const int *lda, const double *b, const int *ldb,
            const double *beta, double *c, const int *ldc);

int main(void)
{
    const int n = 2;
    const double a[] = {1, 3, 2, 4}, one = 1, zero = 0;
    double c[4];
    dgemm_("N", "N", &n, &n, &n, &one, a, &n, a, &n, &zero, c, &n);
    printf("%g %g\n%g %g\n", c[0], c[2], c[1], c[3]);
    return c[0] == 7 && c[1] == 15 && c[2] == 10 && c[3] == 22 ? EXIT_SUCCESS : EXIT_FAILURE;
}
