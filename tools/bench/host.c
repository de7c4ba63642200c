#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/host/state.h"
#include "tools/bench/report.h"
#include "tools/bench/studies.h"
#include "tools/measure/timing.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 5 };

/* Small whole numbers make every sum exact, so C w = A (B w) tests all of C at little cost. */
typedef struct {
    const shape *of;
    double *arrays[MM_MATRICES];
    size_t bytes[MM_MATRICES];
    double *weights, *inner, *expected, *found; /* w, B w, A (B w) and C w */
    clmm_handle handle;
    contender peer; /* on a workload in its own memory */
    bool has_fault;
} trial;

static void fill(double *array, size_t count, uint64_t state, int least)
{
    for (size_t i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        array[i] = least + (int)(state >> 61);
    }
}

static void apply(double *y, const double *matrix, int64_t rows, int64_t cols, const double *x)
{
    memset(y, 0, (size_t)rows * sizeof *y);
    for (int64_t col = 0; col < cols; col++)
        for (int64_t row = 0; row < rows; row++)
            y[row] += matrix[row + col * rows] * x[col];
}

static clmm_status prepare(trial *t)
{
    int64_t m = t->of->m, n = t->of->n, k = t->of->k;
    const int64_t counts[] = {m * k, k * n, m * n};
    for (mm_matrix matrix = 0; matrix < MM_MATRICES; matrix++) {
        t->bytes[matrix] = (size_t)counts[matrix] * sizeof(double);
        t->arrays[matrix] = calloc(1, t->bytes[matrix]);
    }
    t->weights = calloc((size_t)(n + k + 2 * m), sizeof(double));
    if (!t->arrays[MM_A] || !t->arrays[MM_B] || !t->arrays[MM_C] || !t->weights)
        return mm_fail_memory("the arrays");
    t->inner = t->weights + n;
    t->expected = t->inner + k;
    t->found = t->expected + m;
    fill(t->arrays[MM_A], (size_t)counts[MM_A], 1, -4);
    fill(t->arrays[MM_B], (size_t)counts[MM_B], 2, -4);
    fill(t->weights, (size_t)n, 3, 1);
    apply(t->inner, t->arrays[MM_B], k, n, t->weights);
    apply(t->expected, t->arrays[MM_A], m, k, t->inner);
    return CLMM_SUCCESS;
}

static clmm_status by_clmm(const trial *t)
{
    int64_t m = t->of->m, n = t->of->n, k = t->of->k;
    return clmm_dgemm_host(t->handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, m, n, k, 1,
                           t->arrays[MM_A], m, t->arrays[MM_B], k, 0, t->arrays[MM_C], m);
}

/* Its device memory is allocated beforehand. */
static clmm_status by_peer(const trial *t)
{
    const workload *work = t->peer.work;
    const memory *in = work->memory;
    MM_TRY(in->write(in, (address){work->buffers[OPERAND_A], 0}, t->arrays[MM_A], t->bytes[MM_A]));
    MM_TRY(in->write(in, (address){work->buffers[OPERAND_B], 0}, t->arrays[MM_B], t->bytes[MM_B]));
    MM_TRY(t->peer.enqueue(&t->peer));
    return in->read(in, t->arrays[MM_C], (address){work->buffers[OPERAND_C], 0}, t->bytes[MM_C]);
}

/* Prints a row with the median time. The first row sets `plain`, and a ratio is that over this. */
static clmm_status measure_way(double *plain, trial *t, const bench *run, const char *name,
                               clmm_status (*way)(const trial *))
{
    double seconds[ROUNDS];
    MM_TRY(way(t));
    memset(t->arrays[MM_C], 0xFF, t->bytes[MM_C]);
    for (int round = 0; round < ROUNDS; round++) {
        double start = timing_now();
        MM_TRY(way(t));
        seconds[round] = timing_now() - start;
    }
    double median = timing_median(seconds, ROUNDS);
    *plain = *plain > 0 ? *plain : median;

    apply(t->found, t->arrays[MM_C], t->of->m, t->of->n, t->weights);
    bool is_right = true;
    for (int64_t row = 0; row < t->of->m; row++)
        is_right &= t->found[row] == t->expected[row];
    t->has_fault |= !is_right;
    char sizes[64];
    snprintf(sizes, sizeof sizes, "%ldx%ldx%ld", (long)t->of->m, (long)t->of->n, (long)t->of->k);
    printf(run->csv ? "%s,%s,%.3f,%.1f,%.3f,%s\n" : "%-26s %-18s %10.2f %9.1f %7.2f  %s\n", name,
           sizes, median * 1e3, shape_flops(t->of) / median / 1e9, *plain / median,
           is_right ? "ok" : "WRONG");
    fflush(stdout);
    return CLMM_SUCCESS;
}

static clmm_status measure_cublas(double *plain, trial *t, const bench *run, memory *in)
{
    workload work;
    MM_TRY(workload_create(&work, t->of, in));
    t->peer = (contender){.work = &work};
    peer_cublas.enter(&t->peer);
    clmm_status status = measure_way(plain, t, run, "cuBLAS with cudaMemcpy", by_peer);
    t->peer.work = NULL;
    workload_destroy(&work);
    return status;
}

/* The limit is a third of the three matrices. */
static clmm_status measure_ways(trial *t, const bench *run)
{
    double plain = 0;
    MM_TRY(prepare(t));
    MM_TRY(clmm_set_memory_limit(t->handle, 0));
    MM_TRY(measure_way(&plain, t, run, "clmm", by_clmm));

    int64_t third = (int64_t)(t->bytes[MM_A] + t->bytes[MM_B] + t->bytes[MM_C]) / 3;
    int64_t limit = mm_max(third, MM_LEAST_MEMORY_LIMIT);
    char name[64];
    snprintf(name, sizeof name, "clmm within %.6g MiB", (double)limit / (1 << 20));
    MM_TRY(clmm_set_memory_limit(t->handle, limit));
    MM_TRY(measure_way(&plain, t, run, name, by_clmm));
    for (int i = 0; i < run->peers.count; i++)
        if (run->peers.present[i].peer == &peer_cublas)
            MM_TRY(measure_cublas(&plain, t, run, run->peers.present[i].memory));
    return t->has_fault ? mm_fail(CLMM_OPENCL_FAILED, "a row has a wrong result") : CLMM_SUCCESS;
}

static clmm_status measure(const bench *run, const shape *of)
{
    if (of->type != MM_F64 || of->out_type || shape_is_quantized(of) || of->batch != 1 ||
        of->trans_a != CLMM_NO_TRANS || of->trans_b != CLMM_NO_TRANS || of->beta != 0 ||
        of->offset || of->pad || run->variants.items[0][0])
        return mm_fail(CLMM_BAD_ARGUMENT, "the group host takes single, tight NN products of f64, "
                                          "with beta 0 and no variants");
    mm_problem problem;
    MM_TRY(shape_problem(&problem, of));
    trial t = {.of = of, .handle = run->handle};
    clmm_status status = measure_ways(&t, run);
    for (mm_matrix matrix = 0; matrix < MM_MATRICES; matrix++)
        free(t.arrays[matrix]);
    free(t.weights);
    return status;
}

clmm_status bench_host(bench *run)
{
    const words on_cpu = {{"1024", "2048"}, 2}, on_gpu = {{"8192", "16384"}, 2};
    selection wanted = study_selection(run, run->device.is_cpu ? on_cpu : on_gpu, "f64");
    MM_TRY(selection_list(&run->shapes, &wanted));
    report_setting(run);
    printf(run->csv ? "%s,%s,%s,%s,%s,%s\n" : "%-26s %-18s %10s %9s %7s  %s\n", "way", "sizes",
           "ms", "GFLOP/s", "speed", "result");
    for (size_t i = 0; i < run->shapes.count; i++)
        MM_TRY(measure(run, &run->shapes.items[i]));
    return CLMM_SUCCESS;
}
