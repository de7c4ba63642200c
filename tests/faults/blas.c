/* Faults under the drop-in BLAS, which has no status to give: C must be right all the same. */

/* A process's device starts only once, so each trial resets the state that this file keeps. */
#include "blas/device.c"

#include "blas/loops.h"
#include "blas/route.h"
#include "tests/faults/layer/wrap.h"
#include "tests/faults/routines.h"
#include "tests/support/call.h"
#include "tests/support/drop_in.h"
#include "tests/support/sample.h"
#include "tests/support/test.h"
#include <clmm_blas.h>
#include <math.h>

static int warnings;

WRAP(void, mm_blas_say)(const char *format, ...)
{
    (void)format;
    warnings++;
}

typedef struct {
    gemm_call call;
    sample sample;
} product;

static void forget_device(void *unused)
{
    (void)unused;
    clmm_destroy(handle);
    handle = NULL;
    state = UNTRIED;
    warned = false;
    warnings = 0;
}

/* This symbol has no host BLAS, so the plain loops take over. */
static clmm_status multiply(void *given)
{
    static const mm_blas_host none;
    static mm_blas_name name = {.text = "sgemm_", .common = &none};
    product *p = given;
    const gemm_call *x = &p->call;
    const float alpha = (float)x->alpha.re, beta = (float)x->beta.re;
    memcpy(p->sample.out, p->sample.before, tensor_bytes(&p->sample.problem.out));
    mm_blas_request request = {.call = {&mm_routines[MM_ROUTINE_gemm],
                                        MM_F32,
                                        CLMM_COL_MAJOR,
                                        {x->m, x->n, x->k},
                                        {&alpha, &beta},
                                        {p->sample.lhs, p->sample.rhs, p->sample.out},
                                        {x->a.ld, x->b.ld, x->c.ld},
                                        .transposes = {CLMM_NO_TRANS, CLMM_NO_TRANS}}};
    mm_blas_route(&request, &name, NULL);
    (void)clmm_create(NULL); /* its callers never see a last error */
    return CLMM_SUCCESS;
}

static const char *check_warnings(void)
{
    return warnings == (state == LOST || state == NOT_STARTED)
               ? NULL
               : "a lost device must give one warning, and a working one none";
}

static const char *check(void *given, clmm_status status)
{
    (void)status;
    return check_warnings() ? check_warnings() : sample_fault(&((product *)given)->sample);
}

/* In place with each kind of beta, and in a pipeline that a limit brings about. */
TEST_EACH(the_drop_in_gives_the_right_result, 3)
{
    bool is_limited = _i == 2;
    product p = {.call = is_limited ? packed_call(MM_F32, 128, 128, 2)
                                    : packed_call(MM_F32, 32, 32, 32)};
    p.call.beta.re = _i ? 3 : 0;
    p.sample = call_sample(&p.call, FILL_WHOLE);
    ck_assert_ptr_null(clmm_blas_set("CLMM_BLAS_THRESHOLD", "0"));
    ck_assert_ptr_null(clmm_blas_set("CLMM_MEMORY_LIMIT", is_limited ? "64K" : "0"));
    sweep(&(path){NULL, forget_device, multiply, check}, &p,
          is_limited ? "clEnqueueReadBuffer" : "clCreateContext clEnqueueNDRangeKernel");
    mm_host_replace_variable(-1); /* or the limit would hold for the handles of later tests */
    sample_destroy(&p.sample);
}

static void start_on_route(void *given)
{
    ck_assert(mm_blas_device_ready(MM_F32));
    case_steer(given, handle);
}

static clmm_status call_routine(void *given)
{
    const routine_sample *s = &((routine_case *)given)->sample;
    routine_sample_reset(s);
    drop_in_run(s);
    (void)clmm_create(NULL);
    if (state == LOST)
        layer_counts.last_launched = NULL; /* it stopped at any kernel */
    return CLMM_SUCCESS;
}

static const char *check_routine(void *given, clmm_status status)
{
    (void)status;
    return check_warnings() ? check_warnings() : case_fault(given, true);
}

/* A device that fails midway has overwritten some of the input of a routine that works in place. So
 * those take both routes, and one with two outputs goes in parts too. */
TEST_EACH(the_drop_in_loses_no_input_of_a_routine, MM_ROUTINE_geam - 1)
{
    int routine = _i + 1;
    bool works_in_place = mm_routines[routine].output != MM_C;
    ck_assert_ptr_null(clmm_blas_set("CLMM_BLAS_THRESHOLD", "0"));
    routine_case c;
    for (host_route route = 0; route < HOST_ROUTES; route++) {
        bool is_quick =
            route == IN_PARTS ? routine == MM_ROUTINE_gesv : works_in_place || (int)route != _i % 2;
        if (!(is_quick || sweeps_are_wide()) || !case_create(&c, routine, route, sweeps_are_wide()))
            continue;
        /* A call that overwrites only B resumes, and so allocates no backup. */
        bool resumes =
            mm_routines[routine].output == MM_B && !(c.sample.problem.writes >> MM_A & 1);
        sweep_built(&(path){start_on_route, forget_device, call_routine, check_routine}, &c,
                    route == IN_PLACE ? "clEnqueueCopyBuffer malloc"
                    : resumes         ? "clEnqueueMapBuffer"
                                      : "clEnqueueMapBuffer malloc");
        case_destroy(&c);
    }
}

TEST(the_loops_leave_c_as_it_is_when_alpha_is_0_and_beta_is_1)
{
    const double zero[2] = {0}, one[2] = {1, 0}, before[] = {INFINITY, 2, -0.0, -0.0};
    double c[4];
    memcpy(c, before, sizeof c);
    mm_blas_loops(&(mm_routine_call){&mm_routines[MM_ROUTINE_gemm],
                                     MM_C128,
                                     CLMM_COL_MAJOR,
                                     {2, 1, 1},
                                     {zero, one},
                                     .arrays[MM_C] = (char *)c,
                                     .lds[MM_C] = 2},
                  false);
    ck_assert_mem_eq(c, before, sizeof c);
}
