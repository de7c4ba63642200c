/* usage: chained chained.cl [TARGET]
 *
 * Builds a kernel of two chained products on clmm's fragments, runs it on the best device and
 * checks the result. With a TARGET, such as pvc or gfx942, it emulates that GPU's instructions. */
#include "support.h"
#include <math.h>
#include <string.h>

/* The last three are as in the kernel. */
enum { QUERIES = 75, SUB_GROUPS = 2, KEYS = 64, HEAD = 32 };
enum { Q, K, V };

static float out[QUERIES][HEAD];

/* Odd sixteenths between -1 and 1, which f16 holds exactly. */
static float entry(int matrix, int row, int col)
{
    unsigned mixed = (unsigned)((matrix * QUERIES + row) * HEAD + col) * 2654435761U;
    return (float)((mixed ^ mixed >> 13) * 2246822519U >> 28) / 8 - 15.0F / 16;
}

static cl_mem upload_halves(clmm_handle handle, int matrix, int rows)
{
    static cl_half halves[QUERIES * HEAD];
    for (int i = 0; i < rows * HEAD; i++) {
        float number = entry(matrix, i / HEAD, i % HEAD);
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        halves[i] = (cl_half)((bits >> 16 & 0x8000) | (((bits & 0x7FFFFFFF) >> 13) - (112 << 10)));
    }
    return upload(handle, halves, sizeof *halves * rows * HEAD);
}

static void run(clmm_handle handle, cl_kernel kernel, const clmm_mma *score)
{
    cl_int queries = QUERIES;
    cl_mem buffers[] = {upload_halves(handle, Q, QUERIES), upload_halves(handle, K, KEYS),
                        upload_halves(handle, V, KEYS), upload(handle, out, sizeof out)};
    cl_int failed = clSetKernelArg(kernel, 0, sizeof queries, &queries);
    for (int i = 0; i < 4; i++)
        failed |= clSetKernelArg(kernel, 1 + i, sizeof(cl_mem), &buffers[i]);
    size_t rows = (size_t)SUB_GROUPS * score->m, local = (size_t)SUB_GROUPS * score->lanes;
    size_t global = (QUERIES + rows - 1) / rows *local;
    failed |= clEnqueueNDRangeKernel(clmm_get_queue(handle), kernel, 1, NULL, &global, &local, 0,
                                     NULL, NULL);
    require(!failed, "cannot run the kernel");
    download(handle, out, buffers[3], sizeof out);
    for (int i = 0; i < 4; i++)
        clReleaseMemObject(buffers[i]);
}

/* Weights that sum to 1 are rounded to f16, and no value exceeds 1: an error of 2^-11 at most, and
 * as much again is allowed for the arithmetic in float. */
static int row_is_right(int query)
{
    double sum = 0, mixed[HEAD] = {0};
    for (int key = 0; key < KEYS; key++) {
        double score = 0;
        for (int d = 0; d < HEAD; d++)
            score += entry(Q, query, d) * entry(K, key, d);
        sum += exp(score);
        for (int d = 0; d < HEAD; d++)
            mixed[d] += exp(score) * entry(V, key, d);
    }
    for (int d = 0; d < HEAD; d++)
        if (!(fabs(out[query][d] - mixed[d] / sum) <= 0x1p-10))
            return 0;
    return 1;
}

int main(int argc, char **argv)
{
    require(argc == 2 || argc == 3, "usage: chained chained.cl [TARGET]");
    clmm_handle handle = NULL;
    check(clmm_create(&handle));

    const clmm_mma score = {.size = sizeof score, .prefix = "score", .a = CLMM_F16};
    const clmm_mma mix = {.size = sizeof mix, .prefix = "mix", .a = CLMM_F16};
    const clmm_mma *definitions[] = {&score, &mix};
    clmm_fragments_request request = {
        .size = sizeof request, .definitions = definitions, .count = 2, .emulate = argv[2]};
    clmm_fragments fragments = NULL;
    check(clmm_fragments_create(handle, &request, &fragments));
    const clmm_mma *chosen = clmm_fragments_definition(fragments, 0);
    printf("instruction: %d x %d x %d on %d lanes, %s\n", chosen->m, chosen->n, chosen->k,
           chosen->lanes, chosen->native ? "native" : "emulated");

    const char *sources[] = {clmm_fragments_source(fragments), read_source(argv[1])};
    cl_kernel kernel = build_kernel(handle, sources, clmm_fragments_options(fragments), "attend");
    run(handle, kernel, chosen);
    for (int query = 0; query < QUERIES; query++)
        require(row_is_right(query), "the result is wrong");
    printf("result:      correct, %d queries on %d keys\n", QUERIES, KEYS);

    clReleaseKernel(kernel);
    clmm_fragments_destroy(fragments);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
