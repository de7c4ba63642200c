#include "tools/check/step.h"

#include "lib/api/handle.h"
#include "lib/base/error.h"
#include "lib/launch/launch.h"
#include "ref/ref.h"
#include "tools/check/trials.h"
#include "tools/check/verdict.h"

#include <stdio.h>
#include <string.h>

/* Runs of a large product, all of which must give the same bits. */
enum { REPEATS = 3 };

typedef struct {
    clmm_handle handle;
    mm_blueprint blueprint;
    operands operands;
    dice dice;
    char why[MM_TEXT_SIZE];
} attempt;

static clmm_status upload(cl_mem *buffer, const attempt *a, const mm_tensor *tensor, void *data)
{
    cl_int code;
    *buffer = clCreateBuffer(a->handle->runtime->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                             buffer_bytes(tensor), data, &code);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clCreateBuffer", code);
}

/* Leaves in `call` the buffers that it made. */
static clmm_status launch(mm_call *call, const attempt *a, void *result)
{
    const operands *o = &a->operands;
    if (o->problem.k > 0) {
        MM_TRY(upload(&call->lhs, a, &o->problem.lhs, o->lhs));
        MM_TRY(upload(&call->rhs, a, &o->problem.rhs, o->rhs));
    }
    MM_TRY(upload(&call->out, a, &o->problem.out, o->before));
    MM_TRY(mm_launch(a->handle->runtime->programs, &a->blueprint, call));
    cl_int code = clEnqueueReadBuffer(call->queue, call->out, CL_TRUE, 0,
                                      buffer_bytes(&o->problem.out), result, 0, NULL, NULL);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clEnqueueReadBuffer", code);
}

static bool compute(attempt *a, void *result)
{
    mm_call call = {.queue = a->handle->queue};
    clmm_status status = launch(&call, a, result);
    cl_mem buffers[] = {call.lhs, call.rhs, call.out};
    for (int i = 0; i < 3; i++)
        if (buffers[i])
            clReleaseMemObject(buffers[i]);
    return status == CLMM_SUCCESS || mm_refuse(a->why, "%s", clmm_last_error());
}

static bool matches_ref(attempt *a)
{
    operands *o = &a->operands;
    ref_status status = ref_product(&a->blueprint, o->lhs, o->rhs, o->second);
    if (status != REF_SUCCESS)
        return mm_refuse(a->why, "in ref/, %s", ref_status_text(status));
    return verdict_equal(o, "ref/", a->why);
}

static bool repeats(attempt *a, int times)
{
    operands *o = &a->operands;
    for (int run = 1; run < times; run++) {
        if (!compute(a, o->second))
            return false;
        if (memcmp(o->out, o->second, buffer_bytes(&o->problem.out)) != 0)
            return verdict_equal(o, "another run", a->why) &&
                   mm_refuse(a->why, "another run gives other bits");
    }
    return true;
}

static bool is_right(attempt *a, numbers kind)
{
    operands *o = &a->operands;
    if (kind == NUMBERS_WHOLE)
        return matches_ref(a);
    if (kind == NUMBERS_REAL)
        return verdict_bounded(o, a->blueprint.recipe.acc_type, a->why) && repeats(a, 2);
    return verdict_probed(o, &a->dice, a->why) && repeats(a, REPEATS);
}

static bool passes(attempt *a, const trial *t)
{
    operands *o = &a->operands;
    bool passed = operands_create(o, &t->problem, t->kind, &a->dice)
                      ? compute(a, o->out) && is_right(a, t->kind) && verdict_contained(o, a->why)
                      : mm_refuse(a->why, "there is no memory for the operands");
    operands_destroy(o);
    return passed;
}

static void announce(step_report *report, const mm_choices *choices, const mm_problem *problem)
{
    char variants[MM_TEXT_SIZE], sizes[MM_TEXT_SIZE];
    mm_choices_print(variants, choices);
    problem_describe(sizes, problem);
    snprintf(report->text, sizeof report->text, "--type %s --variants \"%s\"\n    %s",
             mm_type_name(problem->lhs.type), variants, sizes);
}

static bool fail(step_report *report, const char *why)
{
    size_t used = strlen(report->text);
    snprintf(report->text + used, sizeof report->text - used, "\n    %s", why);
    return false;
}

bool step_run(step_report *report, const walk_step *step, clmm_handle handle,
              const mm_device *device)
{
    trial trials[MOST_TRIALS];
    int count = trials_of(trials, step, device);
    report->passed = 0;
    if (count == 0) {
        mm_problem problem = form_problem(&step->form, (extents){1, 1, 1, 1});
        announce(report, &step->choices, &problem);
        return fail(report, "the device refuses this for a large product");
    }
    for (const trial *t = trials; t < trials + count; t++, report->passed++) {
        attempt a = {.handle = handle, .dice = {(uint64_t)(t - trials)}};
        bool chosen = trial_blueprint(&a.blueprint, &t->problem, step, device, a.why);
        announce(report, chosen ? &a.blueprint.choices : &step->choices, &t->problem);
        if (!chosen || !passes(&a, t))
            return fail(report, a.why);
    }
    return true;
}
