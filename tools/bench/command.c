/* clmm bench: its options, and which kind of run they ask for. */
#include "lib/base/arithmetic.h"
#include "lib/engine/handle.h"
#include "tools/bench/studies.h"
#include "tools/chart/file.h"
#include "tools/commands.h"
#include "tools/imitate.h"
#include "tools/opencl.h"
#include "tools/options.h"
#include <math.h>
#include <stdlib.h>
#include <strings.h>

static const char about[] =
    "usage: clmm bench [OPTION...]\n\n"
    "Times column-major products beside each peer that it finds, and checks every result. A ratio\n"
    "above 1 means that clmm is faster. Without --shape or --shapes it runs a built-in list, in\n"
    "the groups square, lapack, deepbench, llm, small, eight_bit, quantized and precision.\n"
    "The groups random and batch are drawn from a seed, in f64, c128, f32 and f16 or in --type.\n"
    "A file of shapes is CSV with at least the columns m, n and k.\n\n"
    "  clmm bench --shape 1024 --type f32,f64 --chart speed.svg\n"
    "  clmm bench --group random,batch --seed 7\n"
    "  clmm bench --group lapack,llm --csv >saved.csv\n"
    "  clmm bench --from saved.csv --chart speed.svg\n"
    "  clmm bench --shape 512x8x4096 --variants '' --variants global=simple --peers none\n\n"
    "Three more groups are each run alone, and have tables of their own:\n\n"
    "  clmm bench --group fusion    # a user's functions, beside the plain product\n"
    "  clmm bench --group host      # from host arrays, by the wall clock\n"
    "  clmm bench --group lists     # listed batches, beside a loop and a strided batch\n\n"
    "--routine times level-3 BLAS and the solvers, in f64 or in --type, at sizes that suit the\n"
    "device or at --shape. A routine with one transpose takes the first letter of --trans.\n\n"
    "  clmm bench --routine level3,lapack\n"
    "  clmm bench --routine trsm --shape 5000x100x1 --side left,right --trans NN,TN\n";

typedef struct {
    const char *group;
    clmm_status (*measure)(bench *run);
    bool has_peers;
} run_kind;

static const run_kind products = {NULL, bench_products, true}, errors = {NULL, bench_errors, false},
                      routines = {NULL, bench_routines, true},
                      studies[] = {{"fusion", bench_fusion, false},
                                   {"host", bench_host, true},
                                   {"lists", bench_lists, true}};

/* The options that are needed only to start a run. */
typedef struct {
    const char *selector;
    const mm_target *imitated;
    peer_choice peers;
    bool errors;
    words saved; /* files to draw, in place of a run */
} request;

/* A list of the user's own may have groups of any name. */
static const run_kind *kind_of(const bench *run, const request *asked)
{
    if (run->routines.names.count)
        return &routines;
    const words *groups = &run->wanted.groups;
    for (int i = 0; i < groups->count && !run->wanted.path; i++)
        for (const run_kind *study = studies; study < studies + MM_COUNT(studies); study++)
            if (strcasecmp(groups->items[i], study->group) == 0)
                return study;
    return asked->errors ? &errors : &products;
}

static clmm_status check_kind(const run_kind *kind, const bench *run)
{
    if (kind->group && run->wanted.groups.count > 1)
        return mm_fail(CLMM_BAD_ARGUMENT, "the group %s has a table of its own, so run it alone",
                       kind->group);
    if (kind->group && run->chart)
        return mm_fail(CLMM_BAD_ARGUMENT, "--chart draws plain products, not the group %s",
                       kind->group);
    return run->chart ? chart_check_path(run->chart) : CLMM_SUCCESS;
}

static clmm_status open_and_measure(bench *run, const request *asked)
{
    const run_kind *kind = kind_of(run, asked);
    MM_TRY(check_kind(kind, run));
    MM_TRY(limit_check(&run->limit));
    MM_TRY(opencl_handle(&run->handle, asked->selector, "timed"));
    run->memory = memory_opencl(clmm_get_queue(run->handle));
    run->device = run->handle->runtime->device;
    run->rotation_bytes = workload_rotation_bytes(run->handle->runtime->device_id, &run->device);
    MM_TRY(imitate(run->handle, asked->imitated));
    MM_TRY(limit_measure(&run->limit, &run->memory, &run->device));
    if (kind->has_peers)
        MM_TRY(peers_open(&run->peers, &asked->peers, &run->memory, run->handle->runtime->device_id,
                          &run->device));
    if (kind != &routines)
        selection_suit(&run->wanted, &run->device);
    if (run->variants.count == 0)
        parse_word(&run->variants, "");
    return kind->measure(run);
}

static void close_run(bench *run)
{
    peers_close(&run->peers);
    workload_release_pools(&run->memory);
    shape_list_free(&run->shapes);
    clmm_destroy(run->handle);
}

static clmm_status draw_saved(const bench *run, const request *asked)
{
    if (!run->chart)
        return mm_fail(CLMM_BAD_ARGUMENT, "--from needs --chart, to name the picture");
    return chart_save_files(run->chart, &asked->saved, &run->wanted);
}

/* With --from, --errors or --routine most other options would have no effect, so they are refused.
 */
static clmm_status check_company(const bench *run, const request *asked, int argc, char **argv)
{
    if (asked->saved.count > 0)
        return options_allow_only("from", "chart group name type trans max-gflop", argc, argv);
    if (asked->errors)
        return options_allow_only("errors", "device as type variants", argc, argv);
    const routine_selection *given = &run->routines;
    if (given->names.count)
        return options_allow_only("routine",
                                  "side uplo diag trans shape type beta seed max-gflop peers "
                                  "device as seconds csv verbose",
                                  argc, argv);
    if (given->sides.count || given->uplos.count || given->diags.count)
        return mm_fail(CLMM_BAD_ARGUMENT, "--side, --uplo and --diag need --routine");
    return CLMM_SUCCESS;
}

int command_bench(int argc, char **argv)
{
    bench run = {.wanted.beta = NAN, .seconds = 0.2};
    request asked = {0};
    const option options[] = {
        SELECTION_OPTIONS(&run.wanted),
        {"routine", "LIST", parse_routine_word, &run.routines.names,
         "time these in place of GEMM: syrk, potrf and so on, level3, lapack or all", true},
        {"side", "LIST", parse_side_word, &run.routines.sides, "their sides: left or right (left)",
         true},
        {"uplo", "LIST", parse_uplo_word, &run.routines.uplos,
         "their triangles: lower or upper (lower)", true},
        {"diag", "LIST", parse_diag_word, &run.routines.diags,
         "their diagonals: non-unit or unit (non-unit)", true},
        {"variants", "TEXT", parse_word, &run.variants,
         "force choices; each use gives a row, and '' forces none", false},
        {"peers", "LIST", parse_peer, &asked.peers,
         "cublas, cublas-emulation, openblas, clblast or none (all that suit)", true},
        DEVICE_OPTION(&asked.selector),
        IMITATE_OPTION(&asked.imitated),
        {"seconds", "X", parse_positive, &run.seconds, "to time each contender on each row (0.2)",
         false},
        {"peak", "LIST", parse_peak, &run.limit,
         "the hardware's GFLOP/s, as in f64=67000, for the share of the limit", true},
        {"bandwidth", "X", parse_bandwidth, &run.limit,
         "its GB/s, or copy to time one; this adds each row's share of it", false},
        {"errors", NULL, NULL, &asked.errors,
         "measure the precisions' and the Ozaki scheme's errors", false},
        {"csv", NULL, NULL, &run.csv, "print CSV in place of a table", false},
        {"chart", "FILE", parse_chart_path, &run.chart, "also draw the speeds, as SVG", false},
        {"from", "FILE", parse_word, &asked.saved,
         "draw CSV saved earlier, and time nothing; each use gives a panel", false},
        {"verbose", NULL, NULL, &run.verbose, "also print the variants, steps and peers' refusals",
         false},
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    clmm_status status = check_company(&run, &asked, argc, argv);
    if (!status)
        status = asked.saved.count > 0 ? draw_saved(&run, &asked) : open_and_measure(&run, &asked);
    exit_status = command_exit(argv[0], status);
    close_run(&run);
    return exit_status;
}
