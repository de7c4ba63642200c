#include "lib/launch/launch.h"

#include "lib/base/error.h"
#include "lib/program/kernel.h"

static clmm_status enqueue(mm_programs *programs, const mm_step *step, const cl_mem *buffers,
                           cl_command_queue queue, mm_links links)
{
    mm_program *program = NULL;
    MM_TRY(mm_program_get_for(programs, &step->recipe, step->groups, &program));
    return mm_kernel_enqueue(program, step, buffers, queue, links);
}

/* Makes the scratch's last use also stand for the caller's wait list. */
static clmm_status join_wait_list(const mm_call *call)
{
    mm_scratch *scratch = call->scratch;
    cl_event both[2] = {NULL, scratch->last_use}, joined = NULL;
    cl_int code = clEnqueueMarkerWithWaitList(call->queue, call->wait_count, call->wait_list, both);
    if (code == CL_SUCCESS) {
        code = clEnqueueMarkerWithWaitList(call->queue, both[1] ? 2 : 1, both, &joined);
        clReleaseEvent(both[0]);
    }
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clEnqueueMarkerWithWaitList", code);
    mm_scratch_note_use(scratch, joined);
    return CLMM_SUCCESS;
}

/* On a queue that keeps no order, each step waits for the scratch's last use and becomes it. */
static clmm_status enqueue_chained(mm_programs *programs, const mm_step *step,
                                   const cl_mem *buffers, const mm_call *call, bool first,
                                   bool last)
{
    mm_scratch *scratch = call->scratch;
    if (first && call->wait_count)
        MM_TRY(join_wait_list(call));
    cl_event done = NULL;
    mm_links links = {scratch->last_use != NULL, scratch->last_use ? &scratch->last_use : NULL,
                      &done};
    MM_TRY(enqueue(programs, step, buffers, call->queue, links));
    mm_scratch_note_use(scratch, done);
    if (!last || !call->event)
        return CLMM_SUCCESS;
    cl_int code = clRetainEvent(done);
    *call->event = code == CL_SUCCESS ? done : NULL;
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clRetainEvent", code);
}

static clmm_status enqueue_passes(mm_programs *programs, const mm_blueprint *blueprint,
                                  const mm_call *call, bool holds_scratch)
{
    bool swapped = blueprint->choices.swap == MM_YES;
    const cl_mem buffers[] = {[MM_IN_LHS] = swapped ? call->rhs : call->lhs,
                              [MM_IN_RHS] = swapped ? call->lhs : call->rhs,
                              [MM_IN_OUT] = call->out,
                              [MM_IN_SCRATCH] = holds_scratch ? call->scratch->buffer : NULL,
                              [MM_IN_NOTHING] = NULL};
    int64_t passes = mm_pass_count(blueprint);
    for (int64_t pass = 0; pass < passes; pass++) {
        mm_step steps[MM_MOST_STEPS];
        int count = mm_pass_steps(steps, blueprint, pass);
        for (int i = 0; i < count; i++) {
            bool first = pass == 0 && i == 0, last = pass == passes - 1 && i == count - 1;
            mm_links links = {first ? call->wait_count : 0, first ? call->wait_list : NULL,
                              last ? call->event : NULL};
            MM_TRY(holds_scratch && call->scratch->out_of_order
                       ? enqueue_chained(programs, &steps[i], buffers, call, first, last)
                       : enqueue(programs, &steps[i], buffers, call->queue, links));
        }
    }
    return CLMM_SUCCESS;
}

clmm_status mm_launch_prepare(mm_programs *programs, const mm_blueprint *blueprint)
{
    mm_step steps[MM_MOST_STEPS];
    int count = mm_pass_steps(steps, blueprint, 0);
    for (int i = 0; i < count; i++) {
        mm_program *program = NULL;
        MM_TRY(mm_program_get_for(programs, &steps[i].recipe, steps[i].groups, &program));
    }
    return CLMM_SUCCESS;
}

clmm_status mm_launch(mm_programs *programs, const mm_blueprint *blueprint, const mm_call *call)
{
    if (blueprint->scratch_bytes == 0 && mm_pass_count(blueprint) == 1)
        return enqueue_passes(programs, blueprint, call, false);

    /* Other threads wait for the scratch, so nothing is built while it is held. A product that
     * only keeps its maps there was built when it was chosen. */
    bool has_more_steps =
        blueprint->splits > 1 || blueprint->aligns[MM_LHS] || blueprint->aligns[MM_RHS];
    if (has_more_steps || !mm_recipe_has_maps(&blueprint->recipe))
        MM_TRY(mm_launch_prepare(programs, blueprint));
    MM_TRY(mm_scratch_hold(call->scratch, blueprint->scratch_bytes, blueprint->most_scratch_bytes));
    clmm_status status = enqueue_passes(programs, blueprint, call, true);
    mm_scratch_let_go(call->scratch);
    return status;
}
