/* Whole programs, played against machines that are only arithmetic. */
#include "blas/weigh.h"
#include "tests/support/test.h"
#include <math.h>
#include <stdlib.h>

typedef struct {
    int cores;
    double host_rate, device_rate, bus_rate;
    bool fast_f64;
} machine;

static const machine h100 = {16, 1e12, 55e12, 25e9, true};
static const machine h200 = {16, 0.45e12, 55e12, 25e9, true};
static const machine geforce = {16, 1e12, 0.5e12, 12e9, false};
static const machine many_cores = {192, 12e12, 55e12, 10e9, true};
static const machine slow_bus = {16, 1e12, 55e12, 1e9, true};

typedef struct {
    double plain, time, waited, at_exit;
    int sent;
    bool started;
} outcome;

static mm_blas_history *history;

static mm_routine_call call_of(int routine, int64_t m, int64_t n, int64_t k)
{
    static const double one = 1;
    return (mm_routine_call){&mm_routines[routine],
                             MM_F64,
                             CLMM_COL_MAJOR,
                             {m, n, k},
                             .scalars = {&one, &one},
                             .lds = {m + n + k, m + n + k, m + n + k},
                             .transposes = {CLMM_NO_TRANS, CLMM_NO_TRANS},
                             .uplo = CLMM_LOWER,
                             .side = CLMM_LEFT,
                             .diag = CLMM_NON_UNIT};
}

static mm_routine_call dgemm_of(int64_t m, int64_t n, int64_t k)
{
    return call_of(MM_ROUTINE_gemm, m, n, k);
}

/* A start has two steps, the driver and the context, which take 0.36 s together on an H200. Exit
 * waits only for the present step. */
static const double step_time = 0.2;

typedef struct {
    const machine *it;
    mm_device device;
    double build_time;
    outcome result;
    const mm_routine_call *setting_up; /* NULL if no set-up is under way */
    double began, device_runs, ends;
} process;

/* Ends the set-up if its time has come. */
static mm_blas_situation look(process *p)
{
    double time = p->result.time;
    mm_blas_situation now = {p->result.started && time >= p->device_runs ? &p->device : NULL,
                             p->it->cores, .may_use_ozaki = true};
    if (p->setting_up && time >= p->ends) {
        if (mm_blas_gains(history, &now, p->setting_up))
            mm_blas_note_set_up(history, p->setting_up);
        p->setting_up = NULL;
    }
    now.set_up_age = p->setting_up ? time - p->began : 0;
    return now;
}

static bool choose(process *p, const mm_routine_call *call)
{
    for (;;) {
        mm_blas_situation now = look(p);
        mm_blas_choice choice = mm_blas_weigh(history, &now, call);
        if (!choice.sets_up)
            return choice.sends;
        if (!p->setting_up) {
            p->setting_up = call;
            p->began = p->result.time;
            p->device_runs = p->result.started ? 0 : p->began + 2 * step_time;
            p->ends = fmax(p->began, p->device_runs) + p->build_time;
            p->result.started = true;
        }
        double until = fmin(p->ends, p->result.time + choice.patience);
        p->result.waited += until - p->result.time;
        p->result.time = until;
        if (until < p->ends)
            return false;
    }
}

static double device_time(const machine *it, const mm_routine_call *call)
{
    double elements = 0;
    for (mm_operand matrix = 0; matrix < MM_MATRICES; matrix++) {
        mm_view view = mm_call_view(call, matrix);
        elements += (double)(view.rows * view.cols) * (matrix == call->routine->output ? 2 : 1);
    }
    double slowness = call->routine->output == MM_A ? 6 : 1;
    return 50e-6 + slowness * mm_call_operations(call) / it->device_rate +
           8 * elements / it->bus_rate;
}

/* A program that makes these calls in turn, `count` times over. */
static outcome play_calls(const machine *it, double build_time, const mm_routine_call *calls,
                          int kinds, int count)
{
    process p = {it,
                 {.vendor = MM_VENDOR_NVIDIA, .compute_units = 132, .fast_f64 = it->fast_f64},
                 .build_time = build_time};
    history = calloc(1, sizeof *history);
    for (int i = 0; i < count * kinds; i++) {
        const mm_routine_call *call = &calls[i % kinds];
        double on_host =
            mm_call_operations(call) / it->host_rate * (call->routine->output == MM_A ? 2 : 1);
        bool sends = choose(&p, call);
        double time = sends ? device_time(it, call) : on_host;
        p.result.plain += on_host;
        p.result.time += time;
        p.result.sent += sends;
        mm_blas_situation now = look(&p);
        (sends ? mm_blas_note_device : mm_blas_note_host)(history, &now, call, time);
    }
    if (p.setting_up)
        p.result.at_exit =
            fmin(p.ends - p.result.time, step_time - fmod(p.result.time - p.began, step_time));
    free(history);
    return p.result;
}

static outcome play(const machine *it, int64_t m, int64_t n, int64_t k, int count)
{
    const mm_routine_call call = dgemm_of(m, n, k);
    return play_calls(it, step_time, &call, 1, count);
}

static double speedup(outcome run)
{
    return run.plain / (run.time + run.at_exit);
}

TEST(no_call_is_slower_and_only_an_exit_during_the_set_up_loses)
{
    for (int n = 256; n <= 16384; n += n / 4)
        for (int count = 1; count < 3000; count += count / 4 + 1) {
            outcome run = play(&h100, n, n, n, count);
            ck_assert_msg(run.plain >= 0.999 * run.time, "%d calls at %d take %g s, not %g", count,
                          n, run.time, run.plain);
            if (run.plain < 0.45 || run.plain > 2.5 || count == 1)
                ck_assert_msg(speedup(run) >= 0.97, "%d calls at %d lose at exit", count, n);
        }
}

TEST(a_call_that_pays_for_the_start_waits_for_it)
{
    ck_assert_int_eq(play(&h100, 8192, 8192, 8192, 3).sent, 3);
}

TEST(a_short_run_never_starts_the_device)
{
    ck_assert(!play(&h100, 2048, 2048, 2048, 20).started);
    ck_assert(!play(&h100, 7000, 7000, 7000, 1).started);
}

TEST_EACH(middling_calls_come_to_the_device_without_waiting, 2)
{
    outcome run = play(_i ? &h200 : &h100, 3000, 3000, 3000, 60);
    ck_assert_double_lt(run.waited, 0.1);
    ck_assert_double_gt(speedup(run), _i ? 3 : 1.6);
}

TEST(updates_solves_and_factorizations_gain)
{
    enum { N = 7000 };
    const mm_routine_call syrk = call_of(MM_ROUTINE_syrk, 0, N, N),
                          trtrs = call_of(MM_ROUTINE_trtrs, N, N, 0),
                          cholesky[] = {call_of(MM_ROUTINE_potrf, N, 0, 0),
                                        call_of(MM_ROUTINE_potrs, N, N, 0)},
                          lu[] = {call_of(MM_ROUTINE_getrf, N, N, 0),
                                  call_of(MM_ROUTINE_getrs, N, N, 0)};
    ck_assert_double_gt(speedup(play_calls(&h200, step_time, &syrk, 1, 8)), 2.5);
    ck_assert_double_gt(speedup(play_calls(&h200, step_time, &trtrs, 1, 8)), 2.5);
    ck_assert_double_gt(speedup(play_calls(&h200, step_time, cholesky, 2, 5)), 3);
    ck_assert_double_gt(speedup(play_calls(&h200, step_time, lu, 2, 5)), 3);
}

TEST(a_cold_cache_holds_up_few_calls)
{
    const mm_routine_call call = dgemm_of(8192, 8192, 8192);
    outcome run = play_calls(&h100, 30, &call, 1, 100);
    ck_assert_double_lt(run.waited, 2.5);
    ck_assert_int_gt(run.sent, 60);
}

TEST(thin_updates_and_small_calls_never_start_it)
{
    ck_assert(!play(&h100, 8192, 8192, 64, 20000).started);
    ck_assert(!play(&h100, 512, 512, 512, 200000).started);
}

TEST(slow_f64_with_no_int8_units_gets_no_call)
{
    ck_assert_int_eq(play(&geforce, 8192, 8192, 8192, 100).sent, 0);
}

/* The host is a node of 64 cores, which has been measured. */
TEST_EACH(other_makers_best_gpus_get_large_f64_calls_and_their_others_do_not, 5)
{
    static const char *const targets[] = {"gfx90a", "gfx942", "pvc", "gfx1100", "bmg"};
    const mm_routine_call call = dgemm_of(16384, 16384, 16384);
    mm_blas_situation now = {.device = mm_target_named(targets[_i]), .host_cores = 64};
    history = calloc(1, sizeof *history);
    mm_blas_note_host(history, &now, &call, mm_call_operations(&call) / 3e12);
    ck_assert_int_eq(mm_blas_gains(history, &now, &call), _i < 3);
    free(history);
}

/* The host has 16 cores, and has been measured. */
TEST_EACH(slow_f64_gets_large_calls_where_the_ozaki_scheme_can_take_them, 3)
{
    static const char *const targets[] = {"sm_86", "sm_89", "gfx1100"};
    const mm_routine_call call = dgemm_of(16384, 16384, 16384), thin = dgemm_of(16384, 16384, 64);
    mm_device device = *mm_target_named(targets[_i]);
    mm_blas_situation now = {.device = &device, .host_cores = 16, .may_use_ozaki = true};
    history = calloc(1, sizeof *history);
    mm_blas_note_host(history, &now, &call, mm_call_operations(&call) / 1e12);
    ck_assert(mm_blas_gains(history, &now, &call));
    ck_assert(!mm_blas_gains(history, &now, &thin));
    now.may_use_ozaki = false;
    ck_assert(!mm_blas_gains(history, &now, &call));
    now.may_use_ozaki = true;
    device.units = MM_UNITS_NONE;
    ck_assert(!mm_blas_gains(history, &now, &call));
    free(history);
}

TEST(a_fast_host_keeps_its_calls)
{
    outcome run = play(&many_cores, 8192, 8192, 8192, 5000);
    ck_assert_double_ge(run.plain, 0.95 * run.time);
}

TEST(a_device_that_disappoints_is_only_tried_now_and_then)
{
    outcome run = play(&slow_bus, 4096, 4096, 4096, 5000);
    ck_assert_int_gt(run.sent, 10);
    ck_assert_double_ge(run.plain, 0.95 * run.time);
}
