/* clmm bench: its options, and a run from start to end. */
#include "lib/base/error.h"
#include "lib/device/describe.h"
#include "tools/bench/errors.h"
#include "tools/bench/fusion.h"
#include "tools/bench/host.h"
#include "tools/bench/lists.h"
#include "tools/bench/report.h"
#include "tools/commands.h"
#include "tools/options.h"
#include <math.h>
#include <stdlib.h>

static const char about[] =
    "usage: clmm bench [OPTION...]\n\n"
    "Times column-major products beside each peer that it finds, and checks every result. A ratio\n"
    "above 1 means that clmm is faster. Without --shape or --shapes it runs a built-in list of "
    "real\n"
    "shapes, in the groups square, lapack, deepbench, llm and small.\n\n"
    "  clmm bench --group lapack,llm\n"
    "  clmm bench --shape 2048 --type f32,f64 --trans NN,NT,TN,TT\n"
    "  clmm bench --shape 512x8x4096 --variants '' --variants global=simple --peers none\n"
    "  clmm bench --group fusion    (a user's functions, beside the plain product)\n"
    "  clmm bench --group host    (from host arrays by the wall clock, beside cuBLAS with copies)\n"
    "  clmm bench --group lists    (listed batches, beside a loop and a strided batch)\n"
    "  clmm bench --shape 4096 --type f16 --variants fragments    (times examples/gemm.cl)\n\n"
    "A file of shapes is CSV with the columns m, n and k, and optionally type, trans_a, trans_b,\n"
    "batch, shared_a, beta, precision, group and name. A LIST is separated by commas.\n";

static clmm_status open_device(bench *run, const char *selector, cl_device_id *id)
{
    clmm_status status =
        selector ? clmm_create_on(selector, &run->handle) : clmm_create(&run->handle);
    if (status)
        return status;
    cl_command_queue queue = clmm_get_queue(run->handle);
    if (!queue)
        return mm_fail(CLMM_UNSUPPORTED, "only an OpenCL device can be timed");
    run->memory = memory_opencl(queue);
    cl_int code = clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof *id, id, NULL);
    return code ? mm_fail_opencl("clGetCommandQueueInfo", code)
                : mm_device_describe(&run->device, *id);
}

static clmm_status open_run(bench *run, const char *selector, const peer_choice *choice)
{
    cl_device_id id = NULL;
    MM_TRY(limit_check(&run->limit));
    clmm_status status = open_device(run, selector, &id);
    if (status)
        return status;
    MM_TRY(limit_measure(&run->limit, &run->memory, &run->device));
    selection_suit(&run->wanted, &run->device);
    if (bench_wants_fusion(run))
        return CLMM_SUCCESS;
    if (!bench_wants_lists(run) && !bench_wants_host(run))
        status = selection_list(&run->shapes, &run->wanted);
    return status ? status : roster_open(&run->peers, choice, &run->memory, id, &run->device);
}

static void close_run(bench *run)
{
    roster_close(&run->peers);
    workload_release_pools(&run->memory);
    shape_list_free(&run->shapes);
    clmm_destroy(run->handle);
}

/* A peer that breaks down is its own affair, but a wrong result casts doubt on the comparison. */
static clmm_status conclude(const bench *run, const bench_row *rows, size_t count)
{
    size_t bad = 0, refused = 0;
    for (const bench_row *row = rows; row < rows + count; row++) {
        bool is_bad = row->ours.verdict == VERDICT_WRONG || row->ours.verdict == VERDICT_FAILED;
        for (int i = 0; i < run->peers.count; i++)
            is_bad |= row->peers[i].verdict == VERDICT_WRONG;
        bad += is_bad;
        refused += row->ours.verdict == VERDICT_REFUSED;
    }
    if (bad)
        return mm_fail(CLMM_OPENCL_FAILED, "%zu of %zu rows failed or have a wrong result", bad,
                       count);
    return refused == count ? mm_fail(CLMM_UNSUPPORTED, "every row was refused") : CLMM_SUCCESS;
}

static clmm_status measure_all(bench *run)
{
    if (bench_wants_fusion(run))
        return bench_fusion(run);
    if (bench_wants_lists(run))
        return bench_lists(run);
    if (bench_wants_host(run))
        return bench_host(run);
    size_t per_shape = run->variants.count, count = run->shapes.count * per_shape;
    bench_row *rows = calloc(count, sizeof *rows);
    if (!rows)
        return mm_fail_memory("the results");
    report_begin(run);
    for (size_t i = 0; i < run->shapes.count; i++)
        bench_shape(&rows[i * per_shape], run, &run->shapes.items[i]);
    if (count > 1)
        report_summary(run, rows, count);
    clmm_status status = conclude(run, rows, count);
    free(rows);
    return status;
}

int command_bench(int argc, char **argv)
{
    bench run = {.wanted.beta = NAN, .seconds = 0.2};
    const char *selector = NULL;
    peer_choice choice = {0};
    bool errors = false;
    const option options[] = {
        SELECTION_OPTIONS(&run.wanted),
        {"variants", "TEXT", parse_word, &run.variants,
         "force choices; each use gives a row, and '' forces none", false},
        {"peers", "LIST", parse_peer, &choice, "cublas, openblas, clblast or none (all that suit)",
         true},
        {"device", "D", mm_parse_text, &selector, "in place of CLMM_DEVICE", false},
        {"seconds", "X", parse_positive, &run.seconds, "to time each contender on each row (0.2)",
         false},
        {"peak", "LIST", parse_peak, &run.limit,
         "the hardware's GFLOP/s, as in f64=67000,f16=989000", true},
        {"bandwidth", "X", parse_bandwidth, &run.limit,
         "its GB/s, or copy to time one; this adds each row's share of the limit", false},
        {"errors", NULL, NULL, &errors, "measure the error of each precision, and no times", false},
        {"csv", NULL, NULL, &run.csv, "print CSV in place of a table", false},
        {"verbose", NULL, NULL, &run.verbose, "also print the chosen variants and peers' refusals",
         false},
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    if (run.variants.count == 0)
        parse_word(&run.variants, "");
    clmm_status status = open_run(&run, selector, &choice);
    if (!status)
        status = errors ? bench_errors(run.handle, run.variants.items[0]) : measure_all(&run);
    exit_status = command_exit(argv[0], status);
    close_run(&run);
    return exit_status;
}
