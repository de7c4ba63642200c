#include <clmm.h>
#include <stdio.h>

int main(void)
{
    double a[] = {1, 2, 3, 4}, b[] = {5, 6, 7, 8}, c[4]; /* 2 x 2, row by row */
    clmm_handle handle;
    if (clmm_create(&handle) || clmm_dgemm_host(handle, CLMM_ROW_MAJOR, CLMM_NO_TRANS,
                                                CLMM_NO_TRANS, 2, 2, 2, 1, a, 2, b, 2, 0, c, 2)) {
        fprintf(stderr, "%s\n", clmm_last_error());
        return 1;
    }
    printf("%g %g\n%g %g\n", c[0], c[1], c[2], c[3]);
    clmm_destroy(handle);
}
