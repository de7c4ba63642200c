/* usage: tiles tiles.cl
 *
 * The least program on clmm's fragments: a product of 8-bit integers (docs/kernels.md). */
#include "support.h"

enum { M = 37, N = 21, K = 70 };

static cl_char a[M][K], b[K][N];
static cl_int c[M][N];

static void launch(clmm_handle handle, cl_kernel kernel, const clmm_mma *mat)
{
    const cl_int sizes[] = {M, N, K};
    cl_mem buffers[] = {upload(handle, a, sizeof a), upload(handle, b, sizeof b),
                        upload(handle, c, sizeof c)};
    cl_int failed = 0;
    for (int i = 0; i < 3; i++) {
        failed |= clSetKernelArg(kernel, i, sizeof(cl_int), &sizes[i]);
        failed |= clSetKernelArg(kernel, 3 + i, sizeof(cl_mem), &buffers[i]);
    }
    size_t across = (N + mat->n - 1) / mat->n, down = (M + mat->m - 1) / mat->m;
    const size_t group[] = {mat->lanes, 1}, all[] = {across * mat->lanes, down};
    failed |=
        clEnqueueNDRangeKernel(clmm_get_queue(handle), kernel, 2, NULL, all, group, 0, NULL, NULL);
    require(!failed, "cannot run the kernel");
    download(handle, c, buffers[2], sizeof c);
    for (int i = 0; i < 3; i++)
        clReleaseMemObject(buffers[i]);
}

static void multiply(clmm_handle handle, const char *my_source)
{
    const clmm_mma mat = {.size = sizeof mat, .prefix = "mat", .a = CLMM_I8};
    const clmm_mma *definitions[] = {&mat};
    clmm_fragments_request request = {
        .size = sizeof request, .definitions = definitions, .count = 1};
    clmm_fragments fragments = NULL;
    check(clmm_fragments_create(handle, &request, &fragments));
    const char *sources[] = {clmm_fragments_source(fragments), my_source};
    cl_kernel kernel = build_kernel(handle, sources, clmm_fragments_options(fragments), "product");
    launch(handle, kernel, clmm_fragments_definition(fragments, 0)); /* by its m, n and lanes */
    clReleaseKernel(kernel);
    clmm_fragments_destroy(fragments);
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: tiles tiles.cl");
    for (int k = 0; k < K; k++) {
        for (int i = 0; i < M; i++)
            a[i][k] = (cl_char)((7 * i + k * k) % 255 - 127);
        for (int j = 0; j < N; j++)
            b[k][j] = (cl_char)((j * j + 11 * k) % 251 - 125);
    }
    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    multiply(handle, read_source(argv[1]));
    clmm_destroy(handle);

    for (int i = 0; i < M * N; i++) {
        int sum = 0;
        for (int k = 0; k < K; k++)
            sum += a[i / N][k] * b[k][i % N];
        require(c[i / N][i % N] == sum, "the result is wrong");
    }
    printf("%d x %d x %d in i8: correct\n", M, N, K);
    return EXIT_SUCCESS;
}
